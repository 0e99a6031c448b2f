// The parts of a message that no schema describes: private bytes and stored attributes.
import type { FieldOf } from '../../../common/calls/message.ts';
import { type Json, printJson } from '../../../common/json/json.ts';
import { parseJson } from '../../../common/json/parse.ts';
import { impliedValueFromJson } from '../../../common/json/value-json.ts';
import { UNPRINTABLE } from '../../../common/syntax/quote.ts';
import { valuesIdentical } from '../../../common/values/equality.ts';
import { containsMark, isSensitive, withMarks } from '../../../common/values/marks.ts';
import { stringType } from '../../../common/values/type.ts';
import { mapValue, SENSITIVE, stringValue, type Value } from '../../../common/values/value.ts';
import { childAt, childrenOf, mapChildren } from '../../../common/values/walk.ts';

const MOST_TEXT_BYTES = 256 * 1024;
const MOST_HEX_BYTES = 4096;

function jsonIn(text: string): Json | undefined {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

/** Undefined unless the bytes are text that a person could read and that gives the same bytes again. */
export function readableText(bytes: Uint8Array): string | undefined {
  const text = Buffer.from(bytes).toString();
  const isExact = Buffer.from(text.normalize()).equals(bytes);
  return isExact && text.replace(/[\n\r\t]/g, '').search(UNPRINTABLE) < 0 ? text : undefined;
}

function reading(bytes: Uint8Array): { form: 'JSON' | 'text' | 'hex'; text: string } {
  const text = bytes.length > MOST_TEXT_BYTES ? undefined : readableText(bytes);
  const json = text === undefined ? undefined : jsonIn(text);
  if (json !== undefined) return { form: 'JSON', text: printJson(json, '  ') };
  if (text !== undefined) return { form: 'text', text };
  const hex = Buffer.from(bytes.subarray(0, MOST_HEX_BYTES)).toString('hex');
  return { form: 'hex', text: hex.replace(/..(?!$)/g, '$& ') + (bytes.length > MOST_HEX_BYTES ? ' …' : '') };
}

export const bytesText = (bytes: Uint8Array): string => reading(bytes).text;
export const describeBytes = (bytes: Uint8Array): string => `${bytes.length} bytes, ${reading(bytes).form}`;

/** The real value, marked wherever masking changed it. */
export function markMasked(real: Value, masked: Value | undefined): Value {
  if (masked && isSensitive(masked)) return withMarks(real, SENSITIVE);
  if (masked && !containsMark(masked) && valuesIdentical(real, masked)) return real;
  const steps = childrenOf(real).map(([step]) => step);
  const hasSameShape = masked?.kind === real.kind && steps.every((step) => childAt(masked, step));
  return hasSameShape && steps.length > 0
    ? mapChildren(real, (child, step) => markMasked(child, childAt(masked, step)))
    : withMarks(real, SENSITIVE);
}

function readStored({ json, flatmap }: FieldOf<'stored'>): Value | undefined {
  if (json === '')
    return mapValue(
      stringType,
      [...flatmap].map(([key, text]) => [key, stringValue(text)]),
    );
  try {
    return impliedValueFromJson(parseJson(json));
  } catch {
    return undefined;
  }
}

/** Stored attributes with marks on their secrets. Undefined if they are not JSON. */
export function storedValue(masked: FieldOf<'stored'>, real: FieldOf<'stored'>): Value | undefined {
  const value = readStored(real);
  return value && markMasked(value, readStored(masked));
}
