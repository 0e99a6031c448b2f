import fs from 'node:fs/promises';
import path from 'node:path';
import { namesIn } from '../../catalog/files.ts';

/** Changes whenever one of these files does. An empty file counts as none. */
export async function stampOfFiles(folder: string, files: readonly string[]): Promise<string> {
  const stamps = files.map(async (file) => {
    const stats = await fs.stat(path.resolve(folder, file)).catch(() => undefined);
    return stats?.size ? `${file} ${stats.size} ${stats.mtimeMs}\n` : '';
  });
  return (await Promise.all(stamps)).join('');
}

/** The same for all the folder's files with such a name. */
export async function stampOf(folder: string, names: RegExp): Promise<string> {
  return stampOfFiles(
    folder,
    (await namesIn(folder)).filter((name) => names.test(name)),
  );
}

/** A file that is missing counts as unchanged. */
export async function isUnchangedSince(time: number, file: string): Promise<boolean> {
  const stats = await fs.stat(file).catch(() => undefined);
  return !stats || stats.ctimeMs <= time;
}

export const STATE_FILES = /\.tfstate$/;
/** What a plan rests on beside the configuration: variables' values, and the lock file. */
export const VARIABLE_FILES =
  /^\.terraform\.lock\.hcl$|^terraform\.tfvars(\.json)?$|\.auto\.tfvars(\.json)?$/;
