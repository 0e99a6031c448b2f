import { type ExactNumber, formatNumber } from './number.ts';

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

/** As C's `%e`, `%f` or `%g` write it, without the sign. The number must be finite. */
export function unsignedFloat(number: ExactNumber, letter: string, precision: number | undefined): string {
  if (letter === 'g') return general(number, precision);
  const exact = exactDecimal(number);
  const places = precision ?? 6;
  return letter === 'e'
    ? scientific(round(exact, places + 1), places)
    : fixed(round(exact, exact.point + places), places);
}
