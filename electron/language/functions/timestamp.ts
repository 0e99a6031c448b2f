import { FunctionError } from './definition.ts';

export interface Timestamp {
  /** Nanoseconds since 1970 on the timestamp's own clock, not in UTC. */
  readonly local: bigint;
  readonly offsetMinutes: number;
}

const RFC_3339 = /^(\d{4}-\d\d-\d\d)T(\d\d:\d\d:\d\d)(?:\.(\d+))?(?:Z|([+-])([01]\d|2[0-3]):([0-5]\d))$/;
/** `timecmp` takes a few spellings that the standard doesn't. */
export const LENIENT_RFC_3339 =
  /^(\d{4}-\d\d-\d\d)T(\d?\d:\d\d:\d\d)(?:[.,](\d+))?(?:Z|([+-])([01]\d|2[0-4]):([0-5]\d|60))$/;
const MILLISECOND = 1_000_000n;
const SECOND = 1000n * MILLISECOND;

export function parseTimestamp(text: string, position: number, pattern = RFC_3339): Timestamp {
  const [, day, time = '', fraction = '', sign = '+', hours = '0', minutes = '0'] = pattern.exec(text) ?? [];
  const written = `${day}T${time.padStart(8, '0')}.000Z`;
  const date = new Date(written);
  // A day that doesn't exist rolls over into the next month, so it doesn't read back the same.
  if (date.toJSON() !== written)
    throw new FunctionError('an RFC 3339 timestamp such as 2024-05-31T12:00:00Z is required', position);
  return {
    local: BigInt(date.getTime()) * MILLISECOND + BigInt(fraction.slice(0, 9).padEnd(9, '0')),
    offsetMinutes: (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)),
  };
}

export const instantOf = ({ local, offsetMinutes }: Timestamp): bigint =>
  local - BigInt(offsetMinutes) * 60n * SECOND;

/** A date whose UTC fields show the timestamp's own clock. */
export function clockOf({ local }: Timestamp): Date {
  return new Date(Number((local - (((local % SECOND) + SECOND) % SECOND)) / MILLISECOND));
}

export const padded = (number: number, width = 2): string =>
  (number < 0 ? '-' : '') + String(Math.abs(number)).padStart(width, '0');

export function formatOffset(minutes: number, separator: string): string {
  const size = Math.abs(minutes);
  return `${minutes < 0 ? '-' : '+'}${padded(Math.floor(size / 60))}${separator}${padded(size % 60)}`;
}

export function formatTimestamp(timestamp: Timestamp): string {
  const clock = clockOf(timestamp);
  const zone = timestamp.offsetMinutes === 0 ? 'Z' : formatOffset(timestamp.offsetMinutes, ':');
  return padded(clock.getUTCFullYear(), 4) + clock.toISOString().slice(-20, -5) + zone;
}

const UNITS = new Map([
  ['ns', 1n],
  ['us', 1000n],
  ['\u00b5s', 1000n],
  ['\u03bcs', 1000n],
  ['ms', MILLISECOND],
  ['s', SECOND],
  ['m', 60n * SECOND],
  ['h', 3600n * SECOND],
]);

/** `1h30m` or `-1.5s`, in nanoseconds. */
export function parseDuration(text: string, position: number): bigint {
  const invalid = new FunctionError(
    'a duration such as 1h30m is required, in ns, us, ms, s, m or h, and under 292 years',
    position,
  );
  const unsigned = text.replace(/^[+-]/, '');
  if (unsigned === '0') return 0n;
  if (unsigned === '') throw invalid;
  let total = 0n;
  for (const [, whole = '', fraction = '', name = ''] of unsigned.matchAll(
    /(?=.)(\d*)(?:\.(\d*))?([^\d.]*)/gs,
  )) {
    const unit = UNITS.get(name);
    if (!unit || whole + fraction === '') throw invalid;
    const digits = fraction.slice(0, BigInt(fraction.slice(0, 19)) < 2n ** 63n ? 19 : 18);
    total += BigInt(whole) * unit + BigInt(Math.trunc(Number(digits) * (Number(unit) / 10 ** digits.length)));
  }
  const duration = text.startsWith('-') ? -total : total;
  if (BigInt.asIntN(64, duration) !== duration) throw invalid;
  return duration;
}
