// Whether two objects are one. The protocol cannot say: an identity settles it, but most types have none, and an `id`
// may be shared by many objects ("none", a name that is unique in its region only) or differ for one (name and ARN).
import { formatProviderAddress, formatProviderConfigAddress } from '../../common/addresses/provider.ts';
import type { AttributeSchema } from '../../common/schema/schema.ts';
import { valueKey } from '../../common/values/equality.ts';
import { formatNumber } from '../../common/values/number.ts';
import { attributeOf, isMapping, isNull, objectValue, type Value } from '../../common/values/value.ts';
import { childrenOf } from '../../common/values/walk.ts';
import type { LiveObject } from '../lifecycle/objects.ts';
import type { Found } from './read-object.ts';

export type Compared = Pick<LiveObject, 'value' | 'schema' | 'provider' | 'identity'>;

export function idOf({ value }: Pick<Compared, 'value'>): string | undefined {
  return traitText(attributeOf(value, 'id'));
}

/** Documents are left out, since one content has many spellings. */
function traitText(value: Value): string | undefined {
  if (value.kind === 'number') return formatNumber(value.value);
  return value.kind === 'string' && value.value !== '' && !/^\s*[[{]|\n/.test(value.value)
    ? value.value
    : undefined;
}

/** The plain top-level values besides the id, by name. */
export function traitsOf({ value, schema }: Pick<Compared, 'value' | 'schema'>): Map<string, string> {
  const traits = new Map<string, string>();
  for (const name of schema.block.attributes.keys()) {
    const text = name === 'id' ? undefined : traitText(attributeOf(value, name));
    if (text !== undefined) traits.set(name, text);
  }
  return traits;
}

export function identityOf({ identity }: Compared): string | undefined {
  return identity && childrenOf(identity).some(([, member]) => !isNull(member))
    ? valueKey(identity)
    : undefined;
}

/** Whether it has a name that holds beyond its provider configuration: an identity, or something like an ARN. */
function hasWideName(object: Compared): boolean {
  const id = idOf(object);
  const isMadeFromId = ([name, text]: [string, string]): boolean =>
    id !== undefined &&
    text.includes(id) &&
    /[:/]/.test(text) &&
    object.schema.block.attributes.get(name)?.computed === true;
  return identityOf(object) !== undefined || [...traitsOf(object)].some(isMadeFromId);
}

/** Two objects that were just imported are one if they have any of these in common. */
export function fingerprintsOf({ key, object }: Found): string[] {
  const { address, provider, value, schema } = object;
  const place = `${formatProviderConfigAddress(provider)} ${address.type}`;
  const [id, identity] = [idOf(object), identityOf(object)];
  // An id that repeats another attribute may be any of the object's names.
  const repeated = id !== undefined && [...traitsOf(object).values()].includes(id);
  const names = [...schema.block.attributes.keys(), ...schema.block.blocks.keys()].filter(
    (name) => !repeated || name !== 'id',
  );
  const content = valueKey(objectValue(names.map((name) => [name, attributeOf(value, name)])));
  const reach = hasWideName(object) ? `${formatProviderAddress(provider.provider)} ${address.type}` : place;
  return [
    `${place} key ${'id' in key ? key.id : valueKey(key.identity)}`,
    `${reach} content ${identity ?? ''} ${content}`,
    ...(identity === undefined ? [] : [`${place} identity ${identity}`]),
  ];
}

/** A name, and a path or ARN that ends in it, are the same thing. */
function agree(a: string, b: string): boolean {
  const [short = '', long = ''] = [a.toLowerCase(), b.toLowerCase()].sort((x, y) => x.length - y.length);
  return short === long || (long.endsWith(short) && /[:/]/.test(long.charAt(long.length - short.length - 1)));
}

const sameConfiguration = (a: Compared, b: Compared): boolean =>
  formatProviderConfigAddress(a.provider) === formatProviderConfigAddress(b.provider);

/** The attributes in which an imported object and a stored one differ, of those that could tell two objects apart. */
export function conflicts({ key, object }: Found, stored: Compared): string[] {
  // If the id alone finds the object, its arguments are mere content. Optional ones may be impossible to read.
  const idSuffices = 'id' in key && key.id === idOf(object) && sameConfiguration(object, stored);
  const tells = ({ required, optional, computed, type }: AttributeSchema): boolean =>
    (!idSuffices || computed) && (required || !optional || type.kind === 'string');
  const found: string[] = [];
  for (const [name, attribute] of object.schema.block.attributes) {
    if (name === 'id' || !tells(attribute)) continue;
    const [ours, theirs] = [object, stored].map(({ value }) => traitText(attributeOf(value, name)));
    if (ours !== undefined && theirs !== undefined && !agree(ours, theirs)) found.push(name);
  }
  return found;
}

function identitiesClash({ identity: ours }: Compared, { identity: theirs }: Compared): boolean {
  if (!ours || !theirs || !isMapping(ours)) return false;
  return [...ours.entries].some(([name, member]) => {
    const [a, b] = [member, attributeOf(theirs, name)].map(traitText);
    return a !== undefined && b !== undefined && !agree(a, b);
  });
}

/** What identities and ids alone say. With `unless-conflicts`, the attributes decide. */
export function compareNames(object: Compared, stored: Compared): 'same' | 'different' | 'unless-conflicts' {
  const [ours, theirs] = [identityOf(object), identityOf(stored)];
  const together = sameConfiguration(object, stored);
  if (ours !== undefined && ours === theirs) return together ? 'same' : 'unless-conflicts';
  if (identitiesClash(object, stored)) return 'different';
  const [id, storedId] = [idOf(object), idOf(stored)];
  const knows = (one: Compared, name: string | undefined): boolean =>
    [...traitsOf(one).values()].some((text) => text === name);
  const idsFit = id === storedId || (knows(object, storedId) && knows(stored, id));
  return idsFit && (together || hasWideName(object)) ? 'unless-conflicts' : 'different';
}
