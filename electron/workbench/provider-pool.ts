import { stat } from 'node:fs/promises';
import type { ProviderSchema } from '../common/schema/schema.ts';
import type { Provider } from '../plugin/provider.ts';
import { startProvider } from '../plugin/start.ts';

export interface PoolOptions {
  readonly folder: string;
  readonly env: NodeJS.ProcessEnv;
  /** A process started or ended. */
  readonly onChange?: () => void;
}

/** One build of a provider binary. */
export interface LoadedBinary {
  readonly schema: ProviderSchema;
  readonly protocol: 5 | 6;
  /** Differs after the binary is rebuilt. */
  readonly stamp: string;
  isRunning(): boolean;
  unconfigured(): Promise<Provider>;
  start(): Promise<Provider>;
}

async function stampOf(path: string): Promise<string> {
  // Starting a file that cannot be read gives the better message.
  const stats = await stat(path).catch(() => undefined);
  return [path, stats?.size, stats?.mtimeMs].join('\n');
}

/** Owns every provider process of a workspace, and keeps an unconfigured one of each binary for validation. */
export class ProviderPool {
  private readonly options: PoolOptions;
  private readonly binaries = new Map<string, { stamp: string; loaded: Promise<LoadedBinary> }>();
  private readonly spares = new Map<string, Promise<Provider>>();
  private readonly running = new Map<Provider, string>();
  private readonly starting = new Set<Promise<unknown>>();
  private readonly closing = new AbortController();
  private sharers = 0;

  constructor(options: PoolOptions) {
    this.options = options;
  }

  async load(path: string): Promise<LoadedBinary> {
    const stamp = await stampOf(path);
    const known = this.binaries.get(path);
    if (known?.stamp === stamp) return known.loaded;
    this.spares.get(path)?.then(
      (outdated) => outdated.close(),
      () => undefined,
    );
    this.spares.delete(path);
    const loaded = this.spare(path).then(({ schema, protocol }) => ({
      schema,
      protocol,
      stamp,
      isRunning: () => [...this.running.values()].includes(path),
      unconfigured: () => this.spare(path, schema),
      start: () => this.exclusive(path, schema),
    }));
    this.binaries.set(path, { stamp, loaded });
    loaded.catch(() => this.binaries.delete(path));
    return loaded;
  }

  /** While the work runs, the unconfigured processes stay unconfigured. */
  async sharing<Result>(work: () => Promise<Result>): Promise<Result> {
    this.sharers++;
    try {
      return await work();
    } finally {
      this.sharers--;
    }
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.allSettled(this.starting);
    await Promise.all([...this.running.keys()].map((provider) => provider.close()));
  }

  private launch(path: string, schema: ProviderSchema | undefined): Promise<Provider> {
    const { folder, env, onChange } = this.options;
    const launched = startProvider({ path, cwd: folder, env, schema, signal: this.closing.signal }).then(
      (provider) => {
        this.running.set(provider, path);
        onChange?.();
        void provider.exited.then(() => {
          this.running.delete(provider);
          onChange?.();
        });
        return provider;
      },
    );
    this.starting.add(launched);
    void launched.catch(() => undefined).then(() => this.starting.delete(launched));
    return launched;
  }

  private async spare(path: string, schema?: ProviderSchema): Promise<Provider> {
    const known = this.spares.get(path);
    const provider = await known;
    if (provider?.alive) return provider;
    if (this.spares.get(path) !== known) return this.spare(path, schema);
    const launched = this.launch(path, schema);
    this.spares.set(path, launched);
    launched.catch(() => this.spares.delete(path));
    return launched;
  }

  /** Taking over the spare saves a start, which is most of a small plan's time. */
  private async exclusive(path: string, schema: ProviderSchema): Promise<Provider> {
    const spare = this.sharers === 0 ? this.spares.get(path) : undefined;
    if (spare) this.spares.delete(path);
    const provider = await spare?.catch(() => undefined);
    return provider?.alive ? provider : this.launch(path, schema);
  }
}
