import { fail } from '../../common/values/diagnostics.ts';
import { isNull, type Value } from '../../common/values/value.ts';
import { unknownsAsNull } from '../../common/values/walk.ts';
import { refreshObject } from './load.ts';
import type { LiveObject } from './objects.ts';
import type { ObjectSession } from './session.ts';

export type ImportKey = { readonly id: string } | { readonly identity: Value };

/** What a provider imports is a stub; reading it gives the object. */
export async function importObject(session: ObjectSession, key: ImportKey): Promise<LiveObject> {
  const { process, request, options, address, schema, provider } = session;
  const { imported } = session.accept(
    await process.importResourceState({ typeName: request.typeName, ...key }, options),
  );
  const which = 'id' in key ? `the id ${JSON.stringify(key.id)}` : 'that identity';
  if (imported.length > 1)
    fail(
      'Import gave several objects',
      `The provider found ${imported.length} objects for ${which}; an import block takes one.`,
    );
  const [stub] = imported;
  const found =
    stub?.typeName === request.typeName && !isNull(stub.value)
      ? await refreshObject(session, {
          address,
          provider: provider.address,
          schema,
          value: unknownsAsNull(stub.value),
          private: stub.private,
          identity: stub.identity,
          tainted: false,
          dependencies: [],
          createBeforeDestroy: false,
        })
      : undefined;
  return (
    found ??
    fail('Cannot import a non-existent object', `The provider found no ${request.typeName} with ${which}.`)
  );
}
