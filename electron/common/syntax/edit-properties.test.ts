import fc from 'fast-check';
import { expect, test } from 'vitest';
import { editSteps, FORMATTED, randomEdit, UNTIDY } from './random-edits.testing.ts';
import { bodyData, bodyOf } from './shapes.testing.ts';

test.each([
  ['formatted', FORMATTED],
  ['CRLF', FORMATTED.replaceAll('\n', '\r\n')],
  ['untidy', UNTIDY],
  ['empty', ''],
])('edits to a file that is %s parse, and change what they should and nothing else', (_, original) => {
  const property = fc.property(editSteps, (steps) => {
    let text = original;
    for (const step of steps) {
      const { edited, expected, comments } = randomEdit(text, step);
      expect(bodyData(bodyOf(edited)), `${text}\n----\n${edited}`).toEqual(expected);
      for (const comment of comments) expect(edited, text).toContain(comment);
      text = edited;
    }
  });
  fc.assert(property, { seed: 3, numRuns: 40 });
});
