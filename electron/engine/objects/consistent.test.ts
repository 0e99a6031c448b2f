import { expect, test } from 'vitest';
import { formatPath } from '../../common/values/path.ts';
import { setValue } from '../../common/values/set.ts';
import { dynamicType, stringType } from '../../common/values/type.ts';
import {
  listValue,
  mapValue,
  nullValue,
  numberValue,
  objectValue,
  stringValue,
  unknownValue,
} from '../../common/values/value.ts';
import { inconsistencies } from './consistent.ts';

const open = unknownValue(stringType);
const text = (item) => (typeof item === 'string' ? stringValue(item) : item);
const set = (...items) => setValue(dynamicType, items.map(text));
const list = (...items) => listValue(stringType, items.map(text));
const map = (entries) =>
  mapValue(
    stringType,
    Object.entries(entries).map(([key, item]) => [key, text(item)]),
  );
const prefixed = unknownValue(stringType, { notNull: true, prefix: 'arn:' });

test.for([
  ['an unknown becomes anything of its type', open, nullValue(stringType), []],
  ['but nothing of another type', open, numberValue(1), ['v']],
  ['a prefix holds', prefixed, text('arn:x'), []],
  ['a prefix is broken', prefixed, text('x'), ['v']],
  ['"never null" is broken', prefixed, nullValue(stringType), ['v']],
  ['a known value becomes unknown', text('a'), open, ['v']],
  ['empty becomes null', list(), nullValue(), ['v']],
  ['a list grows', list('a'), list('a', 'b'), ['v[1]']],
  ['a key changes', map({ a: open }), map({ b: 'x' }), ['v["a"]', 'v["b"]']],
  ['a set shrinks by merging', set('a', open), set('a'), []],
  ['a set grows', set(open), set('a', 'b'), ['v']],
  ['a set loses a known element', set('a', open), set('b'), ['v']],
  [
    'objects in a set are filled in',
    set(map({ k: 'a', id: open }), map({ k: 'b', id: open })),
    set(map({ k: 'b', id: '1' }), map({ k: 'a', id: '2' })),
    [],
  ],
  ['objects in a set are altered', set(map({ k: 'a', id: open })), set(map({ k: 'b', id: '1' })), ['v']],
])('%s', ([, planned, actual, paths]) => {
  const found = inconsistencies(objectValue([['v', planned]]), objectValue([['v', actual]]));
  expect(found.map(({ path }) => formatPath(path))).toEqual(paths);
});
