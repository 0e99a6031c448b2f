import { addressFromSteps, type ParsedAddress } from '../../common/addresses/resource.ts';
import type { Expression } from '../../common/syntax/ast.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { containsMark } from '../../common/values/marks.ts';
import { numberToBigInt } from '../../common/values/number.ts';
import { attributeStep, indexStep, keyStep, type Path } from '../../common/values/path.ts';
import { evaluate } from '../../language/expressions/evaluate.ts';
import type { Scope } from '../../language/expressions/scope.ts';

function stepsOf(expression: Expression, scope: Scope): Path {
  if (expression.kind === 'variable') return [attributeStep(expression.name)];
  if (expression.kind === 'attribute')
    return [...stepsOf(expression.target, scope), attributeStep(expression.name)];
  if (expression.kind !== 'index')
    fail('Invalid address', 'The address of a resource is required.', { range: expression.range });
  const key = evaluate(expression.key, scope);
  const index = key.kind === 'number' ? numberToBigInt(key.value) : undefined;
  if (containsMark(key) || (key.kind !== 'string' && index === undefined)) {
    const detail =
      'An instance key must be a string or a whole number that is known when planning, and not secret.';
    fail('Invalid instance key', detail, { range: expression.key.range });
  }
  return [
    ...stepsOf(expression.target, scope),
    key.kind === 'string' ? keyStep(key.value) : indexStep(Number(index)),
  ];
}

/** Reads an address whose keys are expressions, such as `aws_vpc.main[each.key]`. */
export const evaluateAddress = (expression: Expression, scope: Scope): ParsedAddress =>
  addressFromSteps(stepsOf(expression, scope));
