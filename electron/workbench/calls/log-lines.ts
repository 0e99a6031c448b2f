// From what a provider prints to messages with levels and fields.
import { stripVTControlCharacters } from 'node:util';
import type { LogEntry } from '../../common/calls/call.ts';
import { CRASH_START } from '../../common/calls/panic.ts';
import { printJson } from '../../common/json/json.ts';
import { parseJson } from '../../common/json/parse.ts';
import { LOG_LEVELS, type LogLevel } from '../../common/launch/profile.ts';
import { isCredentialName } from '../../plugin/masking/secret-parts.ts';
import { MASK } from '../../plugin/secrets.ts';
import { preciseNow } from './clock.ts';

/** A longer line is left out whole, since a secret that is cut in two could not be masked. */
const LONGEST_LINE = 200_000;
/** Lines that come later than this are no part of the message before them. */
const CONTINUES_WITHIN_MS = 250;
const LEVEL = /^(?:\{.*?"@level":\s*"(\w+)"|[\d/:.TZ+\s-]*\[(TRACE|DEBUG|INFO|WARN|ERROR)\] ?)/;
/** The same in every line, or shown in another way. */
const ROUTINE_FIELDS = new Set(['@level', '@message', '@timestamp', '@module', 'timestamp']);
/** In a dump of a request, these hold credentials that the provider made or fetched itself. */
const CREDENTIAL_HEADER =
  /^(\s*(?:(?:proxy-)?authorization|(?:set-)?cookie|x-[\w-]*(?:token|api-?key)): *)\S.*$/gim;
const JSON_MEMBER = /("([\w.-]{1,64})":\s?")(?:[^"\\]|\\.)+/g;
const XML_TEXT = /<([\w.-]{1,64})>[^<]+(?=<\/)/g;

export interface Printed {
  readonly level?: LogLevel;
  readonly time: number;
  readonly text: string;
}

export type Parsed = Pick<LogEntry, 'time' | 'level' | 'module' | 'message' | 'fields'>;

/** Keeps the lines up to a level. Older providers log everything, whatever they are told. */
export class LineReader {
  readonly #mostVerbose: number;
  readonly #keep: (line: Printed, continues: boolean) => void;
  #unfinished = '';
  #isOverlong = false;
  /** A plain message can run over several lines, of which only the first names its level. */
  #open: { readonly level: LogLevel; readonly time: number; length: number } | undefined;

  constructor(level: LogLevel, keep: (line: Printed, continues: boolean) => void) {
    this.#mostVerbose = LOG_LEVELS.indexOf(level);
    this.#keep = keep;
  }

  add(text: string): void {
    const lines = (this.#unfinished + text).split('\n');
    this.#unfinished = lines.pop() ?? '';
    for (const line of lines) {
      if (!this.#isOverlong) this.#addLine(line.trimEnd());
      this.#isOverlong = false;
    }
    if (this.#unfinished.length <= LONGEST_LINE) return;
    if (!this.#isOverlong) this.#addLine(this.#unfinished);
    [this.#unfinished, this.#isOverlong] = ['', true];
  }

  #addLine(line: string): void {
    if (line === '') return;
    const [, inJson, inText] = LEVEL.exec(line) ?? [];
    const named = CRASH_START.test(line)
      ? 'error'
      : LOG_LEVELS.find((level) => level === (inJson ?? inText)?.toLowerCase());
    const [open, time] = [named ? undefined : this.#open, preciseNow()];
    const level = named ?? open?.level;
    const continues =
      open !== undefined && time - open.time < CONTINUES_WITHIN_MS && open.length < LONGEST_LINE;
    this.#open =
      inJson || !level ? undefined : { level, time, length: line.length + (continues ? open.length : 0) };
    if (level && LOG_LEVELS.indexOf(level) > this.#mostVerbose) return;
    this.#keep(
      { level, time, text: line.length > LONGEST_LINE ? '(a line too long to keep)' : line },
      continues,
    );
  }
}

function timeOf(stamp: unknown): number | undefined {
  const time = typeof stamp === 'string' ? Date.parse(stamp) : Number.NaN;
  const microseconds = /\.\d{3}(\d{3})/.exec(String(stamp))?.[1] ?? 0;
  return Number.isNaN(time) ? undefined : time + Number(microseconds) / 1000;
}

function structured({ level, time, text }: Printed): Parsed | undefined {
  try {
    // The exact parser is slower, and needed only where a number could lose digits.
    const entry = new Map<string, unknown>(Object.entries(JSON.parse(text) as object));
    const exact = /\d{16}/.test(text) ? (parseJson(text) as ReadonlyMap<string, never>) : undefined;
    const [message, module] = [entry.get('@message'), entry.get('@module')];
    if (typeof message !== 'string') return undefined;
    const fields = [...entry]
      .filter(([name]) => !ROUTINE_FIELDS.has(name))
      .map(([name, value]) => {
        if (typeof value === 'string') return [name, value] as const;
        return [name, exact ? printJson(exact.get(name) ?? null) : JSON.stringify(value)] as const;
      });
    return {
      level,
      time: timeOf(entry.get('@timestamp')) ?? time,
      ...(typeof module === 'string' && { module }),
      message,
      fields,
    };
  } catch {
    return undefined;
  }
}

export function parseLine(line: Printed): Parsed {
  const { level, time, text } = line;
  if (!text.startsWith('{')) return { level, time, message: text.replace(LEVEL, ''), fields: [] };
  return structured(line) ?? { level, time, message: text, fields: [] };
}

/** `key` is a credential among a provider's settings, but in a log it is mostly a tag's or a map's. */
const namesCredential = (name: string): boolean => name.toLowerCase() !== 'key' && isCredentialName(name);

/** Those that the provider made or fetched itself, which no call has taught us. */
const withoutCredentials = (text: string): string =>
  text
    .replace(CREDENTIAL_HEADER, `$1${MASK}`)
    .replace(JSON_MEMBER, (whole, start: string, name: string) =>
      namesCredential(name) ? `${start}${MASK}` : whole,
    )
    .replace(XML_TEXT, (whole, name: string) => (namesCredential(name) ? `<${name}>${MASK}` : whole));

export function maskLine(line: Parsed, mask: (text: string) => string): Parsed {
  const shown = (text: string): string => {
    const masked = mask(text);
    // Colours may stand inside a secret as well as beside it.
    return withoutCredentials(masked.includes('\u001b') ? mask(stripVTControlCharacters(masked)) : masked);
  };
  const fields = line.fields.map(([name, value]) => {
    const isCredential = value !== '' && namesCredential(name);
    return [mask(name), isCredential ? MASK : shown(value)] as const;
  });
  return { ...line, ...(line.module && { module: mask(line.module) }), message: shown(line.message), fields };
}
