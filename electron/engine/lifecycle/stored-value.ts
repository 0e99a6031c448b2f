import { isJsonArray, isJsonObject, type Json } from '../../common/json/json.ts';
import { valueFromJson } from '../../common/json/value-json.ts';
import { identityType, impliedType } from '../../common/schema/implied-type.ts';
import type { IdentitySchema, Schema } from '../../common/schema/schema.ts';
import { ValueError } from '../../common/values/convert.ts';
import type { Type } from '../../common/values/type.ts';
import type { Value } from '../../common/values/value.ts';
import type { StoredObject } from '../../state/model.ts';
import { remarked } from './objects.ts';

/** Providers drop attributes without raising the schema version, and then reject state that still has them. */
export function withoutRemovedAttributes(json: Json, type: Type): Json {
  if (isJsonArray(json))
    return 'element' in type ? json.map((item) => withoutRemovedAttributes(item, type.element)) : json;
  if (!isJsonObject(json) || (type.kind !== 'map' && type.kind !== 'object')) return json;
  return new Map(
    [...json].flatMap(([key, item]) => {
      const inner = type.kind === 'object' ? type.attributes.get(key) : type.element;
      return inner ? [[key, withoutRemovedAttributes(item, inner)] as const] : [];
    }),
  );
}

/** Decodes stored attributes without the provider's help. Undefined if they don't fit the schema. */
export function storedValue(
  { attributes, sensitivePaths }: StoredObject,
  { block }: Schema,
): Value | undefined {
  if (!('json' in attributes)) return undefined;
  try {
    const type = impliedType(block);
    return remarked(
      block,
      valueFromJson(withoutRemovedAttributes(attributes.json, type), type),
      sensitivePaths,
    );
  } catch (error) {
    if (error instanceof ValueError || error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** Undefined if there is none, or only the provider can decode it. */
export function storedIdentity(
  { identity }: StoredObject,
  schema: IdentitySchema | undefined,
): Value | undefined {
  if (!identity || identity.version !== schema?.version) return undefined;
  try {
    return valueFromJson(identity.json, identityType(schema));
  } catch (error) {
    if (error instanceof ValueError) return undefined;
    throw error;
  }
}
