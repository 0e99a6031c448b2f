import { randomUUID } from 'node:crypto';
import fs from 'node:fs/promises';
import os from 'node:os';
import { z } from 'zod';
import { lockInfoPath } from './paths.ts';
import { attempt, PRIVATE_MODE } from './private-files.ts';

export type StateOperation = 'plan' | 'apply' | 'edit';

const OPERATION_NAMES = { plan: 'OperationTypePlan', apply: 'OperationTypeApply', edit: 'state-edit' };

const lockInfo = z
  .object({ ID: z.string(), Operation: z.string(), Info: z.string(), Who: z.string(), Created: z.string() })
  .partial();

function userName(): string {
  try {
    return os.userInfo().username;
  } catch {
    // Containers often run as a user without an entry in the password file.
    return process.env.USER ?? '';
  }
}

/** The file only informs, so a full disk is no reason to refuse a lock. */
export async function writeLockInfo(state: string, operation: StateOperation): Promise<void> {
  const info = {
    ID: randomUUID(),
    Operation: OPERATION_NAMES[operation],
    Info: `Provider Workbench, process ${process.pid}`,
    Who: `${userName()}@${os.hostname()}`,
    Version: '',
    Created: new Date().toISOString(),
    Path: state,
  };
  await removeLockInfo(state);
  await attempt(fs.writeFile(lockInfoPath(state), JSON.stringify(info), { mode: PRIVATE_MODE, flag: 'wx' }));
}

export const removeLockInfo = (state: string): Promise<void> =>
  attempt(fs.rm(lockInfoPath(state), { force: true }));

/** Such as `ana@laptop for apply since 2025-01-01T10:00:00Z (lock ID …)`. Undefined if nobody says. */
export async function describeLockHolder(state: string): Promise<string | undefined> {
  try {
    const info = lockInfo.parse(JSON.parse(await fs.readFile(lockInfoPath(state), 'utf8')));
    const notes = [info.Info, info.ID && `lock ID ${info.ID}`].filter(Boolean).join(', ');
    return [
      info.Who || 'another program',
      info.Operation && `for ${info.Operation.replace(/^OperationType/, '').toLowerCase()}`,
      info.Created && `since ${info.Created}`,
      notes && `(${notes})`,
    ]
      .filter(Boolean)
      .join(' ');
  } catch {
    return undefined;
  }
}
