import { expect, test } from 'vitest';
import { valueField } from '../calls/message.ts';
import { errorDiagnostic } from '../values/diagnostics.ts';
import { withMarks } from '../values/marks.ts';
import { attributeStep } from '../values/path.ts';
import { setValue } from '../values/set.ts';
import { stringType } from '../values/type.ts';
import {
  listValue,
  mapValue,
  nullValue,
  objectValue,
  SENSITIVE,
  stringValue,
  unknownValue,
} from '../values/value.ts';
import { compareAnswers, isIgnored } from './compare.ts';

const answer = (message) => ({
  method: 'readResource' as const,
  requests: [],
  responses: [message],
  notes: [],
});
const state = (members) => answer({ newState: valueField(objectValue(Object.entries(members))) });
const compare = (before, after, hasSecrets = true) =>
  compareAnswers(state(before), state(after), { hasSecrets });
const secret = (text) => withMarks(stringValue(text), SENSITIVE);
const strings = (...texts) => texts.map(stringValue);

test('null, empty and unknown all differ, but an attribute that is new and null does not', () => {
  expect(
    compare(
      { a: nullValue(), b: stringValue(''), m: mapValue(stringType, []) },
      {
        a: listValue(stringType, []),
        b: unknownValue(),
        m: mapValue(stringType, [['k', nullValue()]]),
        added: nullValue(),
      },
    ),
  ).toEqual([
    { field: 'new_state.a', recorded: 'null', replayed: '[]' },
    { field: 'new_state.b', recorded: '""', replayed: '(unknown)' },
    { field: 'new_state.m["k"]', replayed: 'null' },
  ]);
});

test('sets and diagnostics differ by their members, not by their order', () => {
  const set = (...texts) => ({ s: setValue(stringType, strings(...texts)) });
  expect(compare(set('a', 'b'), set('b', 'c'))).toEqual([
    { field: 'new_state.s', recorded: '"a"', replayed: '"c"' },
  ]);
  const saying = (...texts) =>
    answer({
      diagnostics: {
        kind: 'list',
        items: texts.map((text) => ({ kind: 'diagnostic', diagnostic: errorDiagnostic(text) })),
      },
    });
  expect(compareAnswers(saying('a', 'b'), saying('b', 'a', 'a'), { hasSecrets: true })).toEqual([
    { field: 'diagnostics', replayed: 'error: a' },
  ]);
});

test('replacement paths differ as one row, whatever their order', () => {
  const replacing = (...names) =>
    answer({
      requiresReplace: {
        kind: 'list',
        items: names.map((name) => ({ kind: 'path', path: [attributeStep(name)] })),
      },
    });
  expect(compareAnswers(replacing('a', 'b'), replacing('b', 'a'), { hasSecrets: true })).toEqual([]);
  expect(compareAnswers(replacing('b', 'a'), replacing('c'), { hasSecrets: true })).toEqual([
    { field: 'requires_replace', recorded: 'a, b', replayed: 'c' },
  ]);
});

test('a secret is compared where it is known, and never shown', () => {
  const hidden = { field: 'new_state.p', recorded: '(sensitive)', replayed: '(sensitive)' };
  expect(compare({ p: secret('one') }, { p: stringValue('two') })).toEqual([hidden]);
  expect(compare({ p: secret('placeholder') }, { p: secret('two') }, false)).toEqual([]);
  expect(compare({ p: secret('placeholder') }, { p: nullValue() }, false)).toEqual([
    { ...hidden, replayed: 'null' },
  ]);
});

test.each([
  ['id', true],
  ['random_pet.id', true],
  ['new_state', true],
  ['keepers', true],
  ['keepers.a', true],
  ['keepers["a"]', true],
  ['keepers.b', false],
  ['d', false],
  ['random_id.id', false],
])('ignoring %s', (name, matches) => {
  expect(isIgnored({ field: 'new_state.keepers["a"].id' }, 'random_pet', name)).toBe(matches);
});
