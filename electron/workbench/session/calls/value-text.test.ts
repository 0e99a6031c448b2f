import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Field, valueField } from '../../../common/calls/message.ts';
import { parseExpression } from '../../../common/syntax/parse.ts';
import { anyTypedValue } from '../../../common/values/arbitraries.testing.ts';
import { valuesIdentical } from '../../../common/values/equality.ts';
import { withMarks } from '../../../common/values/marks.ts';
import {
  dynamicType,
  listType,
  numberType,
  objectType,
  stringType,
  type Type,
} from '../../../common/values/type.ts';
import {
  listValue,
  objectValue,
  SENSITIVE,
  stringValue,
  typeOf,
  type Value,
} from '../../../common/values/value.ts';
import { type Reading, readValue } from './read-value.ts';
import { referTo } from './request-text.ts';
import { printValueText } from './value-text.ts';

function read(text: string, type: Type, secrets: Field[] = []) {
  const { expression, diagnostics } = parseExpression(text, 'request');
  const reading: Reading = {
    secrets,
    base: { folder: '.' },
    goesByName: false,
    problems: diagnostics,
    spelledSecrets: [],
  };
  const value = expression && readValue(expression, type, undefined, reading);
  const problems = reading.problems.map(({ summary, range }) => [
    summary,
    text.slice(range?.start.offset, range?.end.offset),
  ]);
  return { value: value as Value, problems };
}

test('text that is left alone gives the same value, of the same type', () => {
  fc.assert(
    fc.property(anyTypedValue(), ({ type, value }) => {
      const again = read(printValueText(value, { secret: () => '', type, indent: '' }), type);
      expect(again.problems).toEqual([]);
      expect(valuesIdentical(again.value, value)).toBe(true);
      expect(typeOf(again.value)).toEqual(typeOf(value));
    }),
    { seed: 9, numRuns: 400 },
  );
});

test.each([
  ['unknown({ not_null = true, prefix = "arn:" })', stringType],
  ['unknown({ at_least = 1, below = 9007199254740993 })', numberType],
  ['unknown({ min_length = 1, max_length = 3 })', listType(stringType)],
  ['typed(list(string), [])', dynamicType],
  ['typed(string, unknown)', dynamicType],
  ['-infinity', numberType],
])('%s is read as it is written', (text, type) => {
  expect(printValueText(read(text, type).value, { secret: () => '', type, indent: '' })).toBe(text);
});

test('a secret is kept by reference, and can be moved but not computed with', () => {
  const secrets: Field[] = [];
  const secret = withMarks(stringValue('hunter2-hunter2'), SENSITIVE);
  const type = objectType([
    ['a', stringType],
    ['b', listType(stringType)],
  ]);
  const value = objectValue([
    ['a', secret],
    ['b', listValue(stringType, [])],
  ]);
  const text = printValueText(value, {
    secret: (found) => referTo(secrets, valueField(found)),
    type,
    indent: '',
  });
  expect(text).toBe('{\n  a = secret[1]\n  b = []\n}');
  expect(read(text, type, secrets).value).toEqual(value);
  expect(read('[secret[1]]', listType(stringType), secrets).value).toEqual(listValue(stringType, [secret]));
  expect(read('upper(secret[1])', stringType, secrets).problems).toEqual([
    ['A secret must stand alone', 'secret[1]'],
  ]);
  expect(read('{ a = secret[2] }', type, secrets).problems).toEqual([['No such secret', 'secret[2]']]);
});

test('each problem has its own place', () => {
  const type = objectType([
    ['size', numberType],
    ['name', stringType],
    ['ports', listType(numberType)],
  ]);
  const text =
    '{ size = "big", nmae = 1, name = bare, ports = [1, true, unknown({ prefix = "x" })], size = 2 }';
  expect(read(text, type).problems).toEqual([
    ['There is no attribute named nmae', 'nmae'],
    ['size is set twice', 'size'],
    ['Wrong type', '"big"'],
    ['There is nothing named bare', 'bare'],
    ['Wrong type', 'true'],
    ['There is no refinement of number named prefix', 'prefix'],
  ]);
});
