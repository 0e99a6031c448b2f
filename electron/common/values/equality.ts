import { numberKey, numbersEqual } from './number.ts';
import { sortedEntries } from './text.ts';
import { typesCompatible } from './type.ts';
import type { Value } from './value.ts';

/** Text that two values of one type share exactly when they are identical. Marks play no part. */
export function valueKey(value: Value): string {
  switch (value.kind) {
    case 'null':
      return '~';
    case 'unknown':
      return '?';
    case 'string':
      return JSON.stringify(value.value);
    case 'number':
      return numberKey(value.value);
    case 'bool':
      return value.value ? 'T' : 'F';
    case 'list':
    case 'set':
    case 'tuple':
      return `[${value.items.map(valueKey).join(';')}]`;
    case 'map':
    case 'object': {
      const entries = sortedEntries(value.entries).map(
        ([key, item]) => `${JSON.stringify(key)}:${valueKey(item)}`,
      );
      return `{${entries.join(';')}}`;
    }
  }
}

function same(a: Value, b: Value, unknownsMatch: boolean): boolean {
  if (a === b && unknownsMatch) return true;
  if (a.kind !== b.kind) return false;
  if ('element' in a && 'element' in b && !typesCompatible(a.element, b.element)) return false;
  const sameChild = (child: Value, other: Value | undefined): boolean =>
    other !== undefined && same(child, other, unknownsMatch);
  if ('items' in a && 'items' in b) {
    // Sets are kept in one order, so they compare as lists do.
    return (
      a.items.length === b.items.length && a.items.every((item, index) => sameChild(item, b.items[index]))
    );
  }
  if ('entries' in a && 'entries' in b) {
    if (a.entries.size !== b.entries.size) return false;
    for (const [key, item] of a.entries) if (!sameChild(item, b.entries.get(key))) return false;
    return true;
  }
  if (a.kind === 'number' && b.kind === 'number') return numbersEqual(a.value, b.value);
  if ('value' in a && 'value' in b) return a.value === b.value;
  return a.kind === 'null' || unknownsMatch;
}

/** Certainly equal: false as soon as either holds an unknown. Marks play no part. */
export const valuesEqual = (a: Value, b: Value): boolean => same(a, b, false);

/** The same as written, an unknown matching an unknown. Marks play no part. */
export const valuesIdentical = (a: Value, b: Value): boolean => same(a, b, true);
