import type { ProviderBinary } from '../catalog/binary.ts';
import type { LaunchProfiles } from '../catalog/launch-profiles.ts';
import { NO_PROFILE, type Profile } from '../catalog/profile.ts';
import { SchemaEntry } from '../catalog/schema-entry.ts';
import { type Build, buildOf } from '../catalog/schema-key.ts';
import type { Endpoint } from '../common/attach/reattach.ts';
import { profileName } from '../common/launch/profile.ts';
import { type Diagnostic, DiagnosticError, diagnosticsOf } from '../common/values/diagnostics.ts';
import type { Permit } from '../plugin/permit.ts';
import { logVariables } from '../plugin/process/environment.ts';
import type { Provider } from '../plugin/provider.ts';
import { Secrets } from '../plugin/secrets.ts';
import { type StartOptions, startProvider } from '../plugin/start.ts';
import { unlessAborted } from './abortable.ts';
import type { CallLog } from './calls/call-log.ts';
import { type LoadedBinary, PooledBinary } from './pooled-binary.ts';
import { logLevelIn, ProcessTable } from './process-table.ts';

export type { LoadedBinary };

export interface LaunchOptions {
  /** Without them, providers get the environment as it is. */
  readonly profiles?: LaunchProfiles;
  /** Gets every call and log line. */
  readonly calls?: CallLog;
  /** With false, the schema cache is neither read nor written. */
  readonly cache?: boolean;
  /** Asks every process for its schema. Otherwise only a plan's first is asked, and those that insist. */
  readonly recheckSchemas?: boolean;
  /** For each process that is started from a binary. Without it, all calls are made. */
  readonly permitOf?: (binary: string) => Permit;
}

export interface PoolOptions extends LaunchOptions {
  readonly folder: string;
  readonly env: NodeJS.ProcessEnv;
  /** A process started or ended, or a schema was replaced. */
  readonly onChange?: () => void;
}

type Wanted = Pick<ProviderBinary, 'path' | 'address' | 'attached'>;

/** One binary, as one provider. */
interface Slot {
  readonly name: string;
  readonly path: string;
  readonly build: Build;
  readonly profile: Profile;
  readonly attached?: Endpoint;
}

interface Running {
  readonly slot: Slot;
  /** Why it must not be configured. */
  readonly refusal: readonly Diagnostic[] | undefined;
  isHandedOver: boolean;
}

const keyOf = ({ path, address }: Wanted): string => `${profileName(address)} ${path}`;
const stampOf = ({ build, profile }: Slot): string => `${build.stamp}\n${profile.stamp}`;
const isSameProvider = (a: Slot, b: Slot): boolean => a.name === b.name && a.path === b.path;

/** Never settled, and so never cached. */
const buildOfAttached = ({ address, pid, protocol }: Endpoint): Build => ({
  realPath: address,
  stamp: [address, pid, protocol].join('\n'),
  isSettled: false,
});

/** The outcome of a search for providers, as far as the pool cares. */
type Found = ReadonlyMap<string, { readonly binary?: Wanted; readonly loaded?: LoadedBinary }>;

async function reloadAll(binaries: readonly PooledBinary[]): Promise<void> {
  const outcomes = await Promise.allSettled(binaries.map((binary) => binary.reload()));
  const problems = outcomes.flatMap((outcome) =>
    outcome.status === 'rejected' ? diagnosticsOf(outcome.reason) : [],
  );
  if (problems.length > 0) throw new DiagnosticError(problems);
}

/** Owns every provider process of a workspace, and keeps an unconfigured one of each binary for validation. */
export class ProviderPool {
  readonly processes: ProcessTable;
  /** What any of its processes is told is masked in what the others say too. */
  readonly secrets: Secrets;
  /** While it holds, a rebuilt binary is not taken up: its predecessor's processes are at work. */
  holdsBuilds = (): boolean => false;
  private readonly options: PoolOptions;
  private readonly binaries = new Map<string, { slot: Slot; binary: PooledBinary }>();
  private readonly running = new Map<Provider, Running>();
  private readonly pending = new Set<Promise<unknown>>();
  private readonly closing = new AbortController();
  private sharers = 0;
  private replacements = 0;

  constructor(options: PoolOptions) {
    this.options = options;
    this.secrets = options.calls?.secrets ?? new Secrets();
    this.processes = new ProcessTable((provider) => this.retire(provider), options.calls);
  }

  /** A binary whose schema is in the cache is not started. */
  async load(wanted: Wanted): Promise<LoadedBinary> {
    const { path, address, attached } = wanted;
    const [build, profile = NO_PROFILE] = attached
      ? [buildOfAttached(attached)]
      : await Promise.all([buildOf(path), this.options.profiles?.of(address)]);
    const slot = { name: profileName(address), path, build, profile, attached };
    const known = this.binaries.get(keyOf(wanted));
    if (known && (stampOf(known.slot) === stampOf(slot) || this.holdsBuilds())) return known.binary.load();
    const binary = this.pooled(slot);
    this.binaries.set(keyOf(wanted), { slot, binary });
    known?.binary.retire();
    const loaded = await binary.load();
    if (known) this.options.onChange?.();
    return loaded;
  }

  /** What `find` gives once each of its providers is running and has sent its schema. No change rests on less. */
  async confirmed<Providers extends Found>(
    find: () => Promise<Providers>,
    signal?: AbortSignal,
    { trustsCache = false } = {},
  ): Promise<Providers> {
    const found = await find();
    // A provider that does not start is a fault only where something uses it.
    await unlessAborted(
      Promise.allSettled(this.among(found).map((binary) => binary.confirm(trustsCache))),
      signal,
    );
    return find();
  }

  /** Starts these providers anew and takes the schemas that they send. Rejects with `DiagnosticError`. */
  async reload(found: Found): Promise<void> {
    await reloadAll(this.among(found));
  }

  /** Whether this provider, as `profileName` gives it, was ever loaded. */
  has(name: string): boolean {
    return [...this.binaries.values()].some(({ slot }) => slot.name === name);
  }

  /** Ends the processes of one provider or of all, and starts those of `binaries` anew. No plan or apply may be running. */
  async restart(binaries: readonly Wanted[], only?: string): Promise<void> {
    await this.processes.stop(({ name }) => only === undefined || name === only);
    await reloadAll(this.pooledAs(binaries));
  }

  /** While the work runs, the unconfigured processes stay unconfigured. It runs once more if one, or a schema, is replaced. */
  async sharing<Result>(work: () => Promise<Result>): Promise<Result> {
    this.sharers++;
    try {
      const before = this.replacements;
      const first = work();
      await first.catch(() => undefined);
      return await (before === this.replacements ? first : work());
    } finally {
      this.sharers--;
    }
  }

  async close(): Promise<void> {
    this.closing.abort();
    while (this.pending.size > 0) await Promise.all(this.pending);
    await Promise.all([...this.running.keys()].map((provider) => provider.close()));
  }

  private among(found: Found): PooledBinary[] {
    return this.pooledAs(
      [...found.values()].flatMap(({ binary, loaded }) => (binary && loaded ? [binary] : [])),
    );
  }

  private pooledAs(binaries: readonly Wanted[]): PooledBinary[] {
    return [...new Set(binaries.map(keyOf))].flatMap((key) => this.binaries.get(key)?.binary ?? []);
  }

  /** Work that shares an unconfigured process runs once more if that is taken away. */
  private retire(provider: Provider): void {
    if (provider.alive && this.running.get(provider)?.isHandedOver === false) this.replacements++;
  }

  private handOver(provider: Provider): void {
    const running = this.running.get(provider);
    if (running?.refusal) throw new DiagnosticError(running.refusal);
    if (running) running.isHandedOver = true;
    this.processes.noteConfigured(provider);
  }

  private pooled(slot: Slot): PooledBinary {
    const { path, build, profile } = slot;
    const { folder: cwd, env, cache, recheckSchemas = false, onChange } = this.options;
    return new PooledBinary({
      path,
      build: build.stamp,
      stamp: stampOf(slot),
      entry: new SchemaEntry({ path, cwd, env, settings: profile.settings }, build, cache),
      rechecks: recheckSchemas,
      launch: (options) => this.launch(slot, options),
      handOver: (provider) => this.handOver(provider),
      isRunning: () => [...this.running.values()].some((running) => isSameProvider(running.slot, slot)),
      isShared: () => this.sharers > 0,
      inBackground: (work) => this.track(work),
      onReplaced: () => {
        this.replacements++;
        onChange?.();
      },
    });
  }

  private track(work: Promise<unknown>): void {
    const settled: Promise<unknown> = work.catch(() => undefined).then(() => this.pending.delete(settled));
    this.pending.add(settled);
  }

  private launch(slot: Slot, options: Pick<StartOptions, 'schema' | 'adoptSchema'>): Promise<Provider> {
    const { folder: cwd, calls, onChange } = this.options;
    const { name, path, profile, attached } = slot;
    const { env, secrets, refusal } = profile.start(path, this.options.env);
    const logLevel = calls?.logLevel ?? profile.logLevel ?? logLevelIn(env);
    const watched = calls && this.processes.watch({ provider: name, path, logLevel });
    const launched = startProvider({
      ...options,
      path,
      attached,
      cwd,
      env: calls?.logLevel
        ? { ...env, ...logVariables(calls.logLevel, path, name.replace(/.*\//, '')) }
        : env,
      secrets,
      knownSecrets: this.secrets,
      signal: this.closing.signal,
      tap: watched?.tap,
      permit: attached ? undefined : this.options.permitOf?.(path),
      onProcess: watched?.follow,
    }).then((provider) => {
      if (watched) watched.provider = provider;
      this.running.set(provider, { slot, refusal, isHandedOver: false });
      onChange?.();
      void provider.exited.then(() => {
        this.running.delete(provider);
        onChange?.();
      });
      return provider;
    });
    // A start that fails is no change: whoever heard of it would look again, and so start it again.
    launched.catch(() => watched && !watched.process?.pid && this.processes.remove(watched));
    this.track(launched);
    return launched;
  }
}
