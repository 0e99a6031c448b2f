import { randomBytes, randomUUID } from 'node:crypto';
import { type Diagnostic, fail, messageOf } from '../common/values/diagnostics.ts';
import type { StateDocument } from './document.ts';
import { type JournalRecord, printRecord } from './journal-format.ts';
import { JournalWriter, removeJournal } from './journal.ts';
import { ForeignChangeError, type LockedFile } from './locked-file.ts';
import type { RemoteCall, StateEdit } from './model.ts';
import { describeEdits, mergeNotices, saveNotices, unknownOutcomeNotice } from './notices.ts';
import { OpenCalls } from './open-calls.ts';
import { journalPath } from './paths.ts';
import { attempt } from './private-files.ts';
import { fingerprintOf } from './read.ts';
import { type RescueCopy, saveRescueCopy } from './rescue.ts';
import { checkSavedSize } from './size.ts';

const WRITE_INTERVAL_MS = 1000;
/** A large state is written less often, so that printing it takes a tenth of the event loop's time at most. */
const PAUSE_PER_PRINT_TIME = 10;
/** Disk that each running call holds for its result, so that a full disk stops calls and not their results. */
const ROOM_PER_CALL = 16 * 1024;

const newRunName = (): string =>
  `${new Date().toISOString().replace(/[-:]|\.\d+/g, '')}-${randomBytes(3).toString('hex')}`;

/** The changes made under one lock: each goes to the journal at once, and to the state file soon after. */
export class Run {
  readonly #file: LockedFile;
  readonly #document: StateDocument;
  readonly #name = newRunName();
  readonly #lineage: string;
  readonly #journal: JournalWriter;
  readonly #calls = new OpenCalls();
  /** Edits that the journal has refused, to name them if they end up nowhere. */
  readonly #refused: StateEdit[] = [];
  /** The latest version that was meant for the state file. */
  #version: { content: Buffer; bytes: Buffer; fingerprint: string };
  #fingerprintOnDisk: string;
  /** The first failure to write. From then on no call may start. */
  #failure: unknown;
  #timer: NodeJS.Timeout | undefined;
  #pause = WRITE_INTERVAL_MS;
  #writing: Promise<void> = Promise.resolve();
  #finishing = false;

  constructor(file: LockedFile, document: StateDocument) {
    this.#file = file;
    this.#document = document;
    this.#lineage = document.lineage || randomUUID();
    this.#fingerprintOnDisk = fingerprintOf(file.bytes);
    this.#version = {
      content: document.printContent(),
      bytes: file.bytes,
      fingerprint: this.#fingerprintOnDisk,
    };
    const header = { run: this.#name, lineage: this.#lineage, serial: document.serial, base: file.bytes };
    this.#journal = new JournalWriter(file.path, header);
  }

  async announce(call: RemoteCall): Promise<void> {
    if (this.#failure === undefined) {
      this.#record({ kind: 'announce', call });
      await attempt(this.#flush(this.#calls.size * ROOM_PER_CALL));
      this.#failure ??= this.#journal.shortage;
      if (this.#failure === undefined) return;
      this.#record({ kind: 'commit', edits: [], settles: call });
    }
    this.#refuse(`The ${call.operation} of ${call.id} was not started.`);
  }

  async commit(edits: readonly StateEdit[], settles?: RemoteCall): Promise<void> {
    const record: JournalRecord = { kind: 'commit', edits, settles };
    // Printed first: an edit that cannot be stored throws before any has been made.
    const line = printRecord(record);
    const changed = edits.filter((edit) => this.#document.apply(edit)).length > 0;
    if (changed || settles) this.#record(record, line);
    if (changed) this.#scheduleWrite();
    try {
      // Even without a change, since an earlier edit that says the same may not be durable yet.
      await this.#flush();
    } catch {
      for (const edit of edits) this.#refused.push(edit);
      this.#refuse('The result is kept in memory, and saving is tried again when the run ends.');
    }
  }

  /** Brings the state file up to date, and replaces the journal with notices: `kept`, and any of this run's. */
  async finish(kept: readonly Diagnostic[]): Promise<void> {
    this.#finishing = true;
    clearTimeout(this.#timer);
    await this.#writing;
    try {
      await this.#writeLastVersion();
      const notices = mergeNotices(kept, this.#calls.all.map(unknownOutcomeNotice));
      // If this fails the journal stays, and gives the same notices at the next open.
      await attempt(saveNotices(this.#file.path, notices).then(() => removeJournal(this.#file.path)));
      checkSavedSize(this.#file.path, this.#file.bytes);
    } finally {
      await attempt(this.#journal.close());
    }
  }

  #refuse(consequence: string): never {
    return fail(
      'The state cannot be saved',
      `Writing ${this.#file.path} failed: ${messageOf(this.#failure)}. ${consequence}`,
    );
  }

  #record(record: JournalRecord, line = printRecord(record)): void {
    this.#calls.follow(record);
    this.#journal.add(line);
  }

  async #flush(room?: number): Promise<void> {
    try {
      await this.#journal.flush(room);
    } catch (error) {
      this.#failure ??= error;
      throw error;
    }
  }

  #scheduleWrite(): void {
    this.#timer ??= setTimeout(() => {
      this.#writing = this.#writing.then(() => this.#writeMeanwhile());
    }, this.#pause).unref();
  }

  async #writeMeanwhile(): Promise<void> {
    this.#timer = undefined;
    if (this.#finishing || this.#failure !== undefined) return;
    const start = performance.now();
    try {
      this.#takeVersion();
      this.#pause = Math.max(WRITE_INTERVAL_MS, (performance.now() - start) * PAUSE_PER_PRINT_TIME);
      await this.#flush();
      await this.#writeVersion();
    } catch (error) {
      this.#failure ??= error;
    }
    // On a slow disk, the journal keeps at least half of the time.
    this.#pause = Math.max(this.#pause, (performance.now() - start) * 2);
  }

  /** Synchronous, so that the record stands right after the edits that the version holds. */
  #takeVersion(): void {
    const content = this.#document.printContent();
    if (content.equals(this.#version.content)) return;
    this.#document.lineage = this.#lineage;
    const serial = ++this.#document.serial;
    const bytes = this.#document.printFile(content);
    const fingerprint = fingerprintOf(bytes);
    this.#version = { content, bytes, fingerprint };
    this.#record({ kind: 'write', serial, fingerprint, over: this.#fingerprintOnDisk });
  }

  async #writeVersion(): Promise<void> {
    const { bytes, fingerprint } = this.#version;
    if (fingerprint === this.#fingerprintOnDisk) return;
    await this.#file.write(bytes);
    this.#fingerprintOnDisk = fingerprint;
  }

  async #writeLastVersion(): Promise<void> {
    this.#takeVersion();
    const journaled = await this.#flush().then(
      () => true,
      () => false,
    );
    if (this.#version.fingerprint === this.#fingerprintOnDisk) return;
    await attempt(this.#journal.releaseRoom());
    const rescue = (): Promise<RescueCopy | undefined> =>
      saveRescueCopy(this.#file.path, this.#name, this.#version.bytes);
    // Without the journal, this copy is what a torn write could be mended from.
    let copy = journaled ? undefined : await rescue();
    try {
      await this.#writeVersion();
      await copy?.remove();
    } catch (error) {
      const { path } = this.#file;
      // The journal will not be replayed over another program's state.
      if (journaled && error instanceof ForeignChangeError) copy = await rescue();
      const whereabouts = copy
        ? `The complete state is saved as ${copy.path}. Copy it over ${path} before you run anything else here.`
        : journaled || this.#refused.length === 0
          ? `Every result is safe in ${journalPath(path)}. Mend the cause and plan again to recover them, before OpenTofu or Terraform runs here.`
          : `No other place could be written either. ${journalPath(path)} holds the earlier results, but these may be lost: ${describeEdits(this.#refused)}.`;
      fail(
        'The state file could not be brought up to date',
        `Writing ${path} failed: ${messageOf(error)}. ${whereabouts}`,
      );
    }
  }
}
