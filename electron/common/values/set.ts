import { valueKey } from './equality.ts';
import { compareNumbers, type ExactNumber, formatNumber } from './number.ts';
import { compareText, sortedEntries } from './text.ts';
import type { Type } from './type.ts';
import {
  concreteElementType,
  isMapping,
  isSequence,
  isWhollyKnown,
  type Marks,
  type Value,
} from './value.ts';

/** Ten significant digits, in the notation of C's `%g`. */
function abbreviate(number: ExactNumber): string {
  const text = formatNumber(number);
  const [digits = '', power] = Number(text).toExponential(9).split('e');
  if (power === undefined) return text;
  if (Number(power) >= -4 && Number(power) < 10) return String(Number(`${digits}e${power}`));
  return `${Number(digits)}e${power.charAt(0)}${power.slice(1).padStart(2, '0')}`;
}

/** The CLIs order compound elements by this text, and the order shows when a set becomes a list. */
function orderingText(value: Value): string {
  const joined = (items: readonly Value[]): string => items.map((item) => `${orderingText(item)};`).join('');
  switch (value.kind) {
    case 'number':
      return abbreviate(value.value);
    case 'list':
    case 'set':
      return `[${joined(value.items)}]`;
    case 'tuple':
      return `<${joined(value.items)}>`;
    case 'object':
      return `<${joined(sortedEntries(value.entries).map(([, item]) => item))}>`;
    case 'map': {
      const entries = sortedEntries(value.entries).map(
        ([key, item]) => `${JSON.stringify(key)}:${joined([item])}`,
      );
      return `{${entries.join('')}}`;
    }
    default:
      return valueKey(value);
  }
}

interface Member {
  readonly value: Value;
  readonly key: string;
  readonly ordering: string;
}

const rank = ({ kind }: Value): number => (kind === 'null' ? 2 : kind === 'unknown' ? 1 : 0);

function compareMembers({ value: a, ...left }: Member, { value: b, ...right }: Member): number {
  if (rank(a) !== rank(b)) return rank(a) - rank(b);
  if (a.kind === 'string' && b.kind === 'string') return compareText(a.value, b.value);
  if (a.kind === 'number' && b.kind === 'number') return compareNumbers(a.value, b.value);
  return compareText(left.ordering, right.ordering) || compareText(left.key, right.key);
}

/** Elements that hold an unknown never merge: they may still turn out to differ. */
export function setValue(element: Type, elements: readonly Value[]): Value {
  let marks: Marks = 0;
  const hoistMarks = ({ marks: own = 0, ...value }: Value): Value => {
    marks |= own;
    if (isSequence(value)) return { ...value, items: value.items.map(hoistMarks) };
    if (!isMapping(value)) return value;
    return { ...value, entries: new Map([...value.entries].map(([key, item]) => [key, hoistMarks(item)])) };
  };
  const seen = new Set<string>();
  const members: Member[] = [];
  for (const value of elements.map(hoistMarks)) {
    const key = elements.length > 1 ? valueKey(value) : '';
    if (seen.has(key) && isWhollyKnown(value)) continue;
    seen.add(key);
    const compound = elements.length > 1 && (isSequence(value) || isMapping(value));
    members.push({ value, key, ordering: compound ? orderingText(value) : key });
  }
  const items = members.sort(compareMembers).map(({ value }) => value);
  return { kind: 'set', element: concreteElementType(element, items), items, ...(marks !== 0 && { marks }) };
}
