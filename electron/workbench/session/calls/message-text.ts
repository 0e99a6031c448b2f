// A message as text: one `name = value` for each field, under the protocol's own names.
import { type Field, type FieldPath, type Message, wireName } from '../../../common/calls/message.ts';
import { printKey, quoteString } from '../../../common/syntax/quote.ts';
import { formatPath } from '../../../common/values/path.ts';
import type { Type } from '../../../common/values/type.ts';
import { readableText } from './raw-data.ts';
import {
  INDENT,
  printEntries,
  printItems,
  printLines,
  type Printing,
  printValueText,
  SENSITIVE_WORD,
} from './value-text.ts';

export interface MessagePrinting {
  readonly secret: Printing['secret'];
  readonly typeAt?: (path: FieldPath) => Type | undefined;
}

type Entry = readonly [name: string, text: string];

function printBytes(bytes: Uint8Array): string {
  const text = readableText(bytes);
  return text === undefined ? `hex("${Buffer.from(bytes).toString('hex')}")` : quoteString(text);
}

function entriesOf(message: Message, printing: MessagePrinting, at: FieldPath, indent: string): Entry[] {
  return Object.entries(message).flatMap(([name, field]): Entry[] =>
    field ? [[wireName(name), printField(field, printing, [...at, name], indent)]] : [],
  );
}

function printField(field: Field, printing: MessagePrinting, path: FieldPath, indent = ''): string {
  const { secret, typeAt } = printing;
  const inner = indent + INDENT;
  const texts = (entries: Iterable<Entry>, margin: string): string =>
    printEntries(
      [...entries].filter(([, text]) => text !== '').map(([key, text]) => [printKey(key), quoteString(text)]),
      margin,
    );
  switch (field.kind) {
    case 'value':
      return printValueText(field.value, { secret, type: typeAt?.(path), indent });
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
      return field.isMasked ? SENSITIVE_WORD : printBytes(field.bytes);
    case 'undecoded':
      return field.loose ? printValueText(field.loose, { secret, indent }) : printBytes(field.bytes);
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
        [...field.entries].map(([key, item]) => [
          printKey(key),
          printField(item, printing, [...path, key], inner),
        ]),
        indent,
      );
    case 'message':
      return printEntries(entriesOf(field.message, printing, path, inner), indent);
  }
}

export const printMessage = (message: Message, printing: MessagePrinting): string =>
  printLines(entriesOf(message, printing, [], ''), '');
