import { useMemo, useState } from 'react';
import { searchWords } from '../../../electron/common/changes/plain-text.ts';
import { call } from '../../stores/bridge.ts';
import { useLoaded } from '../../stores/use-loaded.ts';

interface Found {
  readonly words: readonly string[];
  /** Absent without a query. */
  readonly keys?: ReadonlySet<string>;
}

const EVERYTHING: Found = { words: [] };

/** What a query finds among the values that `id` names. The last answer stays until the next is in. */
export function useFound(id: string, query: string): Found & { readonly isSearching: boolean } {
  const words = useMemo(() => searchWords(query), [query]);
  const { value, failure } = useLoaded(words.length > 0 ? `${id} ${query}` : undefined, async () => ({
    words,
    keys: new Set(await call('searchChanges', { planId: id, query })),
  }));
  const [last, setLast] = useState(EVERYTHING);
  const latest = words.length > 0 ? value : EVERYTHING;
  if (latest && latest !== last) setLast(latest);
  return { ...(latest ?? last), isSearching: !latest && !failure };
}
