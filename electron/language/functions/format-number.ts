import { type ExactNumber, formatNumber, isInfinite } from '../../common/values/number.ts';

/** One `%` sequence of a format string. */
export interface Verb {
  readonly flags: string;
  readonly width: number;
  readonly precision: number | undefined;
  readonly letter: string;
}

/** Significant digits, and how many places from their start the decimal point stands. Zero has none. */
interface Decimal {
  readonly digits: string;
  readonly point: number;
}

function decimal(digits: string, point: number): Decimal {
  const first = digits.search(/[^0]/);
  let end = digits.length;
  while (digits[end - 1] === '0') end--;
  return first < 0 ? { digits: '', point: 0 } : { digits: digits.slice(first, end), point: point - first };
}

function exactDecimal({ magnitude, exponent }: ExactNumber): Decimal {
  const digits = String(exponent < 0 ? magnitude * 5n ** BigInt(-exponent) : magnitude << BigInt(exponent));
  return decimal(digits, digits.length + Math.min(exponent, 0));
}

function shortestDecimal(number: ExactNumber): Decimal {
  const [whole = '', fraction = ''] = formatNumber({ ...number, negative: false }).split('.');
  return decimal(whole + fraction, whole.length);
}

/** To that many significant digits, ties to even. */
function round(given: Decimal, count: number): Decimal {
  const { digits, point } = given;
  if (count < 0 || count >= digits.length) return given;
  const kept = BigInt(digits.slice(0, count));
  const rest = digits.slice(count);
  const rounded = String(kept + ((rest === '5' ? kept % 2n === 1n : rest > '5') ? 1n : 0n));
  return decimal(rounded, point + rounded.length - count);
}

function fixed({ digits, point }: Decimal, places: number): string {
  const whole = point > 0 ? digits.slice(0, point).padEnd(point, '0') : '0';
  const fraction = point < 0 ? '0'.repeat(-point) + digits : digits.slice(point);
  return places > 0 ? `${whole}.${fraction.slice(0, places).padEnd(places, '0')}` : whole;
}

function scientific({ digits, point }: Decimal, places: number): string {
  const power = digits === '' ? 0 : point - 1;
  return `${fixed({ digits, point: 1 }, places)}e${power < 0 ? '-' : '+'}${String(Math.abs(power)).padStart(2, '0')}`;
}

/** `%g`: with an exponent only when the number is very large or small. */
function general(number: ExactNumber, precision: number | undefined): string {
  const significant = precision === undefined ? undefined : Math.max(precision, 1);
  const shown =
    significant === undefined ? shortestDecimal(number) : round(exactDecimal(number), significant);
  const { digits, point } = shown;
  return point < -3 || point > (significant ?? 6)
    ? scientific(shown, digits.length - 1)
    : fixed(shown, digits.length - point);
}

function unsignedFloat(number: ExactNumber, letter: string, precision: number | undefined): string {
  if (letter === 'g') return general(number, precision);
  const exact = exactDecimal(number);
  const places = precision ?? 6;
  return letter === 'e'
    ? scientific(round(exact, places + 1), places)
    : fixed(round(exact, exact.point + places), places);
}

function signOf(negative: boolean, flags: string): string {
  return negative ? '-' : flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '';
}

const justify = (shown: string, { flags, width }: Verb): string =>
  flags.includes('-') ? shown.padEnd(width) : shown.padStart(width);

/** `%e`, `%f` and `%g`, and their capitals. */
export function formatFloat(number: ExactNumber, verb: Verb): string {
  const { flags, width, precision, letter } = verb;
  const sign = signOf(number.negative, flags);
  if (isInfinite(number))
    return justify(`${number.negative ? '-' : flags.includes(' ') ? ' ' : '+'}Inf`, verb);
  const lower = unsignedFloat(number, letter.toLowerCase(), precision);
  const digits = letter < 'a' ? lower.toUpperCase() : lower;
  return flags.includes('0')
    ? sign + digits.padStart(width - sign.length, '0')
    : justify(sign + digits, verb);
}

const BASES: Readonly<Record<string, readonly [base: number, prefix: string]>> = {
  b: [2, '0b'],
  o: [8, '0'],
  x: [16, '0x'],
  X: [16, '0x'],
};

/** `%b`, `%d`, `%o`, `%x` and `%X`. */
export function formatInteger(integer: bigint, verb: Verb): string {
  const { flags, width, precision, letter } = verb;
  if (integer === 0n && precision === 0) return '';
  const [base, prefix] = BASES[letter] ?? [10, ''];
  const lead = signOf(integer < 0n, flags) + (flags.includes('#') ? prefix : '');
  const fillsWidth = flags.includes('0') && !flags.includes('-');
  const digits = (integer < 0n ? -integer : integer)
    .toString(base)
    .padStart(precision ?? (fillsWidth ? width - lead.length : 0), '0');
  return justify(letter === 'X' ? (lead + digits).toUpperCase() : lead + digits, verb);
}
