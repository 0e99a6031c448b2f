// Holds the search index of a workspace's providers. It reads their attributes between queries.
import { setImmediate } from 'node:timers/promises';
import type { Request } from '../../common/contract/requests.ts';
import type { Listing, ProviderSummary } from '../../common/schema/search/listing-types.ts';
import { listAll, pageOf, type WholeList } from '../../common/schema/search/listing.ts';
import { ProviderIndex } from '../../common/schema/search/provider-index.ts';
import type { SchemaBytes, SchemaLayout } from '../../plugin/schema-layout.ts';
import { schemaInMemory } from '../../plugin/schema-tables.ts';
import { serveCalls } from '../../workspace/worker.ts';

/** The longest that a query waits for the reading to pause. */
const SLICE_MS = 4;
/** Reading would compete with drawing the first list of names, so it begins this long after a list, or after none. */
const READING_DELAY_MS = { listed: 100, unasked: 1000 };

export interface SearchedProvider {
  readonly name: string;
  /** Differs for another name or another schema. */
  readonly key: string;
  readonly bytes: SchemaBytes;
  readonly layout: SchemaLayout;
}

let indexes = new Map<string, ProviderIndex>();
let latest: { readonly key: string; readonly list: WholeList } | undefined;
let isReading = false;

/** The first queries would otherwise run before the search is compiled, at a third of its speed. */
function warmUp(index: ProviderIndex): void {
  const name = index.members?.names.texts.at(-1) ?? '';
  for (const query of [name.slice(0, 1), name.slice(0, 2), name, `${name}q`]) listAll([index], { query });
}

async function readAttributes(): Promise<void> {
  if (isReading) return;
  isReading = true;
  for (;;) {
    await setImmediate();
    const [index] = [...indexes.values()]
      .filter(({ unread }) => unread > 0)
      .sort((a, b) => a.unread - b.unread);
    if (!index) break;
    const end = performance.now() + SLICE_MS;
    while (index.unread > 0 && performance.now() < end) index.readNext();
    if (index.unread > 0) continue;
    latest = undefined;
    warmUp(index);
  }
  isReading = false;
}

const readAfter = (delay: number): void => void setTimeout(() => void readAttributes(), delay);

function progress(): number {
  const all = [...indexes.values()];
  const unread = all.reduce((sum, index) => sum + index.unread, 0);
  return unread === 0 ? 1 : 1 - unread / all.reduce((sum, { entries }) => sum + entries.length, 0);
}

const calls = serveCalls({
  use(providers: readonly SearchedProvider[]): void {
    indexes = new Map(
      providers.map(({ name, key, bytes, layout }) => [
        key,
        indexes.get(key) ??
          new ProviderIndex({ name, schema: schemaInMemory(bytes, layout, { keep: false }) }),
      ]),
    );
    latest = undefined;
    readAfter(READING_DELAY_MS.unasked);
  },

  list({ criteria, ...page }: Request<'listTypes'>): Listing {
    if (progress() < 1) readAfter(READING_DELAY_MS.listed);
    const key = JSON.stringify(criteria);
    if (latest?.key !== key) latest = { key, list: listAll([...indexes.values()], criteria) };
    return { ...pageOf(latest.list, page), progress: progress() };
  },

  summaries: (): ProviderSummary[] => Array.from(indexes.values(), (index) => index.summary()),
});

export type SearchCalls = typeof calls;
