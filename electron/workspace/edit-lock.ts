import fs, { constants, type FileHandle } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fail } from '../common/values/diagnostics.ts';
import { releaseLock, takeLock } from '../state/file-lock.ts';
import { stillNamed } from '../state/locked-file.ts';
import { attempt } from '../state/private-files.ts';

const PAUSE_MS = 5;
const PATIENCE_MS = 10_000;

/** Undefined where there can be no lock, as in a read-only folder. The edit itself then says what is wrong. */
async function acquire(lock: string, file: string): Promise<FileHandle | undefined> {
  for (const start = performance.now(); performance.now() - start < PATIENCE_MS; await setTimeout(PAUSE_MS)) {
    let handle: FileHandle | undefined;
    try {
      handle = await fs.open(lock, constants.O_RDWR | constants.O_CREAT | constants.O_NOFOLLOW);
      // The last holder may have removed this file, and then its lock guards nothing.
      if (takeLock(handle.fd) && (await stillNamed(handle, lock))) return handle;
    } catch {
      await handle?.close();
      return undefined;
    }
    await handle.close();
  }
  return fail(
    `${path.basename(file)} is being written by another window`,
    'Try again when that has finished.',
  );
}

/**
 * Keeps other windows and `pwb` from writing `file` between an edit's reading and its writing. The lock ends with
 * its process, so a lock file that a crash leaves behind stops nobody.
 */
export async function whileEditing<Result>(file: string, edit: () => Promise<Result>): Promise<Result> {
  const lock = path.join(path.dirname(file), `.${path.basename(file)}.editing`);
  const handle = await acquire(lock, file);
  if (!handle) return edit();
  try {
    return await edit();
  } finally {
    await attempt(fs.unlink(lock));
    try {
      // A child process that is just starting shares the descriptor, so closing alone may not unlock.
      releaseLock(handle.fd);
    } finally {
      await handle.close();
    }
  }
}
