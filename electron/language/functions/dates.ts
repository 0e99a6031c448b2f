import { numberType, stringType } from '../../common/values/type.ts';
import { numberValue, stringValue, unknownValue } from '../../common/values/value.ts';
import { FunctionError } from './definition.ts';
import { type Family, impure, ofStrings, textFunction } from './signature.ts';
import {
  clockOf,
  formatOffset,
  formatTimestamp,
  instantOf,
  LENIENT_RFC_3339,
  padded,
  parseDuration,
  parseTimestamp,
  type Timestamp,
} from './timestamp.ts';

const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);
const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');

/** For each letter of a format, what it gives when written once, twice and so on. */
function spellings(timestamp: Timestamp): Partial<Record<string, readonly (string | undefined)[]>> {
  const clock = clockOf(timestamp);
  const numeric = (number: number): string[] => [String(number), padded(number)];
  const named = (name = ''): string[] => [name.slice(0, 3), name];
  const [year, month, hour] = [clock.getUTCFullYear(), clock.getUTCMonth(), clock.getUTCHours()];
  const [compact, extended] = ['', ':'].map((separator) => formatOffset(timestamp.offsetMinutes, separator));
  const isUtc = timestamp.offsetMinutes === 0;
  return {
    Y: [undefined, padded(year % 100), undefined, padded(year, 4)],
    M: [...numeric(month + 1), ...named(MONTHS[month])],
    D: numeric(clock.getUTCDate()),
    E: [undefined, undefined, ...named(WEEKDAYS[clock.getUTCDay()])],
    h: numeric(hour),
    H: numeric(hour % 12 || 12),
    A: [undefined, hour < 12 ? 'AM' : 'PM'],
    a: [undefined, hour < 12 ? 'am' : 'pm'],
    m: numeric(clock.getUTCMinutes()),
    s: numeric(clock.getUTCSeconds()),
    Z: [isUtc ? 'Z' : extended, undefined, isUtc ? 'UTC' : compact, compact, extended],
  };
}

function formatDate(format: string, time: string): string {
  const letters = spellings(parseTimestamp(time, 1));
  return format.replace(
    /''|'((?:[^']|'')*)('?)|([a-zA-Z])\3*/g,
    (token, quoted?: string, closer?: string, letter?: string) => {
      if (token === "''") return "'";
      if (quoted !== undefined) {
        if (!closer && !quoted.endsWith("'")) throw new FunctionError('a quote is never closed', 0);
        return quoted.replaceAll("''", "'");
      }
      const spelled = letters[letter ?? '']?.[token.length - 1];
      if (spelled !== undefined) return spelled;
      const advice = 'put literal letters between single quotes';
      throw new FunctionError(`"${token}" is not part of a date; ${advice}`, 0, advice);
    },
  );
}

export const dateFunctions: Family = {
  formatdate: textFunction(['format', 'time'], formatDate),
  timeadd: {
    ...textFunction(['timestamp', 'duration'], (time, duration) => {
      const start = parseTimestamp(time, 0);
      return formatTimestamp({ ...start, local: start.local + parseDuration(duration, 1) });
    }),
    neverNull: false,
  },
  timecmp: ofStrings(['timestamp_a', 'timestamp_b'], numberType, (_, ...times) => {
    const [a = 0n, b = 0n] = times.map((time, position) =>
      instantOf(parseTimestamp(time, position, LENIENT_RFC_3339)),
    );
    return numberValue(Math.sign(Number(a - b)));
  }),
  timestamp: impure(textFunction([], () => new Date().toISOString().replace(/\.\d+/, ''))),
  plantimestamp: ofStrings([], stringType, ({ planTimestamp }) =>
    planTimestamp ? stringValue(planTimestamp) : unknownValue(stringType),
  ),
};
