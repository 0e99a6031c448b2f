import type { SchemaEntry } from '../catalog/schema-entry.ts';
import { fail } from '../common/values/diagnostics.ts';
import type { Provider } from '../plugin/provider.ts';
import { compareSchemas } from '../plugin/schema-compare.ts';
import type { IndexedSchema } from '../plugin/schema-tables.ts';
import type { StartOptions } from '../plugin/start.ts';
import { createQueue } from '../workspace/queue.ts';

/** One build of a provider binary, with the schema that it was last known to have. */
export interface LoadedBinary {
  readonly schema: IndexedSchema;
  /** Differs after the binary is rebuilt, or another process is attached. */
  readonly build: string;
  readonly protocol: 5 | 6;
  /** Differs after the binary is rebuilt, its launch profile changes, or its schema turns out to have another structure. */
  readonly stamp: string;
  isRunning(): boolean;
  /** Both reject if the process has another structure than `schema`. */
  unconfigured(): Promise<Provider>;
  start(): Promise<Provider>;
}

/** What a binary needs of its pool. */
export interface BinaryHost {
  readonly path: string;
  readonly build: string;
  readonly stamp: string;
  readonly entry: SchemaEntry;
  /** Whether every process is asked for its schema. */
  readonly rechecks: boolean;
  launch(options: Pick<StartOptions, 'schema' | 'adoptSchema'>): Promise<Provider>;
  /** Gives a process to a caller that will configure it. Throws `DiagnosticError` if it must not be. */
  handOver(provider: Provider): void;
  isRunning(): boolean;
  /** Whether some work relies on the unconfigured process staying so. */
  isShared(): boolean;
  /** Work for the pool to wait for before it closes. */
  inBackground(work: Promise<unknown>): void;
  /** The schema or the unconfigured process was replaced, perhaps under running work. */
  onReplaced(): void;
}

interface Started {
  readonly provider: Provider;
  /** The revision of the schema that it has. */
  readonly revision: number;
  /** Whether it sent its schema. */
  readonly isChecked: boolean;
}

/** The schema and the unconfigured process of one build, kept in step with each other and with the cache. */
export class PooledBinary {
  readonly #host: BinaryHost;
  readonly #adoptInTurn = createQueue();
  readonly #writeInTurn = createQueue();
  #known: { readonly schema: IndexedSchema; readonly loaded: LoadedBinary } | undefined;
  #loading: Promise<unknown> | undefined;
  #spare: Promise<Started> | undefined;
  /** Counts the changes to the schema's structure. */
  #revision = 0;

  constructor(host: BinaryHost) {
    this.#host = host;
  }

  /** Starts a process only if the cache lacks the schema. After a failure, the next call tries again. */
  async load(): Promise<LoadedBinary> {
    while (!this.#known) {
      this.#loading ??= this.#host.entry
        .read()
        .then(async (cached) => (cached ? this.#know(cached) : this.#shared(true)))
        .finally(() => (this.#loading = undefined));
      await this.#loading;
    }
    return this.#known.loaded;
  }

  /** Leaves a process running. It has sent its schema, unless the cache is trusted and the provider allows that. */
  async confirm(trustsCache: boolean): Promise<void> {
    await this.#shared(!trustsCache);
  }

  /** Asks a new process, and writes the cache anew. */
  async reload(): Promise<void> {
    this.retire();
    this.#save((await this.#shared(true)).provider.schema);
  }

  /** Ends the unconfigured process. */
  retire(): void {
    if (!this.#spare) return;
    this.#host.inBackground(this.#spare.then(({ provider }) => provider.close()));
    this.#spare = undefined;
    this.#host.onReplaced();
  }

  #save(schema: IndexedSchema): void {
    this.#host.inBackground(this.#writeInTurn(() => this.#host.entry.write(schema)));
  }

  #know(schema: IndexedSchema): void {
    const revision = this.#revision;
    const refuse = (): never =>
      fail(
        "The provider's schema has changed",
        `${this.#host.path} now describes other types or attributes than before. Plan again.`,
      );
    const loaded: LoadedBinary = {
      schema,
      build: this.#host.build,
      protocol: schema.bytes.protocol,
      stamp: `${this.#host.stamp}\n${revision}`,
      isRunning: () => this.#host.isRunning(),
      unconfigured: async () => {
        const started = await this.#shared(false);
        return started.revision === revision ? started.provider : refuse();
      },
      start: async () => {
        const started = await this.#exclusive();
        try {
          if (started.revision !== revision) refuse();
          this.#host.handOver(started.provider);
          return started.provider;
        } catch (error) {
          await started.provider.close();
          throw error;
        }
      },
    };
    this.#known = { schema, loaded };
  }

  /** Takes the schema that a process sent as the truth. An unchanged one keeps its decoded types. */
  async #adopt(sent: IndexedSchema): Promise<IndexedSchema> {
    const before = this.#known?.schema;
    const difference = before && (await compareSchemas(before, sent));
    if (before && difference === 'none') return before;
    if (difference === 'structure') this.#revision++;
    this.#know(sent);
    this.#save(sent);
    if (before) this.#host.onReplaced();
    return sent;
  }

  async #launch(mustCheck: boolean): Promise<Started> {
    const maySkip = !mustCheck && !this.#host.rechecks && (await this.#host.entry.isCurrent());
    let revision = this.#revision;
    let isChecked = false;
    const provider = await this.#host.launch({
      schema: maySkip ? this.#known?.schema : undefined,
      adoptSchema: (sent) =>
        this.#adoptInTurn(async () => {
          const schema = await this.#adopt(sent);
          [revision, isChecked] = [this.#revision, true];
          return schema;
        }),
    });
    return { provider, revision, isChecked };
  }

  #fits({ provider, revision }: Started): boolean {
    return provider.alive && revision === this.#revision;
  }

  async #shared(mustCheck: boolean): Promise<Started> {
    const spare = this.#spare;
    const started = await spare;
    if (this.#spare !== spare) return this.#shared(mustCheck);
    if (started && this.#fits(started) && (started.isChecked || !mustCheck)) return started;
    if (started?.provider.alive) this.retire();
    const launched = this.#launch(mustCheck);
    this.#spare = launched;
    launched.catch(() => {
      if (this.#spare === launched) this.#spare = undefined;
    });
    return launched;
  }

  /** Taking over the spare saves a start, which is most of a small plan's time. */
  async #exclusive(): Promise<Started> {
    const spare = this.#host.isShared() ? undefined : this.#spare;
    if (spare) this.#spare = undefined;
    const started = await spare?.catch(() => undefined);
    if (started && this.#fits(started)) return started;
    if (started) this.#host.inBackground(started.provider.close());
    return this.#launch(false);
  }
}
