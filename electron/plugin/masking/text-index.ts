import { createHash } from 'node:crypto';
import type { Span } from './forms.ts';

/** Texts are looked up by this many characters of their start. */
export const SHORTEST_INDEXED = 4;
/** Of a longer text only this much and a digest are kept, so that large secrets take no room. */
const LONGEST_KEPT = 96;

function standsAlone(text: string, start: number, end: number): boolean {
  return !/[\w./-]/.test(text.charAt(start - 1)) && !/^(?:[\w/-]|\.\w)/.test(text.slice(end, end + 2));
}

const startAt = (text: string, at: number): number =>
  (text.charCodeAt(at) << 21) ^
  (text.charCodeAt(at + 1) << 14) ^
  (text.charCodeAt(at + 2) << 7) ^
  text.charCodeAt(at + 3);

/** A slice would keep the whole text that it was cut from in memory. */
const copyOf = (text: string): string => Buffer.from(text, 'utf16le').toString('utf16le');
const digestOf = (text: string): string => `\0${createHash('sha256').update(text).digest('base64')}`;

function addTo<Key>(lengths: Map<Key, Set<number>>, key: Key, length: number): void {
  lengths.set(key, (lengths.get(key) ?? new Set<number>()).add(length));
}

/** Finds any of many texts in one pass, in a time that hardly depends on how many there are. */
export class TextIndex {
  /** With whether the text counts inside a word too. */
  readonly #texts = new Map<string, boolean>();
  readonly #lengthsByStart = new Map<number, Set<number>>();
  readonly #lengthsByHead = new Map<string, Set<number>>();
  readonly #tiny = new Set<string>();

  get size(): number {
    return this.#texts.size;
  }

  has(text: string): boolean {
    return this.#texts.has(text.length > LONGEST_KEPT ? digestOf(text) : text);
  }

  add(text: string, insideWords: boolean): void {
    if (text.length < SHORTEST_INDEXED) return void this.#tiny.add(text);
    const isLong = text.length > LONGEST_KEPT;
    const key = isLong ? digestOf(text) : copyOf(text);
    this.#texts.set(key, insideWords || this.#texts.get(key) === true);
    addTo(this.#lengthsByStart, startAt(text, 0), isLong ? Infinity : text.length);
    if (isLong) addTo(this.#lengthsByHead, copyOf(text.slice(0, LONGEST_KEPT)), text.length);
  }

  /** They may overlap. */
  find(text: string): Span[] {
    const spans: Span[] = [];
    const check = (start: number, length: number): void => {
      const end = start + length;
      if (end > text.length) return;
      const piece = text.slice(start, end);
      const insideWords = this.#texts.get(length > LONGEST_KEPT ? digestOf(piece) : piece);
      if (insideWords ?? false) spans.push([start, end]);
      else if (insideWords === false && standsAlone(text, start, end)) spans.push([start, end]);
    };
    for (let at = 0; this.#texts.size > 0 && at + SHORTEST_INDEXED <= text.length; at++) {
      const lengths = this.#lengthsByStart.get(startAt(text, at));
      if (!lengths) continue;
      for (const length of lengths) {
        if (length !== Infinity) check(at, length);
        else
          for (const long of this.#lengthsByHead.get(text.slice(at, at + LONGEST_KEPT)) ?? [])
            check(at, long);
      }
    }
    for (const tiny of this.#tiny) {
      for (let at = text.indexOf(tiny); at >= 0; at = text.indexOf(tiny, at + 1))
        if (standsAlone(text, at, at + tiny.length)) spans.push([at, at + tiny.length]);
    }
    return spans;
  }
}
