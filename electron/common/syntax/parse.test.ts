import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { describeDiagnostic } from '../values/diagnostics.ts';
import { attributeStep, indexStep, keyStep } from '../values/path.ts';
import { literalString, traversalOf } from './literal.ts';
import { parseExpression, parseFile } from './parse.ts';
import { tokenSoup } from './samples.testing.ts';
import { bodyOf, expressionOf } from './shapes.testing.ts';
import { childExpressions } from './walk.ts';

const sourceOf = (text, { range }) => text.slice(range.start.offset, range.end.offset);
const errorsOf = (text) => parseFile(text, 'main.tf').diagnostics.map(describeDiagnostic);

describe('expressions', () => {
  test.each([
    ['a || b && c', 'binary', ['a', 'b && c']],
    ['a && b == c', 'binary', ['a', 'b == c']],
    ['a != b < c', 'binary', ['a', 'b < c']],
    ['a >= b + c', 'binary', ['a', 'b + c']],
    ['a - b % c', 'binary', ['a', 'b % c']],
    ['a - b - c', 'binary', ['a - b', 'c']],
    ['-a * !b', 'binary', ['-a', '!b']],
    ['-a.b[0]', 'unary', ['a.b[0]']],
    ['a-b', 'variable', []],
    ['a || b ? c : d ? e : f', 'conditional', ['a || b', 'c', 'd ? e : f']],
    ['( a )', 'parentheses', ['a']],
    ['a.0.b', 'attribute', ['a.0']],
    ['a.0', 'index', ['a', '0']],
    ['a[*].b[0]', 'splat', ['a', '*].b[0]']],
    ['a.*.b[0]', 'index', ['a.*.b', '0']],
    ['a.*.b.0', 'splat', ['a', '*.b.0']],
    ['[a,\n# c\nb,]', 'tuple', ['a', 'b']],
    ['{ a = 1\n(b) : 2 }', 'object', ['a', '1', '(b)', '2']],
    ['{for k, v in a : k => v... if b}', 'for', ['a', 'k', 'v', 'b']],
    ['"${a}%{if b}${c}%{else}%{for x in d}${e}%{endfor}%{endif}"', 'template', ['a', 'b', 'c', 'd', 'e']],
  ])('%j is a %s of %j', (text, kind, children) => {
    const expression = expressionOf(text);
    expect(expression.kind).toBe(kind);
    expect(sourceOf(text, expression)).toBe(text);
    expect(childExpressions(expression).map((child) => sourceOf(text, child))).toEqual(children);
  });

  test.each([
    ['provider::aws::arn_parse(a...)', { name: 'provider::aws::arn_parse', expandLast: true }],
    ['{for k, v in a : k => v...}', { keyName: 'k', valueName: 'v', grouped: true }],
    ['{null = 1}', { items: [{ key: { kind: 'variable', name: 'null' } }] }],
    ['"${a}"', { parts: [{ kind: 'interpolation' }] }],
    ['" ${~a}"', { parts: [{ text: '' }, { kind: 'interpolation' }] }],
    ['<<E\n${a~}\nE', { heredoc: true, parts: [{ kind: 'interpolation' }, { text: '' }] }],
    ['<<-E\r\n    a$${\r\n\r\n  b\r\n  E', { parts: [{ text: '  a${\r\n\r\nb\r\n' }] }],
    ['<<-E\n  a\n${b}\nE', { parts: [{ text: '  a\n' }, { kind: 'interpolation' }, { text: '\n' }] }],
  ])('%j has its details', (text, details) => {
    expect(expressionOf(text)).toMatchObject(details);
  });

  test('literals and traversals are told from the rest', () => {
    const strings = ['""', '"a\\n"', '"${"a"}"', '1'].map(expressionOf).map(literalString);
    expect(strings).toEqual(['', 'a\n', undefined, undefined]);
    expect(traversalOf(expressionOf('a.b["c"][1].2'))).toEqual({
      root: 'a',
      steps: [attributeStep('b'), keyStep('c'), indexStep(1), indexStep(2)],
    });
    for (const text of ['a[b]', 'a[1.5]', 'a[*]', 'f().a'])
      expect(traversalOf(expressionOf(text))).toBeUndefined();
  });
});

test('blocks and attributes have exact ranges', () => {
  const text = '\uFEFFa b "😀" { c = 1 } # d\r\ne = <<E\r\nE\r\n';
  const { blocks, attributes } = bodyOf(text);
  const [{ range, headerRange, body, labels }] = blocks;
  const nodes = [blocks[0], { range: headerRange }, labels[1], body, body.attributes[0], attributes[0]];
  expect(nodes.map((node) => sourceOf(text, node))).toEqual([
    'a b "😀" { c = 1 }',
    'a b "😀"',
    '"😀"',
    ' c = 1 ',
    'c = 1',
    'e = <<E\r\nE',
  ]);
  expect(range.start).toEqual({ offset: 1, line: 1, column: 1 });
  expect(headerRange.end).toEqual({ offset: 9, line: 1, column: 8 });
  expect(attributes[0].range.end).toMatchObject({ line: 3, column: 2 });
});

test('a name may be of any length', () => {
  expect(expressionOf('日'.repeat(5_000_000)).name).toHaveLength(5_000_000);
});

describe('errors', () => {
  test.each([
    ['a {\n  b =\n}\n', '2:6: Syntax error: Expected an expression, but found the end of the line.'],
    ['a = [1 2]\n', '1:8: Syntax error: Expected "," or "]" after the item, but found "2".'],
    ["a = 'b'\n", "1:5: Syntax error: Expected an expression, but found ' (strings take straight double"],
    ['a =\u00a01\n', '1:4: Syntax error: Expected an expression, but found the invisible character U+00A0.'],
    ['a {\n  b = 1\n  b = 2\n}\n', '3:3: Duplicate argument: "b" is already set on line 2.'],
    ['a = "b\\q"\n', '1:7: Invalid escape sequence'],
    ['a = b.0.1\n', "1:7: Invalid index: Indexes written with a dot can't be chained. Write [0][1] instead."],
    ['a = "%{if b}"\n', '1:6: Unclosed directive: Expected %{ endif }'],
    ['a = 1 }\n', '1:7: Syntax error: Expected a new line after the argument'],
    ['a {\n  b = "c\n}\n', '2:7: Unclosed string'],
    ['a {\n  b = "${c\n}\n', '2:7: Unclosed string'],
    ['a {\n  b = <<E\n}\n', '2:7: Unclosed heredoc'],
    ['a = <<E\n', '1:5: Unclosed heredoc'],
    ['a {\n  b {\n}\n', '1:3: Unclosed block'],
    ['a {\n  b = ?\n  c = <<E\nserver {\nE\nunindented {\n}\n}\n', '2:7: Syntax error'],
    ['/* a\n', '1:1: Syntax error: Expected an argument name or a block type, but found a comment that'],
  ])('%j is reported once, and the next block is kept', (text, message) => {
    const { body, diagnostics } = parseFile(`${text}next "x" {\n  y = 1\n}\n`, 'main.tf');
    expect(diagnostics.map(describeDiagnostic)).toEqual([expect.stringContaining(`main.tf:${message}`)]);
    expect(body.blocks.map(({ type }) => type)).toEqual(['next']);
  });

  test('a file full of errors is given up on', () => {
    expect(errorsOf('a {\n  b = ?\n'.repeat(500)).slice(50)).toEqual([
      expect.stringContaining('Too many errors'),
    ]);
  });

  test.each(['(', '[', '{a=', '-', 'f(', '"${', '1+', 'a?b:', 'a.', 'a[*].'])(
    '100,000 of %j are refused',
    (piece) => {
      expect(errorsOf(`x = ${piece.repeat(100_000)}a\n`)).toEqual([expect.stringContaining('500 levels')]);
    },
  );

  test('deep blocks and directives are refused, and 400 levels are not', () => {
    expect(errorsOf(' a {\n'.repeat(100_000))).toEqual([expect.stringContaining('500 levels')]);
    expect(errorsOf(`x = "${'%{if a}'.repeat(10_000)}"`)).toEqual([expect.stringContaining('500 levels')]);
    expect(errorsOf(`x = ${'"${'.repeat(400)}1${'}"'.repeat(400)}\ny = ${'1+'.repeat(400)}1`)).toEqual([]);
  });

  test('no text makes the parser throw or point outside it', () => {
    const property = fc.property(tokenSoup, (text) => {
      for (const { range } of [
        ...parseFile(text, '').diagnostics,
        ...parseExpression(text, '').diagnostics,
      ]) {
        expect(range.start.offset).toBeLessThanOrEqual(range.end.offset);
        expect(range.end.offset).toBeLessThanOrEqual(text.length);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });
});
