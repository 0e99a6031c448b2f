import type { Expression } from '../../common/syntax/ast.ts';
import { convert, ValueError } from '../../common/values/convert.ts';
import { type Diagnostic, DiagnosticError, errorDiagnostic, fail } from '../../common/values/diagnostics.ts';
import { containsMark } from '../../common/values/marks.ts';
import { boolType, stringType, type Type } from '../../common/values/type.ts';
import type { Value } from '../../common/values/value.ts';
import type { Condition } from '../../language/config/model.ts';
import { evaluate } from '../../language/expressions/evaluate.ts';
import type { Scope } from '../../language/expressions/scope.ts';
import type { GraphNode } from '../graph/nodes.ts';
import type { ModuleInstance } from './instances.ts';
import type { Bindings } from './scope.ts';
import type { Walk } from './walk.ts';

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

/** Those that are false. One that is not known yet is checked again at apply. Throws if one cannot be evaluated. */
export function failedConditions(
  conditions: readonly Condition[],
  scope: Scope,
  summary: string,
): Diagnostic[] {
  return conditions.flatMap(({ condition, message }) => {
    const result = evaluateAs(condition, boolType, scope, 'Invalid condition result');
    const text = evaluateAs(message, stringType, scope, 'Invalid error message');
    if (result.kind !== 'bool' || result.value) return [];
    const withheld = containsMark(text) ? 'includes a secret, so it is not shown' : 'is not known yet';
    const detail =
      text.kind === 'string' && !containsMark(text) ? text.value.trim() : `The error message ${withheld}.`;
    return [errorDiagnostic(summary, detail, { range: condition.range })];
  });
}

function checkConditions(conditions: readonly Condition[], scope: Scope, summary: string): void {
  const failures = failedConditions(conditions, scope, summary);
  if (failures.length > 0) throw new DiagnosticError(failures);
}

export interface Guarded extends Bindings {
  readonly node: GraphNode;
  readonly module: ModuleInstance;
  /** Of a resource's instance. */
  readonly id?: string;
}

/** Pre- and postconditions guard what is about to be made: a refresh only warns, and a destroy passes over them. */
export async function checkGuards(
  walk: Walk,
  guarded: Guarded,
  conditions: readonly Condition[],
  summary: string,
): Promise<void> {
  const { mode } = walk.setting;
  if (conditions.length === 0 || mode === 'destroy') return;
  const check = (): Promise<void> =>
    walk.evaluate(guarded.module, guarded, (scope) => checkConditions(conditions, scope, summary));
  await (mode === 'refresh-only' ? walk.report.tolerate(guarded.node, guarded.id, check) : check());
}
