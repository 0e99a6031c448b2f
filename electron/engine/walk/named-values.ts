import { ValueError } from '../../common/values/convert.ts';
import { fail, type SourceRange } from '../../common/values/diagnostics.ts';
import { containsMark, withMarks } from '../../common/values/marks.ts';
import { EPHEMERAL, isNull, SENSITIVE, unknownValue, type Value } from '../../common/values/value.ts';
import type { Output, Variable } from '../../language/config/model.ts';
import { applyConstraint } from '../../language/config/type-constraint.ts';
import { evaluate } from '../../language/expressions/evaluate.ts';
import type { Scope } from '../../language/expressions/scope.ts';

export interface GivenValue {
  readonly value: Value;
  readonly range?: SourceRange;
  /** Where it comes from, in words. */
  readonly origin?: string;
}

const marksOf = ({ sensitive, ephemeral }: Variable | Output): number =>
  (sensitive ? SENSITIVE : 0) | (ephemeral ? EPHEMERAL : 0);

export const unknownVariable = (variable: Variable): Value =>
  withMarks(unknownValue(variable.constraint?.type), marksOf(variable));

export function variableValue(variable: Variable, given: GivenValue | undefined): Value {
  const { name, constraint, nullable } = variable;
  const subject = { range: given?.range ?? variable.range };
  const refuse = (problem: string): never =>
    fail(
      'Invalid value for input variable',
      `The value of var.${name}${given?.origin ? ` from ${given.origin}` : ''} ${problem}`,
      subject,
    );
  const chosen = given && (nullable || !isNull(given.value)) ? given.value : variable.default;
  if (!chosen && given) refuse('is null, but the variable is not nullable and has no default.');
  if (!chosen)
    fail(
      'No value for required variable',
      `var.${name} has no default. Set it in a .tfvars file, with TF_VAR_${name}, or with --var.`,
      subject,
    );
  if (!variable.ephemeral && containsMark(chosen, EPHEMERAL))
    refuse('is ephemeral, but the variable does not have "ephemeral = true".');
  try {
    return withMarks(constraint ? applyConstraint(chosen, constraint) : chosen, marksOf(variable));
  } catch (error) {
    if (!(error instanceof ValueError)) throw error;
    return refuse(
      `does not fit its type: ${variable.sensitive || containsMark(chosen) ? error.reason : error.message}.`,
    );
  }
}

export function outputValue(output: Output, scope: Scope, atRoot: boolean): Value {
  const value = evaluate(output.expression, scope);
  const { range } = output;
  if (containsMark(value, EPHEMERAL) && (atRoot || !output.ephemeral)) {
    const remedy = atRoot
      ? 'Root outputs are stored, so they cannot hold one.'
      : 'Add "ephemeral = true" to the output.';
    fail('Output refers to ephemeral values', remedy, { range });
  }
  if (atRoot && !output.sensitive && containsMark(value, SENSITIVE)) {
    fail(
      'Output refers to sensitive values',
      'If it is meant to hold a secret, add "sensitive = true" to the output.',
      { range },
    );
  }
  return withMarks(value, marksOf(output));
}
