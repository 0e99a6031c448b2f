/**
 * A binary floating-point number of `magnitude * 2 ** exponent`, as the CLIs hold numbers.
 * The magnitude is odd or zero, and an infinity has an infinite exponent.
 */
export interface ExactNumber {
  readonly negative: boolean;
  readonly magnitude: bigint;
  readonly exponent: number;
  /** In bits. It decides how many digits print: a provider's float64 0.1 must read as 0.1. */
  readonly precision: number;
}

export const PARSED_PRECISION = 512;
const DOUBLE_PRECISION = 53;
const INTEGER_PRECISION = 64;
/** Numbers print without an exponent, so a larger one would take megabytes. */
export const MAX_DECIMAL_EXPONENT = 100_000;

export function bitLength(magnitude: bigint): number {
  if (magnitude <= 0xffff_ffffn) return 32 - Math.clz32(Number(magnitude));
  const hex = magnitude.toString(16);
  return (hex.length - 1) * 4 + 32 - Math.clz32(Number.parseInt(hex.charAt(0), 16));
}

/** Rounds to the nearest number of that precision, ties to even. */
export function rounded(
  negative: boolean,
  magnitude: bigint,
  exponent: number,
  precision: number,
): ExactNumber {
  if (magnitude === 0n) return { negative, magnitude, exponent: 0, precision };
  const excess = Math.max(0, bitLength(magnitude) - precision);
  let kept = magnitude >> BigInt(excess);
  if (excess > 0) {
    const dropped = magnitude - (kept << BigInt(excess));
    const half = 1n << BigInt(excess - 1);
    if (dropped > half || (dropped === half && (kept & 1n) === 1n)) kept += 1n;
  }
  const zeros = bitLength(kept & -kept) - 1;
  return { negative, magnitude: kept >> BigInt(zeros), exponent: exponent + excess + zeros, precision };
}

export const isInfinite = (number: ExactNumber): boolean => number.exponent === Infinity;
export const isInteger = (number: ExactNumber): boolean => number.exponent >= 0 && !isInfinite(number);
export const negate = (number: ExactNumber): ExactNumber => ({ ...number, negative: !number.negative });

export function numberFromBigInt(integer: bigint): ExactNumber {
  const magnitude = integer < 0n ? -integer : integer;
  const precision =
    magnitude >> 64n === 0n ? INTEGER_PRECISION : Math.max(PARSED_PRECISION, bitLength(magnitude));
  return rounded(integer < 0n, magnitude, 0, precision);
}

export function numberFromDouble(double: number): ExactNumber {
  if (Number.isNaN(double)) throw new RangeError('NaN is not a number that a provider can hold');
  if (Number.isSafeInteger(double)) return numberFromBigInt(BigInt(double));
  const negative = double < 0;
  if (!Number.isFinite(double))
    return { negative, magnitude: 1n, exponent: Infinity, precision: DOUBLE_PRECISION };
  let scaled = Math.abs(double);
  let exponent = 0;
  for (; !Number.isInteger(scaled); exponent--) scaled *= 2;
  return rounded(negative, BigInt(scaled), exponent, DOUBLE_PRECISION);
}

/** `dividend / divisor * 2 ** exponent`, rounded once. */
export function roundedQuotient(
  negative: boolean,
  dividend: bigint,
  divisor: bigint,
  exponent: number,
  precision: number,
): ExactNumber {
  const shift = Math.max(0, precision + 2 + bitLength(divisor) - bitLength(dividend));
  const scaled = dividend << BigInt(shift);
  // The extra low bit records a remainder, so that an inexact quotient never looks like a tie.
  const quotient = ((scaled / divisor) << 1n) | (scaled % divisor === 0n ? 0n : 1n);
  return rounded(negative, quotient, exponent - shift - 1, precision);
}

const DECIMAL = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+)|[pP]([+-]?\d+))?$/;

/** Undefined if the text is not a decimal number, or is beyond `MAX_DECIMAL_EXPONENT`. */
export function parseNumber(text: string): ExactNumber | undefined {
  if (/^[+-]?[Ii]nf$/.test(text)) return numberFromDouble(text.startsWith('-') ? -Infinity : Infinity);
  const match = text.length <= 2 * MAX_DECIMAL_EXPONENT ? DECIMAL.exec(text) : null;
  if (!match) return undefined;
  const [, sign, whole = '', fraction = '', powerOfTen = '0', powerOfTwo = '0'] = match;
  const negative = sign === '-';
  const digits = BigInt(whole + fraction);
  const tens = Number(powerOfTen) - fraction.length;
  const twos = tens + Number(powerOfTwo);
  if (Math.max(Math.abs(tens), Math.abs(twos)) > MAX_DECIMAL_EXPONENT) return undefined;
  const fives = 5n ** BigInt(Math.abs(tens));
  return tens >= 0
    ? rounded(negative, digits * fives, twos, PARSED_PRECISION)
    : roundedQuotient(negative, digits, fives, twos, PARSED_PRECISION);
}

/** Undefined for a fraction or an infinity. */
export function numberToBigInt(number: ExactNumber): bigint | undefined {
  if (!isInteger(number)) return undefined;
  const magnitude = number.magnitude << BigInt(number.exponent);
  return number.negative ? -magnitude : magnitude;
}

/** Undefined unless a double holds exactly this number. */
export function numberToExactDouble(number: ExactNumber): number | undefined {
  const bits = bitLength(number.magnitude);
  const fits = bits <= DOUBLE_PRECISION && number.exponent >= -1074 && number.exponent + bits <= 1024;
  if (!fits && !isInfinite(number)) return undefined;
  return (number.negative ? -1 : 1) * Number(number.magnitude) * 2 ** number.exponent;
}

/** The fewest digits that still read back as this number, and the power of ten that they count. */
function shortestDigits({ magnitude, exponent, precision }: ExactNumber): [digits: bigint, tens: number] {
  const padding = precision + 1 - bitLength(magnitude);
  const twos = exponent - padding;
  // The search starts at a power of ten that is surely fine enough, so a far exponent adds no steps to it.
  const tens = Math.floor(twos * Math.log10(2)) - 1;
  const whole = (fives: number, shift: number): bigint =>
    (5n ** BigInt(Math.max(fives, 0))) << BigInt(Math.max(shift, 0));
  // Both are scaled alike to be whole. Neighbouring numbers take over at `margin` on either side of `exact`.
  const [margin, finestUnit] = [whole(-tens, twos - tens), whole(tens, tens - twos)];
  const exact = (magnitude << BigInt(padding)) * margin;
  const reach = padding > 1 ? margin : margin - 1n;
  const unitOf = (dropped: number): bigint => finestUnit * 10n ** BigInt(dropped);
  const nearest = (unit: bigint): bigint => {
    const quotient = exact / unit;
    const twiceRest = (exact % unit) * 2n;
    return twiceRest > unit || (twiceRest === unit && quotient % 2n === 1n) ? quotient + 1n : quotient;
  };
  let droppable = 0;
  for (let tooMany = (exact / finestUnit).toString().length + 1; tooMany - droppable > 1;) {
    const middle = (droppable + tooMany) >> 1;
    const unit = unitOf(middle);
    const error = nearest(unit) * unit - exact;
    if (error <= reach && -error <= reach) droppable = middle;
    else tooMany = middle;
  }
  return [nearest(unitOf(droppable)), droppable + tens];
}

/** Plain decimal notation, never with an exponent. */
export function formatNumber(number: ExactNumber): string {
  if (isInfinite(number)) return number.negative ? '-Inf' : '+Inf';
  const sign = number.negative ? '-' : '';
  if (number.exponent >= 0 && bitLength(number.magnitude) + number.exponent <= number.precision) {
    return sign + (number.magnitude << BigInt(number.exponent)).toString();
  }
  const [digits, tens] = shortestDigits(number);
  if (tens >= 0) return sign + digits.toString() + '0'.repeat(tens);
  const padded = digits.toString().padStart(1 - tens, '0');
  return `${sign}${padded.slice(0, tens)}.${padded.slice(tens)}`;
}

export function compareNumbers(a: ExactNumber, b: ExactNumber): number {
  const signOf = (number: ExactNumber): number => (number.magnitude === 0n ? 0 : number.negative ? -1 : 1);
  const sign = signOf(a);
  if (sign !== signOf(b)) return sign < signOf(b) ? -1 : 1;
  const [topA, topB] = [a.exponent + bitLength(a.magnitude), b.exponent + bitLength(b.magnitude)];
  if (topA !== topB) return topA < topB ? -sign : sign;
  if (isInfinite(a)) return 0;
  const lowest = Math.min(a.exponent, b.exponent);
  const difference =
    (a.magnitude << BigInt(a.exponent - lowest)) - (b.magnitude << BigInt(b.exponent - lowest));
  return difference === 0n ? 0 : difference < 0n ? -sign : sign;
}

/** Equal numbers have the same key. Fractions count as equal when they print alike, whatever their precision. */
export const numberKey = (number: ExactNumber): string =>
  numberToBigInt(number)?.toString() ?? formatNumber(number);

export function numbersEqual(a: ExactNumber, b: ExactNumber): boolean {
  if (a.precision === b.precision || isInteger(a) || isInteger(b)) {
    return (
      a.exponent === b.exponent &&
      a.magnitude === b.magnitude &&
      (a.negative === b.negative || a.magnitude === 0n)
    );
  }
  return formatNumber(a) === formatNumber(b);
}
