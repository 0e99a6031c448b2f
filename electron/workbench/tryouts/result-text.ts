import { printJson } from '../../common/json/json.ts';
import { valueToJson } from '../../common/json/value-json.ts';
import { printValue } from '../../common/syntax/print.ts';
import { isInfinite } from '../../common/values/number.ts';
import {
  isMapping,
  isSequence,
  objectValue,
  stringValue,
  tupleValue,
  type Value,
} from '../../common/values/value.ts';
import { MASK } from '../../plugin/secrets.ts';

/** Words stand for what is secret or has no notation. */
function writable(value: Value): Value {
  if (value.marks) return stringValue(MASK);
  if (value.kind === 'unknown') return stringValue('(known after apply)');
  if (value.kind === 'number' && isInfinite(value.value))
    return stringValue(value.value.negative ? '-Inf' : '+Inf');
  if (isSequence(value)) return tupleValue(value.items.map(writable));
  return isMapping(value)
    ? objectValue(Array.from(value.entries, ([key, item]) => [key, writable(item)]))
    : value;
}

export function resultText(value: Value, format: 'hcl' | 'json'): string {
  return format === 'hcl' ? printValue(writable(value)) : printJson(valueToJson(writable(value)), '  ');
}
