import type { BinaryOperator, Expression, ExpressionOf } from '../../common/syntax/ast.ts';
import { add, divide, modulo, multiply, subtract } from '../../common/values/arithmetic.ts';
import { tryConvert, ValueError } from '../../common/values/convert.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { withMarks } from '../../common/values/marks.ts';
import {
  compareNumbers,
  type ExactNumber,
  isInfinite,
  MAX_DECIMAL_EXPONENT,
  negate,
} from '../../common/values/number.ts';
import { numberBounds, unknownNotNull } from '../../common/values/refine.ts';
import { boolType, dynamicType, numberType, type Type } from '../../common/values/type.ts';
import { boolValue, numberValue, unknownValue, type Value } from '../../common/values/value.ts';
import { deepMarks, marksOf } from './deep-marks.ts';
import { equals } from './equals.ts';
import { adopt, type Attempt, attemptValue, demand, type Frame, report } from './frame.ts';

/** Undefined stands for an answer that is not known yet. */
type Verdict = boolean | undefined;

const not = (verdict: Verdict): Verdict => (verdict === undefined ? undefined : !verdict);
const either = (a: Verdict, b: Verdict): Verdict => (a || b ? true : a === b ? a : undefined);
const verdictValue = (verdict: Verdict): Value =>
  verdict === undefined ? unknownNotNull(boolType) : boolValue(verdict);

function lessThan(a: Value, b: Value): Verdict {
  if (a.kind === 'number' && b.kind === 'number') return compareNumbers(a.value, b.value) < 0;
  const [[lowestA, highestA], [lowestB, highestB]] = [numberBounds(a), numberBounds(b)];
  if (compareNumbers(highestA.value, lowestB.value) < 0) return true;
  return compareNumbers(lowestA.value, highestB.value) > 0 ? false : undefined;
}

const COMPARISONS: Partial<Record<BinaryOperator, (a: Value, b: Value) => Verdict>> = {
  '==': equals,
  '!=': (a, b) => not(equals(a, b)),
  '<': lessThan,
  '>': (a, b) => lessThan(b, a),
  '<=': (a, b) => either(lessThan(a, b), equals(a, b)),
  '>=': (a, b) => either(lessThan(b, a), equals(a, b)),
};

const ARITHMETIC: Partial<
  Record<BinaryOperator, (a: ExactNumber, b: ExactNumber) => ExactNumber | undefined>
> = {
  '+': add,
  '-': subtract,
  '*': multiply,
  '/': divide,
  '%': modulo,
};

const MAX_BINARY_EXPONENT = MAX_DECIMAL_EXPONENT * Math.log2(10);

function operandType(operator: BinaryOperator): Type {
  if (operator === '&&' || operator === '||') return boolType;
  return operator === '==' || operator === '!=' ? dynamicType : numberType;
}

/** Either side can settle `&&` or `||`, and then the other side's errors don't count. Here null is false. */
function shortCircuit(decisive: boolean, left: Attempt, right: Attempt): Attempt | undefined {
  const settles = ({ value }: Attempt): boolean =>
    value.kind !== 'unknown' && (value.kind === 'bool' && value.value) === decisive;
  const settling = [left, right].find(settles);
  if (settling) return { value: boolValue(decisive), problems: settling.problems };
  const pending = [left, right].filter(({ value }) => value.kind === 'unknown');
  const [first] = pending;
  if (!first || (pending.length === 2 && left.problems.length > 0)) return undefined;
  return { value: unknownNotNull(boolType), problems: first.problems };
}

function calculate(expression: ExpressionOf<'binary'>, a: Value, b: Value, frame: Frame): Value {
  const { operator, range } = expression;
  if (a.kind !== 'number' || b.kind !== 'number')
    return withMarks(unknownNotNull(numberType), marksOf([a, b]));
  const result = ARITHMETIC[operator]?.(a.value, b.value);
  if (!result) {
    report(
      frame,
      range,
      'Operation failed',
      `The result of ${operator} is undefined here, as that of 0 / 0 is.`,
    );
    return unknownValue(numberType);
  }
  if (!isInfinite(result) && Math.abs(result.exponent) > MAX_BINARY_EXPONENT) {
    fail('Number out of range', `A number can have at most ${MAX_DECIMAL_EXPONENT} digits.`, { range });
  }
  return withMarks(numberValue(result), marksOf([a, b]));
}

export function evaluateBinary(expression: ExpressionOf<'binary'>, frame: Frame): Value {
  const { operator } = expression;
  const type = operandType(operator);
  const failed = unknownValue(ARITHMETIC[operator] ? numberType : boolType);
  const operand = (side: Expression): Attempt | undefined => {
    const given = attemptValue(side, frame);
    const value = tryConvert(given.value, type);
    if (!(value instanceof ValueError)) return { value, problems: given.problems };
    adopt(frame, given);
    report(frame, side.range, 'Invalid operand', `Unsuitable value for ${operator}: ${value.reason}.`);
    return undefined;
  };
  const [left, right] = [operand(expression.left), operand(expression.right)];
  if (!left || !right) return failed;
  const marks = marksOf([left.value, right.value]);
  const settled = type === boolType ? shortCircuit(operator === '||', left, right) : undefined;
  if (settled) return withMarks(adopt(frame, settled), marks);

  const [a, b] = [adopt(frame, left), adopt(frame, right)];
  if (left.problems.length + right.problems.length > 0) return withMarks(failed, marks);
  if (type !== dynamicType && (a.kind === 'null' || b.kind === 'null')) {
    const { range } = a.kind === 'null' ? expression.left : expression.right;
    report(frame, range, 'Invalid operand', `${operator} needs a ${type.kind}, but this is null.`);
    return failed;
  }
  if (type === boolType) return withMarks(boolValue(operator === '&&'), marks);
  const compare = COMPARISONS[operator];
  if (compare) return withMarks(verdictValue(compare(a, b)), deepMarks(a) | deepMarks(b));
  return calculate(expression, a, b, frame);
}

export function evaluateUnary({ operator, operand }: ExpressionOf<'unary'>, frame: Frame): Value {
  const type = operator === '!' ? boolType : numberType;
  const given = attemptValue(operand, frame);
  const value = demand(frame, adopt(frame, given), type, 'operand', operand.range);
  if (!value || given.problems.length > 0) return unknownValue(type);
  if (value.kind === 'bool') return { ...value, value: !value.value };
  if (value.kind === 'number') return { ...value, value: negate(value.value) };
  // As in OpenTofu, the marks come back only once the operand is known.
  return unknownNotNull(type);
}
