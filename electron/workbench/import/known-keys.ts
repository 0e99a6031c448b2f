import { formatAddress } from '../../common/addresses/resource.ts';
import type { ImportRow } from '../../common/imports/row.ts';
import { isJsonObject, type Json, printJson } from '../../common/json/json.ts';
import { parseJson } from '../../common/json/parse.ts';
import { sortedEntries } from '../../common/values/text.ts';
import type { State } from '../../state/model.ts';

type Named = Pick<ImportRow, 'type' | 'object'>;

/** The same whatever the order of the members, and whether or not null ones are written. */
export const identityText = (json: Json): string =>
  printJson(isJsonObject(json) ? new Map(sortedEntries(json).filter(([, member]) => member !== null)) : json);

/** Equal for two rows that spell out the same object. */
export function rowKeyText({ type, object }: Named): string {
  if (object.kind === 'id') return `${type} id ${object.id}`;
  try {
    return `${type} identity ${identityText(parseJson(object.json))}`;
  } catch {
    return `${type} identity ${object.json}`;
  }
}

/**
 * Finds the address that a row's id or whole identity has in state, without asking a provider. It is a hint: only a
 * check tells objects apart that share an id, or knows one by another id.
 */
export function storedAddresses(state: State): (row: Named) => string | undefined {
  const addresses = new Map<string, string>();
  for (const { address, deposed, attributes, identity } of state.objects.values()) {
    if (address.mode !== 'managed' || deposed !== undefined) continue;
    const id =
      'flatmap' in attributes
        ? attributes.flatmap.get('id')
        : isJsonObject(attributes.json) && attributes.json.get('id');
    if (typeof id === 'string') addresses.set(`${address.type} id ${id}`, formatAddress(address));
    if (identity)
      addresses.set(`${address.type} identity ${identityText(identity.json)}`, formatAddress(address));
  }
  return (row) => addresses.get(rowKeyText(row));
}
