// The folder that stands for a remote system. The provider and the tests both use it through this file.
import fs from 'node:fs';
import path from 'node:path';
import { type Json, jsonObject, type JsonObject, printJson } from '../../electron/common/json/json.ts';
import { parseJson } from '../../electron/common/json/parse.ts';

export interface CallDetails {
  readonly type?: string;
  readonly name?: string;
  readonly id?: string;
  /** The stage that wrote the private bytes which came with the call. */
  readonly private?: string;
  /** The id in the identity that came with the call. */
  readonly identity?: string;
  /** `module_name` of the `provider_meta`. */
  readonly meta?: string;
  readonly region?: string;
  /** The version that the client claimed to be. */
  readonly client?: string;
  /** The SHA-256 of `password_wo`, in hexadecimal. */
  readonly passwordDigest?: string;
  /** The stored version that an upgrade was asked for. */
  readonly version?: number;
}

export interface LoggedCall extends CallDetails {
  readonly call: string;
  readonly pid: number;
  /** Positions in the log, which orders the starts and ends of all processes. A call that never ended has no end. */
  readonly start: number;
  readonly end?: number;
}

type LogLine = { readonly key: string } & (Omit<LoggedCall, 'start' | 'end'> | { readonly ended: true });

const listFolder = (folder: string): string[] => (fs.existsSync(folder) ? fs.readdirSync(folder).sort() : []);

export class Remote {
  readonly folder: string;
  #logged = 0;

  constructor(folder: string) {
    this.folder = path.resolve(folder);
  }

  ids(): string[] {
    return listFolder(path.join(this.folder, 'objects')).map((file) =>
      decodeURIComponent(path.parse(file).name),
    );
  }

  /** An object's attributes as state would hold them. */
  read(id: string): JsonObject | undefined {
    const file = this.#fileOf(id);
    return fs.existsSync(file) ? (parseJson(fs.readFileSync(file, 'utf8')) as JsonObject) : undefined;
  }

  /** Whole or not at all, since tests kill the provider at any moment. */
  write(id: string, attributes: Json): void {
    const draft = this.#place(`draft-${process.pid}`);
    fs.writeFileSync(draft, printJson(attributes, '  '));
    fs.renameSync(draft, this.#fileOf(id));
  }

  /** Creates the object or changes some of its attributes, as someone else might. */
  change(id: string, attributes: Readonly<Record<string, unknown>>): void {
    const changes = parseJson(JSON.stringify(attributes)) as JsonObject;
    this.write(id, new Map([...(this.read(id) ?? jsonObject({ id })), ...changes]));
  }

  remove(id: string): void {
    fs.rmSync(this.#fileOf(id), { force: true });
  }

  /** How often this has been called with the key, this time included. */
  countUse(key: string): number {
    const tally = this.#place('tallies', encodeURIComponent(key));
    fs.appendFileSync(tally, '|');
    return fs.statSync(tally).size;
  }

  /** `NAME-1`, then `NAME-2`: never used twice, and the same in every run of a test. */
  newId(name: string): string {
    const id = `${name}-${this.countUse(`name ${name}`)}`;
    return this.read(id) ? this.newId(name) : id;
  }

  /** Logs the start of a call. The result logs its end. */
  logStart(call: string, details: CallDetails): () => void {
    const key = `${process.pid}-${++this.#logged}`;
    const append = (line: LogLine): void =>
      fs.appendFileSync(this.#place('calls.log'), `${JSON.stringify(line)}\n`);
    append({ key, call, pid: process.pid, ...details });
    return () => append({ key, ended: true });
  }

  /** In the order of their starts; only those of the given kinds, if any are given. */
  calls(...kinds: string[]): LoggedCall[] {
    const file = this.#place('calls.log');
    const lines = fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n').slice(0, -1) : [];
    const calls: LoggedCall[] = [];
    const running = new Map<string, object>();
    for (const [position, text] of lines.entries()) {
      const { key, ...line } = JSON.parse(text) as LogLine;
      if ('ended' in line) {
        Object.assign(running.get(key) ?? {}, { end: position });
      } else {
        const call = { ...line, start: position };
        calls.push(call);
        running.set(key, call);
      }
    }
    return calls.filter(({ call }) => kinds.length === 0 || kinds.includes(call));
  }

  clearCalls(): void {
    fs.rmSync(this.#place('calls.log'), { force: true });
  }

  #fileOf(id: string): string {
    return this.#place('objects', `${encodeURIComponent(id)}.json`);
  }

  #place(...names: string[]): string {
    const file = path.join(this.folder, ...names);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    return file;
  }
}
