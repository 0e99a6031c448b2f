import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { rescuePath } from './paths.ts';
import { attempt, writePrivateFile } from './private-files.ts';

export interface RescueCopy {
  readonly path: string;
  remove(): Promise<void>;
}

async function saveInNewFolder(parent: string, name: string, bytes: Buffer): Promise<RescueCopy> {
  const folder = await fs.mkdtemp(path.join(parent, 'provider-workbench-rescued-'));
  const copy = { path: path.join(folder, name), remove: () => attempt(fs.rm(folder, { recursive: true })) };
  try {
    await writePrivateFile(copy.path, bytes);
    return copy;
  } catch (error) {
    await copy.remove();
    throw error;
  }
}

/** Saves a whole state in the first place that takes it: beside the state file, or on what may be other disks. */
export async function saveRescueCopy(
  state: string,
  run: string,
  bytes: Buffer,
): Promise<RescueCopy | undefined> {
  const beside = rescuePath(state, run);
  const name = path.basename(state);
  return writePrivateFile(beside, bytes)
    .then((): RescueCopy => ({ path: beside, remove: () => attempt(fs.rm(beside)) }))
    .catch(() => saveInNewFolder(os.tmpdir(), name, bytes))
    .catch(() => saveInNewFolder(os.homedir(), name, bytes))
    .catch(() => undefined);
}
