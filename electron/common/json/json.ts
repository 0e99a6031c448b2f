/** A number as it was written, since a double would lose digits. */
export interface JsonNumber {
  readonly digits: string;
}

export type JsonObject = ReadonlyMap<string, Json>;

/** JSON without loss: numbers keep their text, and objects keep any key in its order. */
export type Json = null | boolean | string | JsonNumber | readonly Json[] | JsonObject;

export const isJsonObject = (json: Json | undefined): json is JsonObject => json instanceof Map;
export const isJsonArray = (json: Json | undefined): json is readonly Json[] => Array.isArray(json);

export function isJsonNumber(json: Json | undefined): json is JsonNumber {
  return typeof json === 'object' && json !== null && 'digits' in json;
}

export const jsonNumber = (number: number | bigint): JsonNumber => ({ digits: String(number) });

/** An object of our own field names, leaving out those that are undefined. */
export function jsonObject(fields: Readonly<Record<string, Json | number | undefined>>): Map<string, Json> {
  const object = new Map<string, Json>();
  for (const [name, field] of Object.entries(fields)) {
    if (field !== undefined) object.set(name, typeof field === 'number' ? jsonNumber(field) : field);
  }
  return object;
}

/** On one line, unless an indent is given. */
export function printJson(json: Json, indent = '', margin = ''): string {
  if (json === null || typeof json !== 'object') return JSON.stringify(json);
  if (isJsonNumber(json)) return json.digits;
  const inner = margin + indent;
  const parts = isJsonArray(json)
    ? json.map((item) => printJson(item, indent, inner))
    : Array.from(
        json,
        ([key, item]) => `${JSON.stringify(key)}:${indent && ' '}${printJson(item, indent, inner)}`,
      );
  const body =
    indent && parts.length > 0 ? `\n${inner}${parts.join(`,\n${inner}`)}\n${margin}` : parts.join(',');
  return isJsonArray(json) ? `[${body}]` : `{${body}}`;
}
