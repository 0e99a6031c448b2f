// What a refresh reports, less the differences that say nothing about the remote object.
import { hasDrifted, isEmpty } from '../../common/changes/match.ts';
import { isJsonArray, isJsonObject, type Json } from '../../common/json/json.ts';
import { stepSelector } from '../../common/values/path.ts';
import type { Type } from '../../common/values/type.ts';
import { nullValue, typeOf, type Value } from '../../common/values/value.ts';
import { childAt, childrenOf, mapChildren } from '../../common/values/walk.ts';

const elementsOf = (json: Json): readonly Json[] =>
  isJsonArray(json) ? json : isJsonObject(json) ? [...json.values()] : [];

/**
 * A provider that is newer than the state fills in attributes of which the state has never heard. `stored` and
 * `upgraded` are all that stands at this place of the type, since a set's elements cannot be paired.
 */
function withoutNewAttributes(
  value: Value,
  type: Type,
  stored: readonly Json[],
  upgraded: readonly Value[],
): Value {
  if ('element' in type) {
    if (type.element.kind !== 'object') return value;
    const jsons = stored.flatMap(elementsOf);
    const values = upgraded.flatMap(childrenOf).map(([, item]) => item);
    return mapChildren(value, (item) => withoutNewAttributes(item, type.element, jsons, values));
  }
  const objects = stored.filter(isJsonObject);
  if (type.kind !== 'object' || objects.length === 0) return value;
  return mapChildren(value, (child, step) => {
    const name = String(stepSelector(step));
    const jsons = objects.flatMap((object) => (object.has(name) ? [object.get(name) ?? null] : []));
    const values = upgraded.flatMap((each) => childAt(each, step) ?? []);
    if (jsons.length === 0 && values.every(isEmpty)) return nullValue(typeOf(child));
    const inner = type.attributes.get(name);
    return inner ? withoutNewAttributes(child, inner, jsons, values) : child;
  });
}

/** Where null has only become empty, or the reverse, it stays as it was. */
function withEmptiesKept(before: Value, after: Value): Value {
  if (!hasDrifted(before, after)) return before;
  return mapChildren(after, (child, step) => {
    const earlier = childAt(before, step);
    return earlier ? withEmptiesKept(earlier, child) : child;
  });
}

/** The refreshed value as it is worth showing against the upgraded one. Undefined if nothing has drifted. */
export function realChanges(
  { stored, type }: { readonly stored: Json | undefined; readonly type: Type },
  upgraded: Value,
  refreshed: Value,
): Value | undefined {
  if (!hasDrifted(upgraded, refreshed)) return undefined;
  const comparable = withoutNewAttributes(refreshed, type, [stored ?? null], [upgraded]);
  return hasDrifted(upgraded, comparable) ? withEmptiesKept(upgraded, comparable) : undefined;
}
