import { createHash } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import type { ProviderBinary } from '../../catalog/binary.ts';
import { countOf } from '../../common/changes/describe.ts';
import { hasBackend } from '../../common/forms/requirements.ts';
import { fail, messageOf } from '../../common/values/diagnostics.ts';
import { unlessMissing } from '../../state/private-files.ts';
import { openState, peekState } from '../../state/store.ts';
import { Documents } from '../../workspace/documents.ts';
import { ownFolder } from '../../workspace/own-folders.ts';

export const STATE_FILE = 'terraform.tfstate';

export async function scratchRoot(env: NodeJS.ProcessEnv): Promise<string> {
  const root = path.join(ownFolder('data', env), 'scratch');
  return (await unlessMissing(fs.realpath(root))) ?? root;
}

/** The same binary always leads to the same folder, with no record that could be lost. */
export function scratchNameFor(binary: ProviderBinary): string {
  return `${binary.address.type}-${createHash('sha256').update(binary.path).digest('hex').slice(0, 8)}`;
}

export const scratchTitle = (folder: string): string => path.basename(folder).replace(/-[\da-f]{8}$/, '');

export async function scratchFolders(root: string): Promise<string[]> {
  const entries = (await unlessMissing(fs.readdir(root, { withFileTypes: true }))) ?? [];
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => path.join(root, name));
}

async function countObjects(folder: string): Promise<number> {
  const { state } = await peekState(path.join(folder, STATE_FILE));
  return [...state.objects.values()].filter(({ address }) => address.mode === 'managed').length;
}

export function describeContents(folder: string): Promise<string> {
  return countObjects(folder).then(
    (count) => (count === 0 ? 'No objects' : countOf(count, 'object')),
    () => 'Unreadable state',
  );
}

/** Throws, saying who holds the lock, while anyone works on the folder's state. */
export async function checkNotLocked(folder: string): Promise<void> {
  const file = path.join(folder, STATE_FILE);
  // Nobody works on state that cannot be read.
  if (!(await peekState(file).catch(() => undefined))) return;
  await (await openState(file, { operation: 'plan' })).close();
}

/** Deletes a scratch workspace, unless it could be the only record of something that exists. */
export async function discardScratch(folder: string): Promise<void> {
  const keep = (reason: string): never => fail('This workspace is not discarded', reason);
  const count = await countObjects(folder).catch((error: unknown) =>
    keep(`Its state cannot be read. ${messageOf(error)}`),
  );
  if (count > 0)
    keep(`It still holds ${countOf(count, 'object')}. Destroy what it holds, or move it to a folder.`);
  const records = (await fs.readdir(folder)).filter(
    (name) => name.includes('.tfstate') && name !== STATE_FILE && name !== `${STATE_FILE}.backup`,
  );
  if (records.length > 0) keep(`It holds ${records.join(', ')}, which may record objects that exist.`);
  if (hasBackend(await new Documents({ folder }).parse()))
    keep('It names a backend, whose state may hold objects.');
  await checkNotLocked(folder);
  await fs.rm(folder, { recursive: true });
}
