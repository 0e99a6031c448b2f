import type { Expression, TemplatePart } from './ast.ts';

function expressionsInPart(part: TemplatePart): Expression[] {
  switch (part.kind) {
    case 'text':
      return [];
    case 'interpolation':
      return [part.expression];
    case 'if':
      return [part.condition, ...[...part.whenTrue, ...part.whenFalse].flatMap(expressionsInPart)];
    case 'for':
      return [part.collection, ...part.parts.flatMap(expressionsInPart)];
  }
}

/**
 * The expressions directly inside this one, in source order. Not every `variable` among them is a reference:
 * an object's bare keys are included, and so are uses of the names that a `for` binds.
 */
export function childExpressions(expression: Expression): Expression[] {
  switch (expression.kind) {
    case 'null':
    case 'bool':
    case 'number':
    case 'variable':
    case 'splatItem':
      return [];
    case 'template':
      return expression.parts.flatMap(expressionsInPart);
    case 'tuple':
      return [...expression.items];
    case 'object':
      return expression.items.flatMap(({ key, value }) => [key, value]);
    case 'attribute':
      return [expression.target];
    case 'index':
      return [expression.target, expression.key];
    case 'splat':
      return [expression.target, expression.each];
    case 'call':
      return [...expression.args];
    case 'unary':
      return [expression.operand];
    case 'binary':
      return [expression.left, expression.right];
    case 'conditional':
      return [expression.condition, expression.whenTrue, expression.whenFalse];
    case 'for': {
      const { collection, key, value, condition } = expression;
      return [collection, key, value, condition].filter((child) => child !== undefined);
    }
    case 'parentheses':
      return [expression.inner];
  }
}
