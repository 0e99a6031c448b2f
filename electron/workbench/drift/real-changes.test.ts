import { expect, test } from 'vitest';
import { parseJson } from '../../common/json/parse.ts';
import { typeFromJson } from '../../common/json/type-json.ts';
import { valueFromJson } from '../../common/json/value-json.ts';
import { realChanges } from './real-changes.ts';

const json = (plain: unknown) => parseJson(JSON.stringify(plain));
const rule = ['object', { port: 'number', note: 'string' }];
const type = typeFromJson(
  json(['object', { name: 'string', region: 'string', tags: ['map', 'string'], rules: ['set', rule] }]),
);
const value = (plain: object) => valueFromJson(json(plain), type);
const changes = (stored: object, refreshed: object, upgraded = stored) =>
  realChanges({ stored: json(stored), type }, value(upgraded), value(refreshed));

test('null against empty is no drift, and is not shown beside a real change', () => {
  expect(changes({ name: 'a', tags: null }, { name: 'a', tags: {} })).toBeUndefined();
  expect(changes({ name: 'a', tags: null }, { name: 'b', tags: {} })).toEqual(value({ name: 'b' }));
});

test('an attribute that the state has never had is no drift, at any depth', () => {
  const refreshed = { region: 'eu', rules: [{ port: 1, note: 'x' }] };
  expect(changes({ rules: [{ port: 1 }] }, refreshed)).toBeUndefined();
  expect(changes({ rules: [{ port: 2 }] }, refreshed)).toEqual(value({ rules: [{ port: 1 }] }));
});

test('a value where the state has null, a new key, a first element and an upgraded attribute are drift', () => {
  for (const [stored, refreshed, upgraded] of [
    [{ region: null }, { region: 'eu' }],
    [{ tags: { a: '1' } }, { tags: { a: '1', b: '2' } }],
    [{ rules: [] }, { rules: [{ port: 1, note: 'x' }] }],
    [{ title: 'a' }, { name: 'b' }, { name: 'a' }],
  ] as [object, object, object?][])
    expect(changes(stored, refreshed, upgraded)).toEqual(value(refreshed));
});
