// What the calls about one managed type share: its schema, its identity and its private bytes.
import type { Json, JsonObject } from '../../electron/common/json/json.ts';
import { valueFromJson } from '../../electron/common/json/value-json.ts';
import { impliedType } from '../../electron/common/schema/implied-type.ts';
import type { BlockSchema } from '../../electron/common/schema/schema.ts';
import { objectType, stringType, type Type } from '../../electron/common/values/type.ts';
import { objectValue, stringValue, type Value } from '../../electron/common/values/value.ts';
import type { ResourceIdentityData } from '../../electron/plugin/generated/tfplugin6_pb.ts';
import { identitySchemas, resourceSchemas } from './schemas.ts';
import { decode, encode, type Encoded, textOf, withAttributes } from './wire.ts';

export function blockOf(type: string): BlockSchema {
  const schema = resourceSchemas.get(type);
  if (!schema) throw new Error(`There is no resource type ${type}.`);
  return schema.block;
}

/** The object with those of the stored attributes that its schema has. */
export function overlay(block: BlockSchema, object: Value, stored: JsonObject): Value {
  const changes = [...impliedType(block).attributes].flatMap(([name, type]) => {
    const json: Json | undefined = stored.get(name);
    return json === undefined ? [] : [[name, valueFromJson(json, type)] as const];
  });
  return withAttributes(object, Object.fromEntries(changes));
}

const identityType = (key: string): Type => objectType([[key, stringType]]);

export function encodeIdentity(type: string, id: string | undefined): { identityData: Encoded } | undefined {
  const key = identitySchemas.get(type)?.key;
  if (key === undefined || id === undefined) return undefined;
  return { identityData: encode(objectValue([[key, stringValue(id)]]), identityType(key)) };
}

export function idInIdentity(type: string, identity: ResourceIdentityData | undefined): string | undefined {
  const key = identitySchemas.get(type)?.key;
  if (key === undefined || !identity?.identityData) return undefined;
  return textOf(decode(identity.identityData, identityType(key)), key);
}

export type Stage = 'imported' | 'moved' | 'read' | 'planned' | 'applied';

export const encodePrivate = (stage: Stage, id = ''): Uint8Array =>
  Buffer.from(JSON.stringify({ stage, id }));

export function decodePrivate(bytes: Uint8Array): { stage?: Stage; id?: string } {
  return bytes.length === 0
    ? {}
    : (JSON.parse(Buffer.from(bytes).toString()) as { stage?: Stage; id?: string });
}

/** `fixture_plain` checks nothing, so that tests can write its state by hand. */
export function expectPrivate(
  type: string,
  bytes: Uint8Array,
  stages: readonly (Stage | undefined)[],
  id?: string,
): void {
  const found = decodePrivate(bytes);
  if (type === 'fixture_plain' || (stages.includes(found.stage) && (id === undefined || id === found.id)))
    return;
  const wanted = `${stages.map((stage) => stage ?? 'none').join(' or ')}${id === undefined ? '' : ` of ${id}`}`;
  throw new Error(`The chain of private bytes is broken: expected ${wanted}, got ${JSON.stringify(found)}.`);
}

/** An identity may be absent, since not every client keeps one. */
export function expectIdentity(sent: string | undefined, id: string | undefined): void {
  if (sent !== undefined && sent !== id)
    throw new Error(`The identity names ${sent}, but the object is ${id ?? 'new'}.`);
}
