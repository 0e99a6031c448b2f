import { isJsonArray, isJsonObject, type Json } from '../../common/json/json.ts';
import { parseJson } from '../../common/json/parse.ts';
import { impliedValueFromJson } from '../../common/json/value-json.ts';
import { stringValue, type Value } from '../../common/values/value.ts';
import { mapChildren } from '../../common/values/walk.ts';
import { encodeJson } from '../../language/functions/json.ts';

export interface JsonText {
  /** With its keys in the order of the text. */
  readonly json: Json;
  /** What `jsonencode` makes of it. */
  readonly encoded: string;
}

/** Undefined unless the text is a JSON object or array with something in it. */
export function readJsonText(text: string): JsonText | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    const json = parseJson(text);
    const size = isJsonObject(json) ? json.size : isJsonArray(json) ? json.length : 0;
    return size > 0 ? { json, encoded: encodeJson(impliedValueFromJson(json)) } : undefined;
  } catch {
    return undefined;
  }
}

export function replaceStrings(value: Value, replacements: ReadonlyMap<string, string>): Value {
  if (value.kind !== 'string') return mapChildren(value, (child) => replaceStrings(child, replacements));
  const text = replacements.get(value.value);
  return text === undefined ? value : { ...value, ...stringValue(text) };
}
