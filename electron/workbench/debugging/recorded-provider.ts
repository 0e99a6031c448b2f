import type { ProviderBinary } from '../../catalog/binary.ts';
import type { LaunchProfiles } from '../../catalog/launch-profiles.ts';
import { loadSchema } from '../../catalog/load-schema.ts';
import { NO_PROFILE, type Profile } from '../../catalog/profile.ts';
import { buildOf } from '../../catalog/schema-key.ts';
import { type ProviderAddress, sameProvider } from '../../common/addresses/provider.ts';
import type { Operation } from '../../common/calls/call.ts';
import { profileName } from '../../common/launch/profile.ts';
import { DiagnosticError, fail } from '../../common/values/diagnostics.ts';
import { SENSITIVE } from '../../common/values/value.ts';
import { loadConfiguration } from '../../language/config/load.ts';
import type { Backend } from '../../plugin/attach/relay.ts';
import { decodeCall } from '../../plugin/codec/decode.ts';
import { methodAtPath } from '../../plugin/codec/outline.ts';
import { logVariables } from '../../plugin/process/environment.ts';
import type { IndexedSchema } from '../../plugin/schema-tables.ts';
import { startPeer } from '../../plugin/start.ts';
import type { CallTap } from '../../plugin/tap.ts';
import { peekState } from '../../state/store.ts';
import type { CallLog } from '../calls/call-log.ts';
import type { ProcessCapture } from '../calls/process-capture.ts';
import { logLevelIn } from '../process-table.ts';
import type { LaunchOptions } from '../provider-pool.ts';
import type { SurveyOptions } from '../provider-survey.ts';
import { AddressInference, idOf } from './infer-address.ts';

export interface RecordingOptions extends SurveyOptions, Pick<LaunchOptions, 'permitOf'> {
  readonly calls: CallLog;
  /** The CLIs know none. Without them, providers get `env` as it is. */
  readonly profiles?: LaunchProfiles;
  readonly onCall?: () => void;
}

/** Starts the real processes of one provider for a CLI, and feeds what passes to the call log. */
export class RecordedProvider {
  readonly binary: ProviderBinary;
  readonly #spellings: readonly ProviderAddress[];
  readonly #options: RecordingOptions & { readonly env: NodeJS.ProcessEnv };
  #known: { readonly build: string; readonly schema: IndexedSchema } | undefined;

  constructor(binary: ProviderBinary, spellings: readonly ProviderAddress[], options: RecordingOptions) {
    this.binary = binary;
    this.#spellings = spellings;
    this.#options = { ...options, env: options.env ?? process.env };
  }

  /** Also finds out whether the provider can run at all. Rejects with `DiagnosticError`. */
  async protocol(signal?: AbortSignal): Promise<5 | 6> {
    const profile = await this.#profile();
    this.#environment(profile);
    return (await this.#schema(profile, signal)).bytes.protocol;
  }

  async launch(protocol: 5 | 6, operation: Operation, signal: AbortSignal): Promise<Backend> {
    const { calls, folder: cwd } = this.#options;
    const { path, address, attached } = this.binary;
    const profile = await this.#profile();
    const [schema, inference] = await Promise.all([this.#schema(profile, signal), this.#inference()]);
    if (schema.bytes.protocol !== protocol)
      fail('The provider now speaks another protocol', `${path} was rebuilt. Start the recording again.`);
    const { env, secrets } = this.#environment(profile);
    const logLevel = calls.logLevel ?? profile.logLevel ?? logLevelIn(env);
    const tap = calls.open({ provider: profileName(address), path, logLevel });
    const options = { path, attached, cwd, env, secrets, knownSecrets: calls.secrets, tap, signal };
    const started = await startPeer(options).catch((error: unknown) => {
      tap.close();
      throw error;
    });
    tap.connected({ schema, pid: started.peer.pid });
    void started.peer.exited.then(() => tap.close());
    return { ...started, watch: (called) => this.#watch(called, tap, operation, inference) };
  }

  async #profile(): Promise<Profile> {
    return (!this.binary.attached && (await this.#options.profiles?.of(this.binary.address))) || NO_PROFILE;
  }

  #environment(profile: Profile): { env: NodeJS.ProcessEnv; secrets: readonly string[] } {
    const { path, address } = this.binary;
    const { env, secrets, refusal } = profile.start(path, this.#options.env);
    if (refusal) throw new DiagnosticError(refusal);
    const { logLevel } = this.#options.calls;
    return { env: { ...env, ...(logLevel && logVariables(logLevel, path, address.type)) }, secrets };
  }

  async #schema(profile: Profile, signal: AbortSignal | undefined): Promise<IndexedSchema> {
    const { folder: cwd, env } = this.#options;
    const { stamp: build } = await buildOf(this.binary.path);
    if (this.#known?.build !== build)
      this.#known = { build, schema: await loadSchema({ ...this.binary, cwd, env, profile, signal }) };
    return this.#known.schema;
  }

  /** From the files as they are now. The state is only looked at: its lock is the CLI's. */
  async #inference(): Promise<AddressInference | undefined> {
    const loaded = await loadConfiguration(this.#options).catch(() => undefined);
    if (!loaded) return undefined;
    const { root, statePath } = loaded.configuration;
    const stored = await peekState(statePath).catch(() => undefined);
    const isMeant = (address: ProviderAddress): boolean =>
      this.#spellings.some((each) => sameProvider(each, address));
    return new AddressInference(root, stored?.state, this.binary.address, isMeant);
  }

  #watch(
    path: string,
    capture: ProcessCapture,
    operation: Operation,
    inference: AddressInference | undefined,
  ): CallTap | undefined {
    const { calls, onCall } = this.#options;
    const called = methodAtPath(path);
    if (!called) return undefined;
    const tap = capture.begin({ ...called, operation });
    onCall?.();
    const request = (bytes: Uint8Array): void => {
      tap.request(bytes);
      const call = decodeCall({ ...called, requests: [bytes], responses: [] }, capture.schema);
      for (const part of inference?.secretsIn(call) ?? []) calls.secrets.note({ ...part, marks: SENSITIVE });
      const id = idOf(call);
      const address = inference?.addressOf(call) ?? (id && `${call.typeName} (${calls.secrets.mask(id)})`);
      if (address) calls.setAddress(tap.id, address);
    };
    return { ...tap, request };
  }
}
