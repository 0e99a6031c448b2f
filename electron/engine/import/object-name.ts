import { attributeOf, isSequence, type Value } from '../../common/values/value.ts';
import type { LiveObject } from '../lifecycle/objects.ts';
import { saysNothing } from './repair/emptiness.ts';
import { idOf } from './sameness.ts';

const NAMES = ['name', 'display_name', 'title', 'identifier', 'username', 'path', 'filename', 'key'];
const LONGEST_DESCRIPTION = 32;
/** A long run of digits, or letters and digits that take turns: nobody chose that. */
const MACHINE_MADE = /\d{7}|\d[a-z]+\d+[a-z]+\d|\b(?=[a-f-]*\d)[a-f\d]{8}/i;

function memberOf(value: Value, name: string): Value | undefined {
  const holder = isSequence(value) ? value.items[0] : value;
  return holder && 'entries' in holder ? holder.entries.get(name) : undefined;
}

const textsOf = (parts: readonly (Value | undefined)[]): string[] =>
  parts.flatMap((part) =>
    part?.kind === 'string' && !part.marks && /[a-z\d]/i.test(part.value) && !/^\s*[[{]|\n/.test(part.value)
      ? [part.value]
      : [],
  );

function givenNames({ address: { type }, schema: { block }, value }: LiveObject): string[] {
  const labelled = ['tags', 'labels', 'metadata'].flatMap((holder) =>
    ['Name', 'name'].map((name) => memberOf(attributeOf(value, holder), name)),
  );
  const ofItsKind = [...block.attributes].flatMap(([name, { required, optional }]) =>
    (required || optional) && type.endsWith(`_${name.replace(/_(?:name|identifier)$/, '')}`) ? [name] : [],
  );
  const [name, ...others] = NAMES.map((each) => memberOf(value, each));
  const description = memberOf(value, 'description');
  const brief = description?.kind === 'string' && description.value.length <= LONGEST_DESCRIPTION;
  return textsOf([
    ...labelled,
    name,
    ...ofItsKind.map((each) => memberOf(value, each)),
    ...others,
    brief ? description : undefined,
  ]);
}

/** Of a path or an ARN, the end says most. */
const endOf = (text: string): string => /[^:/]+(?=[:/]*$)/.exec(text.slice(-200))?.[0] ?? '';

/** What people would call an object: its name, or else a readable id or required argument. Empty if there is none. */
export function callingName(object: LiveObject, isSecret: (text: string) => boolean): string {
  const given = givenNames(object).find((name) => !isSecret(name));
  if (given !== undefined) return given;
  const required = [...object.schema.block.attributes]
    .filter(([name, attribute]) => attribute.required && !name.endsWith('_id'))
    .map(([name]) => attributeOf(object.value, name))
    .filter((value) => !saysNothing(value));
  const id = idOf(object);
  const readable = [...(id === undefined || id === 'none' ? [] : [id]), ...textsOf(required)]
    .filter((text) => !isSecret(text))
    .map(endOf)
    .filter((text) => !MACHINE_MADE.test(text));
  return readable.find((text) => /[a-z]/i.test(text)) ?? readable[0] ?? '';
}
