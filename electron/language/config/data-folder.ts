import fs from 'node:fs/promises';
import path from 'node:path';
import type { z } from 'zod';
import { fail, messageOf } from '../../common/values/diagnostics.ts';
import { checkReach, type Reach } from '../../workspace/reach.ts';

/** Where a CLI's init keeps its records. */
export const dataFolderOf = (folder: string, env: NodeJS.ProcessEnv): string =>
  path.resolve(folder, env.TF_DATA_DIR || '.terraform');

/** Throws `DiagnosticError` if a link takes that folder out of reach. */
export function checkDataFolder(dataFolder: string, reach: Reach | undefined): void {
  checkReach(reach, dataFolder, { what: `The target of ${path.basename(dataFolder)}`, access: 'write' });
}

/** Empty if there is no such file. Throws `DiagnosticError`. */
export async function readRecord(file: string, reach: Reach | undefined): Promise<string> {
  checkReach(reach, file, { what: `The target of ${file}`, access: 'read' });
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
  reach: Reach | undefined,
): Promise<Shape | undefined> {
  const text = await readRecord(file, reach);
  try {
    return text.trim() === '' ? undefined : shape.parse(JSON.parse(text));
  } catch {
    return fail(`Cannot read ${file}`, 'The file is damaged. Remove it and run "tofu init" again.');
  }
}
