import type { Expression, TemplatePart } from '../../common/syntax/ast.ts';
import { traversalOf } from '../../common/syntax/literal.ts';
import { childExpressions } from '../../common/syntax/walk.ts';
import type { SourceRange } from '../../common/values/diagnostics.ts';
import type { Reference } from './scope.ts';

type Bound = readonly (string | undefined)[];

/** Every use of a name that the expression does not bind itself, in source order. */
export function referencesOf(root: Expression): Reference[] {
  const found: Reference[] = [];

  const visitPart = (part: TemplatePart, bound: Bound): void => {
    if (part.kind === 'interpolation') visit(part.expression, bound);
    if (part.kind === 'if') {
      visit(part.condition, bound);
      for (const inner of [...part.whenTrue, ...part.whenFalse]) visitPart(inner, bound);
    }
    if (part.kind === 'for') {
      visit(part.collection, bound);
      for (const inner of part.parts) visitPart(inner, [...bound, part.keyName, part.valueName]);
    }
  };

  const visit = (expression: Expression, bound: Bound): void => {
    const traversal = traversalOf(expression);
    if (traversal) {
      if (!bound.includes(traversal.root)) found.push({ ...traversal, range: expression.range });
    } else if (expression.kind === 'template') {
      for (const part of expression.parts) visitPart(part, bound);
    } else if (expression.kind === 'object') {
      for (const { key, value } of expression.items) {
        if (key.kind !== 'variable') visit(key, bound);
        visit(value, bound);
      }
    } else {
      for (const child of childExpressions(expression)) {
        const inLoop = expression.kind === 'for' && child !== expression.collection;
        visit(child, inLoop ? [...bound, expression.keyName, expression.valueName] : bound);
      }
    }
  };

  visit(root, []);
  return found;
}

export function calledFunctions(expression: Expression): { name: string; range: SourceRange }[] {
  const inner = childExpressions(expression).flatMap(calledFunctions);
  return expression.kind === 'call' ? [{ name: expression.name, range: expression.range }, ...inner] : inner;
}
