import { expect, test } from 'vitest';
import { attributeStep, keyStep } from '../values/path.ts';
import { changeOf } from './changes.testing.ts';
import { countChanges, describeApplyCounts, describeChange } from './describe.ts';

const previousAddress = { module: [], mode: 'managed', type: 'thing', name: 'old' } as const;

test.each([
  [{ action: 'no-op' }, 'unchanged'],
  [{ action: 'no-op', previousAddress }, 'moved from thing.old'],
  [{ action: 'update', importing: { id: 'a\x1b' } }, 'imported from "a\\u001b", updated in place'],
  [
    { action: 'delete-then-create', reason: 'replace_because_tainted' },
    'destroyed, then created, because it is tainted',
  ],
  [
    {
      action: 'delete-then-create',
      replacePaths: [[attributeStep('keepers'), keyStep('secret')], [attributeStep('length')]],
    },
    'destroyed, then created, because keepers and length changed',
  ],
] as const)('%j in words', (more, words) => {
  expect(describeChange(changeOf({}, {}, more))).toBe(words);
});

test('an import also counts as what else happens to its object', () => {
  const changes = [
    changeOf({}, {}, { importing: { id: 'a' } }),
    changeOf(null, {}),
    changeOf({}, {}, { action: 'no-op' }),
  ];
  expect(countChanges({ changes }).map(({ kind, count }) => `${count} ${kind}`)).toEqual([
    '1 create',
    '1 update',
    '1 import',
    '1 unchanged',
  ]);
});

test('imports and forgotten objects are counted only if there are any', () => {
  const counts = { added: 1, changed: 0, destroyed: 2, imported: 0, forgotten: 3 };
  expect(describeApplyCounts(counts)).toBe('1 added, 0 changed, 2 destroyed, 3 forgotten');
});
