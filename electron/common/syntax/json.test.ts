import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Expression } from './ast.ts';
import { asNativeExpression, withTemplates } from './json-strings.ts';
import { jsonText, parseJsonExpression } from './json.ts';

const parse = (text: string) => parseJsonExpression(text, 'a.tf.json');
const stringOf = (text: string) => parse(`\n${JSON.stringify(text)}`).expression!;

function plain(expression: Expression): unknown {
  if (expression.kind === 'tuple') return expression.items.map(plain);
  if (expression.kind === 'object') {
    return Object.fromEntries(expression.items.map(({ key, value }) => [plain(key), plain(value)]));
  }
  if (expression.kind === 'unary') return -Number(plain(expression.operand));
  if (expression.kind === 'number') return Number(expression.text);
  return expression.kind === 'bool' ? expression.value : (jsonText(expression) ?? null);
}

function reference(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

test('agrees with JSON.parse on documents, whole and damaged', () => {
  const damage = fc.constantFrom('', ',', '"', '\\', '\n', '}', ']', '0', '-', '.', ':');
  const property = fc.property(fc.json(), fc.nat(), fc.nat(1), damage, (whole, place, cut, inserted) => {
    const at = place % whole.length;
    for (const text of [whole, whole.slice(0, at) + inserted + whole.slice(at + cut)]) {
      const { expression } = parse(text);
      expect(expression && plain(expression)).toEqual(reference(text));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test.each([
  ['{\n"a": 1,\n}', 'no comma after the last', 3],
  ['{\n// note\n}', 'JSON has no comments', 2],
  ['{"a": "b\n"}', 'closing quote', 1],
  ['['.repeat(100_000), '500 levels', 1],
])('names the fault and its line (%#)', (text, detail, line) => {
  expect(parse(text).diagnostics).toMatchObject([
    { detail: expect.stringContaining(detail), range: { start: { line } } },
  ]);
});

test.each([
  ['${a}', ['interpolation']],
  ['${a}\n', ['interpolation', '\n']],
  ['${a~} ', ['interpolation', '']],
  ['"\\n $${a} %%{b} $', ['"\\n ${a} %{b} $']],
  ['_\n__\n${a}}', ['_\n__\n', 'interpolation', '}']],
  ['%{ if a }b%{ endif }', ['if']],
])('the string %j is the template %j', (text, expected) => {
  const template = withTemplates(stringOf(text));
  const parts = template.kind === 'template' ? template.parts : [];
  expect(parts.map((part) => (part.kind === 'text' ? part.text : part.kind))).toEqual(expected);
  expect(parts.map(({ range }) => range)).toEqual(parts.map(() => template.range));
});

test('a string can be read as an expression, even after it was read as a template', () => {
  const string = withTemplates(stringOf('a["${b}"]'));
  expect(asNativeExpression(string)).toMatchObject({
    kind: 'index',
    target: { name: 'a', range: string.range },
  });
});
