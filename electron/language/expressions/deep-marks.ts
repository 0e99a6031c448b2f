import { unmark } from '../../common/values/marks.ts';
import { isMapping, isSequence, type Marks, SENSITIVE, type Value } from '../../common/values/value.ts';

// One large collection is typically passed to a function once per instance of a resource.
const marksInside = new WeakMap<object, Marks>();

/** The marks on a value and on everything in it. */
export function deepMarks(value: Value): Marks {
  const own = value.marks ?? 0;
  const members = isSequence(value) ? value.items : isMapping(value) ? value.entries : undefined;
  if (members === undefined) return own;
  let inside = marksInside.get(members);
  if (inside === undefined) {
    inside = 0;
    for (const member of members.values()) inside |= deepMarks(member);
    marksInside.set(members, inside);
  }
  return own | inside;
}

export const holdsSecret = (value: Value): boolean => (deepMarks(value) & SENSITIVE) !== 0;

export const marksOf = (values: readonly Value[]): Marks =>
  values.reduce((marks, value) => marks | (value.marks ?? 0), 0);

export function withoutOwnMarks(value: Value): Value {
  if (value.marks === undefined) return value;
  const { marks: _removed, ...bare } = value;
  return bare;
}

export function withoutAnyMarks(value: Value): Value {
  const bare = withoutOwnMarks(value);
  return deepMarks(bare) === 0 ? bare : unmark(bare);
}
