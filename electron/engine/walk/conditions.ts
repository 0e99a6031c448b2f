import type { Expression } from '../../common/syntax/ast.ts';
import { convert, ValueError } from '../../common/values/convert.ts';
import { DiagnosticError, errorDiagnostic, fail } from '../../common/values/diagnostics.ts';
import { containsMark } from '../../common/values/marks.ts';
import { boolType, stringType, type Type } from '../../common/values/type.ts';
import type { Value } from '../../common/values/value.ts';
import type { Condition } from '../../language/config/model.ts';
import { evaluate } from '../../language/expressions/evaluate.ts';
import type { Scope } from '../../language/expressions/scope.ts';

function evaluateAs(expression: Expression, type: Type, scope: Scope, summary: string): Value {
  const { range } = expression;
  try {
    const value = convert(evaluate(expression, scope), type);
    return value.kind === 'null'
      ? fail(summary, `A ${type.kind} is required, but this is null.`, { range })
      : value;
  } catch (error) {
    if (error instanceof ValueError) fail(summary, `Unsuitable value: ${error.reason}.`, { range });
    throw error;
  }
}

/** Throws for those that are false. One that is not known yet is checked again at apply. */
export function checkConditions(conditions: readonly Condition[], scope: Scope, summary: string): void {
  const failures = conditions.flatMap(({ condition, message }) => {
    const result = evaluateAs(condition, boolType, scope, 'Invalid condition result');
    const text = evaluateAs(message, stringType, scope, 'Invalid error message');
    if (result.kind !== 'bool' || result.value) return [];
    const withheld = containsMark(text) ? 'includes a secret, so it is not shown' : 'is not known yet';
    const detail =
      text.kind === 'string' && !containsMark(text) ? text.value.trim() : `The error message ${withheld}.`;
    return [errorDiagnostic(summary, detail, { range: condition.range })];
  });
  if (failures.length > 0) throw new DiagnosticError(failures);
}
