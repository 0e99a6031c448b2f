import type { Stats } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { isWithin } from '../workspace/files.ts';
import { wayTo } from '../workspace/links.ts';
import { readSource } from '../workspace/sources.ts';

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

/** macOS usually takes names that differ in case or in how accents are written for the same. */
const comparable = (file: string): string =>
  process.platform === 'darwin' ? file.normalize().toLowerCase() : file;

/** Whether the way to a file, link by link, ever enters a folder, which is given by its real path. */
export function passesThrough(folder: string, file: string): boolean {
  const inside = comparable(folder);
  return wayTo(file)
    .map(comparable)
    .some((step) => step !== inside && isWithin(inside, step));
}
