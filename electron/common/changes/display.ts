import { quoteString, UNPRINTABLE } from '../syntax/quote.ts';
import { valuesEqual } from '../values/equality.ts';
import { containsMark } from '../values/marks.ts';
import { formatNumber } from '../values/number.ts';
import { sortedEntries } from '../values/text.ts';
import { isMapping, isSequence, SENSITIVE, type Value } from '../values/value.ts';

const MAX_INLINE_LENGTH = 60;
const MAX_SUMMARY_PARTS = 3;
const MAX_SUMMARY_PART_LENGTH = 30;

/** Writes control and direction characters as the escapes that a quoted string would have. */
export function escapeUnprintable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => quoteString(character).slice(1, -1));
}

function primitiveText(value: Value): string | undefined {
  if (value.kind === 'string') return quoteString(value.value);
  if (value.kind === 'number') return formatNumber(value.value);
  return value.kind === 'bool' ? String(value.value) : undefined;
}

/** A primitive, an empty collection or a short sequence of primitives, on one line. Never a secret. */
export function inlineText(value: Value): string | undefined {
  if (isMapping(value)) return value.entries.size === 0 && !containsMark(value, SENSITIVE) ? '{}' : undefined;
  if (isSequence(value) && value.items.length > MAX_INLINE_LENGTH) return undefined;
  if (containsMark(value, SENSITIVE)) return undefined;
  if (!isSequence(value)) return primitiveText(value);
  const items = value.items.map(primitiveText);
  const text = `[${items.join(', ')}]`;
  return items.includes(undefined) || text.length > MAX_INLINE_LENGTH ? undefined : text;
}

/** A few values that an object keeps through a change, by which a reader can recognise it. */
export function summarize(before: Value, after: Value): string | undefined {
  if (!isMapping(before) || !isMapping(after)) return undefined;
  const parts = sortedEntries(after.entries).flatMap(([name, value]) => {
    const old = before.entries.get(name);
    if (!old || !valuesEqual(old, value) || [old, value].some((side) => containsMark(side, SENSITIVE)))
      return [];
    const only = isSequence(value) && value.items.length === 1 ? value.items[0] : value;
    if (only?.kind === 'string') return [escapeUnprintable(only.value)];
    return only?.kind === 'number' ? [formatNumber(only.value)] : [];
  });
  const short = new Set(parts.filter((part) => part !== '' && part.length <= MAX_SUMMARY_PART_LENGTH));
  return [...short].slice(0, MAX_SUMMARY_PARTS).join(' · ') || undefined;
}
