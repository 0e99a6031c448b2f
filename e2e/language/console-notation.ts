// Values and types as `tofu console` prints them.
import { hasMark } from '../../electron/common/values/marks.ts';
import { formatNumber } from '../../electron/common/values/number.ts';
import { quoteAsGo } from '../../electron/common/values/set.ts';
import { sortedEntries } from '../../electron/common/values/text.ts';
import { isPrimitiveType, type Type } from '../../electron/common/values/type.ts';
import {
  EPHEMERAL,
  isMapping,
  isSequence,
  SENSITIVE,
  type Value,
} from '../../electron/common/values/value.ts';

function showString(text: string, margin: string) {
  if (!text.includes('\n')) return quoteAsGo(text);
  return [margin ? '<<-EOT' : '<<EOT', ...text.split('\n'), 'EOT'].join(`\n${margin}`);
}

function friendlyName(type: Type): string {
  return 'element' in type ? `${type.kind} of ${friendlyName(type.element)}` : type.kind;
}

function showNull(type: Type) {
  if (type.kind === 'dynamic') return 'null';
  if (isPrimitiveType(type)) return `to${type.kind}(null)`;
  return 'element' in type
    ? `to${type.kind}(null) /* of ${friendlyName(type.element)} */`
    : `null /* ${type.kind} */`;
}

function enclose(open: string, lines: string[], close: string, margin: string) {
  return lines.length === 0
    ? open + close
    : `${open}${lines.map((line) => `\n${margin}  ${line}`).join('')}\n${margin}${close}`;
}

export function showValue(value: Value, margin = ''): string {
  if (value.kind === 'unknown') return '(known after apply)';
  if (hasMark(value, SENSITIVE)) return '(sensitive value)';
  if (hasMark(value, EPHEMERAL)) return '(ephemeral value)';
  if (value.kind === 'null') return showNull(value.type);
  const inner = `${margin}  `;
  const typed = (body: string) => ('element' in value ? `to${value.kind}(${body})` : body);
  if (isSequence(value))
    return typed(
      enclose(
        '[',
        value.items.map((item) => `${showValue(item, inner)},`),
        ']',
        margin,
      ),
    );
  if (isMapping(value)) {
    const lines = sortedEntries(value.entries).map(
      ([key, item]) => `${showString(key, inner)} = ${showValue(item, inner)}`,
    );
    return typed(enclose('{', lines, '}', margin));
  }
  if (value.kind === 'string') return showString(value.value, margin);
  return value.kind === 'number' ? formatNumber(value.value) : String(value.value);
}

/** Without the console's white space and trailing commas. */
export function showType(type: Type): string {
  if ('element' in type) return `${type.kind}(${showType(type.element)})`;
  if (type.kind === 'tuple') return `tuple([${type.elements.map(showType).join(',')}])`;
  if (type.kind !== 'object') return type.kind;
  return `object({${sortedEntries(type.attributes)
    .map(([name, attribute]) => `${name}:${showType(attribute)}`)
    .join(',')}})`;
}

export const compactType = (shown: string) => shown.replace(/\s/g, '').replace(/,(?=[)\]}])/g, '');
