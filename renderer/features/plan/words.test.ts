import { expect, test } from 'vitest';
import { describeDrift, describeNoChanges } from './words.ts';

test('a move is not blamed on the world outside', () => {
  expect(describeDrift([{ kind: 'update' }, { kind: 'destroy' }])).toBe(
    '2 objects changed outside this workspace',
  );
  expect(describeDrift([{ kind: 'move' }])).toBe('1 object moved');
  expect(describeDrift([{ kind: 'move' }, { kind: 'update' }])).toBe(
    '1 object changed outside this workspace, 1 object moved',
  );
});

test.each(['normal', 'destroy', 'refresh-only'] as const)(
  'a targeted %s plan without changes vouches only for its targets',
  (mode) => {
    expect(describeNoChanges(mode, true)).toBe('The targets need none. Nothing else was looked at.');
    expect(describeNoChanges(mode, false)).not.toContain('targets');
  },
);
