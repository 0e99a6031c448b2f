import { isUntyped } from '../../common/values/convert.ts';
import { withMarks } from '../../common/values/marks.ts';
import { sortedEntries } from '../../common/values/text.ts';
import {
  dynamicType,
  listType,
  mapType,
  objectType,
  stringType,
  type Type,
  typesEqual,
} from '../../common/values/type.ts';
import { memberTypes } from '../../common/values/unify.ts';
import {
  isMapping,
  isNull,
  isSequence,
  isUnknown,
  isWhollyKnown,
  listValue,
  mapValue,
  objectValue,
  stringValue,
  tupleValue,
  typeOf,
  unknownValue,
  type Value,
} from '../../common/values/value.ts';
import { kindOf } from '../expressions/access.ts';
import { marksOf } from '../expressions/deep-marks.ts';
import { FunctionError } from './definition.ts';
import {
  anything,
  argumentAt,
  convertArgument,
  elementTypeOf,
  expectKind,
  type Family,
  itemsAt,
  parameter,
  stringList,
  text,
  textOf,
  typed,
} from './signature.ts';

const marked = { allowMarked: true };
const strings = listType(stringType);
const mappingAt = (args: readonly Value[], position: number): Value =>
  expectKind(args, position, 'map', 'object');

/** Of an unknown object they are unknown, but their names are not. */
function entriesOf(value: Value): ReadonlyMap<string, Value> {
  if (isMapping(value)) return value.entries;
  const attributes =
    value.kind === 'unknown' && value.type.kind === 'object' ? [...value.type.attributes] : [];
  return new Map(attributes.map(([name, type]) => [name, unknownValue(type)]));
}

/** A tuple from an object, or a list from a map. */
function listOut(
  args: readonly Value[],
  pick: (key: string, item: Value) => Value,
  element: (map: Value) => Type,
): Value {
  const source = mappingAt(args, 0);
  const items = sortedEntries(entriesOf(source)).map(([key, item]) => pick(key, item));
  if (kindOf(source) === 'object') return withMarks(tupleValue(items), source.marks);
  return withMarks(
    isUnknown(source) ? unknownValue(listType(element(source))) : listValue(element(source), items),
    source.marks,
  );
}

const values = (args: readonly Value[]): Value => listOut(args, (_, item) => item, elementTypeOf);

function lookUp(args: readonly Value[]): Value {
  if (args.length > 3) throw new FunctionError('at most three arguments are allowed', 3);
  const [source, key, given] = [mappingAt(args, 0), argumentAt(args, 1), args[2]];
  const isMap = kindOf(source) === 'map';
  const fallback = given && isMap ? convertArgument(given, elementTypeOf(source), 2) : given;
  if (isUnknown(key) || (isMap && isUnknown(source)))
    return unknownValue(isMap ? elementTypeOf(source) : dynamicType);
  const found = entriesOf(source).get(textOf(key)) ?? fallback;
  if (!found)
    throw new FunctionError(
      `there is no key ${JSON.stringify(textOf(key))}, and no default`,
      1,
      'there is no such key, and no default',
    );
  return withMarks(found, marksOf([source, key]));
}

function sharedType(args: readonly Value[]): Type | undefined {
  const [first, ...others] = args.map(typeOf);
  return first && others.every((type) => typesEqual(type, first)) ? first : undefined;
}

const mergedEntries = (args: readonly Value[]): [string, Value][] =>
  args.flatMap((value) => [...entriesOf(value)]);

function mergeType(args: readonly Value[]): Type {
  for (const [position, value] of args.entries()) {
    if (isUntyped(value)) return dynamicType;
    mappingAt(args, position);
  }
  const open = args.some((value) => isUnknown(value) && kindOf(value) === 'map');
  return sharedType(args) ?? (open ? dynamicType : typeOf(objectValue(mergedEntries(args))));
}

function merge(args: readonly Value[]): Value {
  const firstUntyped = args.findIndex(isUntyped);
  for (const [position, value] of args.entries()) {
    // After a bare null, OpenTofu no longer checks the types of arguments that add nothing.
    const addsNothing = isNull(value) || (isSequence(value) && value.items.length === 0);
    if (!addsNothing || firstUntyped < 0 || position < firstUntyped) mappingAt(args, position);
  }
  const type = args.every((value) => kindOf(value) === 'map' || isNull(value)) ? sharedType(args) : undefined;
  if (type?.kind === 'object' && type.attributes.size > 0)
    throw new FunctionError('every argument is a null object');
  const entries = mergedEntries(args);
  const merged = type?.kind === 'map' ? mapValue(type.element, entries) : objectValue(entries);
  return withMarks(merged, marksOf(args.filter((value) => !isNull(value))));
}

function zipEntries<Item>(args: readonly Value[], items: readonly Item[]): [string, Item][] {
  const keys = itemsAt(args, 0);
  if (keys.length !== items.length) throw new FunctionError('there must be as many keys as values');
  return items.map((item, index) => [textOf(keys[index], 0), item]);
}

function zipType(args: readonly Value[]): Type {
  const given = expectKind(args, 1, 'list', 'tuple');
  if (kindOf(given) === 'list') return mapType(elementTypeOf(given));
  return isWhollyKnown(argumentAt(args, 0))
    ? objectType(zipEntries(args, memberTypes(typeOf(given))))
    : dynamicType;
}

function zipMap(args: readonly Value[]): Value {
  const given = expectKind(args, 1, 'list', 'tuple');
  if (!isWhollyKnown(argumentAt(args, 0))) return withMarks(unknownValue(zipType(args)), marksOf(args));
  const entries = zipEntries(args, itemsAt(args, 1));
  const zipped = given.kind === 'list' ? mapValue(given.element, entries) : objectValue(entries);
  return withMarks(zipped, marksOf(args) | marksOf(itemsAt(args, 0)));
}

function transpose(args: readonly Value[]): Value {
  const source = argumentAt(args, 0);
  if (!isWhollyKnown(source)) return unknownValue(mapType(strings));
  const keysByItem = new Map<string, string[]>();
  for (const [key, list] of sortedEntries(entriesOf(source))) {
    for (const item of itemsAt([list], 0)) {
      const keys = keysByItem.get(textOf(item, 0)) ?? [];
      keys.push(key);
      keysByItem.set(textOf(item), keys);
    }
  }
  return mapValue(
    strings,
    [...keysByItem].map(([item, keys]) => [item, stringList(keys)]),
  );
}

export const mapFunctions: Family = {
  keys: {
    parameters: [typed('inputMap', { ...marked, allowUnknown: true })],
    returns: dynamicType,
    neverNull: true,
    call: (args) => listOut(args, stringValue, () => stringType),
  },
  values: {
    parameters: [typed('mapping', marked)],
    returns: (args) => typeOf(values(args)),
    neverNull: true,
    call: values,
  },
  lookup: {
    parameters: [typed('inputMap', marked), text('key', marked)],
    variadic: anything('default', marked),
    returns: (args) => typeOf(lookUp(args)),
    call: lookUp,
  },
  merge: {
    parameters: [],
    variadic: anything('maps', { ...marked, allowUnknown: false }),
    returns: mergeType,
    neverNull: true,
    call: merge,
  },
  zipmap: {
    parameters: [parameter('keys', strings, marked), typed('values', marked)],
    returns: zipType,
    neverNull: true,
    call: zipMap,
  },
  transpose: {
    parameters: [parameter('values', mapType(strings))],
    returns: mapType(strings),
    neverNull: true,
    call: transpose,
  },
};
