import { randomUUID } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import type { FileView } from '../common/contract/documents.ts';
import type { Request } from '../common/contract/requests.ts';
import { isNativeSyntax, MAIN_FILE, type ParsedFile, parsedFile } from '../common/forms/outline.ts';
import { fail, messageOf } from '../common/values/diagnostics.ts';
import { unlessMissing } from '../state/private-files.ts';
import { whileEditing } from './edit-lock.ts';
import { writeAtomically } from './files.ts';
import { checkLink, checkLinks } from './links.ts';
import { ownFolder } from './own-folders.ts';
import { createQueue } from './queue.ts';
import type { Base } from './reach.ts';
import { readSources } from './sources.ts';

/** The configuration files of a folder, as last read or written. A save never overwrites what it has not seen. */
export class Documents {
  readonly #folder: string;
  readonly #base: Base;
  readonly #onChanged: () => void;
  readonly #inTurn = createQueue();
  #files = new Map<string, FileView>();
  /** A save may bring back one of these that has been deleted, and make no other file. */
  readonly #names = new Set([MAIN_FILE]);
  readonly #waiting = new Map<string, { file: FileView; readonly done: Promise<void> }>();

  /** `onChanged` hears of every change but those that `save` was asked to make. */
  constructor(base: Base, onChanged: () => void = () => {}) {
    this.#folder = base.folder;
    this.#base = base;
    this.#onChanged = onChanged;
  }

  /** The files as they are on disk, once the saves so far are done. */
  read(): Promise<FileView[]> {
    return this.#inTurn(() => this.#reload());
  }

  async parse(): Promise<ParsedFile[]> {
    return parseAll(await this.read());
  }

  /** `base` is the revision that the text was made from; it is absent for a new file. Saves that pile up are written as one. */
  save(file: FileView, base: string | undefined): Promise<void> {
    const earlier = this.#waiting.get(file.name);
    if (earlier && earlier.file.revision === base) {
      earlier.file = file;
      return earlier.done;
    }
    const done: Promise<void> = this.#inTurn(() => {
      if (this.#waiting.get(file.name) === waiting) this.#waiting.delete(file.name);
      return this.#write(waiting.file, base);
    });
    const waiting = { file, done };
    this.#waiting.set(file.name, waiting);
    return done;
  }

  /**
   * Keeps one side of a conflict beside its file, for the user alone to read, and returns the copy's name.
   * If the folder is gone or cannot be written, the copy goes into our own, and its name is a whole path.
   */
  async setAside({ name, text, id }: Request<'setAside'>, env: NodeJS.ProcessEnv): Promise<string> {
    this.#checkName(name);
    const copy = `${name}.conflict-${id}`;
    try {
      await checkLink(this.#base, copy);
      await writeAtomically(path.join(this.#folder, copy), text, 0o600);
      return copy;
    } catch (error) {
      const elsewhere = path.join(ownFolder('data', env), 'unsaved', copy);
      await fs
        .mkdir(path.dirname(elsewhere), { recursive: true, mode: 0o700 })
        .then(() => writeAtomically(elsewhere, text, 0o600))
        .catch(() => fail(`${copy} could not be saved`, messageOf(error)));
      return elsewhere;
    }
  }

  /** Saves the one file that `change` makes from the current ones, if it makes one. */
  change(change: (files: ParsedFile[]) => ParsedFile | undefined): Promise<void> {
    return this.#inTurn(async () => {
      const changed = change(parseAll(await this.#reload()));
      if (!changed) return;
      const { name, text } = changed;
      await this.#write({ name, text, revision: randomUUID() }, this.#files.get(name)?.revision);
      this.#onChanged();
    });
  }

  /** Resolves when the saves so far are done. */
  settled(): Promise<void> {
    return this.#inTurn(() => Promise.resolve());
  }

  async #reload(): Promise<FileView[]> {
    const before = this.#files;
    const sources = await readSources(this.#folder);
    await checkLinks(this.#base, [...sources.keys()]);
    const files = [...sources].map(([name, text]) => {
      const known = before.get(name);
      return known?.text === text ? known : { name, text, revision: randomUUID() };
    });
    this.#files = new Map(files.map((file) => [file.name, file]));
    for (const { name } of files) this.#names.add(name);
    if (files.length !== before.size || files.some((file) => before.get(file.name) !== file))
      this.#onChanged();
    return files;
  }

  #checkName(name: string): void {
    if (!this.#names.has(name)) fail(`${name} is not a file of this workspace`);
  }

  async #write(file: FileView, base: string | undefined): Promise<void> {
    const { name, text } = file;
    const known = this.#files.get(name);
    this.#checkName(name);
    const location = path.join(this.#folder, name);
    const unsaved = (error: unknown): never => fail(`${name} could not be saved`, messageOf(error));
    await checkLink(this.#base, name);
    await whileEditing(location, async () => {
      const onDisk = await unlessMissing(fs.readFile(location, 'utf8')).catch(unsaved);
      if (known?.revision !== base || onDisk !== known?.text) {
        await this.#reload();
        fail(`${name} was changed outside the window`, 'That change is kept.');
      }
      await writeAtomically(location, text).catch(unsaved);
    });
    this.#files.set(name, file);
  }
}

function parseAll(files: readonly FileView[]): ParsedFile[] {
  return files.filter(({ name }) => isNativeSyntax(name)).map(({ name, text }) => parsedFile(name, text));
}
