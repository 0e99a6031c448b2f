import path from 'node:path';
import type { Request } from '../../common/contract/requests.ts';
import { FORMAT_FILES } from '../../common/schema/export-formats.ts';
import type { ProviderSchema } from '../../common/schema/schema.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { schemaBytes } from '../../plugin/schema-index.ts';
import { startWorker, type WorkerThread } from '../../workspace/worker.ts';
import type { ExportCalls } from '../export/export.worker.ts';
import type { ProjectProvider } from '../project.ts';
import type { Desktop } from './desktop.ts';
import type { OpenWorkspace } from './open-workspace.ts';
import { providerNamed, schemaOf } from './schemas.ts';
import type { SearchCalls, SearchedProvider } from './search.worker.ts';

/** Answers about one workspace's schemas without reading its files again, and with the heavy work in threads. */
export class SchemaBrowser {
  readonly #workspace: OpenWorkspace;
  readonly #numbers = new WeakMap<ProviderSchema, number>();
  #lastNumber = 0;
  #providers: Promise<readonly ProjectProvider[]> | undefined;
  #searcher: WorkerThread<SearchCalls> | undefined;
  #searched: readonly ProjectProvider[] | undefined;

  constructor(workspace: OpenWorkspace) {
    this.#workspace = workspace;
    workspace.closing.addEventListener('abort', () => void this.#searcher?.close());
  }

  refresh(): Promise<readonly ProjectProvider[]> {
    const providers = this.#workspace.providers();
    this.#providers = providers;
    providers.catch(() => this.#providers === providers && (this.#providers = undefined));
    return providers;
  }

  async schema(name: string): Promise<ProviderSchema> {
    const known = (await this.#current()).find((provider) => provider.name === name)?.schema;
    return known ?? schemaOf(await this.#workspace.providers(), name);
  }

  /** Starts the thread if need be, and has it index the current providers. */
  async searcher(): Promise<WorkerThread<SearchCalls>> {
    const providers = await this.#current();
    this.#workspace.closing.throwIfAborted();
    if (!this.#searcher?.alive) {
      this.#searcher = startWorker<SearchCalls>(import.meta.url, './search.worker.ts');
      this.#searched = undefined;
    }
    const searcher = this.#searcher;
    if (this.#searched !== providers) {
      this.#searched = providers;
      await searcher.call(
        'use',
        providers.flatMap((provider) => this.#describe(provider)),
      );
    }
    return searcher;
  }

  /** Gives the name of the file that the user chose. */
  async export(
    { provider, only, format }: Request<'exportSchema'>,
    desktop: Desktop,
  ): Promise<string | undefined> {
    const providers = await this.#current();
    const { address, binary } = providerNamed(providers, provider);
    const bytes = schemaBytes(schemaOf(providers, provider)) ?? fail(`${provider} has no schema to export`);
    const { name, extension } = FORMAT_FILES[format];
    const stem = (only?.name ?? provider).replace(/[^\w-]/g, '_');
    const suggestion = path.join(this.#workspace.folder, stem + extension);
    const file = await desktop.choosePath({
      kind: 'save',
      title: `Export as ${name}`,
      action: 'Export',
      suggestion,
    });
    if (file === undefined) return undefined;
    const writer = startWorker<ExportCalls>(import.meta.url, '../export/export.worker.ts');
    try {
      await writer.call('write', file, format, bytes, {
        name: provider,
        address,
        version: binary?.version,
        only,
      });
    } finally {
      await writer.close();
    }
    return path.basename(file);
  }

  #current(): Promise<readonly ProjectProvider[]> {
    return this.#providers ?? this.refresh();
  }

  #describe({ name, loaded }: ProjectProvider): SearchedProvider[] {
    if (!loaded) return [];
    const { schema } = loaded;
    if (!this.#numbers.has(schema)) this.#numbers.set(schema, ++this.#lastNumber);
    return [
      { name, key: `${name} ${this.#numbers.get(schema)}`, bytes: schema.bytes, layout: schema.layout },
    ];
  }
}
