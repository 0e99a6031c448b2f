import { expect, test } from 'vitest';
import { parseConstraints, satisfies } from './constraints.ts';
import { compareVersionTexts } from './versions.ts';

test.each([
  ['', ['0.0.1', '9.0.0'], ['1.0.0-beta', 'latest']],
  ['3.3', ['3.3.0', '3.3.0+build'], ['3.3.1']],
  ['~> 3', ['3.0.0', '3.9.0'], ['2.9.9', '4.0.0']],
  ['~> 3.2', ['3.2.0', '3.10.0'], ['3.1.9', '4.0.0']],
  ['~>3.2.1', ['3.2.1', '3.2.10'], ['3.2.0', '3.3.0']],
  ['>= 1.2, < 2, != 1.5.0', ['1.2.0', '1.10.0'], ['1.1.0', '1.5.0', '2.0.0', '1.6.0-rc1']],
  ['> 1.0.0, <= 1.1', ['1.0.1', '1.1.0'], ['1.0.0', '1.1.1']],
  ['= 2.0.0-rc.1, >= 1', ['2.0.0-rc.1'], ['2.0.0-rc.2', '2.0.0']],
  ['>= 2.0.0-rc.1', ['2.0.0'], ['2.0.0-rc.1']],
])('%j', (constraints, allowed, refused) => {
  expect([...allowed, ...refused].filter((version) => satisfies(version, constraints))).toEqual(allowed);
});

test.each(['^1.2', '1.x', 'v1.0.0', '>= 1 < 2', '1,', '=> 1', '1.2.3.4', '1\n2'])(
  '%j is no constraint',
  (text) => {
    expect(() => parseConstraints(text)).toThrow('Invalid version constraint');
  },
);

test('versions are in semantic order', () => {
  const ordered = [
    'dev',
    '1.0.0-1',
    '1.0.0-a',
    '1.0.0-a.2',
    '1.0.0-a.10',
    '1.0.0-b',
    '1.0.0',
    '1.9.0',
    '1.10.0',
  ];
  expect(ordered.toReversed().sort(compareVersionTexts)).toEqual(ordered);
});
