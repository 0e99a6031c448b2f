import fs from 'node:fs/promises';
import path from 'node:path';

/** Changes whenever one of the folder's files with such a name does. An empty file counts as none. */
export async function stampOf(folder: string, names: RegExp): Promise<string> {
  const stamps = (await fs.readdir(folder).catch(() => []))
    .filter((name) => names.test(name))
    .sort()
    .map(async (name) => {
      const stats = await fs.stat(path.join(folder, name)).catch(() => undefined);
      return stats?.size ? `${name} ${stats.size} ${stats.mtimeMs}\n` : '';
    });
  return (await Promise.all(stamps)).join('');
}

export const STATE_FILES = /\.tfstate$/;
export const VARIABLE_FILES = /^terraform\.tfvars(\.json)?$|\.auto\.tfvars(\.json)?$/;
