import { expect, test } from 'vitest';
import { parseExpression } from '../../common/syntax/parse.ts';
import { markedPaths, markPaths } from '../../common/values/marks.ts';
import { attributeStep, indexStep } from '../../common/values/path.ts';
import { withoutOptional } from '../../common/values/type.ts';
import { convert } from '../../common/values/convert.ts';
import { unknownValue } from '../../common/values/value.ts';
import { evaluateConstant } from '../expressions/constant.ts';
import { applyConstraint, parseTypeConstraint } from './type-constraint.ts';

const parsed = (text: string) => parseExpression(text, 'test').expression!;
const valueOf = (text: string) => evaluateConstant(parsed(text), 'the test');
const constraintOf = (text: string) => parseTypeConstraint(parsed(text));
const PORTS = 'list(object({ name = string, port = optional(number, 80) }))';

test.each([
  [
    PORTS,
    '[{ name = "a" }, { name = 1, port = null }]',
    '[{ name = "a", port = 80 }, { name = "1", port = 80 }]',
  ],
  [PORTS, '[null, { name = "a", port = "1", extra = 1 }]', '[null, { name = "a", port = 1 }]'],
  [PORTS, '[]', '[]'],
  ['object({ a = optional(object({ b = optional(bool, true) }), {}) })', '{}', '{ a = { b = true } }'],
  ['object({ a = optional(object({ b = optional(bool, true) })) })', '{}', '{ a = null }'],
  ['map(set(object({ a = optional(number, 1) })))', '{ k = [{}, { a = 1 }] }', '{ k = [{ a = 1 }] }'],
  ['tuple([object({}), object({ a = optional(number, 1) })])', '[{}, {}]', '[{}, { a = 1 }]'],
])('%s makes %s into %s', (type, given, wanted) => {
  const constraint = constraintOf(type);
  const expected = convert(valueOf(wanted), withoutOptional(constraint.type));
  expect(applyConstraint(valueOf(given), constraint)).toEqual(expected);
});

test('marks and unknowns survive', () => {
  const constraint = constraintOf(PORTS);
  const paths = [[indexStep(0)], [indexStep(1), attributeStep('name')]];
  const marked = markPaths(valueOf('[{ name = "a" }, { name = "b" }]'), paths);
  expect(markedPaths(applyConstraint(marked, constraint))).toEqual(paths);
  expect(applyConstraint(unknownValue(), constraint)).toEqual(unknownValue(constraint.type));
});

test('a mistyped name gets the near one', () => {
  expect(() => constraintOf('list(strng)')).toThrow('Did you mean "string"?');
});
