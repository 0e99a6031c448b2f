// The packages that we installed: one copy of each for all workspaces, with a record of what was verified.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod/mini';
import type { ProviderAddress } from '../../common/addresses/provider.ts';
import { fail, messageOf } from '../../common/values/diagnostics.ts';
import { renamePatiently } from '../../state/rename.ts';
import { dataFolderOf } from '../../language/config/data-folder.ts';
import { namesIn, statOf } from '../files.ts';
import { folderHash } from '../hashes.ts';
import { PLATFORM } from '../layouts.ts';
import { NewerFormatError, readOwnFile, writeOwnFile } from '../own-file.ts';
import { installedFolder } from '../places.ts';

/** The search passes over folders that are named so. */
const DRAFT_PREFIX = '.unpacking-';
const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;

const Receipt = z.object({
  contentHash: z.string(),
  archiveHash: z.string(),
  /** Those for a lock entry. */
  hashes: z.array(z.string()),
});
const FORMAT = { version: 1, shape: Receipt, advice: 'Delete it and install the provider again.' };

export type Receipt = z.infer<typeof Receipt>;

export interface PackageId {
  readonly address: ProviderAddress;
  readonly version: string;
}

const layoutOf = ({ address: { host, namespace, type }, version }: PackageId): string =>
  path.join(host, namespace, type, version, PLATFORM);

export const storedFolder = (id: PackageId, env: NodeJS.ProcessEnv): string =>
  path.join(installedFolder(env), layoutOf(id));

const receiptFile = (id: PackageId, env: NodeJS.ProcessEnv): string => `${storedFolder(id, env)}.json`;

const hashIfPresent = (folder: string, env: NodeJS.ProcessEnv): Promise<string | undefined> =>
  folderHash(folder, env).catch(() => undefined);

/** Undefined unless the package is there and unchanged since it was verified. */
export async function receiptOf(id: PackageId, env: NodeJS.ProcessEnv): Promise<Receipt | undefined> {
  const receipt = await readOwnFile(receiptFile(id, env), FORMAT).catch((error: unknown) => {
    // Installing mends a damaged receipt, but must not replace a later release's.
    if (error instanceof NewerFormatError) throw error;
    return undefined;
  });
  return receipt && receipt.contentHash === (await hashIfPresent(storedFolder(id, env), env))
    ? receipt
    : undefined;
}

export const keepReceipt = (id: PackageId, receipt: Receipt, env: NodeJS.ProcessEnv): Promise<void> =>
  writeOwnFile(receiptFile(id, env), FORMAT, receipt);

const remove = (folder: string): Promise<void> =>
  fs.rm(folder, { recursive: true, force: true }).catch(() => undefined);

/** Lends a folder on the store's disk, and clears away those that a crash left. */
export async function withDraft<Result>(
  env: NodeJS.ProcessEnv,
  work: (draft: string) => Promise<Result>,
): Promise<Result> {
  const root = installedFolder(env);
  for (const name of (await namesIn(root)).filter((each) => each.startsWith(DRAFT_PREFIX))) {
    const changed = (await statOf(path.join(root, name)))?.mtimeMs ?? Infinity;
    if (changed < Date.now() - ABANDONED_AFTER_MS) await remove(path.join(root, name));
  }
  const draft = path.join(root, DRAFT_PREFIX + randomUUID());
  await fs
    .mkdir(draft, { recursive: true })
    .catch((error: unknown) => fail(`Cannot write to ${root}`, messageOf(error)));
  try {
    return await work(draft);
  } finally {
    await remove(draft);
  }
}

/** Renames `from` to `to`. What is in the way is moved aside first, and put back if that does not help. */
async function moveOver(from: string, to: string): Promise<void> {
  const aside = `${from}-replaced`;
  try {
    await fs.rename(from, to);
  } catch {
    await fs.rename(to, aside);
    await renamePatiently(from, to).catch(async (error: unknown) => {
      await fs.rename(aside, to);
      throw error;
    });
    await remove(aside);
  }
}

/** Moves a verified package into place. An equal one that another installation has just put there stays. */
export async function admit(
  id: PackageId,
  unpacked: string,
  receipt: Receipt,
  env: NodeJS.ProcessEnv,
): Promise<void> {
  const folder = storedFolder(id, env);
  const isThere = async (): Promise<boolean> => (await hashIfPresent(folder, env)) === receipt.contentHash;
  await keepReceipt(id, receipt, env);
  try {
    await renamePatiently(unpacked, folder).catch(
      async () => (await isThere()) || moveOver(unpacked, folder),
    );
  } catch (error) {
    if (!(await isThere())) fail(`Cannot write ${folder}`, messageOf(error));
  }
}

const linkIn = (workspace: string, id: PackageId, env: NodeJS.ProcessEnv): string =>
  path.join(dataFolderOf(workspace, env), 'providers', layoutOf(id));

export async function isLinked(workspace: string, id: PackageId, env: NodeJS.ProcessEnv): Promise<boolean> {
  const target = await fs.readlink(linkIn(workspace, id, env)).catch(() => undefined);
  // A Windows junction reads back with a final separator, and perhaps in another case.
  return (
    target !== undefined && path.isAbsolute(target) && path.relative(target, storedFolder(id, env)) === ''
  );
}

/** Links a stored package into `.terraform/providers`, as the CLIs do from their plugin cache. */
export async function linkInto(workspace: string, id: PackageId, env: NodeJS.ProcessEnv): Promise<void> {
  const data = dataFolderOf(workspace, env);
  const link = linkIn(workspace, id, env);
  if (await isLinked(workspace, id, env)) return;
  // The workspace's author must not be able to steer this to a place outside it.
  const outside = env.TF_DATA_DIR ? data : path.dirname(data);
  for (let folder = path.dirname(link); folder !== outside; folder = path.dirname(folder)) {
    if ((await fs.lstat(folder).catch(() => undefined))?.isSymbolicLink())
      throw new Error(`${folder} is a link, and nothing is written through one.`);
  }
  const draft = path.join(path.dirname(link), DRAFT_PREFIX + randomUUID());
  await fs.mkdir(path.dirname(link), { recursive: true });
  await fs.symlink(storedFolder(id, env), draft, 'junction');
  await moveOver(draft, link).finally(() => remove(draft));
}
