import { valuesEqual } from '../../common/values/equality.ts';
import { attributeOf } from '../../common/values/value.ts';
import type { ObjectSession } from '../lifecycle/session.ts';
import { type Found, readObject } from './read-object.ts';
import { identityOf, idOf } from './sameness.ts';

/** The object's `id`, or for a type without one, the only member that its identity needs. */
function likelyId({ provider, request }: ObjectSession, { object }: Found): string | undefined {
  const members = provider.provider.schema.identities.get(request.typeName)?.attributes ?? [];
  const [only, ...others] = [...members].filter(([, { requiredForImport }]) => requiredForImport);
  const member = only && others.length === 0 && object.identity && attributeOf(object.identity, only[0]);
  return idOf(object) ?? (member && member.kind === 'string' ? member.value : undefined);
}

/**
 * The same object under an id, if one gives exactly what its identity gave. OpenTofu 1.11 refuses a whole configuration
 * for one `identity` in an `import` block.
 */
export async function byIdIfPossible(session: ObjectSession, found: Found): Promise<Found> {
  const id = likelyId(session, found);
  if (id === undefined) return found;
  const again = await readObject(session, { id }, () => undefined).catch(() => undefined);
  const isSame =
    again?.hasCompanions === found.hasCompanions &&
    identityOf(again.object) === identityOf(found.object) &&
    valuesEqual(again.object.value, found.object.value);
  return isSame ? again : found;
}
