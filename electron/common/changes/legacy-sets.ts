import { valueKey, valuesIdentical } from '../values/equality.ts';
import { nullValue, typeOf, type Value } from '../values/value.ts';
import { childAt, mapChildren } from '../values/walk.ts';
import { isEmpty } from './match.ts';

const emptiesAsNull = (value: Value): Value =>
  isEmpty(value) ? nullValue(typeOf(value)) : mapChildren(value, emptiesAsNull);
const looseKey = (value: Value): string => valueKey(emptiesAsNull(value));

/**
 * When one element of a set changes, the legacy SDK plans the others with null where they had an empty value.
 * It cannot tell the two apart, so those elements are shown as they were.
 */
export function withUntouchedElements(before: Value | undefined, after: Value): Value {
  if (before?.kind !== 'set' || after.kind !== 'set') {
    return before
      ? mapChildren(after, (child, step) => withUntouchedElements(childAt(before, step), child))
      : after;
  }
  const earlier = new Map(before.items.map((item) => [looseKey(item), item]));
  const shown = mapChildren(after, (item) => (item.kind === 'object' && earlier.get(looseKey(item))) || item);
  // If that is all that differs, it is the reason for the change and has to show.
  return valuesIdentical(shown, before) ? after : shown;
}
