// Values and fields of a call on one line, with what is marked left out.
import { type Field, wireName } from '../calls/message.ts';
import { printKey, quoteString } from '../syntax/quote.ts';
import { formatNumber } from '../values/number.ts';
import { formatPath } from '../values/path.ts';
import { sortedEntries } from '../values/text.ts';
import { isMapping, isNull, isSequence, type Value } from '../values/value.ts';

export const HIDDEN = '(sensitive)';

const braces = (members: readonly string[]): string =>
  members.length > 0 ? `{ ${members.join(', ')} }` : '{}';

/** An object's null attributes are left out, so that it reads the same under a schema that has more. */
export function valueText(value: Value): string {
  if (value.kind === 'null') return 'null';
  if (value.kind === 'unknown') return '(unknown)';
  if (value.marks) return HIDDEN;
  if (isSequence(value)) return `[${value.items.map(valueText).join(', ')}]`;
  if (isMapping(value)) {
    const members = sortedEntries(value.entries).filter(([, item]) => value.kind === 'map' || !isNull(item));
    return braces(members.map(([key, item]) => `${printKey(key)} = ${valueText(item)}`));
  }
  if (value.kind === 'string') return quoteString(value.value);
  return value.kind === 'number' ? formatNumber(value.value) : String(value.value);
}

function bytesText(bytes: Uint8Array): string {
  const text = new TextDecoder().decode(bytes);
  if (!/[\0-\x1f\uFFFD]/.test(text)) return text;
  return `0x${Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

/** Empty for a field that says nothing, which the protocol cannot tell from an absent one. */
export function fieldText(field: Field | undefined): string {
  switch (field?.kind) {
    case undefined:
      return '';
    case 'text':
      return field.text && quoteString(field.text);
    case 'flag':
      return field.flag ? 'true' : '';
    case 'integer':
      return field.integer === 0n ? '' : String(field.integer);
    case 'choice':
      return field.choice;
    case 'bytes':
      return field.isMasked ? HIDDEN : bytesText(field.bytes);
    case 'value':
      return valueText(field.value);
    case 'undecoded':
      return field.bytes.length === 0 ? '' : `${field.loose ? valueText(field.loose) : '?'} (${field.note})`;
    case 'stored':
      return field.json || braces([...field.flatmap].map(([key, text]) => `${key} = ${quoteString(text)}`));
    case 'path':
      return formatPath(field.path);
    case 'diagnostic': {
      const { severity, summary, detail, path } = field.diagnostic;
      return `${severity}${path?.length ? ` at ${formatPath(path)}` : ''}: ${summary}${detail && `: ${detail}`}`;
    }
    case 'list':
      return field.items.length === 0 ? '' : `[${field.items.map(fieldText).join(', ')}]`;
    case 'map':
    case 'message': {
      const members =
        field.kind === 'map'
          ? [...field.entries]
          : Object.entries(field.message).map(([name, member]) => [wireName(name), member] as const);
      const texts = members.map(([name, member]) => [name, fieldText(member)]).filter(([, text]) => text);
      return texts.length === 0 ? '' : braces(texts.map((member) => member.join(' = ')));
    }
  }
}
