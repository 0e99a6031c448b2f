import type { Stats } from 'node:fs';
import fs from 'node:fs/promises';
import { fail, messageOf } from '../common/values/diagnostics.ts';

const statOf = (file: string): Promise<Stats | undefined> => fs.stat(file).catch(() => undefined);

/** Both follow symbolic links. */
export const isFile = async (file: string): Promise<boolean> => (await statOf(file))?.isFile() ?? false;
export const isFolder = async (file: string): Promise<boolean> =>
  (await statOf(file))?.isDirectory() ?? false;

/** Sorted, and empty if this is no readable folder. */
export async function namesIn(folder: string): Promise<string[]> {
  return (await fs.readdir(folder).catch((): string[] => [])).sort();
}

export async function readIfPresent(file: string): Promise<string | undefined> {
  try {
    return await fs.readFile(file, 'utf8');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return code === 'ENOENT' || code === 'ENOTDIR'
      ? undefined
      : fail(`Cannot read ${file}`, messageOf(error));
  }
}
