import { expect, test } from 'vitest';
import { highlight } from './highlight.ts';
import { sample, tokenSoup } from './samples.testing.ts';

test('tells the parts of a file apart, past an unclosed string', () => {
  const text = 'data "a" {\n  b = "open\n  c = f(d.if, "x${1}", null) # e\n}\n';
  const spans = highlight(text).filter(({ kind }) => kind !== 'punctuation');
  expect(spans.map(({ start, end, kind }) => `${kind} ${text.slice(start, end)}`)).toEqual([
    'keyword data',
    'string "a"',
    'name b',
    'string "open',
    'name c',
    'name f',
    'reference d',
    'reference if',
    'string "x',
    'number 1',
    'string "',
    'keyword null',
    'comment # e',
  ]);
});

test('gives ordered spans within any text', () => {
  for (const text of sample(tokenSoup, 500)) {
    const offsets = [0, ...highlight(text).flatMap(({ start, end }) => [start, end]), text.length];
    expect(offsets).toEqual(offsets.toSorted((a, b) => a - b));
  }
});
