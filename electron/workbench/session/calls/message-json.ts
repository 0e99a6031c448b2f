// A masked message as JSON, under the protocol's own names.
import { type Field, type Message, wireName } from '../../../common/calls/message.ts';
import { type Json, jsonNumber, jsonObject } from '../../../common/json/json.ts';
import { isSensitive } from '../../../common/values/marks.ts';
import { formatNumber, isInfinite } from '../../../common/values/number.ts';
import { formatPath } from '../../../common/values/path.ts';
import { sortedEntries } from '../../../common/values/text.ts';
import { isMapping, isSequence, type Value } from '../../../common/values/value.ts';
import { readableText } from './raw-data.ts';
import { SENSITIVE_WORD } from './value-text.ts';

function valueJson(value: Value): Json {
  if (value.kind === 'null') return null;
  if (value.kind === 'unknown') return '(unknown)';
  if (isSensitive(value)) return SENSITIVE_WORD;
  if (isSequence(value)) return value.items.map(valueJson);
  if (isMapping(value))
    return new Map(sortedEntries(value.entries).map(([key, item]) => [key, valueJson(item)]));
  if (value.kind !== 'number') return value.value;
  return isInfinite(value.value) ? formatNumber(value.value) : { digits: formatNumber(value.value) };
}

const bytesJson = (bytes: Uint8Array): Json =>
  readableText(bytes) ?? jsonObject({ hex: Buffer.from(bytes).toString('hex') });

function fieldJson(field: Field): Json {
  switch (field.kind) {
    case 'value':
      return valueJson(field.value);
    case 'text':
      return field.text;
    case 'flag':
      return field.flag;
    case 'integer':
      return jsonNumber(field.integer);
    case 'choice':
      return field.choice;
    case 'path':
      return formatPath(field.path);
    case 'bytes':
      return field.isMasked ? SENSITIVE_WORD : bytesJson(field.bytes);
    case 'undecoded':
      return jsonObject({
        problem: field.note,
        value: field.loose ? valueJson(field.loose) : bytesJson(field.bytes),
      });
    case 'diagnostic': {
      const { severity, summary, detail, path } = field.diagnostic;
      return jsonObject({ severity, summary, detail, attribute: path && formatPath(path) });
    }
    case 'stored':
      return jsonObject(field.json ? { json: field.json } : { flatmap: field.flatmap });
    case 'list':
      return field.items.map(fieldJson);
    case 'map':
      return new Map([...field.entries].map(([key, item]) => [key, fieldJson(item)]));
    case 'message':
      return messageJson(field.message);
  }
}

export function messageJson(message: Message): Json {
  return new Map(
    Object.entries(message).flatMap(([name, field]) => (field ? [[wireName(name), fieldJson(field)]] : [])),
  );
}
