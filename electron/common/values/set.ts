import { unsignedFloat } from './decimal.ts';
import { valueKey } from './equality.ts';
import { compareNumbers, type ExactNumber, formatNumber, isInfinite } from './number.ts';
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

function abbreviate(number: ExactNumber): string {
  if (isInfinite(number)) return formatNumber(number);
  return (number.negative ? '-' : '') + unsignedFloat(number, 'g', 10);
}

const ESCAPED = /["\\]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu;

/** As Go quotes a string. */
export function quoteAsGo(text: string): string {
  const escape = (character: string): string => {
    const short = 'abtnvfr"\\'['\x07\b\t\n\v\f\r"\\'.indexOf(character)];
    const code = character.codePointAt(0) ?? 0;
    const [letter, width] = code < 0x80 ? ['x', 2] : code <= 0xffff ? ['u', 4] : ['U', 8];
    return `\\${short ?? letter + code.toString(16).padStart(width, '0')}`;
  };
  return `"${text.replace(ESCAPED, escape)}"`;
}

/** The CLIs order compound elements by this text, and the order shows when a set becomes a list. */
function orderingText(value: Value): string {
  const joined = (items: readonly Value[]): string => items.map((item) => `${orderingText(item)};`).join('');
  switch (value.kind) {
    case 'string':
      return quoteAsGo(value.value);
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
        ([key, item]) => `${quoteAsGo(key)}:${joined([item])}`,
      );
      return `{${entries.join('')}}`;
    }
    default:
      return valueKey(value);
  }
}

/** The two zeros are equal, but the CLIs keep both in a set. */
export function memberKey(value: Value): string {
  return value.kind === 'number' && value.value.negative && value.value.magnitude === 0n
    ? '-0'
    : valueKey(value);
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
  if (a.kind === 'number' && b.kind === 'number')
    return compareNumbers(a.value, b.value) || compareText(left.key, right.key);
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
    const key = elements.length > 1 ? memberKey(value) : '';
    if (seen.has(key) && isWhollyKnown(value)) continue;
    seen.add(key);
    const compound = elements.length > 1 && (isSequence(value) || isMapping(value));
    members.push({ value, key, ordering: compound ? orderingText(value) : key });
  }
  const items = members.sort(compareMembers).map(({ value }) => value);
  return { kind: 'set', element: concreteElementType(element, items), items, ...(marks !== 0 && { marks }) };
}
