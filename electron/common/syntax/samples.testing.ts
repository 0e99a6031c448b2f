import fc from 'fast-check';
import { formatNumber } from '../values/number.ts';
import { boolValue, nullValue, numberValue, objectValue, stringValue, tupleValue } from '../values/value.ts';

export const sample = (arbitrary, numRuns) => fc.sample(arbitrary, { seed: 7, numRuns });

export const joined = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: 'max' }).map((chosen) => chosen.join(''));

const PLAIN = [
  '$',
  '%',
  '{',
  '}',
  '~',
  '"',
  '\\',
  ' ',
  '  ',
  '\t',
  '\n',
  'a',
  'EOT',
  '${',
  '%{',
  '😀',
  '\u0301',
];
const plainLine = joined([...PLAIN, '\u00a0', '='], 5).map((line) => `${line}\n`);

export const awkwardText = fc.oneof(
  joined([...PLAIN, '\r', '\0', '\u007f', '\u0085', '\u2028', '\u202e', '\uFEFF'], 10),
  fc.array(plainLine, { minLength: 3, maxLength: 5 }).map((lines) => lines.join('')),
);

const key = fc.oneof(
  fc.constantFrom('a', 'for', 'null', 'long-name', '1', 'é', '日本', '__proto__'),
  awkwardText,
);

export const awkwardValue = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    awkwardText.map(stringValue),
    fc.constantFrom(nullValue(), boolValue(true), numberValue(-1.5), numberValue(12)),
    fc.array(tie('value'), { maxLength: 4 }).map(tupleValue),
    fc.array(fc.tuple(key, tie('value')), { maxLength: 4 }).map(objectValue),
  ),
})).value;

export function plainOf(value) {
  if (value.items) return value.items.map(plainOf);
  if (value.entries)
    return Object.fromEntries([...value.entries].map(([name, item]) => [name, plainOf(item)]));
  if (value.kind === 'number') return Number(formatNumber(value.value));
  return value.value ?? null;
}

const TOKENS = [
  'a',
  'for',
  'in',
  'if',
  '1',
  '.',
  '...',
  '*',
  '-',
  '?',
  ':',
  '::',
  '=',
  '=>',
  ',',
  ' ',
  '\n',
  '\r\n',
];
const BRACKETS = [
  '(',
  ')',
  '[',
  ']',
  '{',
  '}',
  '"',
  '${',
  '%{',
  '~}',
  '<<E\n',
  '<<-E\n',
  '\nE\n',
  '/*',
  '*/',
  '#',
];

/** Mostly invalid. */
export const tokenSoup = joined(
  [...TOKENS, ...BRACKETS, 'a = ', 'b {\n', '\\', '\r', '\ud800', '😀', '\uFEFF'],
  25,
);
