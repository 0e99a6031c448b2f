import { numberToBigInt } from '../../common/values/number.ts';
import { lengthBounds } from '../../common/values/refine.ts';
import { boolType, listType, numberType, stringType } from '../../common/values/type.ts';
import {
  isSequence,
  isWhollyKnown,
  listValue,
  stringValue,
  unknownValue,
  type Value,
} from '../../common/values/value.ts';
import { kindOf } from '../expressions/access.ts';
import { graphemesOf, stablePrefix } from '../expressions/graphemes.ts';
import { FunctionError } from './definition.ts';
import { formatFloat, formatInteger, type Verb } from './format-number.ts';
import { encodeJson } from './json.ts';
import { anything, checkWidth, convertArgument, type Family, numberOf, text, textOf } from './signature.ts';

const SEQUENCE = /%%|%([-+#0 ]*)([1-9]\d*)?(?:\.(\d*))?(?:\[([1-9]\d*)\])?([a-zA-Z]?)/g;

function pad(shown: string, { flags, width }: Verb): string {
  if (width === 0) return shown;
  const padding = (flags.includes('0') ? '0' : ' ').repeat(Math.max(0, width - graphemesOf(shown).length));
  return flags.includes('-') ? shown + padding : padding + shown;
}

function formatAsIs(value: Value, verb: Verb): string {
  if (verb.flags.includes('#')) return encodeJson(value);
  if (value.kind === 'number')
    return formatFloat(value.value, { flags: '', width: 0, precision: undefined, letter: 'g' });
  return value.kind === 'string' ? value.value : encodeJson(value);
}

function formatOne(value: Value, verb: Verb, position: number): string {
  const { letter, precision } = verb;
  if (letter === 'v') return pad(formatAsIs(value, verb), verb);
  if (value.kind === 'null') throw new FunctionError('only %v can format a null', position);
  if (letter === 't') return encodeJson(convertArgument(value, boolType, position));
  if (letter === 's' || letter === 'q') {
    const whole = textOf(convertArgument(value, stringType, position));
    const cut = precision ? graphemesOf(whole).slice(0, precision).join('') : whole;
    return pad(letter === 'q' ? encodeJson(stringValue(cut)) : cut, verb);
  }
  if (!'bdoxXeEfgG'.includes(letter))
    throw new FunctionError(`there is no verb %${letter}`, 0, 'it has an unknown verb');
  const number = numberOf(convertArgument(value, numberType, position));
  if ('eEfgG'.includes(letter)) return formatFloat(number, verb);
  const integer = numberToBigInt(number);
  if (integer === undefined) throw new FunctionError('this verb needs a whole number', position);
  return formatInteger(integer, verb);
}

function format(template: string, values: readonly Value[]): Value {
  let position = 0;
  let highest = 0;
  const result = template.replace(
    SEQUENCE,
    (sequence, flags: string, width?: string, precision?: string, index?: string, letter?: string) => {
      if (sequence === '%%') return '%';
      if (!letter)
        throw new FunctionError('a % must start a verb such as %s; write %% for a percent sign', 0);
      position = index === undefined ? position + 1 : Number(index);
      highest = Math.max(highest, position);
      const value = values[position - 1];
      if (!value) throw new FunctionError(`it needs more than the ${values.length} values given`, 0);
      const places = precision === undefined ? undefined : checkWidth(Number(precision));
      return formatOne(
        value,
        { flags, width: checkWidth(Number(width ?? 0)), precision: places, letter },
        position,
      );
    },
  );
  if (highest < values.length) throw new FunctionError('the format has no verb for this value', highest + 1);
  return stringValue(result);
}

function formatList([template, ...values]: readonly Value[]): Value {
  const isRepeated = (value: Value): boolean =>
    value.kind !== 'null' && ['list', 'set', 'tuple'].includes(kindOf(value));
  let length: number | undefined;
  let pending = false;
  for (const [index, value] of values.entries()) {
    pending ||= value.kind === 'unknown' && (isRepeated(value) || kindOf(value) === 'dynamic');
    if (!isRepeated(value)) continue;
    const [fewest, most] = lengthBounds(value);
    if (fewest < most) pending = true;
    else if ((length ??= most) !== most)
      throw new FunctionError('all lists must have the same length', index + 1);
  }
  if (pending) return unknownValue(listType(stringType));
  const rows = Array.from({ length: length ?? 1 }, (_, row) => {
    const picked = values.map((value) => (isSequence(value) ? (value.items[row] ?? value) : value));
    return picked.every(isWhollyKnown)
      ? format(textOf(template), picked)
      : unknownValue(stringType, { notNull: true });
  });
  return listValue(stringType, rows);
}

const signature = {
  parameters: [text('format')],
  variadic: anything('args'),
  neverNull: true,
};

export const formatFunctions: Family = {
  format: {
    ...signature,
    returns: stringType,
    call([given, ...values]) {
      const template = textOf(given);
      if (values.every(isWhollyKnown)) return format(template, values);
      const prefix = stablePrefix(template.slice(0, Math.max(0, template.indexOf('%'))));
      return unknownValue(stringType, prefix ? { prefix } : undefined);
    },
  },
  formatlist: { ...signature, returns: listType(stringType), call: formatList },
};
