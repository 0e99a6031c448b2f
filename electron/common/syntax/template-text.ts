import { fail } from '../values/diagnostics.ts';
import type { Cursor } from './cursor.ts';
import type { Token } from './lexer.ts';
import { trimSpaceStart } from './space.ts';

const QUOTED_ESCAPE = /\$\$\{|%%\{|\\(?:u[\da-fA-F]{4}|U[\da-fA-F]{8}|.?)/gsu;
const SHORT_ESCAPES = new Map([
  ['$${', '${'],
  ['%%{', '%{'],
  ['\\n', '\n'],
  ['\\r', '\r'],
  ['\\t', '\t'],
  ['\\"', '"'],
  ['\\\\', '\\'],
]);

function characterOf(escape: string): string | undefined {
  const code = Number.parseInt(escape.slice(2), 16);
  const isCharacter = code < 0xd800 || (code > 0xdfff && code <= 0x10ffff);
  return isCharacter ? String.fromCodePoint(code) : undefined;
}

export function decodeQuoted(cursor: Cursor, token: Token): string {
  if (!/[\\{]/.test(token.text)) return token.text;
  return token.text.replace(QUOTED_ESCAPE, (escape, index: number) => {
    const decoded = SHORT_ESCAPES.get(escape) ?? characterOf(escape);
    if (decoded !== undefined) return decoded;
    const start = token.start + index;
    return fail(
      'Invalid escape sequence',
      String.raw`Expected \n, \r, \t, \", \\, or a Unicode character as \uNNNN or \UNNNNNNNN, but found ${escape}.`,
      { range: cursor.rangeOf({ start, end: start + escape.length }) },
    );
  });
}

/** In a heredoc, each of the two escapes is a token of its own. */
export const decodeHeredoc = ({ text }: Token): string =>
  text === '$${' || text === '%%{' ? text.slice(1) : text;

/** The reference counts grapheme clusters, so a combining mark goes with the space before it. */
function dropIndentation(line: string, width: number): string {
  if (width === 0 || !(line.charCodeAt(width) > 0x7f)) return line.slice(width);
  const last = new Intl.Segmenter().segment(line).containing(width - 1);
  return line.slice(last ? last.index + last.segment.length : width);
}

/** Removes the indentation common to the lines of a `<<-` heredoc. Pieces without text are sequences. */
export function removeCommonIndentation(pieces: readonly { kind: string; text?: string }[]): void {
  const lineOpeners: { text?: string }[] = [];
  let width = Infinity;
  let startsLine = true;
  for (const piece of pieces) {
    const { text = '' } = piece;
    const endsLine = text.endsWith('\n');
    if (startsLine) {
      const content = trimSpaceStart(text);
      const isBlankLine = content === '' && endsLine;
      if (!isBlankLine) {
        width = Math.min(width, text.length - content.length);
        lineOpeners.push(piece);
      }
    }
    startsLine = endsLine;
  }
  for (const piece of lineOpeners) if (piece.text) piece.text = dropIndentation(piece.text, width);
}
