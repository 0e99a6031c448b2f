import pLimit from 'p-limit';
import { formatDuration } from '../../common/changes/describe.ts';
import { fail } from '../../common/values/diagnostics.ts';
import type { CallOptions, Provider } from '../../plugin/provider.ts';
import { cancellation, onAbort, settlesWithin, untilAborted } from '../../plugin/waiting.ts';
import type { ProviderNode } from '../graph/nodes.ts';
import { append } from '../groups.ts';
import type { PartialPlan } from '../plan/partial-plan.ts';
import type { EngineProvider } from '../providers.ts';
import { markedSettings } from '../walk/configured-providers.ts';

export type GuardedProvider = EngineProvider & Partial<Pick<Provider, 'generateResourceConfig'>>;

type Call = (request: unknown, options: CallOptions) => Promise<unknown>;

/** Each is a whole provider, which may take hundreds of megabytes. */
const MAX_ISOLATED = 3;

/** Every call that changes nothing remote, and so may be repeated. */
const CALLS = [
  'importResourceState',
  'readResource',
  'generateResourceConfig',
  'validateResourceConfig',
  'planResourceChange',
  'upgradeResourceState',
  'upgradeResourceIdentity',
  'moveResourceState',
  'validateDataSourceConfig',
  'readDataSource',
  'validateEphemeralResourceConfig',
  'openEphemeralResource',
  'renewEphemeralResource',
  'closeEphemeralResource',
  'callFunction',
] as const;

type CallName = (typeof CALLS)[number];

const unlessCancelled = <Result>(work: Promise<Result>, signal: AbortSignal | undefined): Promise<Result> =>
  untilAborted(work, signal, (fired) => cancellation('The import', fired));

/**
 * Keeps one object's trouble from the others. A call that takes too long is given up. A crash takes all running calls
 * with it, so each is made once more on a process that it has to itself, where only the culprit fails again.
 */
export class GuardedProviders {
  private readonly plan: PartialPlan;
  private readonly timeout: number;
  private readonly shared = new Map<ProviderNode, Promise<GuardedProvider>>();
  private readonly refused = new Set<ProviderNode>();
  private readonly idle = new Map<ProviderNode, GuardedProvider[]>();
  /** Making a signal and listening to it costs a tenth of a whole call, so those that never fired serve again. */
  private readonly unspent: AbortController[] = [];
  private readonly isolated = pLimit(MAX_ISOLATED);

  constructor(plan: PartialPlan, timeout: number) {
    this.plan = plan;
    this.timeout = timeout;
  }

  /** Ends the extra processes, and gives the providers that could not be configured another chance. */
  rest(): void {
    for (const process of [...this.idle.values()].flat()) void process.close();
    for (const node of this.refused) this.shared.delete(node);
    this.idle.clear();
    this.refused.clear();
  }

  /**
   * A stand-in for the configured process, which cannot apply, and is not `alive` once one of its own calls got no
   * answer. `signalOf` may cancel calls by their address.
   */
  async open(
    node: ProviderNode,
    signal?: AbortSignal,
    signalOf?: (address: string) => AbortSignal | undefined,
  ): Promise<GuardedProvider> {
    const first = await unlessCancelled(this.process(node), signal);
    const agreed = (): Promise<{ diagnostics: [] }> => Promise.resolve({ diagnostics: [] });
    const standIn: Record<string, unknown> = {
      schema: first.schema,
      alive: true,
      validateProviderConfig: agreed,
      configure: agreed,
      stop: agreed,
      close: agreed,
    };
    const giveUp = (): void => void (standIn.alive = false);
    for (const name of CALLS.filter((each) => first[each] !== undefined)) {
      standIn[name] = (request: unknown, options: CallOptions = {}) => {
        const own = options.address === undefined ? undefined : signalOf?.(options.address);
        return this.call(node, name, request, { ...options, signal: own ?? options.signal }, giveUp);
      };
    }
    return standIn as unknown as GuardedProvider;
  }

  private async process(node: ProviderNode): Promise<GuardedProvider> {
    const known = this.shared.get(node);
    const process = await known;
    if (process && process.alive !== false) return process;
    if (this.shared.get(node) !== known) return this.process(node);
    const started = this.inTime(this.plan.process(node));
    this.shared.set(node, started);
    started.catch(() => this.refused.add(node));
    return started;
  }

  async inTime<Result>(work: Promise<Result>): Promise<Result> {
    return (await settlesWithin(work, this.timeout)) ? work : this.tooSlow();
  }

  private tooSlow(): never {
    return fail('The provider took too long', `It gave no answer within ${formatDuration(this.timeout)}.`);
  }

  private async call(
    node: ProviderNode,
    name: CallName,
    request: unknown,
    options: CallOptions,
    giveUp: () => void,
  ): Promise<unknown> {
    const { signal } = options;
    const ask = async (process: GuardedProvider): Promise<unknown> => {
      if (signal?.aborted) throw cancellation('The import', signal);
      const running = this.unspent.pop() ?? new AbortController();
      const stopListening = onAbort(signal, () => running.abort());
      const timer = setTimeout(() => running.abort(), this.timeout);
      try {
        return await (process[name] as Call).call(process, request, { ...options, signal: running.signal });
      } catch (error) {
        if (!running.signal.aborted || signal?.aborted) throw error;
        giveUp();
        return this.tooSlow();
      } finally {
        clearTimeout(timer);
        stopListening();
        if (!running.signal.aborted) this.unspent.push(running);
      }
    };
    const shared = await unlessCancelled(this.process(node), signal).catch((error: unknown) => {
      giveUp();
      throw error;
    });
    try {
      return await ask(shared);
    } catch (error) {
      if (shared.alive !== false || signal?.aborted) throw error;
    }
    return unlessCancelled(
      this.isolated(() => this.alone(node, ask)),
      signal,
    ).catch((error: unknown) => {
      giveUp();
      throw error;
    });
  }

  private async alone(
    node: ProviderNode,
    ask: (process: GuardedProvider) => Promise<unknown>,
  ): Promise<unknown> {
    const { plan } = this;
    const process =
      this.idle.get(node)?.pop() ??
      (await this.inTime(plan.processWith(node, await markedSettings(plan.walk, node))));
    try {
      return await ask(process);
    } finally {
      if (process.alive) append(this.idle, node, process);
    }
  }
}
