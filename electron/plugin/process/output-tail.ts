import { stripVTControlCharacters } from 'node:util';

const KEPT_CHARACTERS = 16_384;
const SHOWN_LINES = 30;
const SHOWN_LINE_LENGTH = 500;
const CRASH_START = /^(?:panic|fatal error): /m;
/** Logs at these levels are where providers write out requests, and secrets with them. */
const VERBOSE = /^[\d/:.\s]*\[(?:TRACE|DEBUG)\]/;

function readable(line: string): string {
  if (!line.startsWith('{')) return line;
  try {
    const { '@level': level, '@message': message } = JSON.parse(line) as Record<string, unknown>;
    return typeof level === 'string' && typeof message === 'string'
      ? `[${level.toUpperCase()}] ${message}`
      : line;
  } catch {
    return line;
  }
}

type Mask = (text: string) => string;

/** Masked before it is cut, and across lines, since a secret may have several. */
function linesOf(text: string, mask: Mask): string[] {
  return mask(stripVTControlCharacters(text).split('\n').map(readable).join('\n'))
    .split(/\r?\n/)
    .filter((line) => line.trim() !== '' && !VERBOSE.test(line))
    .map((line) => line.slice(0, SHOWN_LINE_LENGTH));
}

/** The end of what a provider printed, in bounded space. Of a crash report it is the start that matters. */
export class OutputTail {
  #recent = '';
  #cut = false;
  #crash: string | undefined;
  #isCrashCut = false;

  add(text: string): void {
    if (this.#crash !== undefined) {
      if (this.#crash.length < KEPT_CHARACTERS) this.#crash += text;
      else this.#isCrashCut = true;
      return;
    }
    const joined = this.#recent + text;
    const crashAt = joined.search(CRASH_START);
    if (crashAt >= 0) this.#crash = joined.slice(crashAt);
    const before = crashAt >= 0 ? joined.slice(0, crashAt) : joined;
    this.#cut ||= before.length > KEPT_CHARACTERS;
    this.#recent = before.slice(-KEPT_CHARACTERS);
  }

  /** Paragraphs to end a message with, or nothing if nothing was printed. */
  describe(mask: Mask = (text) => text): string {
    // A line that lost its start has lost its log level too.
    const whole = this.#cut ? this.#recent.replace(/^.*/, '') : this.#recent;
    const recent = linesOf(whole, mask).slice(-SHOWN_LINES).join('\n');
    if (this.#crash === undefined) return recent && `\n\nIts last output:\n${recent}`;
    // A line that lost its end may hold half a secret, which no mask would find.
    const report = this.#isCrashCut ? this.#crash.slice(0, this.#crash.lastIndexOf('\n') + 1) : this.#crash;
    const crash = linesOf(report || 'panic: (a line too long to keep)', mask)
      .slice(0, SHOWN_LINES)
      .join('\n');
    return `\n\n${crash}${recent && `\n\nIts output before that:\n${recent}`}`;
  }
}
