import { unsignedFloat } from '../../common/values/decimal.ts';
import { type ExactNumber, isInfinite } from '../../common/values/number.ts';

/** One `%` sequence of a format string. */
export interface Verb {
  readonly flags: string;
  readonly width: number;
  readonly precision: number | undefined;
  readonly letter: string;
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
