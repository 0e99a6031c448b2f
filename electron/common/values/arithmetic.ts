import {
  bitLength,
  type ExactNumber,
  isInfinite,
  negate,
  numberToBigInt,
  PARSED_PRECISION,
  rounded,
  roundedQuotient,
} from './number.ts';

// An operation gives undefined where a double would give NaN. Each result has the precision that the CLIs give it.

const isZero = (number: ExactNumber): boolean => number.magnitude === 0n;
const widest = (a: ExactNumber, b: ExactNumber): number => Math.max(a.precision, b.precision);

function infinity(negative: boolean, precision: number): ExactNumber {
  return { negative, magnitude: 1n, exponent: Infinity, precision };
}

export function add(a: ExactNumber, b: ExactNumber, precision = widest(a, b)): ExactNumber | undefined {
  if (isInfinite(a) && isInfinite(b) && a.negative !== b.negative) return undefined;
  if (isInfinite(a) || isInfinite(b)) return infinity((isInfinite(a) ? a : b).negative, precision);
  const exponent = Math.min(a.exponent, b.exponent);
  const scaled = (term: ExactNumber): bigint =>
    (term.negative ? -term.magnitude : term.magnitude) << BigInt(term.exponent - exponent);
  const sum = scaled(a) + scaled(b);
  const negative = sum === 0n ? a.negative && b.negative : sum < 0n;
  return rounded(negative, negative ? -sum : sum, exponent, precision);
}

export const subtract = (a: ExactNumber, b: ExactNumber): ExactNumber | undefined => add(a, negate(b));

function product(a: ExactNumber, b: ExactNumber, precision: number): ExactNumber | undefined {
  const negative = a.negative !== b.negative;
  if (isInfinite(a) || isInfinite(b))
    return isZero(a) || isZero(b) ? undefined : infinity(negative, precision);
  return rounded(negative, a.magnitude * b.magnitude, a.exponent + b.exponent, precision);
}

/** Unlike a sum, a product grows past its factors' precision to stay exact. */
export function multiply(a: ExactNumber, b: ExactNumber): ExactNumber | undefined {
  const result = product(a, b, PARSED_PRECISION);
  return result && { ...result, precision: Math.max(widest(a, b), bitLength(result.magnitude)) };
}

export function divide(a: ExactNumber, b: ExactNumber): ExactNumber | undefined {
  if ((isZero(a) && isZero(b)) || (isInfinite(a) && isInfinite(b))) return undefined;
  const negative = a.negative !== b.negative;
  const precision = widest(a, b);
  if (isInfinite(a) || isZero(b)) return infinity(negative, precision);
  if (isInfinite(b)) return rounded(negative, 0n, 0, precision);
  return roundedQuotient(negative, a.magnitude, b.magnitude, a.exponent - b.exponent, precision);
}

/** The whole part, dropping the fraction. Undefined for an infinity. */
export function truncate(number: ExactNumber): bigint | undefined {
  if (number.exponent >= 0) return numberToBigInt(number);
  const whole = number.magnitude >> BigInt(-number.exponent);
  return number.negative ? -whole : whole;
}

/** Has the sign of `a`, and is `a` itself when `b` is zero. */
export function modulo(a: ExactNumber, b: ExactNumber): ExactNumber | undefined {
  if (isZero(b)) return a;
  const ratio = divide(a, b);
  const times = ratio && truncate(ratio);
  if (times === undefined) return undefined;
  const taken = product(b, rounded(times < 0n, times < 0n ? -times : times, 0, a.precision), a.precision);
  return taken && add(a, negate(taken), a.precision);
}

/** The nearest double. */
export function approximate(number: ExactNumber): number {
  const { negative, magnitude, exponent } = isInfinite(number)
    ? number
    : rounded(number.negative, number.magnitude, number.exponent, 53);
  // In two steps, since the power of two alone may be out of a double's range.
  const half = isInfinite(number) ? 0 : Math.trunc(exponent / 2);
  return (negative ? -1 : 1) * Number(magnitude) * 2 ** half * 2 ** (exponent - half);
}
