// The plan format splits a value in three: what is known, where it is unknown, and where it is sensitive.
import type { Json } from '../common/json/json.ts';
import { valueToJson } from '../common/json/value-json.ts';
import { isSensitive } from '../common/values/marks.ts';
import { sortedEntries } from '../common/values/text.ts';
import { isPrimitiveType } from '../common/values/type.ts';
import { isMapping, isSequence, type MappingValue, type Value } from '../common/values/value.ts';

function entriesJson({ entries }: MappingValue, toJson: (item: Value) => Json | undefined): Json {
  const json = new Map<string, Json>();
  for (const [key, item] of sortedEntries(entries)) {
    const itemJson = toJson(item);
    if (itemJson !== undefined) json.set(key, itemJson);
  }
  return json;
}

/** Unknown entries are left out, and unknown elements are null. Undefined if the value itself is unknown. */
export function knownJson(value: Value): Json | undefined {
  if (value.kind === 'unknown') return undefined;
  if (isSequence(value)) return value.items.map((item) => knownJson(item) ?? null);
  return isMapping(value) ? entriesJson(value, knownJson) : valueToJson(value);
}

function childMasks(value: Value, mask: (child: Value) => Json): Json {
  if (isSequence(value)) return value.items.map(mask);
  return isMapping(value) ? entriesJson(value, (item) => mask(item) || undefined) : false;
}

export const unknownMask = (value: Value): Json => value.kind === 'unknown' || childMasks(value, unknownMask);

export function sensitiveMask(value: Value): Json {
  if (isSensitive(value)) return true;
  if (value.kind !== 'unknown') return childMasks(value, sensitiveMask);
  const { type } = value;
  if (isPrimitiveType(type) || type.kind === 'dynamic') return false;
  return type.kind === 'map' || type.kind === 'object' ? new Map() : [];
}
