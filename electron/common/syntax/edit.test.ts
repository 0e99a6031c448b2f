import { expect, test } from 'vitest';
import * as edit from './edit.ts';
import { bodyOf } from './shapes.testing.ts';

const file = (body) => body;
const block = (body) => body.blocks[0];
const value = (body) => body.attributes[0].expression;

const edited = (text, operation, select, ...args) =>
  edit.applyEdits(text, operation(text, select(bodyOf(text)), ...args));

const HEREDOC = '<<E\n x\nE';

test.each([
  ['a {}', 'b', '1', 'a {\n  b = 1\n}'],
  ['a { b = 1 }\n', 'b', '2', 'a { b = 2 }\n'],
  ['a { b = 1 }\n', 'cc', '2', 'a {\n  b  = 1\n  cc = 2\n}\n'],
  ['a { b = 1 }\n', 'b', HEREDOC, 'a {\n  b = <<E\n x\nE\n}\n'],
  ['a {\n  b = 1 # c\n}\n', 'b', HEREDOC, 'a {\n  b = <<E\n x\nE\n  # c\n}\n'],
  ['a {\n  # c\n  d {}\n}\n', 'b', '1', 'a {\n  b = 1\n\n  # c\n  d {}\n}\n'],
  ['a {\n  b = 1\n\n  d {}\n}\n', 'c', '2', 'a {\n  b = 1\n  c = 2\n\n  d {}\n}\n'],
  ['a {\n  x   = 1\n\n  b = 1\n}\n', 'cc', '2', 'a {\n  x   = 1\n\n  b  = 1\n  cc = 2\n}\n'],
  ['a {\n  b  = 1\n  cc = 2\n}\n', 'cc', '[\n  1,\n]', 'a {\n  b = 1\n  cc = [\n    1,\n  ]\n}\n'],
  ['a {\n  b = 1\n}\n', 'b', '[\n    1,\n  ]', 'a {\n  b = [\n    1,\n  ]\n}\n'],
  ['a {\r\n\tb = 1\r\n}\r\n', 'c', HEREDOC, 'a {\r\n\tb = 1\r\n\tc = <<E\r\n x\nE\r\n}\r\n'],
  ['a {}\nb {\n\tc = 1\n}\n', 'b', '1', 'a {\n\tb = 1\n}\nb {\n\tc = 1\n}\n'],
])('in %j, %s is set to %j', (text, name, source, expected) => {
  expect(edited(text, edit.setAttribute, block, name, source)).toBe(expected);
});

test.each([
  [edit.setAttribute, 'a = 1', file, ['bb', HEREDOC], 'a  = 1\nbb = <<E\n x\nE\n'],
  [edit.setAttribute, 'a = 1', file, ['a', HEREDOC], 'a = <<E\n x\nE\n'],
  [edit.removeAttribute, 'a {\n  # c\n  bb = 1 # d\n  e  = 2\n}', block, ['bb'], 'a {\n  # c\n  e = 2\n}'],
  [edit.removeAttribute, 'a {\n  b = 1\n\n  c {}\n}', block, ['b'], 'a {\n  c {}\n}'],
  [edit.removeAttribute, 'a { b = 1 }', block, ['b'], 'a {}'],
  [edit.appendBlock, '', file, ['a', ['${b}']], 'a "$${b}" {}\n'],
  [edit.appendBlock, '# c', file, ['a', [], 'b = 1\ncc = 2\n'], '# c\n\na {\n  b  = 1\n  cc = 2\n}\n'],
  [edit.appendBlock, 'a { b = 1 }', block, ['c', []], 'a {\n  b = 1\n\n  c {}\n}'],
  [edit.removeBlock, '# kept\n\n/* a\n*/\n# b\na {}\n\nb {}\n', block, [], '# kept\n\nb {}\n'],
  [edit.removeBlock, 'x = 1 # kept\na {}\n', block, [], 'x = 1 # kept\n'],
  [edit.removeBlock, 'x = 1\n\na {}\n', block, [], 'x = 1\n'],
  [edit.setObjectItem, 'a = {}\n', value, ['b c', '1'], 'a = {\n  "b c" = 1\n}\n'],
  [edit.setObjectItem, 'a = { b = 1 }\n', value, ['c', '2'], 'a = { b = 1, c = 2 }\n'],
  [
    edit.setObjectItem,
    'a = { "b" : 1, c = 2 }\n',
    value,
    ['b', HEREDOC],
    'a = {\n  "b" : <<E\n x\nE\n  c = 2\n}\n',
  ],
  [edit.removeObjectItem, 'a = { b = 1, for = 2, b = 3 }', value, ['b'], 'a = { "for" = 2 }'],
  [edit.removeObjectItem, 'a = {\n  b = 1\n}', value, ['b'], 'a = {}'],
  [edit.setTupleItem, 'a = [1, 2]', value, [0, HEREDOC], 'a = [\n  <<E\n x\nE\n  ,\n  2,\n]'],
  [edit.appendTupleItem, 'a = []', value, ['1'], 'a = [1]'],
  [edit.appendTupleItem, 'a = [\n  1 # c\n]', value, ['2'], 'a = [\n  1, # c\n  2,\n]'],
  [edit.removeTupleItem, 'a = [1, 2]', value, [0], 'a = [2]'],
  [edit.removeTupleItem, 'a = [1, 2]', value, [1], 'a = [1]'],
  [edit.replaceExpression, 'a = 1\n', value, ['b +\nc'], 'a = (\n  b +\n  c\n)\n'],
])('%o on %j', (operation, text, select, args, expected) => {
  expect(edited(text, operation, select, ...args)).toBe(expected);
});

test('nothing to change gives no edits', () => {
  const text = 'a   = 1\nb = 2\n';
  expect(edit.setAttribute(text, bodyOf(text), 'a', '1')).toEqual([]);
  expect(edit.removeAttribute(text, bodyOf(text), 'c')).toEqual([]);
});

test('text that would damage the file is refused', () => {
  expect(() => edited('', edit.setAttribute, file, 'a', '1\nb = 2')).toThrow('end of the expression');
  expect(() => edited('', edit.setAttribute, file, 'a b', '1')).toThrow('not a valid name');
  expect(() => edited('', edit.appendBlock, file, 'a', [], '}\nb {')).toThrow('Syntax error');
  const overlapping = [0, 1].map((start) => ({ start, end: 2, text: '' }));
  expect(() => edit.applyEdits('abc', overlapping)).toThrow('overlaps');
});
