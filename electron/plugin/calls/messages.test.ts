import { expect, test } from 'vitest';
import { formatNumber } from '../../common/values/number.ts';
import { attributeStep } from '../../common/values/path.ts';
import { numberType, objectType } from '../../common/values/type.ts';
import { attributeOf, nullValue } from '../../common/values/value.ts';
import { valueFrom } from './messages.ts';

const type = objectType([['n', numberType]]);
const json = (text) => ({ msgpack: new Uint8Array(), json: Buffer.from(text) });

test('a value that is missing is a null of its type', () => {
  const diagnostics = [];
  expect(valueFrom(undefined, type, diagnostics)).toEqual(nullValue(type));
  expect(diagnostics).toEqual([]);
});

test('JSON is read, exactly, when there is no msgpack', () => {
  const value = valueFrom(json('{"n":9007199254740993}'), type, []);
  expect(formatNumber(attributeOf(value, 'n').value)).toBe('9007199254740993');
});

test('a value that does not fit is null, with an error at its attribute', () => {
  const diagnostics = [];
  expect(valueFrom({ msgpack: Buffer.from('81a16ec3', 'hex') }, type, diagnostics)).toEqual(nullValue(type));
  expect(diagnostics).toMatchObject([{ severity: 'error', path: [attributeStep('n')] }]);
});
