import { withMarks } from './marks.ts';
import { formatNumber, parseNumber } from './number.ts';
import { attributeStep, formatPath, indexStep, keyStep, type Path, type PathStep } from './path.ts';
import { lengthBounds, lengthRefinements, refinedUnknown } from './refine.ts';
import { setValue } from './set.ts';
import {
  type CollectionKind,
  type CollectionType,
  containsDynamic,
  describeType,
  dynamicType,
  isCollectionType,
  isPrimitiveType,
  type ObjectType,
  objectType,
  tupleType,
  type Type,
  typesEqual,
} from './type.ts';
import { canConvert, memberTypes, openElementType, unifyTypes } from './unify.ts';
import {
  boolValue,
  isMapping,
  isSequence,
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
  type ValueOf,
} from './value.ts';

export { canConvert };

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

function mixedElements(kind: CollectionKind, path: Path): ValueError {
  return new ValueError(path, `all ${kind} elements must have the same type`);
}

/** Otherwise the converted elements must already agree in type. */
function unifiesElements(value: Value, { kind, element }: CollectionType): boolean {
  return value.kind === 'object' ? element.kind !== 'tuple' : value.kind === 'tuple' && kind === 'list';
}

/** Elements that were converted to a partly open type, brought to one type. */
function settleElements(
  items: readonly Value[],
  kind: CollectionKind,
  unify: boolean,
  path: Path,
): [Type, Value[]] {
  const unified = unify ? unifyTypes(items.map(typeOf)) : dynamicType;
  if (!unified) throw mixedElements(kind, path);
  const converted = items.map((item) => convert(item, unified, path));
  const types = converted.map(typeOf).filter((type) => type.kind !== 'dynamic');
  const [element = dynamicType] = types;
  if (!types.every((type) => typesEqual(type, element))) throw mixedElements(kind, path);
  return [element, converted.map((item) => (isUntyped(item) ? convert(item, element, path) : item))];
}

/** A bare `null`, or an unknown of which not even the type is known. */
export const isUntyped = (value: Value): boolean => 'type' in value && value.type.kind === 'dynamic';

function toCollection(value: Value, type: CollectionType, path: Path): Value {
  if (value.kind === type.kind && typesEqual(value.element, type.element)) return value;
  if (value.kind === type.kind && type.element.kind === 'dynamic') return value;
  const keys = isMapping(value) ? [...value.entries.keys()] : [];
  const given = isMapping(value) ? [...value.entries.values()] : isSequence(value) ? value.items : undefined;
  if (!given || isMapping(value) !== (type.kind === 'map')) throw mismatch(typeOf(value), type, path);
  // A set's unknown elements may merge, so neither the length of the list nor its order is known yet.
  const unsettled = value.kind === 'set' && type.kind === 'list' && lengthBounds(value)[0] < given.length;
  if ('element' in value && (unsettled || given.length === 0) && !canConvert(value.element, type.element)) {
    throw mismatch(typeOf(value), type, path);
  }
  if (unsettled) return unknownValue({ kind: 'list', element: value.element });
  const wanted = type.element.kind === 'dynamic' ? openElementType(typeOf(value)) : type.element;
  if (!wanted) throw mixedElements(type.kind, path);
  const stepTo = (index: number): PathStep =>
    type.kind === 'map' ? keyStep(keys[index] ?? '') : indexStep(index);
  const converted = given.map((item, index) => convert(item, wanted, [...path, stepTo(index)]));
  const isSettled = (item: Value): boolean =>
    !containsDynamic(wanted) && (item.kind !== 'unknown' || typesEqual(item.type, wanted));
  const [element, items] = !converted.every(isSettled)
    ? settleElements(converted, type.kind, unifiesElements(value, type), path)
    : [wanted, converted];

  if (type.kind === 'set') return setValue(element, items);
  if (type.kind === 'map')
    return mapValue(
      element,
      items.map((item, index) => [keys[index] ?? '', item]),
    );
  return listValue(element, items);
}

/** The type that a null or unknown of type `from` has once converted: `to`, with its open parts filled in. */
function resultingType(from: Type | undefined, to: Type): Type {
  if (from === undefined || from.kind === 'dynamic' || !containsDynamic(to)) return to;
  if (isCollectionType(to))
    return { kind: to.kind, element: resultingType(unifyTypes(memberTypes(from)), to.element) };
  if (to.kind === 'tuple') {
    return tupleType(to.elements.map((element, index) => resultingType(memberTypes(from)[index], element)));
  }
  if (to.kind !== 'object') return from;
  const source = (name: string): Type | undefined =>
    from.kind === 'object' ? from.attributes.get(name) : memberTypes(from)[0];
  return objectType([...to.attributes].map(([name, wanted]) => [name, resultingType(source(name), wanted)]));
}

function convertUnknown(value: ValueOf<'unknown'>, type: Type): Value {
  if (typesEqual(value.type, type)) return value;
  const notNull = value.refinements?.notNull ? { notNull: true } : undefined;
  if (!isCollectionType(type) || isUntyped(value)) return unknownValue(type, notNull);
  const [fewest, most] = lengthBounds(value);
  return refinedUnknown(type, {
    ...notNull,
    ...lengthRefinements(type.kind === 'set' ? Math.min(fewest, 1) : fewest, most),
  });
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
    const result = resultingType(value.type, type);
    return value.kind === 'null' ? nullValue(result) : convertUnknown(value, result);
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

/** For callers to whom a misfit is an answer, not a failure. */
export function tryConvert(value: Value, type: Type): Value | ValueError {
  try {
    return convert(value, type);
  } catch (error) {
    if (error instanceof ValueError) return error;
    throw error;
  }
}
