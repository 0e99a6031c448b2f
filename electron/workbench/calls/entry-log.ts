import type { LogEntry } from '../../common/calls/call.ts';
import type { Secrets } from '../../plugin/secrets.ts';
import { attribute, type Interval } from './attribution.ts';
import { maskLine, type Parsed, parseLine, type Printed } from './log-lines.ts';

export interface EntryLimits {
  readonly entries: number;
  readonly characters: number;
}

/** It stays as it was printed until somebody reads it, and is masked then, when more secrets are known. */
export interface KeptEntry {
  readonly id: number;
  readonly process: number;
  printed: Printed;
  parsed?: Parsed;
  /** As a file had them. */
  readonly calls?: readonly number[];
  shown?: { readonly revision: number; entry: LogEntry };
}

/** Room is made for this much more at once, since each time costs as much as the log is long. */
export const SHARE_KEPT = 0.95;

const sameIds = (a: readonly number[], b: readonly number[]): boolean =>
  a.length === b.length && a.every((id, index) => id === b[index]);

/** The latest log messages of all processes. */
export class EntryLog {
  dropped = 0;
  readonly #limits: EntryLimits;
  readonly #secrets: Secrets;
  #kept: KeptEntry[] = [];
  #count = 0;
  #characters = 0;

  constructor(limits: EntryLimits, secrets: Secrets) {
    this.#limits = limits;
    this.#secrets = secrets;
  }

  get firstId(): number {
    return this.#kept[0]?.id ?? this.#count + 1;
  }

  countOf(process: number): number {
    return this.#kept.reduce((count, entry) => count + Number(entry.process === process), 0);
  }

  add(entry: Omit<KeptEntry, 'id'>): KeptEntry {
    const kept = { ...entry, id: ++this.#count };
    this.#kept.push(kept);
    this.#grow(entry.printed.text.length);
    return kept;
  }

  extend(entry: KeptEntry, line: string): void {
    entry.printed = { ...entry.printed, text: `${entry.printed.text}\n${line}` };
    [entry.parsed, entry.shown] = [undefined, undefined];
    if (entry.id >= this.firstId) this.#grow(line.length + 1);
  }

  clear(): void {
    [this.#kept, this.#characters, this.dropped] = [[], 0, 0];
  }

  /** Masked, oldest first. An entry that has not changed is the same object as before. */
  read(callsOf: (process: number) => readonly Interval[], only?: number): LogEntry[] {
    const { revision, mask } = this.#secrets;
    const wanted = this.#kept.filter(({ process }) => (only ?? process) === process);
    for (const process of new Set(wanted.map((kept) => kept.process))) {
      const own = wanted.filter((kept) => kept.process === process);
      const lines = own.map((kept) => (kept.parsed ??= parseLine(kept.printed)));
      const found = attribute(lines, callsOf(process));
      for (const [index, kept] of own.entries()) {
        const [line, calls] = [lines[index], kept.calls ?? found[index] ?? []];
        if (line && kept.shown?.revision !== revision)
          kept.shown = { revision, entry: { ...maskLine(line, mask), id: kept.id, process, calls } };
        else if (kept.shown && !sameIds(kept.shown.entry.calls, calls))
          kept.shown.entry = { ...kept.shown.entry, calls };
      }
    }
    return wanted.flatMap(({ shown }) => shown?.entry ?? []);
  }

  #grow(characters: number): void {
    this.#characters += characters;
    const fits = (count: number, share: number): boolean =>
      count <= this.#limits.entries * share && this.#characters <= this.#limits.characters * share;
    if (fits(this.#kept.length, 1)) return;
    let gone = 0;
    while (gone < this.#kept.length && !fits(this.#kept.length - gone, SHARE_KEPT))
      this.#characters -= this.#kept[gone++]?.printed.text.length ?? 0;
    this.#kept.splice(0, gone);
    this.dropped += gone;
  }
}
