import { isUntyped, tryConvert, ValueError } from '../../common/values/convert.ts';
import { withMarks } from '../../common/values/marks.ts';
import { numberFromDouble } from '../../common/values/number.ts';
import { lengthBounds, lengthOf } from '../../common/values/refine.ts';
import { boolType, dynamicType, listType, numberType, type Type } from '../../common/values/type.ts';
import { memberTypes, unifyTypes } from '../../common/values/unify.ts';
import {
  boolValue,
  isSequence,
  isUnknown,
  isWhollyKnown,
  listValue,
  nullValue,
  numberValue,
  typeOf,
  unknownValue,
  type Value,
} from '../../common/values/value.ts';
import { equals } from '../expressions/equals.ts';
import { graphemesOf } from '../expressions/graphemes.ts';
import { FunctionError } from './definition.ts';
import {
  anything,
  argumentAt,
  convertArgument,
  expectKind,
  type Family,
  itemsAt,
  parameter,
  typed,
} from './signature.ts';

const anyList = listType(dynamicType);
const givesBool = { returns: boolType, neverNull: true };
const isTrue = (value: Value): boolean => value.kind === 'bool' && value.value;

function length(value: Value): Value {
  if (value.kind === 'string') return numberValue(graphemesOf(value.value).length);
  if (isUntyped(value)) return unknownValue(numberType);
  if (value.kind === 'unknown' && value.type.kind === 'string') {
    const least = numberFromDouble(graphemesOf(value.refinements?.prefix ?? '').length);
    return unknownValue(numberType, { lowerBound: { value: least, inclusive: true } });
  }
  expectKind([value], 0, 'string', 'list', 'set', 'tuple', 'map', 'object');
  return lengthOf(value);
}

function coalesce(args: readonly Value[]): Value {
  const type = unifyTypes(args.map(typeOf));
  if (!type) throw new FunctionError('all arguments must have the same type');
  for (const given of args) {
    const value = tryConvert(given, type);
    if (value instanceof ValueError) continue;
    if (value.kind === 'unknown') return unknownValue(type);
    if (value.kind !== 'null' && !(type.kind === 'string' && value.kind === 'string' && value.value === ''))
      return value;
  }
  throw new FunctionError('every argument is null or an empty string');
}

function coalesceList(args: readonly Value[]): Value {
  const firstUnknown = args.findIndex(isUnknown);
  for (const position of args.slice(0, firstUnknown < 0 ? undefined : firstUnknown).keys())
    expectKind(args, position, 'list', 'tuple');
  const found = args.find(
    (value) => value.kind === 'unknown' || (isSequence(value) && value.items.length > 0),
  );
  if (!found) throw new FunctionError('every argument is null or empty');
  return found.kind === 'unknown' ? unknownValue() : found;
}

function onlyElementType(args: readonly Value[]): Type {
  const [element = dynamicType, ...others] = memberTypes(typeOf(expectKind(args, 0, 'list', 'set', 'tuple')));
  if (others.length > 0) throw new FunctionError('it must have no more than one element', 0);
  return element;
}

function keyTypeOf(args: readonly Value[]): Type {
  const type = unifyTypes(args.slice(1).map(typeOf));
  if (!type) throw new FunctionError('keys and searchset must have the same type');
  return type;
}

function matchKeys(args: readonly Value[]): Value {
  const values = itemsAt(args, 0);
  const type = keyTypeOf(args);
  const [keys = [], wanted = []] = [1, 2].map((position) =>
    itemsAt([convertArgument(argumentAt(args, position), type, position)], 0),
  );
  if (values.length !== keys.length) throw new FunctionError('values and keys must have the same length');
  const list = typeOf(argumentAt(args, 0));
  const [element = dynamicType] = memberTypes(list);
  if (wanted.length === 0) return listValue(element, []);
  if (![...values, ...keys].every(isWhollyKnown)) return unknownValue(list);
  const verdicts = keys.map((key) => {
    const candidate = wanted.find((other) => equals(key, other) !== false);
    return candidate !== undefined && equals(key, candidate);
  });
  // OpenTofu finds nothing at all while a key that is searched for is unknown.
  return listValue(element, verdicts.includes(undefined) ? [] : values.filter((_, index) => verdicts[index]));
}

/** Functions that measure a collection or look for something in it. */
export const searchFunctions: Family = {
  length: {
    parameters: [parameter('value', dynamicType, { allowUnknown: true, allowMarked: true })],
    returns: numberType,
    neverNull: true,
    call: (args) => withMarks(length(argumentAt(args, 0)), args[0]?.marks),
  },
  alltrue: {
    ...givesBool,
    parameters: [parameter('list', listType(boolType))],
    call(args) {
      const obstacle = itemsAt(args, 0).find((item) => !isTrue(item));
      return obstacle?.kind === 'unknown' ? unknownValue(boolType) : boolValue(!obstacle);
    },
  },
  anytrue: {
    ...givesBool,
    parameters: [parameter('list', listType(boolType))],
    call(args) {
      const items = itemsAt(args, 0);
      return items.some(isTrue) || !items.some(isUnknown)
        ? boolValue(items.some(isTrue))
        : unknownValue(boolType);
    },
  },
  contains: {
    ...givesBool,
    parameters: [typed('list'), typed('value')],
    call(args) {
      const verdicts = itemsAt(args, 0).map((item) => equals(argumentAt(args, 1), item));
      return verdicts.includes(true) || !verdicts.includes(undefined)
        ? boolValue(verdicts.includes(true))
        : unknownValue(boolType);
    },
  },
  index: {
    parameters: [typed('list'), typed('value')],
    returns: numberType,
    neverNull: true,
    call(args) {
      expectKind(args, 0, 'list', 'tuple');
      for (const [index, item] of itemsAt(args, 0).entries()) {
        const equal = equals(item, argumentAt(args, 1));
        if (equal !== false) return equal ? numberValue(index) : unknownValue(numberType);
      }
      throw new FunctionError('the list does not hold this value', 1);
    },
  },
  coalesce: {
    parameters: [],
    variadic: anything('vals'),
    returns: dynamicType,
    neverNull: true,
    call: coalesce,
  },
  coalescelist: {
    parameters: [],
    variadic: anything('vals'),
    returns: dynamicType,
    neverNull: true,
    call: coalesceList,
  },
  one: {
    parameters: [typed('list')],
    returns: onlyElementType,
    call(args) {
      const element = onlyElementType(args);
      const [fewest, most] = lengthBounds(argumentAt(args, 0));
      if (fewest < most) return unknownValue(element);
      if (most > 1) throw new FunctionError('it must have no more than one element', 0);
      return itemsAt(args, 0)[0] ?? nullValue(element);
    },
  },
  matchkeys: {
    parameters: ['values', 'keys', 'searchset'].map((name) => parameter(name, anyList)),
    returns: (args) => keyTypeOf(args) && typeOf(argumentAt(args, 0)),
    neverNull: true,
    call: matchKeys,
  },
};
