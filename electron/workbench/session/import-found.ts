// The objects that a listing finds, on their way to becoming rows.
import type { Listing } from '../../common/contract/imports.ts';
import { blockNameFor, UniqueNames } from '../../common/imports/names.ts';
import type { ImportRow } from '../../common/imports/row.ts';
import { valueToJson } from '../../common/json/value-json.ts';
import type { IdentitySchema } from '../../common/schema/schema.ts';
import { isMapping, type Value } from '../../common/values/value.ts';
import { impliedProviderName } from '../../common/forms/outline.ts';
import { identityText } from '../import/known-keys.ts';

export interface Found {
  readonly displayName: string;
  readonly name: string;
  /** JSON. */
  readonly identity: string;
  /** By its identity first. A state without identities, and a pasted row, know it by its likely id. */
  readonly spellings: readonly [ImportRow, ...ImportRow[]];
}

/** A display name may end in the id, in brackets, which would only lengthen a name. */
function nameOf(type: string, displayName: string, members: readonly string[]): string {
  const [, words, aside] = /^(.*\S)\s*\(([^()]*)\)$/.exec(displayName) ?? [];
  return blockNameFor(type, words !== undefined && members.includes(aside ?? '') ? words : displayName);
}

export function foundObject(
  { type, provider }: Listing,
  schema: IdentitySchema | undefined,
  { displayName, identity: value }: { displayName: string; identity: Value },
): Found {
  const members = [...(isMapping(value) ? value.entries : [])].flatMap(([name, member]) =>
    member.kind === 'string' ? [{ name, text: member.value }] : [],
  );
  const [only, ...others] = members.filter(({ name }) => schema?.attributes.get(name)?.requiredForImport);
  const identity = identityText(valueToJson(value));
  const place = { type, ...(provider !== impliedProviderName(type) && { provider }) };
  const byId: ImportRow[] =
    only && others.length === 0 ? [{ ...place, object: { kind: 'id', id: only.text } }] : [];
  return {
    displayName,
    name: nameOf(
      type,
      displayName,
      members.map(({ text }) => text),
    ),
    identity,
    spellings: [{ ...place, object: { kind: 'identity', json: identity } }, ...byId],
  };
}

/** No name is that of a taken address, since a row with a block's name would go into that block. */
export function rowsFor(found: readonly Found[], taken: readonly string[]): ImportRow[] {
  const addresses = new UniqueNames(taken);
  return found.map(({ name, spellings: [row] }) => ({
    ...row,
    name: addresses.take(`${row.type}.${name}`).slice(row.type.length + 1),
  }));
}
