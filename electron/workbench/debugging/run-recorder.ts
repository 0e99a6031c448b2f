import { possibleAddresses } from '../../catalog/request.ts';
import {
  formatProviderAddress,
  isPublicRegistry,
  type ProviderAddress,
} from '../../common/addresses/provider.ts';
import { type Attachment, attachmentsIn, reattachJson } from '../../common/attach/reattach.ts';
import type { Operation } from '../../common/calls/call.ts';
import { type Diagnostic, DiagnosticError, diagnosticsOf, fail } from '../../common/values/diagnostics.ts';
import { StandIn } from '../../plugin/attach/stand-in.ts';
import { newOperation } from '../calls/operations.ts';
import { noteWorkspaceSecrets } from '../calls/workspace-secrets.ts';
import { providerCalled } from '../provider-decisions.ts';
import { type Surveyed, surveyProviders } from '../provider-survey.ts';
import { RecordedProvider, type RecordingOptions } from './recorded-provider.ts';

export interface RunRecorderOptions extends RecordingOptions {
  /** Local names or addresses. By default, every provider of the workspace that is found. */
  readonly providers?: readonly string[];
  /** Names each run among the calls. */
  readonly label?: string;
  /** A run began or ended, or a provider did not start. */
  readonly onChange?: () => void;
  /** Cancels the start only. */
  readonly signal?: AbortSignal;
}

function chosenAmong(all: readonly Surveyed[], names: readonly string[] | undefined): Surveyed[] {
  const found = all.filter(({ resolution }) => resolution.status === 'found');
  const chosen = names ? [...new Set(names.map((name) => providerCalled(name, all)))] : found;
  const lacking = (chosen.length > 0 ? chosen : all).filter((each) => !found.includes(each));
  if (lacking.length > 0) throw new DiagnosticError(lacking.flatMap(({ resolution }) => resolution.problems));
  return chosen.length > 0 ? chosen : fail('Nothing to record', 'The workspace uses no provider.');
}

/** Each CLI takes a source without a host to be in its own registry. */
function addressesOf({ address, requirement: { spellings } }: Surveyed): ProviderAddress[] {
  const isOfBoth = isPublicRegistry(address.host) && spellings.some(({ host }) => host === '');
  return [address, ...(isOfBoth ? possibleAddresses({ ...address, host: '' }) : [])];
}

/**
 * Stands in for a workspace's providers, so that the calls of Terraform or OpenTofu pass through the call log.
 * It takes no lock and writes nothing to the workspace.
 */
export class RunRecorder {
  /** The addresses of the providers that it stands in for. */
  readonly providers: string[] = [];
  /** Why a provider did not start during the latest run. The CLI says only that it did not respond. */
  problems: readonly Diagnostic[] = [];
  readonly #options: RunRecorderOptions;
  readonly #standIns: StandIn[] = [];
  readonly #entries = new Map<string, Attachment>();
  readonly #closing = new AbortController();
  #run: { readonly operation: Operation; readonly ready: Promise<void> } | undefined;

  private constructor(options: RunRecorderOptions) {
    this.#options = options;
  }

  /** Rejects with `DiagnosticError`, leaving nothing behind. */
  static async start(options: RunRecorderOptions): Promise<RunRecorder> {
    const recorder = new RunRecorder(options);
    // Those that are attached and not recorded are still the CLI's to reach.
    for (const attached of attachmentsIn(options.env ?? process.env))
      recorder.#entries.set(attached.source, attached);
    try {
      for (const provider of chosenAmong(await surveyProviders(options), options.providers))
        await recorder.#standInFor(provider);
    } catch (error) {
      await recorder.close();
      throw error;
    }
    return recorder;
  }

  /** The value of TF_REATTACH_PROVIDERS for the CLI. */
  get variable(): string {
    return reattachJson([...this.#entries.values()]);
  }

  /** The CLIs keep their connections until they exit. */
  get isConnected(): boolean {
    return this.#standIns.some(({ clients }) => clients > 0);
  }

  /** Lets running calls answer, then ends the processes and removes the sockets. */
  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all(this.#standIns.map((standIn) => standIn.close()));
  }

  async #standInFor(surveyed: Surveyed): Promise<void> {
    const { env = process.env, onChange, signal, label, calls } = this.#options;
    const { binary = fail('Provider not found', surveyed.view.address) } = surveyed.resolution;
    // Whoever knows the stand-in's socket can send it any call.
    if (!binary.attached) await this.#options.permitOf?.(binary.path)('configureProvider');
    const provider = new RecordedProvider(binary, surveyed.requirement.spellings, this.#options);
    const protocol = await provider.protocol(signal);
    const standIn = new StandIn({
      env,
      onChange,
      launch: async () => {
        if (!this.#run || !this.isConnected) {
          const ready = noteWorkspaceSecrets({ ...this.#options, env }, calls.secrets);
          this.#run = { operation: newOperation('recorded-run', label), ready };
          this.problems = [];
        }
        const { operation, ready } = this.#run;
        try {
          await ready;
          return await provider.launch(protocol, operation, this.#closing.signal);
        } catch (error) {
          this.problems = diagnosticsOf(error);
          onChange?.();
          throw error;
        }
      },
    });
    await standIn.listen();
    this.#standIns.push(standIn);
    this.providers.push(surveyed.view.address);
    const own = binary.attached && [...this.#entries.values()].find(({ address }) => address === binary.path);
    if (own) this.#entries.delete(own.source);
    for (const source of addressesOf(surveyed).map(formatProviderAddress))
      this.#entries.set(source, {
        source,
        protocol,
        network: 'unix',
        address: standIn.socket,
        pid: process.pid,
      });
  }
}
