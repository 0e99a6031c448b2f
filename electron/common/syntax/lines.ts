import { BYTE_ORDER_MARK, type Token, tokensOf } from './lexer.ts';
import type { Span } from './text-edit.ts';

/** The tokens up to a line break in code, which the span includes. A heredoc lies within one such line. */
export interface Line extends Span {
  readonly tokens: readonly Token[];
}

export function* linesOf(text: string): Generator<Line, void> {
  let start = lineStartAt(text, 0);
  let tokens: Token[] = [];
  for (const token of tokensOf(text)) {
    if (token.kind === 'newline') {
      yield { start, end: token.end, tokens };
      start = token.end;
      tokens = [];
    } else {
      tokens.push(token);
    }
  }
  if (tokens.length > 0) yield { start, end: text.length, tokens };
}

export const isLineComment = (token: Token | undefined): boolean =>
  token?.kind === 'comment' && !token.text.startsWith('/*');

/** Brackets opened less brackets closed. */
export function bracketBalance(tokens: readonly Token[]): number {
  let balance = 0;
  for (const { kind, text } of tokens) {
    if (kind === 'openInterpolation' || kind === 'openDirective') balance++;
    else if (kind === 'closeSequence') balance--;
    else if (kind === 'symbol') balance += Number('([{'.includes(text)) - Number(')]}'.includes(text));
  }
  return balance;
}

export function lineStartAt(text: string, offset: number): number {
  const start = offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
  return start === 0 && text.startsWith(BYTE_ORDER_MARK) ? 1 : start;
}

export function skipSpaces(text: string, offset: number): number {
  let end = offset;
  while (text[end] === ' ' || text[end] === '\t') end++;
  return end;
}

export function skipSpacesBack(text: string, offset: number): number {
  let start = offset;
  while (text[start - 1] === ' ' || text[start - 1] === '\t') start--;
  return start;
}

export const startsLine = (text: string, offset: number): boolean =>
  skipSpacesBack(text, offset) <= lineStartAt(text, offset);

/** Past the line break, if only comments stand between `offset` and the end of its line. */
export function endOfLineAfter(text: string, offset: number): number | undefined {
  for (const token of tokensOf(text, offset)) {
    if (token.kind !== 'comment') return token.kind === 'newline' ? token.end : undefined;
  }
  return text.length;
}

/** The indentation of the line that holds `offset`. */
export function indentationAt(text: string, offset: number): string {
  const start = lineStartAt(text, offset);
  return text.slice(start, skipSpaces(text, start));
}

/** One level of indentation, as the file's first block has it. */
export const indentUnitOf = (text: string): string => /^\w.*\{\r?\n([ \t]+)\S/m.exec(text)?.[1] ?? '  ';

export const lineBreakOf = (text: string): string => (text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n');

/** Where the comment lines directly above the item at `offset` start, or else `offset`. */
export function attachedCommentsStart(text: string, offset: number): number {
  let start: number | undefined;
  for (const { end, tokens } of linesOf(text)) {
    if (end > offset) return start ?? tokens[0]?.start ?? offset;
    start =
      tokens.every(({ kind }) => kind === 'comment') && tokens[0] ? (start ?? tokens[0].start) : undefined;
  }
  return offset;
}
