import { withMarks } from '../../common/values/marks.ts';
import type { Path, PathStep } from '../../common/values/path.ts';
import type { Type } from '../../common/values/type.ts';
import { isUnknown, typeOf, type Value } from '../../common/values/value.ts';
import { childAt } from '../../common/values/walk.ts';

const CONTAINERS: Readonly<Record<PathStep['kind'], readonly (Type['kind'] | Value['kind'])[]>> = {
  attribute: ['object'],
  key: ['map'],
  index: ['list', 'tuple'],
};

/**
 * Follows a path of a `lifecycle` block. Unlike in an expression, `.name` finds nothing in a map, nor `["name"]`
 * in an object. What is found has the marks of all that holds it.
 */
export function followLiterally(value: Value, [step, ...rest]: Path): Value | undefined {
  if (step === undefined) return value;
  if (!CONTAINERS[step.kind].includes(isUnknown(value) ? typeOf(value).kind : value.kind)) return undefined;
  if (isUnknown(value)) return value;
  const child = childAt(value, step);
  return child && followLiterally(withMarks(child, value.marks), rest);
}
