import { fail, type Position, type SourceRange } from '../values/diagnostics.ts';
import { isSymbol, Lexer, type Token, type TokenKind } from './lexer.ts';
import { createLocator, type Locator } from './positions.ts';

/** How deep blocks and expressions may nest. Each link of a chain such as `a + b + c` is a level. */
export const MAX_NESTING = 500;

export function failTooDeep(range: SourceRange): never {
  fail(
    'Nested too deeply',
    `Blocks, expressions and chains of operators may go ${MAX_NESTING} levels deep.`,
    {
      range,
    },
  );
}

function describeToken({ kind, text }: Token): string {
  if (kind === 'end') return 'the end of the file';
  if (kind === 'newline') return 'the end of the line';
  if (kind === 'openQuote') return 'a quoted string';
  if (kind === 'openHeredoc') return 'a heredoc';
  if (kind !== 'invalid') return `"${text}"`;
  if (text.startsWith('/*')) return 'a comment that is never closed with "*/"';
  if (/['`‘’“”]/.test(text)) return `${text} (strings take straight double quotes)`;
  const code = `U+${(text.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
  return /[\p{C}\p{Z}]/u.test(text) ? `the invisible character ${code}` : `the character "${text}"`;
}

/** The parser's place among the tokens. Its failures are thrown as `DiagnosticError`s. */
export class Cursor {
  private readonly source: string;
  private readonly file: string;
  private readonly locate: Locator;
  private lexer: Lexer;
  private upcoming: Token;
  private consumedUpTo = 0;
  private newlinesMatter = true;
  private depth = 0;

  /** `ending` is read after the text, but takes up no positions. */
  constructor(text: string, file: string, ending = '') {
    this.source = text + ending;
    this.file = file;
    this.locate = createLocator(text);
    this.lexer = new Lexer(this.source);
    this.upcoming = this.lexer.next();
  }

  /** Starts afresh at the top level. */
  restartAt(offset: number): void {
    this.lexer = new Lexer(this.source, offset);
    this.upcoming = this.lexer.next();
    this.newlinesMatter = true;
    this.depth = 0;
  }

  peek(): Token {
    while (this.upcoming.kind === 'comment' || (this.upcoming.kind === 'newline' && !this.newlinesMatter)) {
      this.upcoming = this.lexer.next();
    }
    return this.upcoming;
  }

  read(): Token {
    const token = this.peek();
    this.consumedUpTo = token.end;
    this.upcoming = this.lexer.next();
    return token;
  }

  at(symbol: string): boolean {
    return isSymbol(this.peek(), symbol);
  }

  accept(symbol: string): boolean {
    if (!this.at(symbol)) return false;
    this.read();
    return true;
  }

  acceptKeyword(keyword: string): boolean {
    const { kind, text } = this.peek();
    if (kind !== 'name' || text !== keyword) return false;
    this.read();
    return true;
  }

  expect(symbol: string, expected: string): Token {
    return this.at(symbol) ? this.read() : this.unexpected(expected);
  }

  expectKind(kind: TokenKind, expected: string): Token {
    return this.peek().kind === kind ? this.read() : this.unexpected(expected);
  }

  skipNewlines(): void {
    while (this.peek().kind === 'newline') this.read();
  }

  /** Parses between brackets. `parse` must read the closing one, so that no line break after it is lost. */
  within<Result>(newlines: 'matter' | 'ignored', parse: () => Result): Result {
    const outer = this.newlinesMatter;
    this.newlinesMatter = newlines === 'matter';
    const result = parse();
    this.newlinesMatter = outer;
    return result;
  }

  descend(): void {
    if (++this.depth > MAX_NESTING) failTooDeep(this.rangeOf(this.peek()));
  }

  ascend(): void {
    this.depth--;
  }

  startOf(token: Token): Position {
    return this.locate(token.start);
  }

  rangeOf({ start, end }: { readonly start: number; readonly end: number }): SourceRange {
    return { file: this.file, start: this.locate(start), end: this.locate(end) };
  }

  /** Up to the end of the last token read. */
  rangeFrom(start: Position): SourceRange {
    return { file: this.file, start, end: this.locate(this.consumedUpTo) };
  }

  unexpected(expected: string): never {
    const token = this.peek();
    fail('Syntax error', `Expected ${expected}, but found ${describeToken(token)}.`, {
      range: this.rangeOf(token),
    });
  }
}
