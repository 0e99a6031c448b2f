import type { Expression } from '../../common/syntax/ast.ts';
import { isUntyped, tryConvert, ValueError } from '../../common/values/convert.ts';
import type { SourceRange } from '../../common/values/diagnostics.ts';
import { withMarks } from '../../common/values/marks.ts';
import { compareNumbers, isInfinite } from '../../common/values/number.ts';
import {
  isCertainlyNotNull,
  lengthBounds,
  lengthRefinements,
  numberBounds,
  refinedUnknown,
} from '../../common/values/refine.ts';
import {
  boolType,
  describeType,
  dynamicType,
  isCollectionType,
  type Type,
  typesEqual,
} from '../../common/values/type.ts';
import { memberTypes, unifyTypes } from '../../common/values/unify.ts';
import {
  nullValue,
  type NumberBound,
  type Refinements,
  typeOf,
  unknownValue,
  type Value,
} from '../../common/values/value.ts';
import { marksOf } from './deep-marks.ts';
import { adopt, type Attempt, demand, type Frame, report, valueOf } from './frame.ts';

const isBareNull = (value: Value): boolean => value.kind === 'null' && isUntyped(value) && !value.marks;

function resultType(a: Value, b: Value): Type | undefined {
  if (isBareNull(a)) return typeOf(b);
  if (isBareNull(b)) return typeOf(a);
  return isUntyped(a) || isUntyped(b) ? dynamicType : unifyTypes([typeOf(a), typeOf(b)]);
}

/** `side` is -1 for the lower of two lower bounds, and 1 for the higher of two upper bounds. */
function looser(a: NumberBound, b: NumberBound, side: number): NumberBound | undefined {
  const order = compareNumbers(a.value, b.value) * side;
  const bound = order > 0 || (order === 0 && !b.inclusive) ? a : b;
  return isInfinite(bound.value) && bound.value.negative === side < 0 ? undefined : bound;
}

function sharedBounds(a: Value, b: Value): Refinements {
  const type = typeOf(a);
  if (!typesEqual(type, typeOf(b))) return {};
  if (type.kind === 'number') {
    const [[lowA, highA], [lowB, highB]] = [numberBounds(a), numberBounds(b)];
    const [lowerBound, upperBound] = [looser(lowA, lowB, -1), looser(highA, highB, 1)];
    return { ...(lowerBound && { lowerBound }), ...(upperBound && { upperBound }) };
  }
  if (!isCollectionType(type)) return {};
  const lengths = [...lengthBounds(a), ...lengthBounds(b)];
  return lengthRefinements(Math.min(...lengths), Math.max(...lengths));
}

/** What holds whichever branch is taken. */
function eitherOf(a: Value, b: Value, type: Type): Value {
  if (a.kind === 'null' && b.kind === 'null') return nullValue(type);
  const notNull = isCertainlyNotNull(a) && isCertainlyNotNull(b);
  return refinedUnknown(type, { ...(notNull && { notNull }), ...sharedBounds(a, b) });
}

/** Beside a list or map of no particular type, members that differ in type are not brought to a common one. */
function convertBranch(value: Value, type: Type): Value | ValueError {
  if ((type.kind === 'list' || type.kind === 'map') && type.element.kind === 'dynamic') {
    const [first = dynamicType, ...others] = memberTypes(typeOf(value)).filter(
      ({ kind }) => kind !== 'dynamic',
    );
    if (!others.every((other) => typesEqual(other, first)))
      return new ValueError([], 'its members differ in type');
  }
  return tryConvert(value, type);
}

/** Both branches shape the result's type and marks, but only the errors of the one taken count. */
export function choose(
  { condition, range }: { readonly condition: Expression; readonly range: SourceRange },
  whenTrue: Attempt,
  whenFalse: Attempt,
  frame: Frame,
): Value {
  const inconsistent = (detail: string): Value =>
    report(frame, range, 'Inconsistent conditional result types', detail);
  const type = resultType(whenTrue.value, whenFalse.value);
  if (!type) {
    const [a, b] = [whenTrue, whenFalse].map(({ value }) => describeType(typeOf(value)));
    const found =
      a === b ? `each is a ${a} whose members don't match the other's` : `one is ${a} and the other ${b}`;
    return inconsistent(`Both results must convert to one type, but ${found}.`);
  }
  const given = valueOf(condition, frame);
  const marks = marksOf([given, whenTrue.value, whenFalse.value]);
  if (given.kind === 'unknown') return withMarks(eitherOf(whenTrue.value, whenFalse.value, type), marks);
  const verdict = demand(frame, given, boolType, 'condition', condition.range);
  if (verdict?.kind !== 'bool') return unknownValue(type);
  const result = convertBranch(adopt(frame, verdict.value ? whenTrue : whenFalse), type);
  if (!(result instanceof ValueError)) return withMarks(result, marks);
  inconsistent(`The result for ${verdict.value} doesn't convert to the type of both: ${result.reason}.`);
  return withMarks(unknownValue(type), marks);
}
