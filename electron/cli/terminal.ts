import { UNPRINTABLE } from '../common/syntax/quote.ts';
import { type Line, renderLine } from './styled.ts';

const MAX_PROSE_WIDTH = 110;
const MIN_WIDTH = 20;

/** Standard output or standard error. Writing never throws, even if nobody is reading any more. */
export class Channel {
  /** Whether a person is watching, on a terminal that can redraw. */
  readonly live: boolean;
  readonly #colour: boolean;
  readonly #stream: NodeJS.WriteStream;
  #failure: NodeJS.ErrnoException | undefined;
  #transient: readonly Line[] = [];

  constructor(stream: NodeJS.WriteStream, env: NodeJS.ProcessEnv) {
    this.#stream = stream;
    this.live = stream.isTTY && env.TERM !== 'dumb';
    this.#colour = this.live && !env.NO_COLOR;
    stream.on('error', (error) => (this.#failure ??= error));
  }

  /** How long a line of prose may be. Output that is not for a terminal is not wrapped. */
  get width(): number {
    return this.live ? Math.max(MIN_WIDTH, Math.min(this.#stream.columns || 80, MAX_PROSE_WIDTH)) : Infinity;
  }

  #write(text: string): void {
    if (!this.#failure) this.#stream.write(text, (error) => (this.#failure ??= error ?? undefined));
  }

  #render(lines: readonly Line[]): string {
    return lines.map((line) => `${renderLine(line, this.#colour)}\n`).join('');
  }

  /** Prints lines for good, then transient ones, which the next call erases. */
  print(lines: readonly Line[], transient: readonly Line[] = []): void {
    const erase = this.#transient.length > 0 ? `\x1b[${this.#transient.length}A\r\x1b[J` : '';
    this.#transient = this.live ? transient : [];
    // With wrapping off, each transient line takes exactly one row.
    const tail = this.#transient.length > 0 ? `\x1b[?7l${this.#render(this.#transient)}\x1b[?7h` : '';
    this.#write(erase + this.#render(lines) + tail);
  }

  /** Leaves the cursor on the line. */
  prompt(line: Line): void {
    this.#write(`${renderLine(line, this.#colour)} `);
  }

  printJson(json: string): void {
    // JSON itself escapes only the first 32 control characters.
    const escape = (character: string): string =>
      character === '\n' ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
    this.#write(`${json.replace(UNPRINTABLE, escape)}\n`);
  }

  /** Waits until all is written. Gives what went wrong, unless it is only that the reader left. */
  async flush(): Promise<Error | undefined> {
    if (!this.#failure) await new Promise((resolve) => this.#stream.write('', resolve));
    return this.#failure?.code === 'EPIPE' ? undefined : this.#failure;
  }
}

export interface Terminal {
  /** For results. */
  readonly out: Channel;
  /** For progress, questions and diagnostics. */
  readonly err: Channel;
  /** False if the results could not be written. */
  flush(): Promise<boolean>;
}

export function openTerminal(): Terminal {
  const [out, err] = [new Channel(process.stdout, process.env), new Channel(process.stderr, process.env)];
  return {
    out,
    err,
    async flush() {
      const failure = await out.flush();
      if (failure) err.print([[`Error: cannot write the results: ${failure.message}`]]);
      await err.flush();
      return !failure;
    },
  };
}
