import { expect, test } from 'vitest';
import { Secrets } from '../secrets.ts';
import { OutputTail } from './output-tail.ts';

function described(...chunks) {
  const tail = new OutputTail();
  for (const chunk of chunks) tail.add(chunk);
  return tail.describe();
}

const noise = Array.from({ length: 5000 }, (_, index) => `line ${index}\n`);

test('only the last lines are kept', () => {
  const text = described(...noise);
  expect(text.trim().split('\n')).toHaveLength(31);
  expect(text).toMatch(/line 4999$/);
  expect(described()).toBe('');
});

test('a crash report comes first and keeps its start, however it was split', () => {
  const text = described('earlier\npan', 'ic: out of luck\n', ...noise);
  expect(text).toMatch(/^\n\npanic: out of luck\nline 0\n/);
  expect(text).toMatch(/before that:\nearlier$/);
});

test('log lines show their message alone, and verbose ones not at all', () => {
  const text = described(
    '{"@level":"error","@message":"it broke","token":"hunter2"}\n',
    '{"@level":"debug","@message":"hunter2"}\n',
    '2026/01/02 03:04:05 [DEBUG] hunter2\n',
    '\u001b[31mred\u001b[0m\n',
  );
  expect(text).toBe('\n\nIts last output:\n[ERROR] it broke\nred');
});

test('a crash report shows no part of a secret that has short lines, or was cut in two', () => {
  const tail = new OutputTail();
  for (const chunk of [`panic: got pin\n4711\n${' '.repeat(20_000)}\nand canary-`, '1234\n']) tail.add(chunk);
  expect(tail.describe(new Secrets(['pin\n4711', 'canary-1234']).mask)).toBe('\n\npanic: got (sensitive)');
});

test('the rest of a line that was cut is not shown', () => {
  expect(described(`[DEBUG] ${'hunter2 '.repeat(5000)}\nlast`)).toBe('\n\nIts last output:\nlast');
});
