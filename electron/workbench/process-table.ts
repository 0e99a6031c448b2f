import type { LogLine, ProcessView } from '../common/contract/launches.ts';
import type { LogLevel } from '../common/launch/profile.ts';
import { fail } from '../common/values/diagnostics.ts';
import { askedLogLevel } from '../plugin/process/environment.ts';
import { memoryOf } from '../plugin/process/memory.ts';
import type { Provider } from '../plugin/provider.ts';
import type { CallLog } from './calls/call-log.ts';
import type { ProcessDetails } from './calls/process-capture.ts';
import { WatchedProcess } from './watched-process.ts';

const MINUTE = 60_000;
/** Validation starts its process again by itself, while the preview must wait for the next plan. */
export const IDLE_LIMITS_MS = { validation: 10 * MINUTE, preview: 60 * MINUTE } as const;
const ENDED_KEPT = 3;

/** How much of a provider's log is worth keeping, if nothing but its environment says. */
export const logLevelIn = (env: NodeJS.ProcessEnv): LogLevel => askedLogLevel(env) ?? 'warn';

/** A workspace's provider processes, and the last few of each provider that ended with something to tell. */
export class ProcessTable {
  readonly #retire: (provider: Provider) => void;
  readonly #calls: CallLog | undefined;
  #all: WatchedProcess[] = [];

  /** `retire` is told before a process is stopped, so that nothing more is asked of it. */
  constructor(retire: (provider: Provider) => void, calls?: CallLog) {
    this.#calls = calls;
    this.#retire = retire;
  }

  /** Without a log of calls, nothing is watched. */
  watch(details: ProcessDetails): WatchedProcess | undefined {
    if (!this.#calls) return undefined;
    this.#prune();
    const watched = new WatchedProcess(this.#calls, details);
    this.#all.push(watched);
    return watched;
  }

  remove(watched: WatchedProcess): void {
    watched.tap.close();
    this.#all = this.#all.filter((other) => other !== watched);
  }

  noteConfigured(provider: Provider): void {
    for (const watched of this.#all) watched.isConfigured ||= watched.provider === provider;
  }

  /** The running ones first, and the latest to start first among the others. */
  async views(isOperating: boolean): Promise<ProcessView[]> {
    this.#prune();
    const started = this.#all.filter(({ process }) => process?.pid);
    const running = started.filter(({ hasEnded }) => !hasEnded);
    const memory = await memoryOf(running.map(({ process }) => process?.pid ?? 0));
    return [...running, ...started.filter((watched) => !running.includes(watched)).toReversed()].map(
      (watched) =>
        watched.view(isOperating, watched.hasEnded ? undefined : memory.get(watched.process?.pid ?? 0)),
    );
  }

  log(id: number): LogLine[] {
    return (this.#all.find((watched) => watched.id === id) ?? fail('This log is no longer kept')).log();
  }

  /** The caller sees to it that no plan or apply is running. */
  async stop(isMeant: (watched: WatchedProcess) => boolean): Promise<void> {
    await Promise.all(
      this.#all.filter(isMeant).map(async ({ provider, process }) => {
        if (!provider) return process?.kill();
        this.#retire(provider);
        return provider.close();
      }),
    );
  }

  /** The caller sees to it that no plan or apply is running: one may need a provider again after any pause. */
  stopIdle(now = Date.now()): Promise<void> {
    for (const watched of this.#all) {
      const limit = IDLE_LIMITS_MS[watched.isConfigured ? 'preview' : 'validation'];
      if (watched.provider?.alive && watched.tap.idleFor(now) >= limit) watched.wasIdle = true;
    }
    return this.stop(({ wasIdle, hasEnded }) => wasIdle && !hasEnded);
  }

  #prune(): void {
    const ended = this.#all.filter(({ hasEnded, hasNews }) => hasEnded && hasNews);
    const isRecent = (watched: WatchedProcess): boolean =>
      ended
        .filter(({ name }) => name === watched.name)
        .slice(-ENDED_KEPT)
        .includes(watched);
    this.#all = this.#all.filter((watched) => !watched.hasEnded || isRecent(watched));
  }
}
