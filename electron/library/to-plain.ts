import { type ExactNumber, formatNumber, isInfinite, numberToBigInt } from '../common/values/number.ts';
import { isMapping, isSequence, type Value as InnerValue } from '../common/values/value.ts';
import { type Attributes, Decimal, unknown, type Value } from './values.ts';

/**
 * What each array and object that we handed out was made from. A plain value does not say whether it is a list
 * or a tuple, or what is certain about an unknown, and a provider expects to get back exactly what it sent.
 */
const origins = new WeakMap<object, InnerValue>();

export const originOf = (plain: unknown): InnerValue | undefined =>
  typeof plain === 'object' && plain !== null ? origins.get(plain) : undefined;

function plainNumber(number: ExactNumber): number | bigint | Decimal {
  if (isInfinite(number)) return number.negative ? -Infinity : Infinity;
  const integer = numberToBigInt(number);
  if (integer !== undefined) return Number.isSafeInteger(Number(integer)) ? Number(integer) : integer;
  const text = formatNumber(number);
  const double = Number(text);
  // Very small numbers print with an exponent, so the same digits may be spelt differently.
  const sameDigits =
    String(double) === text || (Number.isFinite(double) && new Decimal(String(double)).text === text);
  return sameDigits ? double : new Decimal(text);
}

/** Drops marks. */
export function toPlain(value: InnerValue): Value {
  if (isSequence(value) || isMapping(value)) {
    // Unlike assignment, `fromEntries` makes `__proto__` a key like any other.
    const plain: Value[] | Attributes = isSequence(value)
      ? value.items.map(toPlain)
      : Object.fromEntries(Array.from(value.entries, ([key, item]): [string, Value] => [key, toPlain(item)]));
    origins.set(plain, value);
    return plain;
  }
  if (value.kind === 'null') return null;
  if (value.kind === 'unknown') return unknown;
  return value.kind === 'number' ? plainNumber(value.value) : value.value;
}

/** For the value of a whole block. */
export function toAttributes(value: InnerValue | undefined): Attributes | null {
  return value && isMapping(value) ? (toPlain(value) as Attributes) : null;
}
