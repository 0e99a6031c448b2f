import { formatNumber } from '../../../common/values/number.ts';
import { sortedEntries } from '../../../common/values/text.ts';
import { isMapping, isSequence, type Value } from '../../../common/values/value.ts';

// The layout is OpenTofu's to the byte, since the text ends up in resources and any difference would plan a change.

const FOLD_COLUMN = 80;
const MAX_PLAIN_KEY_BYTES = 128;
const BREAK = /[\r\n\x85\u2028\u2029]/;
const UNPRINTABLE = /[^\n -~\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/u;
const SHORT_ESCAPES = new Map(
  Array.from('\0\x07\b\t\n\v\f\r\x1b"\\\x85\u2028\u2029', (character, index) => [
    character,
    '0abtnvfre"\\NLP'.charAt(index),
  ]),
);

function escape(character: string, always: boolean): string {
  const short = SHORT_ESCAPES.get(character);
  if (short !== undefined) return `\\${short}`;
  if (!always && !UNPRINTABLE.test(character)) return character;
  if (character === '\xa0') return '\\_';
  const code = character.codePointAt(0) ?? 0;
  const [letter, width] = code <= 0xff ? ['x', 2] : code <= 0xffff ? ['u', 4] : ['U', 8];
  return `\\${letter}${code.toString(16).toUpperCase().padStart(width, '0')}`;
}

/** Without an indent the text stays on one line. */
function quoted(text: string, startColumn: number, indent?: number): string {
  const characters = Array.from(text);
  const escapeAll = text.startsWith('\ufeff');
  let column = startColumn + 1;
  const written = characters.map((character, index) => {
    const mayFold =
      character === ' ' && index > 0 && index < characters.length - 1 && characters[index - 1] !== ' ';
    if (mayFold && !escapeAll && indent !== undefined && column > FOLD_COLUMN) {
      const guard = characters[index + 1] === ' ' ? '\\' : '';
      column = indent + guard.length;
      return `\n${' '.repeat(indent)}${guard}`;
    }
    const escaped = escape(character, escapeAll);
    column += escaped.length;
    return escaped;
  });
  return `"${written.join('')}"`;
}

function literalBlock(text: string, indent: number): string {
  const endsInBreak = (part: string): boolean => BREAK.test(part.slice(-1));
  const indentHint = text.startsWith(' ') || BREAK.test(text.charAt(0)) ? '2' : '';
  const endHint = !endsInBreak(text) ? '-' : text.length === 1 || endsInBreak(text.slice(0, -1)) ? '+' : '';
  const lines = text.replace(/[^\n\u2028\u2029]+/g, (line) => ' '.repeat(indent) + line);
  return `|${indentHint}${endHint}\n${lines}${endsInBreak(text) ? '' : '\n'}`;
}

function writeString(text: string, column: number, indent: number): string {
  const fitsBlock = text.includes('\n') && !UNPRINTABLE.test(text) && !/ (?:[\n\u2028\u2029]|$)/.test(text);
  return fitsBlock ? literalBlock(text, indent) : `${quoted(text, column, indent)}\n`;
}

const sizeOf = (value: Value): number =>
  isSequence(value) ? value.items.length : isMapping(value) ? value.entries.size : 0;

function writeEntry(key: string, value: Value, indent: number): string {
  const inner = indent + 2;
  if (BREAK.test(key) || Buffer.byteLength(key) > MAX_PLAIN_KEY_BYTES) {
    return `? ${writeString(key, inner, inner)}${' '.repeat(indent)}: ${write(value, inner, inner)}`;
  }
  const label = `${quoted(key, indent)}:`;
  if (sizeOf(value) === 0) return `${label} ${write(value, indent + label.length + 1, inner)}`;
  const nested = isSequence(value) ? indent : inner;
  return `${label}\n${' '.repeat(nested)}${write(value, nested, nested)}`;
}

/** The value as it continues a line from `column`, with its further lines at `indent`, and a final line break. */
function write(value: Value, column: number, indent: number): string {
  const margin = ' '.repeat(indent);
  if (isSequence(value))
    return value.items.map((item) => `- ${write(item, indent + 2, indent + 2)}`).join(margin) || '[]\n';
  if (isMapping(value))
    return (
      sortedEntries(value.entries)
        .map(([key, item]) => writeEntry(key, item, indent))
        .join(margin) || '{}\n'
    );
  if (value.kind === 'string') return writeString(value.value, column, Math.max(indent, 2));
  return `${value.kind === 'number' ? formatNumber(value.value) : value.kind === 'bool' ? value.value : 'null'}\n`;
}

export function encodeYaml(value: Value): string {
  const isBareWord = value.kind === 'number' || value.kind === 'bool' || value.kind === 'null';
  return write(value, 0, 0) + (isBareWord ? '...\n' : '');
}
