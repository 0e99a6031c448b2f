// Which parts of a value are secret by their place in it.
import { isSecret } from '../../common/forms/secrets.ts';
import { isSecretName } from '../../common/launch/profile.ts';
import { holdsOne } from '../../common/schema/block-values.ts';
import type { BlockSchema } from '../../common/schema/schema.ts';
import { formatNumber } from '../../common/values/number.ts';
import { type PathStep, stepSelector } from '../../common/values/path.ts';
import type { Type } from '../../common/values/type.ts';
import type { Value } from '../../common/values/value.ts';
import { childAt, childrenOf } from '../../common/values/walk.ts';

/** Where a walk through a value stands. Values that do not fit their schema are followed by name. */
export interface Place {
  /** Describes the value, or each of its children if `holdsMany`. */
  readonly block?: BlockSchema;
  readonly holdsMany?: boolean;
  /** Whether names count too, as in a provider's settings, which schemas often fail to flag. */
  readonly goesByName?: boolean;
  /** The type that the schema gives the attribute which the value is in. */
  readonly type?: Type;
  /** In stored JSON, a dynamic value has its type beside it. */
  readonly isStored?: boolean;
  readonly isWrapped?: boolean;
  /** The same part of the call's configuration, with its marks. What stands in the place of a secret is one too. */
  readonly configured?: Value;
  /** A guess covers only strings. */
  readonly secret?: 'certain' | 'guessed';
  /** The outermost and the innermost name on the way here. */
  readonly first?: string;
  readonly last?: string;
}

const CREDENTIAL =
  /(?:^|_)(?:pass(?:wd)?|pwd|pat|jwt|bearer|credentials?|authorization|cookies?|dsn|connection_string|sas|secrets|tokens|(?:client|account|auth|app|application|license|master|encryption|signing|shared|ssh|subscription)_?key(?:_data|_pem)?|key_(?:data|pem|material))$|^(?:key|auth)$/i;
const ABOUT_A_CREDENTIAL = /_(?:files|endpoint|method|mode|ttl|version|source|mount|scopes?)$/i;
const HEADERS = /(?:^|_)headers?$/i;
const PLAIN_HEADER = /^(?:accept(?:-\w+)?|content-type|user-agent|name)$/i;

export function isCredentialName(name: string): boolean {
  const plain = name.replace(/(?<=[a-z])(?=[A-Z])|[.-]/g, '_');
  return (isSecretName(plain) || CREDENTIAL.test(plain)) && !ABOUT_A_CREDENTIAL.test(plain);
}

export function placeBelow(place: Place, step: PathStep): Place {
  const below = describedBelow(place, step);
  if (!place.configured) return below;
  const configured = childAt(place.configured, step);
  // A set has its elements' marks, which says nothing of any one of them.
  const isSecret = configured?.marks && configured.kind !== 'set';
  return { ...below, configured, secret: isSecret ? 'certain' : below.secret };
}

function describedBelow(place: Place, step: PathStep): Place {
  const { block, holdsMany, goesByName, first, last, secret } = place;
  if (step.kind === 'index') return holdsMany ? { ...place, holdsMany: false } : place;
  const name = String(stepSelector(step));
  if (holdsMany) return { ...place, holdsMany: false, last: name };
  if (place.isWrapped && name === 'type') return {};
  const attribute = block?.attributes.get(name);
  const nested = attribute?.nested ?? block?.blocks.get(name);
  // An older version of the schema may have flagged what this one lacks.
  const isStray = block !== undefined && !attribute && !nested;
  const isGuessed =
    ((goesByName || isStray) && !nested && isCredentialName(name)) ||
    (goesByName && HEADERS.test(last ?? '') && !PLAIN_HEADER.test(name));
  return {
    block: nested?.block,
    holdsMany: nested && !holdsOne(nested),
    goesByName: goesByName || isStray,
    secret: attribute && isSecret(attribute) ? 'certain' : (secret ?? (isGuessed ? 'guessed' : undefined)),
    type: attribute?.type ?? place.type,
    isStored: place.isStored,
    isWrapped: place.isStored && attribute?.type.kind === 'dynamic',
    first: first ?? name,
    last: place.isWrapped ? last : name,
  };
}

export function textOfLeaf(value: Value): string | undefined {
  if (value.kind === 'number') return formatNumber(value.value);
  return value.kind === 'string' || value.kind === 'bool' ? String(value.value) : undefined;
}

export const isSecretAt = ({ secret }: Place, value: Value): boolean =>
  secret === 'certain' || (secret === 'guessed' && value.kind === 'string');

/** Visits every string, number and bool, saying whether a mark covers it. */
export function visitLeaves(
  value: Value,
  place: Place,
  visit: (leaf: Value, place: Place, isMarked: boolean) => void,
  inMark = false,
): void {
  const isMarked = inMark || Boolean(value.marks);
  if ('value' in value) return visit(value, place, isMarked);
  for (const [step, child] of childrenOf(value))
    if (child.kind !== 'null') visitLeaves(child, placeBelow(place, step), visit, isMarked);
}

const flagged = new WeakMap<BlockSchema, boolean>();

export function hasSecretAttributes(block: BlockSchema): boolean {
  const known = flagged.get(block);
  if (known !== undefined) return known;
  const has =
    [...block.attributes.values()].some(
      (each) => isSecret(each) || (each.nested && hasSecretAttributes(each.nested.block)),
    ) || [...block.blocks.values()].some((nested) => hasSecretAttributes(nested.block));
  flagged.set(block, has);
  return has;
}
