import fc from 'fast-check';
import { expect, test } from 'vitest';
import { attributeSchema, blockSchema, nestedSchema } from '../common/schema/build.ts';
import { anyTypedValue } from '../common/values/arbitraries.testing.ts';
import { valuesIdentical } from '../common/values/equality.ts';
import { dynamicType, mapType, numberType, objectType, setType, stringType } from '../common/values/type.ts';
import { listValue, objectValue, stringValue } from '../common/values/value.ts';
import { encodeValue } from '../plugin/msgpack.ts';
import { configFromPlain } from './config.ts';
import { valueFromPlain } from './from-plain.ts';
import { toPlain } from './to-plain.ts';
import { Decimal, unknown } from './values.ts';

const roundTrip = (plain, type) => toPlain(valueFromPlain('x', plain, type));

test('what was handed out goes back to the provider byte for byte', () => {
  const property = fc.property(anyTypedValue(), (given) => {
    const [type, value] = [objectType([['a', given.type]]), objectValue([['a', given.value]])];
    expect(encodeValue(valueFromPlain('x', toPlain(value), type), type)).toEqual(encodeValue(value, type));
  });
  fc.assert(property, { seed: 11, numRuns: 1000 });
});

test('a copy of it is still the same value, where the schema gives the types', () => {
  const copy = (plain) => {
    if (Array.isArray(plain)) return plain.map(copy);
    if (typeof plain !== 'object' || plain === null || plain instanceof Decimal) return plain;
    return Object.fromEntries(Object.entries(plain).map(([key, item]) => [key, copy(item)]));
  };
  const property = fc.property(anyTypedValue({ dynamic: false }), ({ type, value }) =>
    valuesIdentical(valueFromPlain('x', copy(toPlain(value)), type), value),
  );
  fc.assert(property, { seed: 12, numRuns: 1000 });
});

test('a value that was changed in place is read as it now is', () => {
  const plain = toPlain(listValue(stringType, [stringValue('a')]));
  plain.push(1);
  expect(roundTrip(plain, dynamicType)).toEqual(['a', 1]);
});

test.each([0.1, 1e-7, -3, Infinity, 9007199254740993n, new Decimal('0.12345678901234567890123')])(
  '%s stays as it is',
  (number) => {
    expect(roundTrip(number, numberType)).toEqual(number);
  },
);

test('a number comes back in the simplest form that is exact', () => {
  expect([5n, new Decimal('2.50'), '7'].map((given) => roundTrip(given, numberType))).toEqual([5, 2.5, 7]);
});

test('a __proto__ key is a key', () => {
  const plain = roundTrip(new Map([['__proto__', { a: 1 }]]), dynamicType);
  expect(Object.entries(plain)).toEqual([['__proto__', { a: 1 }]]);
  expect(Object.getPrototypeOf(plain)).toBe(Object.prototype);
});

const loop = {};
loop.again = loop;

test.each([
  [2 ** 53, numberType, 'pass a bigint'],
  [Number.NaN, numberType, 'NaN'],
  [{ at: new Date() }, mapType(stringType), 'x["at"]: a Date is not a value'],
  [Symbol('other'), stringType, 'a symbol is not a value'],
  ['a', setType(stringType), 'set of string required'],
  [loop, dynamicType, 'contains itself'],
])('a value that cannot be sent is refused (%#)', (plain, type, message) => {
  expect(() => valueFromPlain('x', plain, type)).toThrow(message);
});

const rule = blockSchema({
  port: attributeSchema(numberType, { required: true }),
  source_range: attributeSchema(stringType, { optional: true }),
});
const firewall = blockSchema(
  { id: attributeSchema(stringType, { computed: true }) },
  {
    rule: nestedSchema('list', rule, 0, 2),
    named: nestedSchema('map', rule),
    one: nestedSchema('single', rule),
    group: nestedSchema('group', rule),
  },
);

test('what a configuration leaves out is filled in', () => {
  expect(toPlain(configFromPlain({ rule: [{ port: unknown }] }, firewall))).toEqual({
    id: null,
    rule: [{ port: unknown, source_range: null }],
    named: {},
    one: null,
    group: { port: null, source_range: null },
  });
});

test.each([
  [
    { rule: [{ port: 1, sourceRange: '' }] },
    'config.rule[0].sourceRange: there is no such attribute. Did you mean "source_range"?',
  ],
  [{ named: { web: {} } }, 'named["web"].port is required'],
  [{ group: { source_range: 'a' } }, 'group.port is required'],
  [{ rule: { port: 1 } }, 'config.rule: an array of blocks is required'],
  [{ rule: [{ port: 1 }, { port: 2 }, { port: 3 }] }, 'rule allows at most 2'],
  [{ id: 'mine' }, 'id is set by the provider'],
])('a configuration is checked against its schema (%#)', (config, message) => {
  expect(() => configFromPlain(config, firewall)).toThrow(message);
});
