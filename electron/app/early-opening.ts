import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isFolder } from '../catalog/files.ts';
import { readFileName } from '../catalog/layouts.ts';
import type { Handlers } from '../common/contract/contract.ts';
import type { Opened } from '../common/contract/opening.ts';
import { settlesWithin } from '../plugin/waiting.ts';

/** After this, the page is let start, to show that it is opening and to offer Cancel. */
const PATIENCE_MS = 400;

type Opening = Pick<Handlers, 'launch' | 'open'>;

/** The page sorts other files by their content: plans, states and recordings. */
async function arePlain(paths: readonly string[]): Promise<boolean> {
  const isPlain = (file: string): Promise<boolean> | boolean =>
    !!readFileName(path.basename(file)) || isFolder(file);
  for (const file of paths) if (!(await isPlain(file))) return false;
  return paths.length > 0;
}

/** Opens the command line's folder and binaries, and indexes their schemas, while the page is still loading. */
export async function openingEarly(
  handlers: Opening & Pick<Handlers, 'schemaSummaries'>,
  paths: readonly string[],
  patienceMs = PATIENCE_MS,
): Promise<Opening> {
  const { launch, open } = handlers;
  if (!(await arePlain(paths))) return { launch, open };
  let early: Promise<Opened | undefined> | undefined = Promise.resolve(open([...paths]));
  // The page's own calls report whatever fails.
  early
    .then((opened) => opened?.provider !== undefined && handlers.schemaSummaries(undefined))
    .catch(() => undefined);
  return {
    async launch(request) {
      const opened =
        early && (await settlesWithin(early, patienceMs)) && (await early.catch(() => undefined));
      const launched = await launch(request);
      if (!opened) return early ? { ...launched, opened: undefined } : launched;
      early = undefined;
      return { ...launched, paths: [], opened: undefined, justOpened: opened };
    },
    open(asked) {
      const begun = isDeepStrictEqual(asked, paths) ? early : undefined;
      early = undefined;
      return begun ?? open(asked);
    },
  };
}
