import { readlinkSync, type Stats } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { isWithin } from '../workspace/files.ts';
import { readSource } from '../workspace/sources.ts';

const MAX_LINKS = 64;

export const statOf = (file: string): Promise<Stats | undefined> => fs.stat(file).catch(() => undefined);

/** Both follow symbolic links. */
export const isFile = async (file: string): Promise<boolean> => (await statOf(file))?.isFile() ?? false;
export const isFolder = async (file: string): Promise<boolean> =>
  (await statOf(file))?.isDirectory() ?? false;

/** Sorted, and empty if this is no readable folder. */
export async function namesIn(folder: string): Promise<string[]> {
  return (await fs.readdir(folder).catch((): string[] => [])).sort();
}

/** Refuses what is not a text file of a sane size: a workspace may hold a link to anything. */
export async function readIfPresent(file: string, folder = ''): Promise<string | undefined> {
  const isAbsent = await fs.stat(path.resolve(folder, file)).then(
    () => false,
    ({ code }: NodeJS.ErrnoException) => code === 'ENOENT' || code === 'ENOTDIR',
  );
  return isAbsent ? undefined : readSource(folder, file);
}

function linkTarget(file: string): string | undefined {
  try {
    return readlinkSync(file);
  } catch {
    return undefined;
  }
}

/** macOS usually takes names that differ in case or in how accents are written for the same. */
const comparable = (file: string): string =>
  process.platform === 'darwin' ? file.normalize().toLowerCase() : file;

/** Whether the way to a file, link by link, ever enters a folder, which is given by its real path. */
export function passesThrough(folder: string, file: string): boolean {
  let reached = path.parse(path.resolve(file)).root;
  const ahead = path.resolve(file).slice(reached.length).split(path.sep);
  for (let links = 0; ahead.length > 0 && links < MAX_LINKS;) {
    const next = path.join(reached, ahead.shift() ?? '');
    if (comparable(next) !== comparable(folder) && isWithin(comparable(folder), comparable(next)))
      return true;
    const target = linkTarget(next);
    if (target === undefined) reached = next;
    else {
      const { root } = path.parse(target);
      reached = root || reached;
      ahead.unshift(...target.slice(root.length).split(path.sep));
      links++;
    }
  }
  return false;
}
