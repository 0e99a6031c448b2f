import type { Expression, ExpressionOf } from '../../common/syntax/ast.ts';
import { traversalOf } from '../../common/syntax/literal.ts';
import { type Diagnostic, DiagnosticError, fail, type SourceRange } from '../../common/values/diagnostics.ts';
import { withMarks } from '../../common/values/marks.ts';
import { MAX_DECIMAL_EXPONENT, parseNumber } from '../../common/values/number.ts';
import { stringType } from '../../common/values/type.ts';
import {
  boolValue,
  type Marks,
  nullValue,
  numberValue,
  objectValue,
  stringValue,
  tupleValue,
  unknownValue,
  type Value,
} from '../../common/values/value.ts';
import { getAttribute, getIndex } from './access.ts';
import { evaluateCall } from './call.ts';
import { choose } from './conditional.ts';
import { adopt, attempt, attemptValue, demand, type Frame, report, valueOf } from './frame.ts';
import { evaluateLoop } from './loops.ts';
import { evaluateBinary, evaluateUnary } from './operators.ts';
import type { Scope } from './scope.ts';
import { evaluateSplat } from './splat.ts';
import { evaluateTemplate } from './template.ts';

type Step = ExpressionOf<'attribute' | 'index'>;

const literalNumbers = new WeakMap<Expression, Value>();

function evaluateNumber(expression: ExpressionOf<'number'>): Value {
  let value = literalNumbers.get(expression);
  if (!value) {
    const detail = `A number can have at most ${MAX_DECIMAL_EXPONENT} digits.`;
    value = numberValue(
      parseNumber(expression.text) ?? fail('Number out of range', detail, { range: expression.range }),
    );
    literalNumbers.set(expression, value);
  }
  return value;
}

function takeStep(target: Value, step: Step, frame: Frame): Value {
  const range: SourceRange = { ...step.range, start: step.target.range.end };
  if (step.kind === 'attribute') return getAttribute(frame, target, step.name, range);
  return getIndex(frame, target, valueOf(step.key, frame), range);
}

/** A name, or attributes and indexes after anything. The scope gets as much of a reference as is literal. */
function evaluateChain(expression: Step | ExpressionOf<'variable'>, frame: Frame): Value {
  const traversal = traversalOf(expression);
  if (!traversal) {
    return expression.kind === 'variable'
      ? unknownValue()
      : takeStep(valueOf(expression.target, frame), expression, frame);
  }
  let binding = frame.bindings;
  while (binding && binding.name !== traversal.root) binding = binding.outer;
  const { value, consumed } = binding
    ? { value: binding.value, consumed: 0 }
    : frame.scope.resolve({ ...traversal, range: expression.range });
  const steps: Step[] = [];
  for (
    let step: Expression = expression;
    step.kind === 'attribute' || step.kind === 'index';
    step = step.target
  ) {
    steps.push(step);
  }
  return steps
    .slice(0, steps.length - consumed)
    .reduceRight((target, step) => takeStep(target, step, frame), value);
}

function evaluateKey(key: Expression, frame: Frame): Value {
  if (key.kind === 'variable') return stringValue(key.name);
  if (!traversalOf(key)) return valueOf(key, frame);
  const detail = 'Put it in parentheses if it is a reference, or in quotes if it is the name itself.';
  return report(frame, key.range, 'Ambiguous attribute key', detail);
}

function evaluateObject({ items }: ExpressionOf<'object'>, frame: Frame): Value {
  const entries: [string, Value][] = [];
  let marks: Marks = 0;
  for (const item of items) {
    const given = attempt(frame, () => evaluateKey(item.key, frame));
    adopt(frame, given);
    const value = valueOf(item.value, frame);
    if (given.problems.length > 0) continue;
    const key = demand(frame, given.value, stringType, 'object key', item.key.range);
    marks |= key?.marks ?? 0;
    if (key?.kind === 'string') entries.push([key.value, value]);
  }
  return entries.length === items.length ? withMarks(objectValue(entries), marks) : unknownValue();
}

function evaluateIn(expression: Expression, frame: Frame): Value {
  switch (expression.kind) {
    case 'null':
      return nullValue();
    case 'bool':
      return boolValue(expression.value);
    case 'number':
      return evaluateNumber(expression);
    case 'template':
      return evaluateTemplate(expression.parts, frame);
    case 'tuple':
      return tupleValue(expression.items.map((item) => evaluateIn(item, frame)));
    case 'object':
      return evaluateObject(expression, frame);
    case 'variable':
    case 'attribute':
    case 'index':
      return evaluateChain(expression, frame);
    case 'splat':
      return evaluateSplat(expression, frame);
    case 'splatItem':
      return frame.splatItem ?? unknownValue();
    case 'call':
      return evaluateCall(expression, frame);
    case 'unary':
      return evaluateUnary(expression, frame);
    case 'binary':
      return evaluateBinary(expression, frame);
    case 'conditional':
      return choose(
        expression,
        attemptValue(expression.whenTrue, frame),
        attemptValue(expression.whenFalse, frame),
        frame,
      );
    case 'for':
      return evaluateLoop(expression, (inner) => evaluateIn(expression.value, inner), frame);
    case 'parentheses':
      return evaluateIn(expression.inner, frame);
  }
}

/** A loop would otherwise report the same place once for each item. */
function firstAtEachPlace(problems: readonly Diagnostic[]): Diagnostic[] {
  const byPlace = new Map<string, Diagnostic>();
  for (const problem of problems) {
    const place = `${problem.range?.file}:${problem.range?.start.offset}:${problem.range?.end.offset}`;
    if (!byPlace.has(place)) byPlace.set(place, problem);
  }
  return [...byPlace.values()];
}

/**
 * Throws `DiagnosticError`. Whatever the scope throws passes through, even from inside `try` or a branch not
 * taken: a reference to something undeclared is an error wherever it stands.
 */
export function evaluate(expression: Expression, scope: Scope): Value {
  const problems: Diagnostic[] = [];
  const spent = { iterations: 0, templates: 0 };
  let value: Value;
  try {
    value = evaluateIn(expression, { scope, secret: false, problems, spent, evaluate: evaluateIn });
  } catch (error) {
    // This is how the runtime refuses a string, a number or a depth that it can't hold.
    if (!(error instanceof RangeError)) throw error;
    fail('Value too large', 'This expression makes a value too large or too deeply nested to hold.', {
      range: expression.range,
    });
  }
  if (problems.length > 0) throw new DiagnosticError(firstAtEachPlace(problems));
  return value;
}
