import fs from 'node:fs/promises';
import path from 'node:path';
import type { z } from 'zod';
import { fail, messageOf } from '../../common/values/diagnostics.ts';

/** Where a CLI's init keeps its records. */
export const dataFolderOf = (folder: string, env: NodeJS.ProcessEnv): string =>
  path.resolve(folder, env.TF_DATA_DIR || '.terraform');

/** Empty if there is no such file. Throws `DiagnosticError`. */
export function readRecord(file: string): Promise<string> {
  return fs
    .readFile(file, 'utf8')
    .catch((error: NodeJS.ErrnoException) =>
      error.code === 'ENOENT' || error.code === 'ENOTDIR'
        ? ''
        : fail(`Cannot read ${file}`, messageOf(error)),
    );
}

/** Nothing if there is no such file. Throws `DiagnosticError`, without quoting: a record may hold credentials. */
export async function readJsonRecord<Shape>(
  file: string,
  shape: z.ZodType<Shape>,
): Promise<Shape | undefined> {
  const text = await readRecord(file);
  try {
    return text.trim() === '' ? undefined : shape.parse(JSON.parse(text));
  } catch {
    return fail(`Cannot read ${file}`, 'The file is damaged. Remove it and run "tofu init" again.');
  }
}
