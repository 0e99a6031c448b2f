import { valuesEqual } from '../../common/values/equality.ts';
import { compareNumbers } from '../../common/values/number.ts';
import { isCertainlyNotNull, lengthBounds, numberBounds } from '../../common/values/refine.ts';
import { containsDynamic, isCollectionType, type Type, typesEqual } from '../../common/values/type.ts';
import { memberTypes } from '../../common/values/unify.ts';
import {
  isMapping,
  isSequence,
  isUnknown,
  type NumberBound,
  someValue,
  typeOf,
  type Value,
  type ValueOf,
} from '../../common/values/value.ts';

/** Whether a value of type `given` is one of type `wanted`, whose dynamic parts admit anything. */
export function conforms(given: Type | undefined, wanted: Type): boolean {
  if (given === undefined) return false;
  if (wanted.kind === 'dynamic') return true;
  const [members, wantedMembers] = [memberTypes(given), memberTypes(wanted)];
  if (given.kind !== wanted.kind || members.length !== wantedMembers.length) return false;
  if (given.kind === 'object' && wanted.kind === 'object') {
    return [...wanted.attributes].every(([name, type]) => conforms(given.attributes.get(name), type));
  }
  return wantedMembers.every((type, index) => conforms(members[index], type));
}

/** False if what is certain about the unknown rules the known value out. */
function mayBecome(unknown: ValueOf<'unknown'>, known: Value): boolean {
  if (known.kind === 'null') return !isCertainlyNotNull(unknown);
  if (!conforms(typeOf(known), unknown.type)) return false;
  if (known.kind === 'string') return known.value.startsWith(unknown.refinements?.prefix ?? '');
  if (known.kind === 'number') {
    const [lower, upper] = numberBounds(unknown);
    const within = (bound: NumberBound, side: number): boolean =>
      compareNumbers(known.value, bound.value) * side >= (bound.inclusive ? 0 : 1);
    return within(lower, 1) && within(upper, -1);
  }
  if (!isCollectionType(unknown.type)) return true;
  const [[min, max], [fewest, most]] = [lengthBounds(unknown), lengthBounds(known)];
  return most >= min && fewest <= max;
}

const hasOpenType = (value: Value): boolean =>
  someValue(value, (part) => part.kind === 'unknown' && containsDynamic(part.type));

/** For values of one type. The first pair of members that is not certainly equal decides. */
function membersEqual(a: Value, b: Value): boolean | undefined {
  if (a.kind === 'set' && b.kind === 'set') {
    return a.items.some(isUnknown) || b.items.some(isUnknown) ? undefined : valuesEqual(a, b);
  }
  let pairs: [Value, Value | undefined][];
  if (isSequence(a) && isSequence(b)) {
    if (a.items.length !== b.items.length) return false;
    pairs = a.items.map((item, index) => [item, b.items[index]]);
  } else if (isMapping(a) && isMapping(b)) {
    if (a.entries.size !== b.entries.size) return false;
    pairs = [...a.entries].map(([key, item]) => [item, b.entries.get(key)]);
  } else return valuesEqual(a, b);
  for (const [left, right] of pairs) {
    const equal = right !== undefined && equals(left, right);
    if (equal !== true) return equal;
  }
  return true;
}

/** The language's `==`, which never converts. Undefined while the answer is unknown. Marks play no part. */
export function equals(a: Value, b: Value): boolean | undefined {
  if (a.kind === 'unknown') return b.kind === 'unknown' || mayBecome(a, b) ? undefined : false;
  if (b.kind === 'unknown') return equals(b, a);
  if (a.kind !== b.kind || a.kind === 'null') return a.kind === b.kind;
  if (a.kind === 'string' && b.kind === 'string') return a.value === b.value;
  if ('value' in a) return valuesEqual(a, b);
  const [left, right] = [typeOf(a), typeOf(b)];
  if (hasOpenType(a) || hasOpenType(b))
    return conforms(left, right) || conforms(right, left) ? undefined : false;
  return typesEqual(left, right) && membersEqual(a, b);
}
