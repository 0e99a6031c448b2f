import { trimSpace } from './space.ts';

export type TokenKind =
  | 'name'
  | 'number'
  | 'symbol'
  | 'newline'
  | 'comment'
  | 'openQuote'
  | 'closeQuote'
  | 'openHeredoc'
  | 'closeHeredoc'
  /** Template text as written: escapes are not decoded. */
  | 'text'
  | 'openInterpolation'
  | 'openDirective'
  | 'closeSequence'
  /** A line break within quotes. The string is taken to end there. */
  | 'brokenQuote'
  | 'invalid'
  | 'end';

export interface Token {
  readonly kind: TokenKind;
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

type Mode =
  | { readonly kind: 'quote' }
  | { readonly kind: 'heredoc'; readonly marker: string }
  | { readonly kind: 'sequence'; openBraces: number };

export const BYTE_ORDER_MARK = '\uFEFF';
/** Bounded, because a match of millions of characters overflows the stack of the pattern matcher. */
export const IDENTIFIER_PATTERN = String.raw`[\p{ID_Start}_][\p{ID_Continue}-]{0,9999}`;

const NAME = new RegExp(IDENTIFIER_PATTERN, 'uy');
const NAME_REST = /[\p{ID_Continue}-]{1,9999}/uy;
const HEREDOC_OPENER = new RegExp(String.raw`<<-?(${IDENTIFIER_PATTERN})\r?\n`, 'uy');
/** Repeated, it takes `1.2.3` whole, so that the parser can refuse it. */
const DIGITS = /\.*(?:[eE][+-]?)?\d+/y;
const SYMBOL = /\.\.\.|::|=>|[=!<>]=|&&|\|\||[-+*/%=!<>?:,.()[\]{}]/y;
const LINE_END = /\r?\n|$/g;
const SEQUENCE_OPENER = /[$%]\{~?/y;
const QUOTED_TEXT = /[^"\\$%\r\n]+|\\[^\r\n]?|\$\$\{|%%\{|[$%](?!\{)/y;
// Strip markers trim one token only, so heredoc text is cut exactly where the reference cuts it:
// at each line's end and each `$` or `%`, which takes along a single ASCII character that ends its line.
const HEREDOC_TEXT = /[^$%\r\n]*\r?\n|[^$%\r\n]+|\$\$\{|%%\{|[$%](?:[\t\v\f\r -z|}~](?=\r?\n))?/y;

/** Cuts text into tokens on demand. It accepts anything: faults come out as tokens. */
export class Lexer {
  private readonly source: string;
  private readonly modes: Mode[] = [];
  private offset: number;

  constructor(source: string, offset = 0) {
    this.source = source;
    this.offset = offset === 0 && source.startsWith(BYTE_ORDER_MARK) ? 1 : offset;
  }

  next(): Token {
    const mode = this.modes.at(-1);
    if (mode === undefined || mode.kind === 'sequence') return this.nextInCode(mode);
    if (this.offset >= this.source.length) return this.take('end', this.offset);
    const sequenceKind = this.source[this.offset] === '$' ? 'openInterpolation' : 'openDirective';
    const opener = this.source[this.offset + 1] === '{' && this.match(sequenceKind, SEQUENCE_OPENER);
    if (opener) return this.enter({ kind: 'sequence', openBraces: 0 }, opener);
    return mode.kind === 'quote' ? this.nextInQuotes() : this.nextInHeredoc(mode.marker);
  }

  private nextInCode(sequence: { openBraces: number } | undefined): Token {
    const { source } = this;
    while (source[this.offset] === ' ' || source[this.offset] === '\t') this.offset++;
    const start = this.offset;
    const first = source[start];
    const second = source[start + 1];
    switch (first) {
      case undefined:
        return this.take('end', start);
      case '\n':
        return this.take('newline', start + 1);
      case '\r':
        return second === '\n' ? this.take('newline', start + 2) : this.takeInvalid();
      case '"':
        return this.enter({ kind: 'quote' }, this.take('openQuote', start + 1));
      case '#':
        return this.takeLineComment();
      case '/':
        if (second === '/') return this.takeLineComment();
        if (second === '*') return this.takeInlineComment();
        break;
      case '<': {
        HEREDOC_OPENER.lastIndex = start;
        const marker = HEREDOC_OPENER.exec(source)?.[1];
        if (marker === undefined) break;
        return this.enter({ kind: 'heredoc', marker }, this.take('openHeredoc', HEREDOC_OPENER.lastIndex));
      }
      case '{':
        if (sequence) sequence.openBraces++;
        break;
      case '}':
        if (sequence && sequence.openBraces-- === 0) return this.leave('closeSequence', start + 1);
        break;
      case '~':
        if (second === '}' && sequence?.openBraces === 0) return this.leave('closeSequence', start + 2);
        break;
    }
    if (first >= '0' && first <= '9') return this.take('number', this.endOfRepeated(DIGITS));
    const isLetter = first >= 'a' && first <= 'z';
    return (isLetter ? undefined : this.match('symbol', SYMBOL)) ?? this.matchName() ?? this.takeInvalid();
  }

  private nextInQuotes(): Token {
    if (this.source[this.offset] === '"') return this.leave('closeQuote', this.offset + 1);
    const end = this.endOfRepeated(QUOTED_TEXT);
    return end > this.offset ? this.take('text', end) : this.leave('brokenQuote', end);
  }

  private nextInHeredoc(marker: string): Token {
    const { source, offset } = this;
    const end = this.endOf(HEREDOC_TEXT, offset);
    if (end === undefined) return this.takeInvalid();
    const isWholeLine = source[offset - 1] === '\n' && source[end - 1] === '\n';
    if (isWholeLine && trimSpace(source.slice(offset, end)) === marker) {
      return this.leave('closeHeredoc', end - (source[end - 2] === '\r' ? 2 : 1));
    }
    return this.take('text', end);
  }

  private matchName(): Token | undefined {
    const end = this.endOf(NAME, this.offset);
    if (end === undefined) return undefined;
    return this.take('name', end - this.offset < 10_000 ? end : this.endOfRepeated(NAME_REST));
  }

  private takeLineComment(): Token {
    LINE_END.lastIndex = this.offset;
    return this.take('comment', LINE_END.exec(this.source)?.index ?? this.source.length);
  }

  private takeInlineComment(): Token {
    const close = this.source.indexOf('*/', this.offset + 2);
    return close < 0 ? this.take('invalid', this.source.length) : this.take('comment', close + 2);
  }

  private takeInvalid(): Token {
    const isAstral = (this.source.codePointAt(this.offset) ?? 0) > 0xffff;
    return this.take('invalid', this.offset + (isAstral ? 2 : 1));
  }

  private endOf(pattern: RegExp, offset: number): number | undefined {
    pattern.lastIndex = offset;
    return pattern.test(this.source) ? pattern.lastIndex : undefined;
  }

  /** A loop, because repetition inside a pattern takes stack in proportion to the text. */
  private endOfRepeated(pattern: RegExp): number {
    let end = this.offset;
    pattern.lastIndex = end;
    while (pattern.test(this.source)) end = pattern.lastIndex;
    return end;
  }

  private match(kind: TokenKind, pattern: RegExp): Token | undefined {
    const end = this.endOf(pattern, this.offset);
    return end === undefined ? undefined : this.take(kind, end);
  }

  private enter(mode: Mode, opener: Token): Token {
    this.modes.push(mode);
    return opener;
  }

  private leave(kind: TokenKind, end: number): Token {
    this.modes.pop();
    return this.take(kind, end);
  }

  private take(kind: TokenKind, end: number): Token {
    const start = this.offset;
    this.offset = end;
    return { kind, text: this.source.slice(start, end), start, end };
  }
}

/** Every token from `offset`, which must lie outside any template, without the final `end`. */
export function* tokensOf(source: string, offset = 0): Generator<Token, void> {
  const lexer = new Lexer(source, offset);
  for (let token = lexer.next(); token.kind !== 'end'; token = lexer.next()) yield token;
}

export const isSymbol = (token: Token | undefined, symbol: string): boolean =>
  token?.kind === 'symbol' && token.text === symbol;
