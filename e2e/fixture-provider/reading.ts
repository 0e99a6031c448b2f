// The calls that turn something stored, here or remotely, into an object of today's schema.
import { isJsonObject, type Json, type JsonObject } from '../../electron/common/json/json.ts';
import { parseJson } from '../../electron/common/json/parse.ts';
import { valueFromJson } from '../../electron/common/json/value-json.ts';
import { emptyBlockValue, mapAttributes } from '../../electron/common/schema/block-values.ts';
import { impliedType } from '../../electron/common/schema/implied-type.ts';
import { nullValue, stringValue } from '../../electron/common/values/value.ts';
import type { RawState } from '../../electron/plugin/generated/tfplugin6_pb.ts';
import {
  blockOf,
  decodePrivate,
  encodeIdentity,
  encodePrivate,
  expectIdentity,
  expectPrivate,
  idInIdentity,
  overlay,
} from './resource-type.ts';
import { identitySchemas, resourceSchemas, versionedAttribute, versionedIdentityKey } from './schemas.ts';
import { logged, metaOf, obey, remote } from './session.ts';
import { decode, encode, type Handlers, textOf, withAttributes } from './wire.ts';

function readRaw(raw: RawState | undefined): Map<string, Json> {
  if (!raw?.json.length) return new Map(Object.entries(raw?.flatmap ?? {}));
  const json = parseJson(Buffer.from(raw.json).toString());
  if (!isJsonObject(json)) throw new Error('The raw state is no object.');
  return new Map(json);
}

export function storedText(stored: JsonObject | undefined, name: string): string | undefined {
  const text = stored?.get(name);
  return typeof text === 'string' ? text : undefined;
}

function storedVersion(stored: bigint, current = 0): number {
  if (stored > current)
    throw new Error(`The client asked for a downgrade from version ${stored} to ${current}.`);
  return Number(stored);
}

export const readingHandlers: Handlers = {
  readResource(request) {
    const type = request.typeName;
    const block = blockOf(type);
    const current = decode(request.currentState, block);
    const id = textOf(current, 'id') ?? '';
    const details = {
      type,
      name: textOf(current, 'name'),
      id,
      private: decodePrivate(request.private).stage,
      identity: idInIdentity(type, request.currentIdentity),
      meta: metaOf(request.providerMeta),
    };
    return logged('read', details, async () => {
      expectPrivate(type, request.private, ['applied', 'read', 'imported', 'moved'], id);
      expectIdentity(details.identity, id);
      const stored = remote().read(id);
      const object = stored ? overlay(block, current, stored) : nullValue(impliedType(block));
      const { failed, diagnostics } = await obey('read', object);
      if (failed) return { diagnostics };
      return {
        newState: encode(object, block),
        private: encodePrivate('read', id),
        newIdentity: stored && encodeIdentity(type, id),
        diagnostics,
      };
    });
  },

  upgradeResourceState({ typeName: type, version: given, rawState }) {
    const stored = readRaw(rawState);
    const details = {
      type,
      name: storedText(stored, 'name'),
      id: storedText(stored, 'id'),
      version: Number(given),
    };
    return logged('upgrade', details, () => {
      const current = resourceSchemas.get(type)?.version ?? 0;
      const version = storedVersion(given, current);
      if (version < current) {
        const label = storedText(stored, versionedAttribute(version));
        if (label === undefined)
          throw new Error(`State of version ${version} lacks ${versionedAttribute(version)}.`);
        stored.delete(versionedAttribute(version));
        stored.set(versionedAttribute(current), `${label}, upgraded from ${version}`);
      }
      const block = blockOf(type);
      return { upgradedState: encode(valueFromJson(stored, impliedType(block)), block) };
    });
  },

  upgradeResourceIdentity({ typeName: type, version: given, rawIdentity }) {
    return logged('upgrade_identity', { type, version: Number(given) }, () => {
      const schema = identitySchemas.get(type);
      const version = storedVersion(given, schema?.version);
      const key = version === schema?.version ? schema.key : versionedIdentityKey(version);
      const id = storedText(readRaw(rawIdentity), key);
      if (id === undefined) throw new Error(`An identity of version ${version} lacks ${key}.`);
      return { upgradedIdentity: encodeIdentity(type, id) };
    });
  },

  importResourceState({ typeName: type, id: givenId, identity: givenIdentity }) {
    const identity = idInIdentity(type, givenIdentity);
    return logged('import', { type, id: givenId || undefined, identity }, () => {
      if (Boolean(givenId) === Boolean(identity))
        throw new Error('An import takes either an id or an identity.');
      const block = blockOf(type);
      const importedResources = (identity ?? givenId).split(',').map((id) => ({
        typeName: type,
        state: encode(withAttributes(emptyBlockValue(block), { id: stringValue(id) }), block),
        private: encodePrivate('imported', id),
        identity: encodeIdentity(type, id),
      }));
      return { importedResources };
    });
  },

  moveResourceState({ sourceTypeName, sourceState, sourcePrivate, targetTypeName: type }) {
    const source = readRaw(sourceState);
    const id = storedText(source, 'id');
    const details = {
      type,
      name: storedText(source, 'name'),
      id,
      private: decodePrivate(sourcePrivate).stage,
    };
    return logged('move', details, () => {
      if (!resourceSchemas.has(sourceTypeName))
        throw new Error(`A ${sourceTypeName} cannot become a ${type}.`);
      expectPrivate(sourceTypeName, sourcePrivate, ['applied', 'read', 'moved'], id);
      const block = blockOf(type);
      const shared = new Map([...source].filter(([name]) => ['id', 'name', 'value'].includes(name)));
      return {
        targetState: encode(overlay(block, emptyBlockValue(block), shared), block),
        targetPrivate: encodePrivate('moved', id),
        targetIdentity: encodeIdentity(type, id),
      };
    });
  },

  generateResourceConfig({ typeName: type, state }) {
    const block = blockOf(type);
    const config = mapAttributes(block, decode(state, block), (attribute, value) =>
      attribute.computed ? nullValue(attribute.type) : value,
    );
    return { config: encode(config, block) };
  },
};
