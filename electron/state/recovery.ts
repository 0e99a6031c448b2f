import { type Diagnostic, warningDiagnostic } from '../common/values/diagnostics.ts';
import type { StateDocument } from './document.ts';
import { type JournalContent, type JournalRecord, parseJournal, printRecord } from './journal-format.ts';
import { amendJournal, removeJournal } from './journal.ts';
import { type LockedFile, PADDING } from './locked-file.ts';
import {
  describeEdits,
  editsOf,
  latestEdits,
  mergeNotices,
  saveNotices,
  unknownOutcomeNotice,
} from './notices.ts';
import { OpenCalls } from './open-calls.ts';
import { setAsidePath } from './paths.ts';
import { writePrivateFile } from './private-files.ts';
import { fingerprintOf, readState } from './read.ts';

/** A list that asks nothing of the user is cut here. */
const NAMES_IN_GOOD_NEWS = 10;

/** What a state file and the journal beside it come to. Working it out writes nothing. */
export interface Recovery {
  readonly document: StateDocument;
  /** What the state file should hold. */
  readonly bytes: Buffer;
  readonly notices: readonly Diagnostic[];
  /** The record that must join the journal before the file gets `bytes`. */
  readonly amendment?: { readonly at: number; readonly record: JournalRecord };
  /** Where to keep the journal, if it holds something that was not replayed. */
  readonly setAside?: string;
}

/** The base, or a version of the state file that the run set out to write after its first `position` records. */
interface Version {
  readonly position: number;
  readonly serial: number;
  readonly fingerprint: string;
  readonly over: string;
}

function versionsOf({ header, records }: JournalContent): Version[] {
  const base = fingerprintOf(header.base);
  const written = records.flatMap((record, position) =>
    record.kind === 'write' ? [{ ...record, position }] : [],
  );
  return [{ position: 0, serial: header.serial, fingerprint: base, over: base }, ...written];
}

interface Replay {
  readonly document: StateDocument;
  readonly bytes: Buffer;
  /** The last version known to have been whole on disk, and those attempted since. */
  readonly recent: readonly Version[];
  readonly recentBytes: readonly Buffer[];
}

export function replay(journal: JournalContent, path: string): Replay {
  const { header, records } = journal;
  const versions = versionsOf(journal);
  const recent = versions.slice(
    versions.findLastIndex(({ fingerprint }) => fingerprint === versions.at(-1)?.over),
  );
  const document = readState(header.base, path);
  let position = 0;
  const advance = (end: number): Buffer => {
    for (const edit of editsOf(records.slice(position, end))) document.apply(edit);
    position = end;
    return document.printContent();
  };

  let written: Buffer = Buffer.alloc(0);
  const recentBytes = recent.map((version) => {
    written = advance(version.position);
    if (version === versions[0]) return header.base;
    Object.assign(document, { lineage: header.lineage, serial: version.serial });
    return document.printFile(written);
  });
  const content = advance(records.length);
  if (content.equals(written))
    return { document, bytes: recentBytes.at(-1) ?? header.base, recent, recentBytes };
  Object.assign(document, { lineage: header.lineage, serial: document.serial + 1 });
  return { document, bytes: document.printFile(content), recent, recentBytes };
}

/**
 * Whether an interrupted write of ours explains every byte. It is not enough to ask whether the file parses:
 * half of one version and half of another may, and a file that someone else damaged is not ours to replace.
 */
function isTornFrom(bytes: Buffer, versions: readonly Buffer[]): boolean {
  return bytes.every(
    (byte, at) => byte === 0 || versions.some((version) => (version[at] ?? PADDING) === byte),
  );
}

function unknownOutcomes({ records, stranded }: JournalContent): Diagnostic[] {
  const calls = new OpenCalls();
  for (const record of [...records, ...stranded]) calls.follow(record);
  return calls.all.map(unknownOutcomeNotice);
}

function unchanged(path: string, bytes: Buffer): Pick<Recovery, 'document' | 'bytes'> {
  return { document: readState(bytes, path), bytes };
}

function setAsideStale(path: string, bytes: Buffer, journal: JournalContent): Recovery {
  const present = unchanged(path, bytes);
  const { header, records, stranded } = journal;
  const edits = editsOf([...records, ...stranded]);
  if (edits.length === 0) return { ...present, notices: unknownOutcomes(journal) };
  const setAside = setAsidePath(path, header.run);
  const { lineage, serial } = present.document;
  const now =
    bytes.length === 0 ? 'has been removed since' : `is now another (lineage ${lineage}, serial ${serial})`;
  const trial = readState(bytes, path);
  const differing = latestEdits(edits).filter((edit) => trial.apply(edit));
  const holdings =
    differing.length > 0
      ? `Check these results, which the state lacks or has otherwise: ${describeEdits(differing)}`
      : `The state already agrees with all its results: ${describeEdits(edits, NAMES_IN_GOOD_NEWS)}`;
  const notice = warningDiagnostic(
    'The journal of an interrupted run no longer fits the state',
    `The run worked on lineage ${header.lineage} up to serial ${versionsOf(journal).at(-1)?.serial}, but the state ${now}, so nothing was replayed. The journal is kept as ${setAside}. ${holdings}.`,
  );
  return { ...present, notices: [notice, ...unknownOutcomes(journal)], setAside };
}

function recoverFrom(path: string, found: Buffer | undefined, journal: JournalContent): Recovery {
  const present = found ?? Buffer.alloc(0);
  const fingerprint = fingerprintOf(present);
  const versions = versionsOf(journal);
  const { document, bytes, recent, recentBytes } = replay(journal, path);
  // Once the run has written the file, its absence is somebody's decision and no torn write.
  const removed = !found && versions.length > 1;
  const whole = versions.findLast((version) => version.fingerprint === fingerprint);
  if (removed || !(whole || (found && isTornFrom(found, recentBytes))))
    return setAsideStale(path, present, journal);

  const notices = unknownOutcomes(journal);
  const setAside = journal.stranded.length > 0 ? setAsidePath(path, journal.header.run) : undefined;
  if (setAside) {
    const lost = describeEdits(editsOf(journal.stranded)) || 'no results';
    const detail = `The records after the damage were not replayed. They hold ${lost}. The journal is kept as ${setAside}.`;
    notices.unshift(warningDiagnostic('The journal of an interrupted run is damaged', detail));
  }
  if (bytes.equals(present)) return { document, bytes, notices, setAside };

  const detail = whole
    ? `Its journal held results that the state file lacked: ${describeEdits(editsOf(journal.records.slice(whole.position)), NAMES_IN_GOOD_NEWS)}.`
    : 'The state file was only partly written, and has been rebuilt from the journal with every saved result.';
  notices.unshift(warningDiagnostic('Recovered the state of an interrupted run', detail));
  const over = (whole ?? recent[0])?.fingerprint ?? fingerprint;
  const record: JournalRecord = {
    kind: 'write',
    serial: document.serial,
    fingerprint: fingerprintOf(bytes),
    over,
  };
  const last = versions.at(-1);
  const recorded = record.fingerprint === last?.fingerprint && over === last.over;
  return {
    document,
    bytes,
    notices,
    setAside,
    amendment: recorded ? undefined : { at: journal.length, record },
  };
}

/** `found` is undefined if there is no state file. Throws `DiagnosticError` for a state that cannot be read. */
export function planRecovery(path: string, found: Buffer | undefined, journalBytes: Buffer): Recovery {
  let journal: JournalContent;
  try {
    journal = parseJournal(journalBytes);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const setAside = setAsidePath(path, fingerprintOf(journalBytes).slice(0, 12));
    const notice = warningDiagnostic(
      'The journal of an interrupted run cannot be read',
      `Nothing was replayed, because ${error.message}. The state may lack that run's last results. The journal is kept as ${setAside}.`,
    );
    return { ...unchanged(path, found ?? Buffer.alloc(0)), notices: [notice], setAside };
  }
  return recoverFrom(path, found, journal);
}

/** The journal goes last, so a recovery that is interrupted is simply done again. Returns all notices. */
export async function carryOutRecovery(
  file: LockedFile,
  journalBytes: Buffer,
  { bytes, notices, amendment, setAside }: Recovery,
  earlierNotices: readonly Diagnostic[],
): Promise<Diagnostic[]> {
  const allNotices = mergeNotices(earlierNotices, notices);
  if (setAside) await writePrivateFile(setAside, journalBytes);
  await saveNotices(file.path, allNotices);
  if (amendment) await amendJournal(file.path, amendment.at, printRecord(amendment.record));
  if (!bytes.equals(file.bytes)) await file.write(bytes);
  await removeJournal(file.path);
  return allNotices;
}
