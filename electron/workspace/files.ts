import { randomUUID } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import { unlessMissing } from '../state/private-files.ts';
import { renamePatiently } from '../state/rename.ts';

/** Whether `file` is `folder` or lies below it, going by the names alone. */
export function isWithin(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative);
}

/** Readers see the old text or the new, never a part. A symbolic link is written through, and the mode is kept. */
export async function writeAtomically(file: string, text: string, newMode?: number): Promise<void> {
  const target = (await unlessMissing(fs.realpath(file))) ?? file;
  const existing = await unlessMissing(fs.stat(target));
  // A rename would get around a read-only file.
  if (existing) await fs.access(target, fs.constants.W_OK);
  const temporary = path.join(path.dirname(target), `.${randomUUID()}.tmp`);
  try {
    await fs.writeFile(temporary, text, { flag: 'wx', mode: existing?.mode ?? newMode, flush: true });
    if (existing) await fs.chmod(temporary, existing.mode);
    await renamePatiently(temporary, target);
  } catch (error) {
    await fs.rm(temporary, { force: true });
    throw error;
  }
}
