import { expect, test } from 'vitest';
import type { CallRow } from '../../../electron/common/contract/call-views.ts';
import type { CallFilter } from '../../stores/calls.ts';
import { groupsOf, linesOf } from './lines.ts';

const [plan, typing] = [
  { id: 1, kind: 'plan' },
  { id: -1, kind: 'validation' },
] as const;
const calls = [
  { operation: plan, address: 'a.web[0]' },
  { operation: typing, address: 'a.web' },
  { operation: plan, address: 'a.web2', tolerated: 1 },
  { operation: typing, address: 'a.db', status: 'failed', faults: 1 },
].map((call, index) => {
  const usual = { method: 'readResource', provider: 'x/a', status: 'answered', errors: 0, warnings: 0 };
  return { ...usual, id: index + 1, startedAt: 10 * index, duration: 5, ...call } as CallRow;
});

const listed = (filter: CallFilter, folded: number[] = []) =>
  linesOf(groupsOf(calls, filter), new Set(folded)).map(
    ({ call, group }) => call?.id ?? group.operation.kind,
  );

test('calls stand under their operation, and of those from typing only a panic', () => {
  expect(listed({})).toEqual(['plan', 1, 3, 'validation', 4]);
  expect(listed({ showsTyping: true }, [plan.id])).toEqual(['plan', 'validation', 2, 4]);
});

test("a block's address takes in its instances, but no longer name", () => {
  expect(listed({ address: 'a.web' })).toEqual(['plan', 1]);
});

test('a filter moves no bar', () => {
  expect(groupsOf(calls, { onlyProblems: true, query: 'READ web' })).toMatchObject([
    { start: 0, end: 25, calls: [{ id: 3 }] },
  ]);
});
