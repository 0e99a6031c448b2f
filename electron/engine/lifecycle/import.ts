import { fail } from '../../common/values/diagnostics.ts';
import { isNull, type Value } from '../../common/values/value.ts';
import { unknownsAsNull } from '../../common/values/walk.ts';
import type { ImportAnswer } from '../../plugin/provider.ts';
import { refreshObject } from './load.ts';
import type { LiveObject } from './objects.ts';
import type { ObjectSession } from './session.ts';

export type ImportKey = { readonly id: string } | { readonly identity: Value };

export type Stub = ImportAnswer['imported'][number];

export async function importStubs(session: ObjectSession, key: ImportKey): Promise<readonly Stub[]> {
  const { process, request, options } = session;
  return session.accept(await process.importResourceState({ typeName: request.typeName, ...key }, options))
    .imported;
}

/** What a provider imports is a stub; reading it gives the object, unless there is none. */
export async function readStub(
  session: ObjectSession,
  stub: Stub | undefined,
): Promise<LiveObject | undefined> {
  const { request, address, schema, provider } = session;
  if (stub?.typeName !== request.typeName || isNull(stub.value)) return undefined;
  return refreshObject(session, {
    address,
    provider: provider.address,
    schema,
    value: unknownsAsNull(stub.value),
    private: stub.private,
    identity: stub.identity,
    tainted: false,
    dependencies: [],
    createBeforeDestroy: false,
  });
}

export async function importObject(session: ObjectSession, key: ImportKey): Promise<LiveObject> {
  const stubs = await importStubs(session, key);
  const which = 'id' in key ? `the id ${JSON.stringify(key.id)}` : 'that identity';
  if (stubs.length > 1)
    fail(
      'Import gave several objects',
      `The provider found ${stubs.length} objects for ${which}; an import block takes one.`,
    );
  return (
    (await readStub(session, stubs[0])) ??
    fail(
      'Cannot import a non-existent object',
      `The provider found no ${session.request.typeName} with ${which}.`,
    )
  );
}
