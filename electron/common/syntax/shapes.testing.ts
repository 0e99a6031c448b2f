import { describeDiagnostic } from '../values/diagnostics.ts';
import { literalKey } from './literal.ts';
import { parseExpression, parseFile } from './parse.ts';
import { childExpressions } from './walk.ts';

function assertClean(text, diagnostics) {
  if (diagnostics.length > 0) throw new Error(`${diagnostics.map(describeDiagnostic).join('\n')}\n${text}`);
}

export function bodyOf(text) {
  const { body, diagnostics } = parseFile(text, 'main.tf');
  assertClean(text, diagnostics);
  return body;
}

export function expressionOf(text) {
  const { expression, diagnostics } = parseExpression(text, 'main.tf');
  assertClean(text, diagnostics);
  return expression;
}

/** What an expression means, as plain data without its layout. Constants become JavaScript values. */
export function dataOf(expression) {
  switch (expression.kind) {
    case 'null':
      return null;
    case 'bool':
      return expression.value;
    case 'number':
      return Number(expression.text);
    case 'unary':
      return -dataOf(expression.operand);
    case 'parentheses':
      return dataOf(expression.inner);
    case 'template':
      return render(expression.parts);
    case 'tuple':
      return expression.items.map(dataOf);
    case 'object':
      return Object.fromEntries(expression.items.map(({ key, value }) => [literalKey(key), dataOf(value)]));
    default:
      return `${expression.name ?? expression.operator}(${childExpressions(expression).map(dataOf)})`;
  }
}

function render(parts) {
  const texts = parts.map((part) => {
    if (part.kind === 'text') return part.text;
    if (part.kind === 'interpolation') return dataOf(part.expression);
    if (part.kind === 'if') return render(dataOf(part.condition) ? part.whenTrue : part.whenFalse);
    return render(part.parts).repeat(part.collection.items.length);
  });
  return texts.join('');
}

export const bodyData = ({ attributes, blocks }) => ({
  attributes: Object.fromEntries(attributes.map(({ name, expression }) => [name, dataOf(expression)])),
  blocks: blocks.map(({ type, labels, body }) => ({
    header: [type, ...labels.map(({ value }) => value)],
    ...bodyData(body),
  })),
});
