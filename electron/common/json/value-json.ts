import { convert, ValueError } from '../values/convert.ts';
import { formatNumber, isInfinite, parseNumber } from '../values/number.ts';
import { attributeStep, indexStep, keyStep, type Path } from '../values/path.ts';
import { setValue } from '../values/set.ts';
import { sortedEntries } from '../values/text.ts';
import { describeType, dynamicType, isPrimitiveType, type Type } from '../values/type.ts';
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
  type Value,
} from '../values/value.ts';
import { isJsonArray, isJsonNumber, isJsonObject, type Json, jsonObject } from './json.ts';
import { typeFromJson, typeToJson } from './type-json.ts';

function childType(type: Type | undefined, key: string | number): Type | undefined {
  if (type === undefined || 'element' in type) return type?.element;
  if (type.kind === 'tuple') return type.elements[Number(key)];
  return type.kind === 'object' ? type.attributes.get(String(key)) : undefined;
}

/**
 * JSON as state holds it: a value in a dynamic place of `type` is wrapped with its own type.
 * Without a type nothing is wrapped. Marks are dropped; unknowns and infinities throw `ValueError`.
 */
export function valueToJson(value: Value, type?: Type, path: Path = []): Json {
  if (value.kind === 'unknown') throw new ValueError(path, 'an unknown value cannot be written as JSON');
  if (type?.kind === 'dynamic' && !(value.kind === 'null' && value.type.kind === 'dynamic')) {
    const own = typeOf(value);
    return jsonObject({ value: valueToJson(value, own, path), type: typeToJson(own) });
  }
  if (value.kind === 'null') return null;
  if (isSequence(value)) {
    return value.items.map((item, index) =>
      valueToJson(item, childType(type, index), [...path, indexStep(index)]),
    );
  }
  if (isMapping(value)) {
    return new Map(
      sortedEntries(value.entries).map(([key, item]) => [
        key,
        valueToJson(item, childType(type, key), [...path, attributeStep(key)]),
      ]),
    );
  }
  if (value.kind !== 'number') return value.value;
  if (isInfinite(value.value)) throw new ValueError(path, 'infinity cannot be written as JSON');
  return { digits: formatNumber(value.value) };
}

/** The value that the JSON itself suggests: arrays are tuples, and objects are objects. */
export function impliedValueFromJson(json: Json, path: Path = []): Value {
  if (json === null) return nullValue();
  if (typeof json === 'string') return stringValue(json);
  if (typeof json === 'boolean') return boolValue(json);
  if (isJsonArray(json)) {
    return tupleValue(json.map((item, index) => impliedValueFromJson(item, [...path, indexStep(index)])));
  }
  if (isJsonObject(json)) {
    return objectValue(
      [...json].map(([key, item]) => [key, impliedValueFromJson(item, [...path, keyStep(key)])]),
    );
  }
  const number = parseNumber(json.digits);
  if (!number) throw new ValueError(path, 'the number is out of range');
  return numberValue(number);
}

/** The reverse of `valueToJson`. An attribute that is left out is null. Throws `ValueError`. */
export function valueFromJson(json: Json, type: Type, path: Path = []): Value {
  if (json === null) return nullValue(type);
  if (isPrimitiveType(type)) {
    if (type.kind === 'string' && isJsonNumber(json)) return stringValue(json.digits);
    return convert(impliedValueFromJson(json, path), type, path);
  }
  if (isJsonArray(json)) {
    const read = (): Value[] =>
      json.map((item, index) =>
        valueFromJson(item, childType(type, index) ?? dynamicType, [...path, indexStep(index)]),
      );
    if (type.kind === 'list') return listValue(type.element, read());
    if (type.kind === 'set') return setValue(type.element, read());
    if (type.kind === 'tuple' && type.elements.length === json.length) return tupleValue(read());
  } else if (isJsonObject(json)) {
    if (type.kind === 'dynamic' && json.has('type') && json.has('value')) {
      return valueFromJson(json.get('value') ?? null, typeFromJson(json.get('type')), path);
    }
    if (type.kind === 'map') {
      const { element } = type;
      return mapValue(
        element,
        [...json].map(([key, item]) => [key, valueFromJson(item, element, [...path, keyStep(key)])]),
      );
    }
    if (type.kind === 'object') {
      const surplus = [...json.keys()].find((name) => !type.attributes.has(name));
      if (surplus !== undefined)
        throw new ValueError(path, `unexpected attribute ${JSON.stringify(surplus)}`);
      return objectValue(
        [...type.attributes].map(([name, child]) => [
          name,
          valueFromJson(json.get(name) ?? null, child, [...path, attributeStep(name)]),
        ]),
      );
    }
  }
  throw new ValueError(
    path,
    `${type.kind === 'dynamic' ? 'a value with its type' : describeType(type)} required`,
  );
}
