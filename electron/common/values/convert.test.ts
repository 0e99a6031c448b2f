import { expect, test } from 'vitest';
import { convert } from './convert.ts';
import { withMarks } from './marks.ts';
import { setValue } from './set.ts';
import {
  boolType,
  dynamicType,
  listType,
  mapType,
  numberType,
  objectType,
  setType,
  stringType,
  tupleType,
} from './type.ts';
import { unifyTypes } from './unify.ts';
import {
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
} from './value.ts';

const server = objectType(Object.entries({ port: numberType, name: stringType }), ['name']);

test('an object gains its optional attributes and loses those not asked for', () => {
  const given = mapValue(stringType, Object.entries({ port: stringValue('80'), other: stringValue('x') }));
  expect(convert(given, server)).toEqual(
    objectValue(
      Object.entries({
        port: numberValue({ negative: false, magnitude: 5n, exponent: 4, precision: 512 }),
        name: nullValue(stringType),
      }),
    ),
  );
});

test('a misfit names its place and not its value', () => {
  const given = tupleValue([objectValue([['port', stringValue('secret')]])]);
  expect(() => convert(given, listType(server))).toThrow(/^\[0\]\.port: a number is required$/);
  expect(() => convert(objectValue([]), server)).toThrow('attribute "port" is required');
});

test('marks stay in place in a list, and move onto a set', () => {
  const [plain, secret] = [stringValue('b'), withMarks(stringValue('a'), SENSITIVE)];
  expect(convert(tupleValue([plain, secret]), listType(stringType))).toEqual(
    listValue(stringType, [plain, secret]),
  );
  expect(convert(tupleValue([plain, secret, plain]), setType(stringType))).toEqual({
    ...setValue(stringType, [stringValue('a'), plain]),
    marks: SENSITIVE,
  });
});

test('unknown elements of a set neither merge nor have an order', () => {
  const set = setValue(stringType, [unknownValue(stringType), unknownValue(stringType)]);
  expect(set).toMatchObject({ items: { length: 2 } });
  expect(convert(set, listType(stringType))).toEqual(unknownValue(listType(stringType)));
});

test('the open parts of a type are decided by all the elements together', () => {
  const holding = (type = dynamicType) => listType(objectType([['a', type]]));
  const given = tupleValue(
    [numberValue(1), stringValue('x'), nullValue()].map((item) => objectValue([['a', item]])),
  );
  expect(typeOf(convert(given, holding()))).toEqual(holding(stringType));
});

test.each([
  [[numberType, boolType, stringType], stringType],
  [[numberType, boolType], undefined],
  [[numberType, dynamicType], numberType],
  [[listType(stringType), dynamicType], dynamicType],
  [[tupleType([]), tupleType([numberType])], listType(numberType)],
  [[setType(stringType), tupleType([numberType])], setType(stringType)],
  [[objectType([['a', numberType]]), objectType([['b', stringType]])], mapType(stringType)],
  [[objectType([]), tupleType([])], undefined],
])('types unify: case %#', (types, unified) => {
  expect(unifyTypes(types)).toEqual(unified);
});
