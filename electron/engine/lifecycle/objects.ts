import type { ObjectSnapshot } from '../../common/changes/plan.ts';
import { valueToJson } from '../../common/json/value-json.ts';
import { markSensitiveAttributes, withoutWriteOnly } from '../../common/schema/block-values.ts';
import { identityType, impliedType } from '../../common/schema/implied-type.ts';
import type { BlockSchema, ProviderSchema } from '../../common/schema/schema.ts';
import { markedPaths, markPaths, unmark } from '../../common/values/marks.ts';
import type { Path } from '../../common/values/path.ts';
import { isNull, type Value } from '../../common/values/value.ts';
import { unknownsAsNull } from '../../common/values/walk.ts';
import type { RemoteObject } from '../../plugin/provider.ts';
import type { StoredObject } from '../../state/model.ts';

export const NO_PRIVATE: Uint8Array = new Uint8Array();

/** An object of the state, decoded by its provider's current schema. */
export interface LiveObject extends ObjectSnapshot {
  readonly private: Uint8Array;
  readonly createBeforeDestroy: boolean;
  /** What state has for it that this provider version or we don't understand. */
  readonly kept?: Pick<StoredObject, 'identity' | 'otherFields'>;
}

export function remoteOf({ value, private: privateBytes, identity }: LiveObject): RemoteObject {
  return { value: unmark(value), private: privateBytes, identity };
}

/** Marks never cross the wire, so a provider's answer gets those of the request back, and the schema's. */
export function remarked(block: BlockSchema, value: Value, sensitivePaths: readonly Path[]): Value {
  return markSensitiveAttributes(block, markPaths(withoutWriteOnly(block, value), sensitivePaths));
}

export function storedOf(object: LiveObject, { identities }: ProviderSchema): StoredObject {
  const { address, deposed, schema, value, identity, kept } = object;
  const identitySchema = identities.get(address.type);
  const storedIdentity =
    identitySchema && identity && !isNull(identity)
      ? {
          version: identitySchema.version,
          json: valueToJson(unknownsAsNull(identity), identityType(identitySchema)),
        }
      : kept?.identity;
  return {
    address,
    ...(deposed !== undefined && { deposed }),
    provider: object.provider,
    tainted: object.tainted,
    schemaVersion: schema.version,
    attributes: { json: valueToJson(unknownsAsNull(value), impliedType(schema.block)) },
    sensitivePaths: markedPaths(value),
    private: object.private,
    ...(storedIdentity && { identity: storedIdentity }),
    dependencies: object.dependencies,
    createBeforeDestroy: object.createBeforeDestroy,
    ...(kept?.otherFields && { otherFields: kept.otherFields }),
  };
}
