import { sortedEntries } from '../../common/values/text.ts';
import { isMapping, isSequence, numberValue, stringValue, type Value } from '../../common/values/value.ts';

const CACHED_INDEXES = 4096;
const indexValues: Value[] = [];

/** Nested loops ask for the same few indexes millions of times. */
const indexValue = (index: number): Value =>
  index < CACHED_INDEXES ? (indexValues[index] ??= numberValue(index)) : numberValue(index);

/** Keys and items in the language's order; a set's items are their own keys. The collection's own marks are not passed on. */
export function iterate(collection: Value): [key: Value, item: Value][] {
  if (isMapping(collection))
    return sortedEntries(collection.entries).map(([key, item]) => [stringValue(key), item]);
  if (!isSequence(collection)) return [];
  return collection.items.map((item, index) => [collection.kind === 'set' ? item : indexValue(index), item]);
}
