import { formatProviderAddress } from '../../common/addresses/provider.ts';
import { printJson } from '../../common/json/json.ts';
import { impliedType } from '../../common/schema/implied-type.ts';
import { DiagnosticError, fail } from '../../common/values/diagnostics.ts';
import { markedPaths } from '../../common/values/marks.ts';
import type { Type } from '../../common/values/type.ts';
import { isNull, type Value } from '../../common/values/value.ts';
import { unknownsAsNull } from '../../common/values/walk.ts';
import type { RawState, RemoteObject } from '../../plugin/provider.ts';
import type { StoredObject } from '../../state/model.ts';
import { remainingUnknowns } from '../objects/consistent.ts';
import { normalizeBlocks } from '../objects/normalize.ts';
import { reportViolations } from '../objects/violation.ts';
import { type LiveObject, remarked, remoteOf } from './objects.ts';
import type { ReadSession } from './session.ts';
import { storedIdentity, withoutRemovedAttributes } from './stored-value.ts';

function rawState({ attributes }: StoredObject, currentType?: Type): RawState {
  if ('flatmap' in attributes) return attributes;
  return {
    json: printJson(currentType ? withoutRemovedAttributes(attributes.json, currentType) : attributes.json),
  };
}

function refuseDowngrade({ provider }: ReadSession, what: string, stored: number, current: number): void {
  if (stored <= current) return;
  fail(
    'Object written by a newer provider',
    `Its ${what} has version ${stored}, but this ${formatProviderAddress(provider.address.provider)} knows only up to ${current}. ` +
      'State cannot be downgraded: use the provider version that wrote it, or a later one.',
  );
}

export function requireKnown(summary: string, value: Value): void {
  const violations = remainingUnknowns(value);
  if (violations.length > 0) throw new DiagnosticError(reportViolations(summary, violations, []));
}

async function upgradeIdentity(session: ReadSession, stored: StoredObject): Promise<Value | undefined> {
  const { identity } = stored;
  const { process, request, options } = session;
  const schema = process.schema.identities.get(request.typeName);
  if (!identity || !schema) return undefined;
  refuseDowngrade(session, 'identity', identity.version, schema.version);
  const decoded = storedIdentity(stored, schema);
  if (decoded) return decoded;
  const upgrade = { typeName: request.typeName, version: identity.version, json: printJson(identity.json) };
  return session.accept(await process.upgradeResourceIdentity(upgrade, options)).identity;
}

async function upgrade(session: ReadSession, stored: StoredObject): Promise<RemoteObject> {
  const { process, schema, request, options } = session;
  const version = stored.schemaVersion;
  refuseDowngrade(session, 'state', version, schema.version);
  const state = rawState(stored, version === schema.version ? impliedType(schema.block) : undefined);
  const { value } = session.accept(
    await process.upgradeResourceState({ typeName: request.typeName, version, state }, options),
  );
  return { value, private: stored.private, identity: await upgradeIdentity(session, stored) };
}

async function moveAcrossTypes(session: ReadSession, stored: StoredObject): Promise<RemoteObject> {
  const { process, request, options, provider } = session;
  if (!process.schema.capabilities.moveResourceState) {
    const name = formatProviderAddress(provider.address.provider);
    fail(
      'Unsupported move',
      `${name} cannot turn a ${stored.address.type} into a ${request.typeName}. Remove the old object from state and import it.`,
    );
  }
  const move = {
    typeName: request.typeName,
    sourceProvider: formatProviderAddress(stored.provider.provider),
    sourceTypeName: stored.address.type,
    sourceSchemaVersion: stored.schemaVersion,
    sourceState: rawState(stored),
    sourcePrivate: stored.private,
    sourceIdentity: stored.identity && {
      version: stored.identity.version,
      json: printJson(stored.identity.json),
    },
  };
  return session.accept(await process.moveResourceState(move, options)).result;
}

/** Has the provider decode a stored object, as the type and at the address that the session is about. */
export async function loadObject(session: ReadSession, stored: StoredObject): Promise<LiveObject> {
  const { address, schema, provider } = session;
  // Before the call, which may fail and quote them.
  const secret = stored.sensitivePaths.length > 0 && 'json' in stored.attributes && stored.attributes.json;
  const { secrets } = session.walk.report;
  if (secret) secrets.noteStored(secret, stored.sensitivePaths);
  const sameType = stored.address.type === address.type;
  const loaded = await (sameType ? upgrade : moveAcrossTypes)(session, stored);
  // Taking this for "gone" would forget an object that may well exist.
  if (isNull(loaded.value))
    fail('Provider lost the stored object', 'Asked to decode it, the provider answered with nothing.');
  requireKnown('Provider produced an invalid object', loaded.value);
  const value = remarked(schema.block, normalizeBlocks(schema.block, loaded.value), stored.sensitivePaths);
  secrets.note(value);
  const { deposed, tainted, dependencies, createBeforeDestroy, otherFields } = stored;
  return {
    ...loaded,
    ...(deposed !== undefined && { deposed }),
    address,
    provider: provider.address,
    schema,
    value,
    tainted,
    dependencies,
    createBeforeDestroy,
    kept: { otherFields, identity: sameType && !loaded.identity ? stored.identity : undefined },
  };
}

/** Undefined if the remote object is gone. */
export async function refreshObject(
  session: ReadSession,
  object: LiveObject,
): Promise<LiveObject | undefined> {
  const { process, schema, request, options } = session;
  const { result } = session.accept(
    await process.readResource({ ...request, current: remoteOf(object) }, options),
  );
  if (isNull(result.value)) return undefined;
  const value = remarked(
    schema.block,
    normalizeBlocks(schema.block, unknownsAsNull(result.value)),
    markedPaths(object.value),
  );
  return { ...object, value, private: result.private, identity: result.identity ?? object.identity };
}
