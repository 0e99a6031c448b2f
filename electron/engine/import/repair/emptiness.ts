import { formatNumber } from '../../../common/values/number.ts';
import { setValue } from '../../../common/values/set.ts';
import type { Type } from '../../../common/values/type.ts';
import {
  boolValue,
  listValue,
  mapValue,
  nullValue,
  numberValue,
  objectValue,
  stringValue,
  tupleValue,
  type Value,
} from '../../../common/values/value.ts';

/** Null, or what a provider that knows no null stores in its place. */
export function isEmpty(value: Value): boolean {
  switch (value.kind) {
    case 'null':
      return true;
    case 'string':
    case 'bool':
      return !value.value;
    case 'number':
      return formatNumber(value.value) === '0';
    case 'list':
    case 'set':
    case 'tuple':
      return value.items.length === 0;
    case 'map':
      return value.entries.size === 0;
    default:
      return false;
  }
}

export function emptyValue(type: Type): Value {
  switch (type.kind) {
    case 'bool':
      return boolValue(false);
    case 'number':
      return numberValue(0n);
    case 'list':
      return listValue(type.element, []);
    case 'set':
      return setValue(type.element, []);
    case 'map':
      return mapValue(type.element, []);
    case 'tuple':
      return tupleValue(type.elements.map(emptyValue));
    case 'object':
      return objectValue([...type.attributes].map(([name, member]) => [name, nullValue(member)]));
    default:
      return stringValue('');
  }
}

const NOTHING_CHOSEN = /^(?:none|off|disabled|false|0s?|unspecified|default|default[.:][\w.-]+|\{\}|\[\])$/i;

/** Text that is an API's way of saying "empty". */
export const saysNothing = (value: Value): boolean =>
  value.kind === 'string' && NOTHING_CHOSEN.test(value.value);
