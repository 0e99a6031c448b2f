import { attributeOf, isSequence, type Value } from '../../common/values/value.ts';
import type { LiveObject } from '../lifecycle/objects.ts';

const NAMES = ['name', 'display_name', 'title', 'identifier', 'username', 'path', 'filename', 'key'];
const LONGEST_DESCRIPTION = 32;

function memberOf(value: Value, name: string): Value | undefined {
  const holder = isSequence(value) ? value.items[0] : value;
  return holder && 'entries' in holder ? holder.entries.get(name) : undefined;
}

/** What people would call an object, best first. The last resort, its id, is the caller's to add. */
export function callingNames({ address: { type }, schema: { block }, value }: LiveObject): string[] {
  const labelled = ['tags', 'labels', 'metadata'].flatMap((holder) =>
    ['Name', 'name'].map((name) => memberOf(attributeOf(value, holder), name)),
  );
  const ofItsKind = [...block.attributes].flatMap(([name, { required, optional }]) =>
    (required || optional) && type.endsWith(`_${name.replace(/_(?:name|identifier)$/, '')}`) ? [name] : [],
  );
  const [name, ...others] = NAMES.map((each) => memberOf(value, each));
  const description = memberOf(value, 'description');
  const brief = description?.kind === 'string' && description.value.length <= LONGEST_DESCRIPTION;
  return [
    ...labelled,
    name,
    ...ofItsKind.map((each) => memberOf(value, each)),
    ...others,
    brief ? description : undefined,
  ].flatMap((part) =>
    part?.kind === 'string' && !part.marks && /[a-z\d]/i.test(part.value) && !/^\s*[[{]|\n/.test(part.value)
      ? [part.value]
      : [],
  );
}
