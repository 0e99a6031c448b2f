import fs, { type FileHandle } from 'node:fs/promises';
import path from 'node:path';
import { draftPath } from './paths.ts';
import { renamePatiently } from './rename.ts';

export const PRIVATE_MODE = 0o600;

export const errorCode = (error: unknown): string | undefined =>
  (error as NodeJS.ErrnoException | undefined)?.code;

/** For steps whose failure changes nothing, or would hide the failure that matters. */
export async function attempt(step: Promise<unknown>): Promise<void> {
  await step.catch(() => undefined);
}

export async function unlessMissing<Result>(step: Promise<Result>): Promise<Result | undefined> {
  try {
    return await step;
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined;
    throw error;
  }
}

/** A nearly full disk takes part of a write without an error, and only refuses the next. */
export async function writeAt(handle: FileHandle, bytes: Uint8Array, position: number): Promise<void> {
  for (let done = 0; done < bytes.length;) {
    done += (await handle.write(bytes, done, bytes.length - done, position + done)).bytesWritten;
  }
}

export async function readWhole(handle: FileHandle): Promise<Buffer> {
  const bytes = Buffer.alloc((await handle.stat()).size);
  let done = 0;
  while (done < bytes.length) {
    const { bytesRead } = await handle.read(bytes, done, bytes.length - done, done);
    if (bytesRead === 0) break;
    done += bytesRead;
  }
  return bytes.subarray(0, done);
}

/** Makes a file's name durable. Windows and some network file systems cannot, and need not. */
export async function syncFolderOf(file: string): Promise<void> {
  const folder = await fs.open(path.dirname(file), 'r').catch(() => undefined);
  if (!folder) return;
  await attempt(folder.sync());
  await folder.close();
}

/** Creates or replaces a file durably, whole or not at all, and leaves it open. */
export async function createPrivateFile(
  file: string,
  bytes: Uint8Array,
  beforeNaming?: (handle: FileHandle) => void,
): Promise<FileHandle> {
  const draft = draftPath(file);
  await fs.rm(draft, { force: true });
  const handle = await fs.open(draft, 'wx', PRIVATE_MODE);
  try {
    await writeAt(handle, bytes, 0);
    await handle.datasync();
    beforeNaming?.(handle);
    await renamePatiently(draft, file);
    await syncFolderOf(file);
    return handle;
  } catch (error) {
    await attempt(handle.close());
    await attempt(fs.rm(draft, { force: true }));
    throw error;
  }
}

export async function writePrivateFile(file: string, bytes: Uint8Array): Promise<void> {
  await (await createPrivateFile(file, bytes)).close();
}
