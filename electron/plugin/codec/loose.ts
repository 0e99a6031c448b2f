// Values without a schema, as far as msgpack and JSON tell their own structure.
import { parseJson } from '../../common/json/parse.ts';
import { impliedValueFromJson } from '../../common/json/value-json.ts';
import {
  boolValue,
  nullValue,
  numberValue,
  objectValue,
  stringValue,
  tupleValue,
  unknownValue,
  type Value,
} from '../../common/values/value.ts';
import { isExtension, isWireMap, KEY_PREFIX, numberFromWire, textOf, unpack } from '../msgpack-wire.ts';

function fromWire(wire: unknown): Value {
  if (wire === null) return nullValue();
  if (isExtension(wire)) return unknownValue();
  if (typeof wire === 'boolean') return boolValue(wire);
  if (wire instanceof Uint8Array) return stringValue(textOf(wire));
  if (Array.isArray(wire)) return tupleValue(wire.map(fromWire));
  if (!isWireMap(wire)) return numberValue(numberFromWire(wire, []));
  return objectValue(
    Object.entries(wire).map(([key, item]) => [
      key.startsWith(KEY_PREFIX) ? key.slice(KEY_PREFIX.length) : key,
      fromWire(item),
    ]),
  );
}

/** Undefined if the bytes are malformed. */
export function looseValue(bytes: Uint8Array, format: 'msgpack' | 'json'): Value | undefined {
  try {
    return format === 'json' ? impliedValueFromJson(parseJson(textOf(bytes))) : fromWire(unpack(bytes));
  } catch {
    return undefined;
  }
}
