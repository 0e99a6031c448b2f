import type { FileView } from '../contract/documents.ts';
import { type Diagnostic, diagnosticsOf } from '../values/diagnostics.ts';
import { merged } from './merge.ts';

export interface Disk {
  readonly read: () => Promise<readonly FileView[]>;
  /** Saves are made in order, and one whose base is not the revision on disk fails. */
  readonly save: (file: FileView & { readonly base: string | undefined }) => Promise<unknown>;
  readonly newRevision: () => string;
}

/** Text of the window's that cannot go to disk until the user decides. */
export interface Conflict {
  readonly name: string;
  readonly mine: string;
  /** Undefined if there is no such file. */
  readonly theirs: string | undefined;
  /** Present if the disk has not changed, but refused the save. */
  readonly failure?: readonly Diagnostic[];
}

interface Buffer {
  text: string;
  /** What the text was made from: the latest that is known to have been on disk. */
  base: FileView | undefined;
  /** The revision that will be on disk if every save so far succeeds. */
  head: string | undefined;
  /** Each counts saves. */
  sent: number;
  landed: number;
  /** While it is set, nothing is sent. */
  failure?: readonly Diagnostic[];
  conflict?: { readonly found: FileView | undefined; readonly failure?: readonly Diagnostic[] };
}

export interface BufferListener {
  /** Texts or conflicts have changed, other than by `write`. */
  readonly onLoaded: (mergedNames: readonly string[]) => void;
  readonly onSettled: () => void;
}

const bufferOf = (base: FileView | undefined): Buffer => ({
  text: base?.text ?? '',
  base,
  head: base?.revision,
  sent: 0,
  landed: 0,
});

/** The window's text of each file. Every edit is sent to disk at once, and is kept until it has landed. */
export class Buffers {
  readonly #disk: Disk;
  readonly #listener: BufferListener;
  readonly #buffers = new Map<string, Buffer>();
  readonly #pending = new Set<Promise<unknown>>();
  #saves = 0;

  constructor(disk: Disk, listener: BufferListener) {
    this.#disk = disk;
    this.#listener = listener;
  }

  get texts(): ReadonlyMap<string, string> {
    return new Map([...this.#buffers].map(([name, { text }]) => [name, text]));
  }

  get conflicts(): Conflict[] {
    return [...this.#buffers].flatMap(([name, { text, conflict }]) =>
      conflict ? [{ name, mine: text, theirs: conflict.found?.text, failure: conflict.failure }] : [],
    );
  }

  get isSaving(): boolean {
    return this.#pending.size > 0;
  }

  write(name: string, text: string): void {
    const buffer = this.#buffers.get(name) ?? bufferOf(undefined);
    this.#buffers.set(name, buffer);
    buffer.text = text;
    if (!buffer.failure && !buffer.conflict) this.#send(name, buffer);
  }

  /** Takes what is on disk. An answer that a save has overtaken is asked for again. */
  async reload(): Promise<void> {
    for (;;) {
      const before = this.#saves;
      // A file that cannot be read is listed among the problems.
      const views = await this.#disk.read().catch(() => undefined);
      if (before !== this.#saves || [...this.#buffers.values()].some(isUnderWay)) continue;
      return this.load(views ?? [...this.#buffers.values()].flatMap(({ base }) => base ?? []));
    }
  }

  /** `views` must be newer than every save. */
  load(views: readonly FileView[]): void {
    const found = new Map(views.map((view) => [view.name, view]));
    const names = new Set([...this.#buffers.keys(), ...found.keys()]);
    this.#listener.onLoaded([...names].filter((name) => this.#reconcile(name, found.get(name))));
  }

  /** Sets texts against those on disk, for the user to choose, since it is not known what they were made from. */
  hold(files: readonly { readonly name: string; readonly text: string }[]): void {
    for (const { name, text } of files) {
      const found = this.#buffers.get(name)?.base;
      if (text !== found?.text)
        this.#buffers.set(name, { ...bufferOf(undefined), text, conflict: { found } });
    }
    if (files.length > 0) this.#listener.onLoaded([]);
  }

  resolve(name: string, side: 'mine' | 'theirs'): void {
    const { text, conflict } = this.#buffers.get(name) ?? bufferOf(undefined);
    if (!conflict) return;
    this.#adopt(name, conflict.found);
    if (side === 'mine') this.write(name, text);
    this.#listener.onLoaded([]);
  }

  /** Waits for the edits so far. False if one of them is in conflict. */
  async allSaved(): Promise<boolean> {
    await Promise.all(this.#pending);
    // A merge has to be saved in its turn.
    await Promise.all(this.#pending);
    return [...this.#buffers.values()].every(({ conflict, failure }) => !conflict && !failure);
  }

  #adopt(name: string, found: FileView | undefined): void {
    if (found) this.#buffers.set(name, bufferOf(found));
    else this.#buffers.delete(name);
  }

  /** True if it merged two edits. */
  #reconcile(name: string, found: FileView | undefined): boolean {
    const buffer = this.#buffers.get(name);
    if (!buffer || buffer.text === buffer.base?.text || buffer.text === found?.text) {
      this.#adopt(name, found);
      return false;
    }
    const { base, text, failure } = buffer;
    if (failure && found?.revision === base?.revision) {
      buffer.conflict = { found, failure };
      return false;
    }
    const result = found && merged(name, base?.text ?? '', text, found.text);
    if (result === undefined) {
      buffer.conflict = { found };
      return false;
    }
    this.#adopt(name, found);
    this.write(name, result);
    return result !== text;
  }

  #send(name: string, buffer: Buffer): void {
    const file = { name, text: buffer.text, revision: this.#disk.newRevision() };
    const base = buffer.head;
    const turn = ++buffer.sent;
    buffer.head = file.revision;
    this.#saves++;
    const save = this.#disk.save({ ...file, base }).then(
      () => {
        if (turn > buffer.landed) Object.assign(buffer, { landed: turn, base: file });
      },
      (error: unknown) => {
        buffer.failure ??= diagnosticsOf(error);
        return this.reload();
      },
    );
    const pending = save.finally(() => {
      this.#pending.delete(pending);
      if (!this.isSaving) this.#listener.onSettled();
    });
    this.#pending.add(pending);
  }
}

const isUnderWay = ({ sent, landed, failure }: Buffer): boolean => landed < sent && !failure;
