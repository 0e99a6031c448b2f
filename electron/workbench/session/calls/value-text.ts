// Values as text that `read-value.ts` takes back without loss: HCL, and a few words for what HCL cannot say.
import { printKey, quoteString } from '../../../common/syntax/quote.ts';
import { containsMark, isSensitive } from '../../../common/values/marks.ts';
import { formatNumber, isInfinite } from '../../../common/values/number.ts';
import { sortedEntries } from '../../../common/values/text.ts';
import { containsDynamic, type Type, typesEqual } from '../../../common/values/type.ts';
import {
  isMapping,
  isSequence,
  type Refinements,
  SENSITIVE,
  typeOf,
  type Value,
} from '../../../common/values/value.ts';

export const SENSITIVE_WORD = '(sensitive)';
export const INDENT = '  ';
const SHORT = 60;

export interface Printing {
  /** What stands for a secret. */
  readonly secret: (value: Value) => string;
  /** The type of the value's place. Where that is dynamic, the text says which type the value has. */
  readonly type?: Type;
  readonly indent: string;
}

function printType(type: Type): string {
  if ('element' in type) return `${type.kind}(${printType(type.element)})`;
  if (type.kind === 'tuple') return `tuple([${type.elements.map(printType).join(', ')}])`;
  if (type.kind !== 'object') return type.kind === 'dynamic' ? 'any' : type.kind;
  const attributes = [...type.attributes].map(([name, inner]) => `${printKey(name)} = ${printType(inner)}`);
  return `object({ ${attributes.join(', ')} })`;
}

export function printRefinements(refinements: Refinements = {}): string | undefined {
  const { notNull, prefix, lowerBound: lower, upperBound: upper, minLength, maxLength } = refinements;
  const bound = (name: string, given: typeof lower): string | undefined =>
    given && !isInfinite(given.value) ? `${name} = ${formatNumber(given.value)}` : undefined;
  const parts = [
    notNull && 'not_null = true',
    prefix && `prefix = ${quoteString(prefix)}`,
    bound(lower?.inclusive ? 'at_least' : 'above', lower),
    bound(upper?.inclusive ? 'at_most' : 'below', upper),
    minLength !== undefined && `min_length = ${minLength}`,
    maxLength !== undefined && `max_length = ${maxLength}`,
  ];
  return parts.filter(Boolean).join(', ') || undefined;
}

export function printItems(items: readonly string[], indent: string): string {
  const inline = items.join(', ');
  if (inline.length <= SHORT && !inline.includes('\n')) return `[${inline}]`;
  return `[\n${items.map((item) => `${indent}${INDENT}${item},\n`).join('')}${indent}]`;
}

/** One `name = text` a line, with the signs of neighbouring one-line entries aligned. */
export function printLines(entries: readonly (readonly [string, string])[], indent: string): string {
  const runs: (readonly [string, string])[][] = [[]];
  for (const entry of entries) {
    if (entry[1].includes('\n')) runs.push([entry], []);
    else runs.at(-1)?.push(entry);
  }
  const lines = runs.flatMap((run) => {
    const width = run.reduce((widest, [name]) => Math.max(widest, name.length), 0);
    return run.map(([name, text]) => `${indent}${name.padEnd(width)} = ${text}\n`);
  });
  return lines.join('');
}

export function printEntries(entries: readonly (readonly [string, string])[], indent: string): string {
  return entries.length === 0 ? '{}' : `{\n${printLines(entries, indent + INDENT)}${indent}}`;
}

export function typeWithin(type: Type, key: string | number): Type | undefined {
  if ('element' in type) return type.element;
  if (type.kind === 'tuple') return type.elements[Number(key)];
  return type.kind === 'object' ? type.attributes.get(String(key)) : type;
}

/** Whether its place leaves its type open, and its plain text would not be read as that type. */
function needsItsType(value: Value, place: Type): boolean {
  if (place.kind === 'dynamic' && !('type' in value)) return 'element' in value;
  const isOpen = ('type' in value || 'element' in value) && containsDynamic(place);
  return isOpen && !typesEqual(typeOf(value), place);
}

const MASKING: Printing = { secret: () => SENSITIVE_WORD, indent: '' };

export function printValueText(value: Value, printing: Printing = MASKING): string {
  const { secret, type, indent } = printing;
  const isSecret = isSensitive(value);
  if (isSecret && !('type' in value)) return secret(value);
  if (type && needsItsType(value, type)) {
    // Its type could spell out a secret key.
    if (containsMark(value, SENSITIVE) && !('type' in value)) return secret(value);
    const own = typeOf(value);
    return `typed(${printType(own)}, ${printValueText(value, { ...printing, type: own })})`;
  }
  const inner = (item: Value, key: string | number): string =>
    printValueText(item, { secret, type: type && typeWithin(type, key), indent: indent + INDENT });
  if (isSequence(value)) return printItems(value.items.map(inner), indent);
  if (isMapping(value))
    return printEntries(
      sortedEntries(value.entries).map(([key, item]) => [printKey(key), inner(item, key)]),
      indent,
    );
  switch (value.kind) {
    case 'null':
      return 'null';
    case 'unknown': {
      const refinements = printRefinements(
        isSecret ? { notNull: value.refinements?.notNull } : value.refinements,
      );
      return refinements ? `unknown({ ${refinements} })` : 'unknown';
    }
    case 'string':
      return quoteString(value.value);
    case 'number':
      return isInfinite(value.value)
        ? `${value.value.negative ? '-' : ''}infinity`
        : formatNumber(value.value);
    case 'bool':
      return String(value.value);
  }
}
