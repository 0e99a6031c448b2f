// A message as text: one `name = value` for each field, under the protocol's own names.
import type { Field, FieldPath, Message } from '../../../common/calls/message.ts';
import { printKey, quoteString } from '../../../common/syntax/quote.ts';
import { formatPath } from '../../../common/values/path.ts';
import type { Type } from '../../../common/values/type.ts';
import { wireName } from './nodes.ts';
import { readableText } from './raw-data.ts';
import { INDENT, printEntries, printItems, printLines, printValueText } from './value-text.ts';

export interface MessagePrinting {
  /** What stands for a secret: a marked value, or a whole field that `isSecret` picks. */
  readonly secret: (field: Field, path: FieldPath) => string;
  readonly isSecret?: (field: Field, path: FieldPath) => boolean;
  readonly typeAt?: (path: FieldPath) => Type | undefined;
}

type Entry = readonly [name: string, text: string];

export function printBytes(bytes: Uint8Array): string {
  const text = readableText(bytes);
  return text === undefined ? `hex("${Buffer.from(bytes).toString('hex')}")` : quoteString(text);
}

function entriesOf(message: Message, printing: MessagePrinting, at: FieldPath, indent: string): Entry[] {
  return Object.entries(message).flatMap(([name, field]): Entry[] =>
    field ? [[wireName(name), printField(field, printing, [...at, name], indent)]] : [],
  );
}

export function printField(field: Field, printing: MessagePrinting, path: FieldPath, indent = ''): string {
  if (printing.isSecret?.(field, path)) return printing.secret(field, path);
  const inner = indent + INDENT;
  const texts = (entries: Iterable<Entry>, margin: string): string =>
    printEntries(
      [...entries].filter(([, text]) => text !== '').map(([key, text]) => [printKey(key), quoteString(text)]),
      margin,
    );
  switch (field.kind) {
    case 'value':
      return printValueText(field.value, {
        secret: (value) => printing.secret({ kind: 'value', value }, path),
        type: printing.typeAt?.(path),
        indent,
      });
    case 'text':
      return quoteString(field.text);
    case 'flag':
      return String(field.flag);
    case 'integer':
      return String(field.integer);
    case 'choice':
      return quoteString(field.choice);
    case 'path':
      return quoteString(formatPath(field.path));
    case 'bytes':
      return printBytes(field.bytes);
    case 'undecoded':
      return field.loose ? printValueText(field.loose, { secret: (value) => printing.secret({ kind: 'value', value }, path), indent }) : printBytes(field.bytes);
    case 'diagnostic': {
      const { severity, summary, detail, path: attribute = [] } = field.diagnostic;
      return texts(Object.entries({ severity, summary, detail, attribute: formatPath(attribute) }), indent);
    }
    case 'stored':
      return texts([['json', field.json], ...field.flatmap], indent);
    case 'list':
      return printItems(
        field.items.map((item, index) => printField(item, printing, [...path, index], inner)),
        indent,
      );
    case 'map':
      return printEntries(
        [...field.entries].map(([key, item]) => [printKey(key), printField(item, printing, [...path, key], inner)]),
        indent,
      );
    case 'message':
      return printEntries(entriesOf(field.message, printing, path, inner), indent);
  }
}

export const printMessage = (message: Message, printing: MessagePrinting): string =>
  printLines(entriesOf(message, printing, [], ''), '');
