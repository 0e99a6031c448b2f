import { expect, test } from 'vitest';
import { describeDrift } from './words.ts';

test('a move is not blamed on the world outside', () => {
  expect(describeDrift([{ kind: 'update' }, { kind: 'destroy' }])).toBe(
    '2 objects changed outside this workspace',
  );
  expect(describeDrift([{ kind: 'move' }])).toBe('1 object moved');
  expect(describeDrift([{ kind: 'move' }, { kind: 'update' }])).toBe(
    '1 object changed outside this workspace, 1 object moved',
  );
});
