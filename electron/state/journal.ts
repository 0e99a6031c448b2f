import fs, { type FileHandle } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { takeLock } from './file-lock.ts';
import { type JournalHeader, printHeader } from './journal-format.ts';
import { backupPath, journalPath } from './paths.ts';
import { attempt, createPrivateFile, unlessMissing, writeAt, writePrivateFile } from './private-files.ts';

/** The journal's bytes, and whether the run that writes them still holds their lock. Undefined if there is none. */
export async function readJournal(state: string): Promise<{ bytes: Buffer; live: boolean } | undefined> {
  const handle = await unlessMissing(fs.open(journalPath(state), 'r'));
  if (!handle) return undefined;
  try {
    const live = !takeLock(handle.fd, { shared: true });
    return { bytes: await handle.readFile(), live };
  } finally {
    await handle.close();
  }
}

/** Adds a line to the journal of a run that has ended, in place of whatever follows its first `length` bytes. */
export async function amendJournal(state: string, length: number, line: Buffer): Promise<void> {
  const handle = await fs.open(journalPath(state), 'r+');
  try {
    await handle.truncate(length);
    await writeAt(handle, line, length);
    await handle.datasync();
  } finally {
    await handle.close();
  }
}

export const removeJournal = (state: string): Promise<void> => fs.rm(journalPath(state), { force: true });

/** Appends lines durably. All that arrive during one write share the next write and its sync. */
export class JournalWriter {
  /** Why the room asked for could not be had. */
  shortage: unknown;

  readonly #state: string;
  readonly #header: JournalHeader;
  #handle: FileHandle | undefined;
  /** They stay here until they are durable, so a later flush tries again. */
  readonly #waiting: Buffer[] = [];
  #length = 0;
  #allocated = 0;
  #room = 0;
  #running: Promise<unknown> = Promise.resolve();
  #next: Promise<void> | undefined;

  constructor(state: string, header: JournalHeader) {
    this.#state = state;
    this.#header = header;
  }

  add(line: Buffer): void {
    this.#waiting.push(line);
  }

  /** Resolves when every line added so far is durable. Also tries to own `room` bytes of disk for later lines. */
  flush(room = 0): Promise<void> {
    this.#room = Math.max(this.#room, room);
    if (!this.#next) {
      this.#next = this.#writeAfter(this.#running);
      this.#running = attempt(this.#next);
    }
    return this.#next;
  }

  /** Hands back the disk that was held for later lines. */
  async releaseRoom(): Promise<void> {
    await this.#running;
    if (this.#waiting.length > 0 || this.#allocated <= this.#length) return;
    await this.#handle?.truncate(this.#length);
    this.#allocated = this.#length;
  }

  async close(): Promise<void> {
    await this.#running;
    await this.#handle?.close();
  }

  async #writeAfter(previous: Promise<unknown>): Promise<void> {
    await previous;
    // Lets those whom the previous write released add their next lines.
    await setImmediate();
    const [count, room] = [this.#waiting.length, this.#room];
    this.#next = undefined;
    this.#room = 0;
    if (count === 0) return;
    const handle = (this.#handle ??= await this.#create());
    const bytes = Buffer.concat(this.#waiting.slice(0, count));
    await writeAt(handle, bytes, this.#length);
    await this.#allocate(handle, this.#length + bytes.length, room);
    await handle.datasync();
    this.#length += bytes.length;
    this.#waiting.splice(0, count);
  }

  async #create(): Promise<FileHandle> {
    const { base } = this.#header;
    if (base.length > 0) await writePrivateFile(backupPath(this.#state), base);
    const header = printHeader(this.#header);
    this.#length = header.length;
    return createPrivateFile(journalPath(this.#state), header, ({ fd }) => takeLock(fd));
  }

  async #allocate(handle: FileHandle, used: number, room: number): Promise<void> {
    this.#allocated = Math.max(this.#allocated, used);
    const missing = used + room - this.#allocated;
    if (missing <= 0) return;
    try {
      await writeAt(handle, Buffer.alloc(missing), this.#allocated);
      this.#allocated += missing;
    } catch (error) {
      this.shortage = error;
    }
  }
}
