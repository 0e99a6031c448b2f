import { mapAttributes } from '../../common/schema/block-values.ts';
import type { BlockSchema } from '../../common/schema/schema.ts';
import { attributeOf, type Value } from '../../common/values/value.ts';
import { append } from '../groups.ts';

/** An imported object, as something that others may name. */
export interface Referable {
  readonly type: string;
  /** Its provider configuration. */
  readonly provider: string;
  readonly block: BlockSchema;
  readonly value: Value;
}

export interface Match<Owner> {
  readonly owner: Owner;
  readonly attribute: string;
  /** The provider made the text up, and it is too long and odd to occur by chance. */
  readonly distinctive: boolean;
}

/** With more objects than this behind one text, it names none of them. */
const MAX_OWNERS = 50;
const LOCATOR = /^(?:arn|urn|uri|url|uuid|guid|self_link|dns_name|fqdn|endpoint)$/;
const KIND_SUFFIX = /_(id|arn|name|identifier|url|uri|path)$/;

const isDistinctive = (text: string): boolean =>
  text.length >= 8 && /^\S+$/.test(text) && /[a-z]/i.test(text) && /[\d:/]/.test(text);

const singular = (name: string): string => name.replace(/ies$/, 'y').replace(/(?<!s)s$/, '');
const endsInWords = (text: string, words: string): boolean => `_${text}`.endsWith(`_${words}`);
const withoutProvider = (type: string): string => type.slice(type.indexOf('_') + 1);
const serviceOf = (type: string): string | undefined => type.split('_')[1];

/** Whether an argument's name says that it takes this type: `role`, `vpc_id`, `security_groups`. */
function namesType(argument: string, user: Referable, { type, provider }: Referable): boolean {
  if (provider !== user.provider) return false;
  const noun = singular(singular(argument).replace(KIND_SUFFIX, ''));
  const kind = singular(withoutProvider(type));
  if (endsInWords(noun, kind)) return true;
  // There are many kinds of group or key, so one word means the one of the same service.
  return endsInWords(kind, noun) && (noun.includes('_') || serviceOf(type) === serviceOf(user.type));
}

/** The attributes that name the object itself, rather than something that it uses. */
function namesOf<Owner extends Referable>(owner: Owner): [string, Match<Owner>][] {
  const { type, block, value } = owner;
  const chosen = new Set<string>();
  mapAttributes(block, value, ({ required, optional }, part, path) => {
    const isId = path.length === 1 && part === attributeOf(value, 'id');
    if (part.kind === 'string' && (required || (optional && !isId))) chosen.add(part.value);
    return part;
  });
  const id = attributeOf(value, 'id');
  const names: [string, Match<Owner>][] = [];
  for (const [attribute, { required, optional, deprecated }] of block.attributes) {
    const part = attributeOf(value, attribute);
    if (part.kind !== 'string' || part.value === '' || deprecated) continue;
    const text = part.value;
    const ofItsKind = endsInWords(type, attribute.replace(KIND_SUFFIX, ''));
    const isOwn =
      required || optional
        ? attribute === 'id' ||
          attribute === 'name' ||
          (ofItsKind && (attribute.endsWith('_name') || (id.kind === 'string' && text === id.value)))
        : attribute === 'id' ||
          attribute === 'name' ||
          LOCATOR.test(attribute) ||
          (ofItsKind && KIND_SUFFIX.test(attribute)) ||
          (id.kind === 'string' && id.value.length > 2 && text.includes(id.value));
    if (isOwn)
      names.push([text, { owner, attribute, distinctive: isDistinctive(text) && !chosen.has(text) }]);
  }
  return names;
}

/** Of several attributes with one value, that which the argument's name asks for. */
function fitOf(attribute: string, argument: string): number {
  const wanted = singular(argument);
  if (attribute === wanted) return 3;
  if (endsInWords(wanted, attribute)) return 2;
  return attribute === 'name' || LOCATOR.test(attribute) ? 1 : attribute === 'id' ? 0.5 : 0;
}

/** Tells which imported object a text stands for. In doubt, none: a literal is never wrong. */
export class ReferenceIndex<Owner extends Referable> {
  private readonly matches = new Map<string, Match<Owner>[]>();

  add(owner: Owner): void {
    for (const [text, match] of namesOf(owner)) append(this.matches, text, match);
  }

  /** The objects for which a provider made up this very text as a name. */
  ownersOf(text: string): Owner[] {
    return (this.matches.get(text) ?? [])
      .slice(0, MAX_OWNERS)
      .flatMap(({ owner, distinctive }) => (distinctive ? [owner] : []));
  }

  /** `argument` is absent for a text under a key of the user's choosing, in a map or in JSON. */
  find(text: string, user: Owner, argument: string | undefined): Match<Owner> | undefined {
    const all = this.matches.get(text) ?? [];
    if (all.length === 0 || all.length > MAX_OWNERS) return undefined;
    const named = argument === undefined ? [] : all.filter(({ owner }) => namesType(argument, user, owner));
    const fitting = named.length > 0 ? named : all.filter(({ distinctive }) => distinctive);
    // What extends an object, such as a bucket's policy, has that object's id and a longer type.
    const [first] = fitting.toSorted((a, b) => a.owner.type.length - b.owner.type.length);
    if (!first || first.owner === user) return undefined;
    const { owner } = first;
    if (fitting.some((other) => other.owner !== owner && !other.owner.type.startsWith(`${owner.type}_`)))
      return undefined;
    return fitting
      .filter((match) => match.owner === owner)
      .toSorted((a, b) => fitOf(b.attribute, argument ?? '') - fitOf(a.attribute, argument ?? ''))[0];
  }
}
