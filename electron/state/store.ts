import fs from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import {
  type Diagnostic,
  DiagnosticError,
  diagnosticsOf,
  fail,
  messageOf,
} from '../common/values/diagnostics.ts';
import { StateDocument } from './document.ts';
import { parseJournal } from './journal-format.ts';
import { readJournal } from './journal.ts';
import { describeLockHolder, type StateOperation } from './lock-info.ts';
import { LockedFile, readUnlessLocked } from './locked-file.ts';
import type { State, StateWriter } from './model.ts';
import { loadNotices, mergeNotices, saveNotices, unknownModeNotices } from './notices.ts';
import { journalPath } from './paths.ts';
import { attempt, errorCode, unlessMissing } from './private-files.ts';
import { fingerprintOf, readState } from './read.ts';
import { carryOutRecovery, planRecovery, replay } from './recovery.ts';
import { Run } from './run.ts';
import { checkSavedSize, checkStateSize } from './size.ts';

export interface StateSnapshot {
  readonly state: State;
  /** Changes whenever lineage, serial or content does. The same for a missing and an empty file. */
  readonly fingerprint: string;
  /** Warnings: what was recovered, calls of unknown outcome, a journal that no longer fits. */
  readonly notices: readonly Diagnostic[];
}

/** `state` is one object that follows the edits; `fingerprint` and `notices` stay as they were at opening. */
export interface StateStore extends StateWriter, StateSnapshot {
  /** Flushes and unlocks. Rejects if the state file could not be brought up to date, saying where the results are,
   * or if it has grown too large to be opened again. */
  close(): Promise<void>;
}

const NO_BYTES = Buffer.alloc(0);
const PEEK_RETRIES = 5;
const PEEK_PAUSE_MS = 40;

const exists = async (path: string): Promise<boolean> => (await unlessMissing(fs.stat(path))) !== undefined;

function snapshotOf(state: StateDocument, bytes: Buffer, notices: readonly Diagnostic[]): StateSnapshot {
  return { state, fingerprint: fingerprintOf(bytes), notices: [...notices, ...unknownModeNotices(state)] };
}

/** Turns the system's errors, which are not bugs of ours, into diagnostics. */
async function explained<Result>(summary: string, path: string, step: Promise<Result>): Promise<Result> {
  try {
    return await step;
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    return fail(summary, `${path}: ${messageOf(error)}`);
  }
}

async function load(
  file: LockedFile,
  existed: boolean,
): Promise<{ document: StateDocument; notices: Diagnostic[] }> {
  const { path } = file;
  const [journal, notices] = await Promise.all([readJournal(path), loadNotices(path)]);
  if (!journal) return { document: readState(file.bytes, path), notices };
  // Only possible if the file that the other run locked has been replaced or removed.
  if (journal.live) fail('The state is locked', `Another run is still writing ${journalPath(path)}.`);
  const recovery = planRecovery(
    path,
    existed || file.bytes.length > 0 ? file.bytes : undefined,
    journal.bytes,
  );
  const allNotices = await explained(
    'The results of an interrupted run are safe, but cannot be moved into the state',
    path,
    carryOutRecovery(file, journal.bytes, recovery, notices),
  );
  try {
    checkSavedSize(path, file.bytes);
  } catch (error) {
    // No later run will get far enough to show them.
    throw new DiagnosticError([...diagnosticsOf(error), ...allNotices]);
  }
  return { document: recovery.document, notices: allNotices };
}

async function openLocked(path: string, operation: StateOperation, existed: boolean): Promise<StateStore> {
  // A named workspace or a backend's path may have no folder yet.
  await fs.mkdir(dirname(path), { recursive: true });
  const file = await LockedFile.open(path, operation);
  const { document, notices } = await load(file, existed).catch(async (error: unknown) => {
    await file.close();
    throw error;
  });
  let run: Run | undefined;
  let closing: Promise<void> | undefined;

  const openRun = (): Run => {
    if (closing) fail('The state is closed', `${path} is no longer locked, so it cannot be changed.`);
    return (run ??= new Run(file, document));
  };
  const close = async (): Promise<void> => {
    // An apply has shown the notices to someone who then went ahead.
    const kept = operation === 'apply' ? [] : notices;
    try {
      if (run) await run.finish(kept);
      else if (kept.length < notices.length) await attempt(saveNotices(path, kept));
    } finally {
      await file.close();
    }
  };
  return {
    ...snapshotOf(document, file.bytes, notices),
    announce: async (call) => openRun().announce(call),
    commit: async (edits, settles) => openRun().commit(edits, settles),
    close: () => (closing ??= close()),
  };
}

/**
 * Locking would create the file, and removing it afterwards would leave a waiting CLI to write its state to
 * a file without a name. There is nothing to guard yet, and the fingerprint exposes a plan that became stale.
 */
async function openAbsent(path: string): Promise<StateStore> {
  const refuse = (): Promise<void> => Promise.reject(new Error(`${path} was opened for a plan only.`));
  return {
    ...snapshotOf(new StateDocument(), NO_BYTES, await loadNotices(path)),
    announce: refuse,
    commit: refuse,
    close: () => Promise.resolve(),
  };
}

/** Locks the state file at `path`, and recovers what an interrupted run left. Rejects with `DiagnosticError`. */
export function openState(path: string, { operation }: { operation: StateOperation }): Promise<StateStore> {
  const open = async (): Promise<StateStore> => {
    const [existed, hasJournal] = await Promise.all([exists(path), exists(journalPath(path))]);
    // A journal is replayed whatever the file's size, so that the CLIs get every result.
    if (!hasJournal) await checkStateSize(path);
    const absent = operation === 'plan' && !existed && !hasJournal;
    return absent ? openAbsent(path) : openLocked(path, operation, existed);
  };
  return explained('The state cannot be opened', path, open());
}

async function peekOnce(path: string): Promise<StateSnapshot> {
  const [journal, notices] = await Promise.all([readJournal(path), loadNotices(path)]);
  if (journal?.live) {
    // Its open calls are running, not lost.
    const { document, bytes } = replay(parseJournal(journal.bytes), path);
    return snapshotOf(document, bytes, notices);
  }
  const found = await unlessMissing(readUnlessLocked(path));
  const recovery = journal && planRecovery(path, found, journal.bytes);
  const bytes = recovery?.bytes ?? found ?? NO_BYTES;
  const document = recovery?.document ?? readState(bytes, path);
  return snapshotOf(document, bytes, mergeNotices(notices, recovery?.notices ?? []));
}

/** The state as `openState` would find it, without locking or writing. For display. */
export async function peekState(path: string): Promise<StateSnapshot> {
  const peek = (): Promise<StateSnapshot> => explained('The state cannot be read', path, peekOnce(path));
  if (!(await exists(journalPath(path)))) await checkStateSize(path);
  // A CLI that holds the lock empties the file before it writes, so look again before believing that.
  for (let retry = 0; retry < PEEK_RETRIES && (await describeLockHolder(path)); retry++) {
    try {
      const snapshot = await peek();
      if (snapshot.fingerprint !== fingerprintOf(NO_BYTES)) return snapshot;
    } catch (error) {
      if (!(error instanceof DiagnosticError)) throw error;
    }
    await setTimeout(PEEK_PAUSE_MS);
  }
  return peek();
}

/** Forgets the notices. A journal that was set aside stays. */
export async function dismissNotices(path: string): Promise<void> {
  const store = await openState(path, { operation: 'plan' });
  try {
    await explained('The notices cannot be dismissed', path, saveNotices(path, []));
  } finally {
    await store.close();
  }
}
