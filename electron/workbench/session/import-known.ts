// Tells from ids alone, without a provider, which objects are in state or in the list already.
import type { KnownObject } from '../../common/contract/imports.ts';
import type { ImportRow } from '../../common/imports/row.ts';
import { peekState } from '../../state/store.ts';
import { rowKeyText, storedAddresses } from '../import/known-keys.ts';
import type { OpenWorkspace } from './open-workspace.ts';

export type StoredLookup = (row: ImportRow) => string | undefined;

const NOTHING_STORED: StoredLookup = () => undefined;

/** Reads the state again only when it has changed. One that cannot be read is reported elsewhere. */
export function storedLookups(workspace: OpenWorkspace): () => Promise<StoredLookup> {
  let last: { readonly stamp: string; readonly lookup: Promise<StoredLookup> } | undefined;
  const read = async (): Promise<StoredLookup> =>
    storedAddresses((await peekState((await workspace.configuration()).statePath)).state);
  return async () => {
    const stamp = await workspace.stateStamp();
    if (last?.stamp !== stamp) last = { stamp, lookup: read().catch(() => NOTHING_STORED) };
    return last.lookup;
  };
}

/** The same id can mean another object to another provider configuration. */
const keyOf = (row: ImportRow): string =>
  `${row.provider?.includes('.') ? row.provider : ''} ${rowKeyText(row)}`;

export class KnownObjects {
  readonly #stored: StoredLookup;
  readonly #listed = new Set<string>();

  constructor(stored: StoredLookup) {
    this.#stored = stored;
  }

  find(row: ImportRow): KnownObject | undefined {
    const address = this.#stored(row);
    if (address !== undefined) return { status: 'managed', note: `In state as ${address}` };
    return this.#listed.has(keyOf(row))
      ? { status: 'duplicate', note: 'An earlier row has this id' }
      : undefined;
  }

  /** Finds it, and counts it as listed from now on. */
  take(row: ImportRow): KnownObject | undefined {
    const known = this.find(row);
    this.#listed.add(keyOf(row));
    return known;
  }
}
