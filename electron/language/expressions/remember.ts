import { isMapping, isSequence, type Value } from '../../common/values/value.ts';
import type { Frame } from './frame.ts';

const WORTH_REMEMBERING = 16;
const results = new WeakMap<Value, WeakMap<object, Value>>();

/**
 * For a `question` whose answer depends on the collection alone. Each instance of a resource evaluates
 * `keys(big)[count.index]` or `big[*].id` anew, which would otherwise take quadratic time.
 */
export function remember(collection: Value, question: object, frame: Frame, answer: () => Value): Value {
  const size = isSequence(collection)
    ? collection.items.length
    : isMapping(collection)
      ? collection.entries.size
      : 0;
  if (size < WORTH_REMEMBERING) return answer();
  const known = results.get(collection) ?? new WeakMap<object, Value>();
  const before = frame.problems.length;
  const value = known.get(question) ?? answer();
  if (frame.problems.length === before) results.set(collection, known.set(question, value));
  return value;
}
