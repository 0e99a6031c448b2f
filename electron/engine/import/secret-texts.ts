import { mapAttributes } from '../../common/schema/block-values.ts';
import type { BlockSchema } from '../../common/schema/schema.ts';
import { withMarks } from '../../common/values/marks.ts';
import { isSequence, SENSITIVE, type Value } from '../../common/values/value.ts';
import { childrenOf, mapChildren } from '../../common/values/walk.ts';
import { include } from '../groups.ts';

/** A shorter secret may be part of other text by chance. */
export const SHORTEST_DISTINCTIVE = 8;
const SHORTEST_WORD = 4;

export function stringsIn(value: Value): string[] {
  if (value.kind === 'string') return value.value === '' ? [] : [value.value];
  return (isSequence(value) ? value.items : childrenOf(value).map(([, child]) => child)).flatMap(stringsIn);
}

/** The marked strings. A set is passed over, since it is marked as a whole for one secret in it. */
export function markedStrings(value: Value): string[] {
  if (value.kind === 'set') return [];
  return value.marks ? stringsIn(value) : childrenOf(value).flatMap(([, child]) => markedStrings(child));
}

/** What the schema or a mark calls secret in an object. */
export function secretsOf(block: BlockSchema, object: Value): string[] {
  const found = markedStrings(object);
  mapAttributes(block, object, ({ sensitive }, value) => {
    if (sensitive) for (const text of stringsIn(value)) found.push(text);
    return value;
  });
  return found;
}

/** Finds any of many long secrets in a text, in time that does not grow with their number. */
export class SecretIndex {
  private readonly secrets = new Set<string>();
  private readonly lengthsByStart = new Map<string, Set<number>>();

  add(secret: string): void {
    if (secret.length < SHORTEST_DISTINCTIVE) return;
    const inJson = JSON.stringify(secret).slice(1, -1);
    for (const form of [secret, secret.trim(), inJson, encodeURIComponent(Buffer.from(secret).toString())]) {
      this.secrets.add(form);
      include(this.lengthsByStart, form.slice(0, SHORTEST_DISTINCTIVE), form.length);
    }
  }

  occursIn(text: string): boolean {
    if (this.secrets.size === 0) return false;
    for (let at = 0; at + SHORTEST_DISTINCTIVE <= text.length; at++) {
      for (const length of this.lengthsByStart.get(text.slice(at, at + SHORTEST_DISTINCTIVE)) ?? [])
        if (this.secrets.has(text.slice(at, at + length))) return true;
    }
    return false;
  }
}

/** Within its own object, a secret counts although it is short, where it stands as a word. */
export function showsSecret(text: string, secret: string): boolean {
  if (secret.length >= SHORTEST_DISTINCTIVE) return text.includes(secret);
  if (secret.length < SHORTEST_WORD) return false;
  for (let at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + 1))
    if (!/[a-z\d]/i.test(text.charAt(at - 1) + text.charAt(at + secret.length))) return true;
  return false;
}

/** For showing a value: each string that holds a secret gets the mark. */
export function markSecrets(value: Value, isSecret: (text: string) => boolean): Value {
  if (value.marks) return value;
  const isHidden =
    value.kind === 'string'
      ? isSecret(value.value)
      : value.kind === 'map' && [...value.entries.keys()].some(isSecret);
  return isHidden ? withMarks(value, SENSITIVE) : mapChildren(value, (child) => markSecrets(child, isSecret));
}
