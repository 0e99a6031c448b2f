import { withMarks } from './marks.ts';
import { formatNumber, parseNumber } from './number.ts';
import { attributeStep, formatPath, indexStep, keyStep, type Path, type PathStep } from './path.ts';
import { setValue } from './set.ts';
import {
  type CollectionType,
  containsDynamic,
  describeType,
  fillDynamic,
  isCollectionType,
  isPrimitiveType,
  type ObjectType,
  type Type,
} from './type.ts';
import { unifyTypes } from './unify.ts';
import {
  boolValue,
  isMapping,
  isSequence,
  isWhollyKnown,
  listValue,
  mapValue,
  nullValue,
  numberValue,
  objectValue,
  stringValue,
  tupleValue,
  typeOf,
  unknownValue,
  type Value,
} from './value.ts';

/** A value does not fit a type. The message never quotes the value, which may be secret. */
export class ValueError extends Error {
  readonly path: Path;
  readonly reason: string;

  constructor(path: Path, reason: string) {
    super(path.length > 0 ? `${formatPath(path)}: ${reason}` : reason);
    this.name = 'ValueError';
    this.path = path;
    this.reason = reason;
  }
}

function mismatch(found: Type, wanted: Type, path: Path): ValueError {
  return new ValueError(path, `${describeType(wanted)} required, but this is ${describeType(found)}`);
}

/** Whether some value of one type converts to the other. */
export function canConvert(from: Type, to: Type): boolean {
  if (from === to || from.kind === 'dynamic' || to.kind === 'dynamic') return true;
  if (isPrimitiveType(to)) {
    return isPrimitiveType(from) && (from.kind === to.kind || from.kind === 'string' || to.kind === 'string');
  }
  if (isCollectionType(to)) {
    const fits = (element: Type): boolean => canConvert(element, to.element);
    if (isCollectionType(from)) return (from.kind === 'map') === (to.kind === 'map') && fits(from.element);
    if (to.kind === 'map') return from.kind === 'object' && [...from.attributes.values()].every(fits);
    return from.kind === 'tuple' && from.elements.every(fits);
  }
  if (to.kind === 'tuple') {
    if (from.kind !== 'tuple' || from.elements.length !== to.elements.length) return false;
    return from.elements.every((element, index) => canConvert(element, to.elements[index] ?? element));
  }
  if (from.kind !== 'object' && from.kind !== 'map') return false;
  return [...to.attributes].every(([name, wanted]) => {
    const optional = to.optional?.has(name) ?? false;
    if (from.kind !== 'object') return optional || canConvert(from.element, wanted);
    const found = from.attributes.get(name);
    return found ? canConvert(found, wanted) : optional;
  });
}

function toPrimitive(value: Value, type: Type, path: Path): Value {
  if (value.kind === type.kind) return value;
  if (type.kind === 'string' && value.kind === 'number') return stringValue(formatNumber(value.value));
  if (type.kind === 'string' && value.kind === 'bool') return stringValue(String(value.value));
  if (value.kind !== 'string') throw mismatch(typeOf(value), type, path);
  if (type.kind === 'number') {
    const number = parseNumber(value.value);
    if (!number) throw new ValueError(path, 'a number is required');
    return numberValue(number);
  }
  if (value.value === 'true' || value.value === '1') return boolValue(true);
  if (value.value === 'false' || value.value === '0') return boolValue(false);
  throw new ValueError(path, 'a bool is required: true or false, in lower case');
}

function toCollection(value: Value, type: CollectionType, path: Path): Value {
  const keys = isMapping(value) ? [...value.entries.keys()] : [];
  const given = isMapping(value) ? [...value.entries.values()] : isSequence(value) ? value.items : undefined;
  if (!given || isMapping(value) !== (type.kind === 'map')) throw mismatch(typeOf(value), type, path);
  const stepTo = (index: number): PathStep =>
    type.kind === 'map' ? keyStep(keys[index] ?? '') : indexStep(index);
  const convertAll = (items: readonly Value[], element: Type): Value[] =>
    items.map((item, index) => convert(item, element, [...path, stepTo(index)]));

  let element = type.element;
  let items = convertAll(given, element);
  if (containsDynamic(element)) {
    const unified = unifyTypes(items.map(typeOf));
    if (!unified) throw new ValueError(path, `all ${type.kind} elements must have the same type`);
    element = fillDynamic(element, items.length === 0 && 'element' in value ? value.element : unified);
    items = convertAll(items, element);
  }
  if (type.kind === 'set') return setValue(element, items);
  if (type.kind === 'map')
    return mapValue(
      element,
      items.map((item, index) => [keys[index] ?? '', item]),
    );
  // Unknown elements may merge, so neither the length of the list nor its order is known yet.
  const unsettled = value.kind === 'set' && items.length > 1 && !isWhollyKnown(value);
  return unsettled ? unknownValue({ kind: 'list', element }) : listValue(element, items);
}

function toObject(value: Value, type: ObjectType, path: Path): Value {
  if (!isMapping(value)) throw mismatch(typeOf(value), type, path);
  const missing = [...type.attributes.keys()].filter(
    (name) => !value.entries.has(name) && !type.optional?.has(name),
  );
  if (missing.length > 0) {
    const names = missing.map((name) => JSON.stringify(name)).join(', ');
    throw new ValueError(
      path,
      missing.length > 1 ? `attributes ${names} are required` : `attribute ${names} is required`,
    );
  }
  return objectValue(
    [...type.attributes].map(([name, wanted]) => {
      const found = value.entries.get(name);
      return [name, found ? convert(found, wanted, [...path, attributeStep(name)]) : nullValue(wanted)];
    }),
  );
}

function convertBare(value: Value, type: Type, path: Path): Value {
  if (type.kind === 'dynamic') return value;
  if (value.kind === 'null' || value.kind === 'unknown') {
    if (!canConvert(value.type, type)) throw mismatch(value.type, type, path);
    const result = fillDynamic(type, value.type);
    if (value.kind === 'null') return nullValue(result);
    if (value.type.kind === type.kind) return unknownValue(result, value.refinements);
    return unknownValue(result, value.refinements?.notNull ? { notNull: true } : undefined);
  }
  if (isPrimitiveType(type)) return toPrimitive(value, type, path);
  if (isCollectionType(type)) return toCollection(value, type, path);
  if (type.kind === 'object') return toObject(value, type, path);
  if (value.kind !== 'tuple') throw mismatch(typeOf(value), type, path);
  if (value.items.length !== type.elements.length) {
    throw new ValueError(path, `a tuple of ${type.elements.length} elements is required`);
  }
  return tupleValue(
    value.items.map((item, index) =>
      convert(item, type.elements[index] ?? type, [...path, indexStep(index)]),
    ),
  );
}

/** Converts as the language does where a type is expected, keeping marks. Throws `ValueError`. */
export function convert(value: Value, type: Type, path: Path = []): Value {
  return withMarks(convertBare(value, type, path), value.marks);
}
