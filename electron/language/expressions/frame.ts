import type { Expression } from '../../common/syntax/ast.ts';
import { tryConvert, ValueError } from '../../common/values/convert.ts';
import { type Diagnostic, errorDiagnostic, type SourceRange } from '../../common/values/diagnostics.ts';
import type { Type } from '../../common/values/type.ts';
import { unknownValue, type Value } from '../../common/values/value.ts';
import type { Scope } from './scope.ts';

/**
 * Where an expression is evaluated. A faulty expression adds to `problems` and still gives a value, since the
 * type of a conditional depends on the branch not taken even when that branch has an error.
 */
export interface Frame {
  readonly scope: Scope;
  /** The names that enclosing `for`s bind. */
  readonly bindings?: Binding;
  readonly splatItem?: Value;
  /** Inside a loop over a sensitive collection, whose items carry no mark of their own. */
  readonly secret: boolean;
  readonly problems: Diagnostic[];
  /** Shared by all frames of one evaluation, the templates it renders included. */
  readonly spent: { iterations: number; templates: number };
  readonly evaluate: (expression: Expression, frame: Frame) => Value;
}

export interface Binding {
  readonly name: string;
  readonly value: Value;
  readonly outer: Binding | undefined;
}

export interface Attempt {
  readonly value: Value;
  readonly problems: readonly Diagnostic[];
}

export const valueOf = (expression: Expression, frame: Frame): Value => frame.evaluate(expression, frame);

/** Evaluates with the problems kept apart, for the caller to `adopt` or drop. */
export function attempt(frame: Frame, compute: () => Value): Attempt {
  const before = frame.problems.length;
  const value = compute();
  return { value, problems: frame.problems.splice(before) };
}

export function attemptValue(expression: Expression, frame: Frame): Attempt {
  return attempt(frame, () => valueOf(expression, frame));
}

export function adopt(frame: Frame, { value, problems }: Attempt): Value {
  for (const problem of problems) frame.problems.push(problem);
  return value;
}

/** Records an error, and gives the unknown that stands in for the result. */
export function report(frame: Frame, range: SourceRange, summary: string, detail: string): Value {
  frame.problems.push(errorDiagnostic(summary, detail, { range }));
  return unknownValue();
}

/** The value as that type and not null, or undefined after reporting why it is not. */
export function demand(
  frame: Frame,
  value: Value,
  type: Type,
  what: string,
  range: SourceRange,
): Value | undefined {
  const converted = tryConvert(value, type);
  if (converted instanceof ValueError)
    report(frame, range, `Invalid ${what}`, `Unsuitable value: ${converted.reason}.`);
  else if (converted.kind === 'null')
    report(frame, range, `Invalid ${what}`, `A ${type.kind} is required, but this is null.`);
  else return converted;
  return undefined;
}
