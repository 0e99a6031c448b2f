import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withMarks } from '../values/marks.ts';
import {
  numberValue,
  objectValue,
  SENSITIVE,
  stringValue,
  tupleValue,
  unknownValue,
} from '../values/value.ts';
import { literalString } from './literal.ts';
import { isIdentifier, printKey, printValue, quoteString } from './print.ts';
import { awkwardText, awkwardValue, plainOf, sample } from './samples.testing.ts';
import { dataOf, expressionOf } from './shapes.testing.ts';

test('any text survives quoting', () => {
  for (const text of sample(fc.oneof(awkwardText, fc.string({ unit: 'binary' })), 2000)) {
    expect(literalString(expressionOf(quoteString(text)))).toBe(text);
  }
  expect(quoteString('${a} $${ %{ "\\\n\0$')).toBe('"$${a} $$${ %%{ \\"\\\\\\n\\u0000$"');
});

test('any value survives printing', () => {
  for (const value of sample(awkwardValue, 200)) {
    expect(dataOf(expressionOf(printValue(value, '    ')))).toEqual(plainOf(value));
  }
});

test('names and keys', () => {
  expect(['a-1', '_', 'größe', '', '1a', 'a b', 'a\n'].filter(isIdentifier)).toEqual(['a-1', '_', 'größe']);
  expect(['a-1', 'for', 'a.b', '1'].map(printKey)).toEqual(['a-1', '"for"', '"a.b"', '"1"']);
});

test('values are laid out for reading', () => {
  const value = objectValue([
    ['ports', tupleValue([numberValue(80), numberValue(2n ** 64n)])],
    ['id', stringValue('one\ntwo')],
    ['script', stringValue('if a\n  ${b}\n\nEOT\n')],
    ['indented', stringValue(' a\n b\n c\n')],
    ['rules', tupleValue([objectValue([['a', objectValue([])]])])],
  ]);
  expect(printValue(value)).toBe(`{
  ports    = [80, 18446744073709551616]
  id       = "one\\ntwo"
  script   = <<-EOT2
    if a
      $\${b}

    EOT
  EOT2
  indented = <<EOT
 a
 b
 c
EOT
  rules = [
    {
      a = {}
    },
  ]
}`);
});

test('unknown and secret values are refused', () => {
  expect(() => printValue(tupleValue([unknownValue()]))).toThrow('not known');
  expect(() => printValue(tupleValue([withMarks(stringValue('a'), SENSITIVE)]))).toThrow('sensitive');
});
