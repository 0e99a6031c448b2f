import { parseNumber } from '../../../common/values/number.ts';
import { boolValue, nullValue, numberValue, stringValue, type Value } from '../../../common/values/value.ts';
import { decodeBase64 } from '../bytes.ts';
import { FunctionError } from '../definition.ts';
import { formatTimestamp, parseTimestamp } from '../timestamp.ts';

export const STANDARD_TAG = 'tag:yaml.org,2002:';

const WORDS = new Map(
  (
    [
      ['y Y yes Yes YES on On ON true True TRUE', boolValue(true)],
      ['n N no No NO off Off OFF false False FALSE', boolValue(false)],
      [' ~ null Null NULL', nullValue()],
      ['.inf .Inf .INF +.inf +.Inf +.INF', numberValue(Infinity)],
      ['-.inf -.Inf -.INF', numberValue(-Infinity)],
    ] as const
  ).flatMap(([words, value]) => words.split(' ').map((word) => [word, value] as const)),
);

const DECIMAL = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?$/;
const DATE = /^(\d{4})-(\d\d?)-(\d\d?)(?:([Tt]| +)(\d\d?):(\d\d?):(\d\d?)(?:[.,]\d+)?(Z|[+-]\d\d:\d\d)?)?$/;

function readNumber(text: string): Value | undefined {
  if (/^0(?:o[0-7]+|x[\da-fA-F]+)$/.test(text)) {
    if (BigInt(text) >> 64n > 0n)
      throw new FunctionError('an octal or hexadecimal number must fit in 64 bits', 0);
    return numberValue(BigInt(text));
  }
  const number = DECIMAL.test(text) ? parseNumber(text) : undefined;
  return number && numberValue(number);
}

function readDate(text: string): Value | undefined {
  const [, year, month, day, separator = ' ', hour, minute, second, zone] = DATE.exec(text) ?? [];
  if (year === undefined || separator.startsWith(' ') !== (zone === undefined)) return undefined;
  const two = (digits = '0'): string => digits.padStart(2, '0');
  try {
    const written = `${year}-${two(month)}-${two(day)}T${two(hour)}:${two(minute)}:${two(second)}${zone ?? 'Z'}`;
    return stringValue(formatTimestamp(parseTimestamp(written, 0)));
  } catch {
    return undefined;
  }
}

/** What a scalar means to OpenTofu, which mixes YAML 1.1's words with 1.2's numbers. */
export function readScalar(text: string, tag: string | undefined, isQuoted: boolean): Value {
  const name = tag?.replace(STANDARD_TAG, '');
  if (name === 'binary') return decodeBase64(text) && stringValue(text);
  if (name !== undefined && !['str', 'bool', 'int', 'float', 'null', 'timestamp'].includes(name)) {
    throw new FunctionError(`the tag ${tag} is not supported`, 0, 'it has a tag that is not supported');
  }
  if (name === 'str' || isQuoted) return stringValue(text);
  if (['.nan', '.NaN', '.NAN'].includes(text))
    throw new FunctionError('NaN is not a number that a value can hold', 0);
  const word = WORDS.get(text);
  if (word) return word;
  const isNumeric = name === 'int' || name === 'float';
  const value =
    readNumber(isNumeric ? text.replaceAll('_', '') : text) ?? (isNumeric ? undefined : readDate(text));
  if (name === undefined || value?.kind === 'number') return value ?? stringValue(text);
  if (name === 'null') return nullValue();
  if (!value || name === 'bool') throw new FunctionError(`a value tagged !!${name} is not of that type`, 0);
  return value;
}
