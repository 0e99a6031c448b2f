import { valueKey, valuesEqual } from '../../common/values/equality.ts';
import { compareNumbers } from '../../common/values/number.ts';
import type { Path } from '../../common/values/path.ts';
import { typesCompatible } from '../../common/values/type.ts';
import {
  isMapping,
  isNull,
  isSequence,
  isUnknown,
  isWhollyKnown,
  type NumberBound,
  type Refinements,
  typeOf,
  type Value,
} from '../../common/values/value.ts';
import { childAt, childrenOf } from '../../common/values/walk.ts';
import type { Violation } from './violation.ts';

function meetsRefinements(value: Value, refinements: Refinements): boolean {
  const { notNull, prefix = '', lowerBound, upperBound, minLength = 0, maxLength = Infinity } = refinements;
  if (isNull(value)) return !notNull;
  if (value.kind === 'string') return value.value.startsWith(prefix);
  if (value.kind === 'number') {
    const within = (bound: NumberBound | undefined, side: number): boolean =>
      !bound || compareNumbers(value.value, bound.value) * side >= (bound.inclusive ? 0 : 1);
    return within(lowerBound, 1) && within(upperBound, -1);
  }
  const length = isSequence(value) ? value.items.length : isMapping(value) ? value.entries.size : minLength;
  return length >= minLength && length <= maxLength;
}

const fits = (planned: Value, actual: Value): boolean => check(planned, actual, []).next().done === true;

/** Elements with unknowns may turn out equal and merge, so a set may shrink, but never grow. */
function setFits(planned: readonly Value[], actual: readonly Value[]): boolean {
  const actualKeys = new Set(actual.map(valueKey));
  const exact = new Set(planned.filter(isWhollyKnown).map(valueKey));
  const open = planned.filter((element) => !isWhollyKnown(element));
  return (
    actual.length <= planned.length &&
    [...exact].every((key) => actualKeys.has(key)) &&
    open.every((element) => actual.some((other) => fits(element, other))) &&
    actual.every((other) => exact.has(valueKey(other)) || open.some((element) => fits(element, other)))
  );
}

function* check(planned: Value, actual: Value, path: Path): Generator<Violation> {
  if (planned.kind === 'unknown') {
    if (!typesCompatible(planned.type, typeOf(actual))) yield { path, rule: 'has another type than planned' };
    else if (planned.refinements && !isUnknown(actual) && !meetsRefinements(actual, planned.refinements)) {
      yield { path, rule: 'is outside the range of values that the plan allowed' };
    }
  } else if (planned.kind === 'set' && actual.kind === 'set') {
    if (!setFits(planned.items, actual.items)) yield { path, rule: 'has other elements than planned' };
  } else if (planned.kind === actual.kind && (isSequence(planned) || isMapping(planned))) {
    for (const [step, element] of childrenOf(planned)) {
      const other = childAt(actual, step);
      if (other) yield* check(element, other, [...path, step]);
      else yield { path: [...path, step], rule: 'was planned, but has vanished' };
    }
    for (const [step] of childrenOf(actual)) {
      if (!childAt(planned, step)) yield { path: [...path, step], rule: 'was not planned, but has appeared' };
    }
  } else if (!valuesEqual(planned, actual)) {
    yield { path, rule: 'differs from the plan', expected: planned, actual };
  }
}

/** Where a later version of an object goes back on what the plan already knew of it. */
export const inconsistencies = (planned: Value, actual: Value): Violation[] => [
  ...check(planned, actual, []),
];

export function remainingUnknowns(value: Value, path: Path = []): Violation[] {
  if (isUnknown(value)) return [{ path, rule: 'is still unknown' }];
  if (isWhollyKnown(value)) return [];
  return childrenOf(value).flatMap(([step, child]) => remainingUnknowns(child, [...path, step]));
}
