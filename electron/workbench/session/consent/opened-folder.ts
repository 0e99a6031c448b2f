import { parseSource } from '../../../language/config/files.ts';
import { loadConfiguration, type LoadOptions } from '../../../language/config/load.ts';
import { journalPath } from '../../../state/paths.ts';
import { peekState } from '../../../state/store.ts';
import { requirementsOf, storedProviders } from '../../provider-requirements.ts';
import { isUnchangedSince } from '../stamps.ts';

/** A folder as the user opened it, before the page could write to it. */
export interface OpenedFolder {
  /** The root module's files by name. The page can write no others. */
  readonly texts: ReadonlyMap<string, string>;
  readonly openedAt: number;
}

/** The types of the providers that its modules and its state named then. */
export async function providersNamedBy(
  { texts, openedAt }: OpenedFolder,
  options: LoadOptions,
): Promise<string[]> {
  const { configuration } = await loadConfiguration(options, (text, name) =>
    parseSource(name.includes('/') ? text : (texts.get(name) ?? ''), name),
  );
  const { root, statePath } = configuration;
  const stored = await peekState(statePath).catch(() => undefined);
  const unchanged = await Promise.all(
    [statePath, journalPath(statePath)].map((file) => isUnchangedSince(openedAt, file)),
  );
  const inState = unchanged.includes(false) ? [] : storedProviders(stored?.state);
  return requirementsOf(root, inState).flatMap(({ candidates }) => candidates.map(({ type }) => type));
}
