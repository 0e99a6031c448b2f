import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyTypedValue } from '../common/values/arbitraries.testing.ts';
import { ValueError } from '../common/values/convert.ts';
import { valuesIdentical } from '../common/values/equality.ts';
import { withMarks } from '../common/values/marks.ts';
import { parseNumber } from '../common/values/number.ts';
import {
  boolType,
  dynamicType,
  listType,
  mapType,
  numberType,
  objectType,
  stringType,
  tupleType,
  typesEqual,
} from '../common/values/type.ts';
import {
  boolValue,
  listValue,
  mapValue,
  nullValue,
  numberValue,
  objectValue,
  SENSITIVE,
  stringValue,
  tupleValue,
  typeOf,
  unknownValue,
} from '../common/values/value.ts';
import { decodeValue, encodeValue } from './msgpack.ts';

const runs = { seed: 7, numRuns: 1000 };
const hex = (bytes) => Buffer.from(bytes).toString('hex');
const bytes = (digits) => Buffer.from(digits, 'hex');
const decimal = (text) => numberValue(parseNumber(text));

test('every value survives encoding, and is encoded the same way again', () => {
  const property = fc.property(anyTypedValue(), ({ type, value }) => {
    const encoded = encodeValue(value, type);
    const decoded = decodeValue(encoded, type);
    expect(valuesIdentical(decoded, value)).toBe(true);
    expect(encodeValue(decoded, type)).toEqual(encoded);
    expect(decoded.refinements).toEqual(value.refinements);
  });
  fc.assert(property, runs);
});

test('a value in a dynamic place keeps its exact type', () => {
  const property = fc.property(anyTypedValue(), ({ value }) => {
    const decoded = decodeValue(encodeValue(value, dynamicType), dynamicType);
    expect(typesEqual(typeOf(decoded), typeOf(value))).toBe(true);
  });
  fc.assert(property, runs);
});

test('damaged bytes give a value of the type or a ValueError, and nothing else', () => {
  const property = fc.property(anyTypedValue(), fc.nat(), fc.nat(255), ({ type, value }, position, byte) => {
    const damaged = encodeValue(value, type);
    damaged[position % damaged.length] = byte;
    let decoded;
    try {
      decoded = decodeValue(damaged, type);
    } catch (error) {
      return error instanceof ValueError;
    }
    return encodeValue(decoded, type).length > 0;
  });
  fc.assert(property, runs);
});

test.each([
  ['a small integer', decimal('5'), numberType, '05'],
  ['an integer beyond 32 bits', decimal('4294967296'), numberType, 'cf0000000100000000'],
  ['an integer beyond 53 bits', decimal('9007199254740993'), numberType, 'cf0020000000000001'],
  ['an integer beyond int64', decimal('9223372036854775808'), numberType, `b3${hex('9223372036854775808')}`],
  ['a binary fraction', decimal('0.5'), numberType, 'cb3fe0000000000000'],
  ['any other fraction', decimal('0.1'), numberType, `a3${hex('0.1')}`],
  ['infinity', numberValue(-Infinity), numberType, 'cbfff0000000000000'],
  ['an unknown', unknownValue(stringType), stringType, 'd40000'],
  [
    'a refined unknown',
    unknownValue(stringType, { notNull: true, prefix: 'ab' }),
    stringType,
    'c7070c8201c202a26162',
  ],
  ['a typeless null', nullValue(), dynamicType, 'c0'],
  ['a typed null in a dynamic place', nullValue(boolType), dynamicType, `92c406${hex('"bool"')}c0`],
  [
    'a __proto__ key',
    mapValue(boolType, [['__proto__', boolValue(true)]]),
    mapType(boolType),
    `81a9${hex('__proto__')}c3`,
  ],
])('%s has the bytes that providers expect', (_, value, type, digits) => {
  expect(hex(encodeValue(value, type))).toBe(digits);
  expect(valuesIdentical(decodeValue(bytes(digits), type), value)).toBe(true);
});

test('any extension is an unknown, unless it is refined to be null', () => {
  expect(decodeValue(bytes('d40500'), boolType)).toEqual(unknownValue(boolType));
  expect(decodeValue(bytes('d6ff00000000'), boolType)).toEqual(unknownValue(boolType));
  expect(decodeValue(bytes('c7030c8101c3'), boolType)).toEqual(nullValue(boolType));
});

test('a long prefix is cut short between characters', () => {
  const encoded = encodeValue(unknownValue(stringType, { prefix: '€'.repeat(500) }), stringType);
  expect(decodeValue(encoded, stringType).refinements).toEqual({ prefix: '€'.repeat(85) });
});

test('nesting goes deeper than the library allows by default', () => {
  let value = stringValue('core');
  for (let depth = 0; depth < 200; depth++) value = tupleValue([value]);
  expect(decodeValue(encodeValue(value, dynamicType), dynamicType)).toEqual(value);
});

const withName = objectType([['name', stringType]]);

test.each([
  [
    objectValue([['name', withMarks(stringValue('x'), SENSITIVE)]]),
    withName,
    'name: a value marked as sensitive',
  ],
  [objectValue([['name', boolValue(true)]]), withName, 'name: string required, but this is bool'],
  [objectValue([['name', nullValue(boolType)]]), withName, 'name: string required'],
  [objectValue([]), withName, 'attribute "name" is required'],
  [objectValue([['nmae', stringValue('x')]]), withName, 'unexpected attribute "nmae"'],
  [tupleValue([]), tupleType([boolType]), 'a tuple of 1 elements'],
  [tupleValue([]), listType(boolType), 'list of bool required'],
  [listValue(dynamicType, [boolValue(true), decimal('1')]), listType(dynamicType), 'the same type'],
])('the encoder refuses what does not conform (%#)', (value, type, message) => {
  expect(() => encodeValue(value, type)).toThrow(message);
});

test.each([
  ['cb7ff8000000000000', numberType, 'number required'],
  ['80', withName, 'attribute "name" is required'],
  [`81a4${hex('name')}01`, withName, 'name: string required'],
  ['c3', dynamicType, 'a value with its type required'],
  ['c3c3', boolType, 'malformed msgpack'],
])('the decoder refuses %s', (digits, type, message) => {
  expect(() => decodeValue(bytes(digits), type)).toThrow(message);
});
