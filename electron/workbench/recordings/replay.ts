// Sends a recording's calls to another build, one after another, and compares the answers.
import path from 'node:path';
import type { ProviderBinary } from '../../catalog/binary.ts';
import type { CallSchema, CapturedCall, DecodedCall } from '../../common/calls/call.ts';
import { leavesOf, type Message, valueField, valueIn } from '../../common/calls/message.ts';
import { changesRemote, factsOf, type Method } from '../../common/calls/methods.ts';
import { compareAnswers, isIgnored } from '../../common/recordings/compare.ts';
import type { ReplayedCall, ReplayReport } from '../../common/recordings/report.ts';
import { mapAttributes } from '../../common/schema/block-values.ts';
import { DiagnosticError, fail } from '../../common/values/diagnostics.ts';
import { containsMark } from '../../common/values/marks.ts';
import { nullValue } from '../../common/values/value.ts';
import { decodeCall } from '../../plugin/codec/decode.ts';
import { onAbort } from '../../plugin/waiting.ts';
import type { CallLog } from '../calls/call-log.ts';
import { duringOperation } from '../calls/operations.ts';
import { type PoolOptions, ProviderPool } from '../provider-pool.ts';
import { adaptRequest, type Builds, isSameShape } from './adapt.ts';
import { endedCalls, type Recording } from './recording.ts';
import { ReplayedProcess } from './replayed-process.ts';

export interface ReplayOptions extends PoolOptions {
  readonly binary: ProviderBinary;
  /** The recorded provider that it stands for, if its own name does not tell. */
  readonly provider?: string;
  /** Gets the calls of the replay. */
  readonly calls: CallLog;
  readonly sendsChanges?: boolean;
  /** Names of fields and attributes whose differences don't count. */
  readonly ignore?: readonly string[];
  readonly signal?: AbortSignal;
  readonly onProgress?: (done: number, total: number) => void;
}

type Verdict = Pick<ReplayedCall, 'outcome' | 'reason' | 'differences'>;

/** About the process and its schema, which `pwb schema-diff` compares. */
const NOT_REPLAYED = new Set<Method>([
  'getMetadata',
  'getProviderSchema',
  'getResourceIdentitySchemas',
  'getFunctions',
  'stopProvider',
]);
const NEEDS_NO_SETTINGS = /^(validate|configureProvider|callFunction|upgrade)/;

const skipped = (reason: string): Verdict => ({ outcome: 'skipped', reason, differences: [] });

/** The calls that a replay looks at, by the name of their provider. */
export function replayableCalls({ log }: Recording): Map<string, CapturedCall[]> {
  const byProvider = new Map<string, CapturedCall[]>();
  for (const call of endedCalls(log)) {
    if (NOT_REPLAYED.has(call.method) || call.operation.kind === 'replay') continue;
    const provider = log.process(call.process)?.provider ?? '';
    const calls = byProvider.get(provider) ?? [];
    byProvider.set(provider, calls);
    calls.push(call);
  }
  return byProvider;
}

function providerMeant(names: readonly string[], { binary, provider }: ReplayOptions): string {
  const wanted = provider ?? binary.address.type;
  const named = names.filter(
    (name) => name === wanted || name.endsWith(`/${wanted}`) || wanted.endsWith(`/${name}`),
  );
  const [only, ...others] = named.length === 0 && provider === undefined ? names : named;
  if (only !== undefined && others.length === 0) return only;
  if (names.length === 0) fail('The recording has no calls to replay');
  return fail(`It is unclear which provider ${wanted} stands for`, `Name one of these: ${names.join(', ')}.`);
}

/** A masked setting is left unset, so that the provider looks for it in its environment. */
function withoutMaskedSettings(marked: Message, { provider }: CallSchema): Message {
  const config = valueIn(marked, 'config');
  const unset =
    config &&
    mapAttributes(provider.block, config, (attribute, value) =>
      !attribute.required && containsMark(value) ? nullValue(attribute.type) : value,
    );
  return unset ? { ...marked, config: valueField(unset) } : marked;
}

class Replay {
  readonly #recording: Recording;
  readonly #options: ReplayOptions;
  readonly #schema: CallSchema;

  constructor(recording: Recording, options: ReplayOptions, schema: CallSchema) {
    this.#recording = recording;
    this.#options = options;
    this.#schema = schema;
  }

  async one(
    call: CapturedCall,
    recordedSchema: CallSchema | undefined,
    process: ReplayedProcess,
  ): Promise<ReplayedCall> {
    const { log } = this.#recording;
    const recorded = decodeCall(call, recordedSchema);
    const reason = this.#reasonToSkip(call, process);
    const verdict = reason ? skipped(reason) : await this.#send(call, recorded, recordedSchema, process);
    const mask = (text: string): string => log.secrets.mask(this.#options.calls.secrets.mask(text));
    return {
      call: call.id,
      method: call.method,
      address: call.address && mask(call.address),
      typeName: recorded.typeName,
      ...verdict,
      reason: verdict.reason && mask(verdict.reason),
    };
  }

  #reasonToSkip(
    { id, method, omission, failure }: CapturedCall,
    process: ReplayedProcess,
  ): string | undefined {
    if (changesRemote(method) && !this.#options.sendsChanges) return 'It changes remote objects.';
    if (
      changesRemote(method) &&
      this.#recording.maskedCalls?.has(id) &&
      factsOf(method).about !== 'ephemeral'
    )
      return 'It would write placeholders where the recording has masked secrets.';
    if (omission !== undefined) return 'Its messages were not all kept.';
    if (failure?.code === 'CANCELLED') return 'It was cancelled when it was recorded.';
    if (process.isConfigured || NEEDS_NO_SETTINGS.test(method)) return undefined;
    return process.isConfigured === false
      ? 'The provider could not be configured.'
      : "The provider's settings were not recorded.";
  }

  async #send(
    call: CapturedCall,
    recorded: DecodedCall,
    recordedSchema: CallSchema | undefined,
    process: ReplayedProcess,
  ): Promise<Verdict> {
    const { log, maskedCalls } = this.#recording;
    const { calls, signal, ignore = [] } = this.#options;
    const { method, address } = call;
    const marked = log.mask(recorded, recordedSchema, 'mark');
    // Only the recording knows what the engine had marked.
    for (const [, field] of marked.requests.flatMap((request) => leavesOf(request)))
      if (field.kind === 'value') calls.secrets.note(field.value);
    const isMasked = maskedCalls?.has(call.id) ?? false;
    const given =
      isMasked && recordedSchema && factsOf(method).about === 'provider'
        ? marked.requests.map((request) => withoutMaskedSettings(request, recordedSchema))
        : recorded.requests;
    const builds: Builds = {
      recorded: recordedSchema,
      replayed: this.#schema,
      upgrade: async (request) =>
        (await process.send('upgradeResourceState', [request], { address })).responses[0] ?? {},
    };

    await process.ready();
    let replayed: DecodedCall;
    try {
      const requests: Message[] = [];
      for (const request of given) {
        const adapted = await adaptRequest(recorded, request, builds);
        const sequel = process.sequels.follow(
          recorded,
          address,
          adapted,
          isSameShape(recorded.typeName ?? '', builds),
        );
        if ('reason' in sequel) return skipped(sequel.reason);
        requests.push(sequel.request);
      }
      // A change is stopped, not abandoned, so that its answer still comes.
      replayed = await process.send(method, requests, { address, ...(!changesRemote(method) && { signal }) });
    } catch (error) {
      if (!(error instanceof DiagnosticError)) throw error;
      process.sequels.note(recorded, address, undefined);
      if (method === 'configureProvider') process.isConfigured = false;
      return { outcome: 'differs', reason: error.message, differences: [] };
    }
    process.sequels.note(recorded, address, replayed.responses[0]);

    const conceal = (answered: DecodedCall, schema: CallSchema | undefined): DecodedCall =>
      calls.mask(log.mask(answered, schema, 'mark'), schema, 'mark');
    const differences = compareAnswers(conceal(recorded, recordedSchema), conceal(replayed, this.#schema), {
      hasSecrets: !maskedCalls,
    }).filter((difference) => !ignore.some((name) => isIgnored(difference, recorded.typeName, name)));
    if (differences.length === 0) return { outcome: 'same', differences };
    return {
      outcome: 'differs',
      differences,
      ...(isMasked && { reason: 'It was sent without its masked secrets.' }),
    };
  }
}

/** Writes no state. Rejects with `DiagnosticError` if the binary does not start. */
export async function replay(recording: Recording, options: ReplayOptions): Promise<ReplayReport> {
  const { binary, signal, onProgress } = options;
  const byProvider = replayableCalls(recording);
  const provider = providerMeant([...byProvider.keys()], options);
  const calls = byProvider.get(provider) ?? [];
  // A live log may forget them meanwhile.
  const captures = new Map(calls.map(({ process }) => [process, recording.log.process(process)]));
  const lastCalls = new Set(new Map(calls.map((call) => [call.process, call])).values());
  const pool = new ProviderPool({ ...options, recheckSchemas: true });
  const processes = new Map<number, ReplayedProcess>();
  const stopListening = onAbort(signal, () => processes.forEach((process) => void process.stop()));
  const replayed: ReplayedCall[] = [];
  try {
    await duringOperation(
      'replay',
      async () => {
        const found = await pool.confirmed(
          async () => new Map([[provider, { binary, loaded: await pool.load(binary) }]]),
          signal,
        );
        const loaded = found.get(provider)?.loaded ?? fail('The provider did not start');
        const run = new Replay(recording, options, loaded.schema);
        for (const call of calls) {
          if (signal?.aborted) break;
          const process =
            processes.get(call.process) ?? new ReplayedProcess(() => loaded.start(), loaded.schema);
          processes.set(call.process, process);
          const result = await run.one(call, captures.get(call.process)?.schema, process);
          if (!signal?.aborted || changesRemote(call.method)) replayed.push(result);
          onProgress?.(replayed.length, calls.length);
          if (lastCalls.has(call) && processes.delete(call.process)) await process.close();
        }
      },
      path.basename(binary.path),
    );
  } finally {
    stopListening();
    await Promise.all([...processes.values()].map((process) => process.close()));
    await pool.close();
  }
  const recordedPath = [...captures.values()].at(-1)?.info().path;
  return {
    provider,
    recordedBinary: recordedPath && path.basename(recordedPath),
    binary: path.basename(binary.path),
    calls: replayed,
    cancelled: signal?.aborted ?? false,
  };
}
