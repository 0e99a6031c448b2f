import { expect, test } from 'vitest';
import { randomExpressions } from '../../electron/language/expressions/random-expressions.testing.ts';
import { readCases } from './cases.ts';
import { compareWithConsole } from './console.ts';

test('operators, conditionals, loops, splats and templates give what OpenTofu gives', () => {
  expect(compareWithConsole(readCases('operators'))).toMatchObject({ disagreements: [], refusals: [] });
});

test('2,000 random expressions give what OpenTofu gives', () => {
  const sources = randomExpressions(Number(process.env.EXPRESSION_SEED ?? 1), 2000);
  const { disagreements, refusals, valid } = compareWithConsole(sources);
  expect(disagreements).toEqual([]);
  expect(refusals).toEqual([]);
  expect(sources).toHaveLength(2000);
  // Agreeing that an expression is an error says less than agreeing on its value.
  expect(valid.length).toBeGreaterThan(1000);
});
