import { printJson } from '../common/json/json.ts';
import { parseJson } from '../common/json/parse.ts';
import { typeFromJson, typeToJson } from '../common/json/type-json.ts';
import { ValueError } from '../common/values/convert.ts';
import { messageOf } from '../common/values/diagnostics.ts';
import { attributeStep, indexStep, keyStep, type PathStep } from '../common/values/path.ts';
import { setValue } from '../common/values/set.ts';
import {
  containsDynamic,
  describeType,
  dynamicType,
  type ObjectType,
  type Type,
  typesCompatible,
} from '../common/values/type.ts';
import {
  boolValue,
  listValue,
  mapValue,
  nullValue,
  numberValue,
  objectValue,
  stringValue,
  tupleValue,
  typeOf,
  type Value,
} from '../common/values/value.ts';
import { partsOfMap } from './msgpack-limits.ts';
import { unknownFromWire, unknownToWire } from './msgpack-unknown.ts';
import {
  isExtension,
  isWireMap,
  KEY_PREFIX,
  numberFromWire,
  numberToWire,
  pack,
  textOf,
  unpack,
} from './msgpack-wire.ts';

/** The path to the part being visited. It grows and shrinks in place, and an error takes it over as it stands. */
type Trail = PathStep[];

function below<Input, Output>(
  trail: Trail,
  step: PathStep,
  visit: (input: Input, type: Type, trail: Trail) => Output,
  input: Input,
  type: Type,
): Output {
  trail.push(step);
  const output = visit(input, type, trail);
  trail.pop();
  return output;
}

function itemType(type: Type, index: number): Type {
  return (
    ('element' in type ? type.element : type.kind === 'tuple' ? type.elements[index] : undefined) ??
    dynamicType
  );
}

function refuseAttributes(names: readonly string[], type: ObjectType, trail: Trail): never {
  const surplus = names.find((name) => !type.attributes.has(name));
  if (surplus !== undefined) throw new ValueError(trail, `unexpected attribute ${JSON.stringify(surplus)}`);
  const missing = [...type.attributes.keys()].find((name) => !names.includes(name));
  throw new ValueError(trail, `attribute ${JSON.stringify(missing)} is required`);
}

/** Each element in a dynamic place brings its own type, and a collection can have only one. */
function checkElements(collection: Value, declared: Type, trail: Trail): Value {
  if (!('element' in collection) || !containsDynamic(declared)) return collection;
  for (const item of 'items' in collection ? collection.items : collection.entries.values()) {
    if (!typesCompatible(typeOf(item), collection.element)) {
      throw new ValueError(trail, `all ${collection.kind} elements must have the same type`);
    }
  }
  return collection;
}

function entriesToWire(entries: ReadonlyMap<string, Value>, type: Type, trail: Trail): unknown {
  // Without a prototype, `__proto__` is a key like any other.
  const wire = Object.create(null) as Record<string, unknown>;
  if (type.kind !== 'object') {
    for (const [key, item] of entries)
      wire[key] = below(trail, keyStep(key), toWire, item, itemType(type, 0));
    return wire;
  }
  if (entries.size !== type.attributes.size) refuseAttributes([...entries.keys()], type, trail);
  for (const [name, attributeType] of type.attributes) {
    const item = entries.get(name) ?? refuseAttributes([...entries.keys()], type, trail);
    wire[name] = below(trail, attributeStep(name), toWire, item, attributeType);
  }
  return wire;
}

function toWire(value: Value, type: Type, trail: Trail): unknown {
  if (value.marks) throw new ValueError(trail, 'a value marked as sensitive or ephemeral cannot be encoded');
  const absent = value.kind === 'null' || value.kind === 'unknown';
  if (type.kind === 'dynamic' && !(absent && value.type.kind === 'dynamic')) {
    const own = typeOf(value);
    return [Buffer.from(printJson(typeToJson(own))), toWire(value, own, trail)];
  }
  if (absent ? !typesCompatible(value.type, type) : value.kind !== type.kind) {
    throw new ValueError(trail, `${describeType(type)} required, but this is ${describeType(typeOf(value))}`);
  }
  checkElements(value, type, trail);
  switch (value.kind) {
    case 'null':
      return null;
    case 'unknown':
      return unknownToWire(type, value.refinements);
    case 'string':
    case 'bool':
      return value.value;
    case 'number':
      return numberToWire(value.value);
    case 'map':
    case 'object':
      return entriesToWire(value.entries, type, trail);
    default:
      if (type.kind === 'tuple' && type.elements.length !== value.items.length) {
        throw new ValueError(trail, `a tuple of ${type.elements.length} elements is required`);
      }
      return value.items.map((item, index) =>
        below(trail, indexStep(index), toWire, item, itemType(type, index)),
      );
  }
}

function sequenceFromWire(wire: readonly unknown[], type: Type, trail: Trail): Value | undefined {
  const items = (): Value[] =>
    wire.map((item, index) => below(trail, indexStep(index), fromWire, item, itemType(type, index)));
  if (type.kind === 'list') return listValue(type.element, items());
  if (type.kind === 'set') return setValue(type.element, items());
  if (type.kind === 'tuple' && type.elements.length === wire.length) return tupleValue(items());
  if (type.kind !== 'dynamic' || wire.length !== 2 || !(wire[0] instanceof Uint8Array)) return undefined;
  return fromWire(wire[1], typeFromJson(parseJson(textOf(wire[0]))), trail);
}

function mappingFromWire(
  wire: Readonly<Record<string, unknown>>,
  type: Type,
  trail: Trail,
): Value | undefined {
  const keys = Object.keys(wire).map((key) => key.slice(KEY_PREFIX.length));
  if (type.kind === 'map') {
    return mapValue(
      type.element,
      keys.map((key) => [key, below(trail, keyStep(key), fromWire, wire[KEY_PREFIX + key], type.element)]),
    );
  }
  if (type.kind !== 'object') return undefined;
  if (keys.length !== type.attributes.size) refuseAttributes(keys, type, trail);
  return objectValue(
    Array.from(type.attributes, ([name, attributeType]) => {
      const item = wire[KEY_PREFIX + name];
      if (item === undefined) refuseAttributes(keys, type, trail);
      return [name, below(trail, attributeStep(name), fromWire, item, attributeType)];
    }),
  );
}

function fromWire(wire: unknown, type: Type, trail: Trail): Value {
  if (wire === null) return nullValue(type);
  if (isExtension(wire)) return unknownFromWire(wire, type, trail);
  if (type.kind === 'number') return numberValue(numberFromWire(wire, trail));
  if (type.kind === 'string' && wire instanceof Uint8Array) return stringValue(textOf(wire));
  if (type.kind === 'bool' && typeof wire === 'boolean') return boolValue(wire);
  const value = Array.isArray(wire)
    ? sequenceFromWire(wire, type, trail)
    : isWireMap(wire) && mappingFromWire(wire, type, trail);
  if (value) return type.kind === 'dynamic' ? value : checkElements(value, type, trail);
  throw new ValueError(
    trail,
    `${type.kind === 'dynamic' ? 'a value with its type' : describeType(type)} required`,
  );
}

/** Throws `ValueError` if the value carries a mark or does not conform to the type. Nothing is converted. */
export function encodeValue(value: Value, type: Type): Uint8Array {
  return pack(toWire(value, type, []));
}

/** Throws `ValueError`. */
export function decodeValue(bytes: Uint8Array, type: Type): Value {
  const trail: Trail = [];
  try {
    return fromWire(unpack(bytes), type, trail);
  } catch (error) {
    throw error instanceof ValueError
      ? error
      : new ValueError(trail, `malformed msgpack: ${messageOf(error)}`);
  }
}

/** For an object that `decodeValue` refuses: the attributes that do decode, and null for the others. */
export function salvageObject(bytes: Uint8Array, type: Type): Value {
  const unlessRefused = <Result>(read: () => Result): Result | undefined => {
    try {
      return read();
    } catch {
      return undefined;
    }
  };
  if (type.kind !== 'object') return nullValue(type);
  const parts = unlessRefused(() => partsOfMap(bytes)) ?? [];
  const saved = new Map<string, Value>();
  for (let at = 0; at < parts.length; at += 2) {
    const [key = bytes, part = bytes] = parts.slice(at, at + 2);
    const name = unlessRefused(() => textOf(unpack(key) as Uint8Array)) ?? '';
    const attributeType = type.attributes.get(name);
    const value = attributeType && unlessRefused(() => decodeValue(part, attributeType));
    if (value && value.kind !== 'null') saved.set(name, value);
  }
  if (saved.size === 0) return nullValue(type);
  return objectValue(
    Array.from(type.attributes, ([name, each]) => [name, saved.get(name) ?? nullValue(each)]),
  );
}
