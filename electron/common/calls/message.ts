// A protocol message as plain data.
import type { Diagnostic } from '../values/diagnostics.ts';
import type { Path } from '../values/path.ts';
import type { Value } from '../values/value.ts';

export type Field =
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'flag'; readonly flag: boolean }
  | { readonly kind: 'integer'; readonly integer: bigint }
  /** An enumeration's member by its name in the protocol, or its number if it has none. */
  | { readonly kind: 'choice'; readonly choice: string }
  /** Private data, or a piece of a stored state. */
  | { readonly kind: 'bytes'; readonly bytes: Uint8Array; readonly isMasked?: true }
  /** A configuration, state, identity, argument or result. */
  | { readonly kind: 'value'; readonly value: Value }
  /** In the place of a value that does not fit its schema, or has none. `loose` is what can be read without one. */
  | {
      readonly kind: 'undecoded';
      readonly note: string;
      readonly path?: Path;
      readonly format: 'msgpack' | 'json';
      readonly bytes: Uint8Array;
      readonly loose?: Value;
    }
  /** Attributes as state stores them. `json` is empty if there is none. */
  | { readonly kind: 'stored'; readonly json: string; readonly flatmap: ReadonlyMap<string, string> }
  | { readonly kind: 'path'; readonly path: Path }
  | { readonly kind: 'diagnostic'; readonly diagnostic: Diagnostic }
  | { readonly kind: 'list'; readonly items: readonly Field[] }
  | { readonly kind: 'map'; readonly entries: ReadonlyMap<string, Field> }
  | { readonly kind: 'message'; readonly message: Message };

export type FieldOf<Kind extends Field['kind']> = Extract<Field, { kind: Kind }>;

/** By the protocol's field names in camel case, in its order. A nested message or value that was not sent is absent. */
export type Message = Readonly<Record<string, Field | undefined>>;

/** Leads to one field: names of fields, positions in lists and keys of maps. */
export type FieldPath = readonly (string | number)[];

/** A field's name as the protocol spells it, which is how users see it. */
export const wireName = (name: string): string => name.replace(/\B[A-Z]/g, (at) => `_${at.toLowerCase()}`);

export const valueField = (value: Value): Field => ({ kind: 'value', value });
export const textField = (text: string): Field => ({ kind: 'text', text });

export function fieldIn<Kind extends Field['kind']>(
  message: Message | undefined,
  name: string,
  kind: Kind,
): FieldOf<Kind> | undefined {
  const field = message?.[name];
  return field?.kind === kind ? (field as FieldOf<Kind>) : undefined;
}

export const valueIn = (message: Message | undefined, name: string): Value | undefined =>
  fieldIn(message, name, 'value')?.value;
export const textIn = (message: Message | undefined, name: string): string | undefined =>
  fieldIn(message, name, 'text')?.text;
export const flagIn = (message: Message | undefined, name: string): boolean =>
  fieldIn(message, name, 'flag')?.flag ?? false;

/** Every field that holds no other, at any depth. */
export function leavesOf(message: Message, at: FieldPath = []): [FieldPath, Field][] {
  const within = (field: Field | undefined, path: FieldPath): [FieldPath, Field][] => {
    if (field === undefined) return [];
    if (field.kind === 'message') return leavesOf(field.message, path);
    if (field.kind === 'list') return field.items.flatMap((item, index) => within(item, [...path, index]));
    if (field.kind === 'map')
      return [...field.entries].flatMap(([key, item]) => within(item, [...path, key]));
    return [[path, field]];
  };
  return Object.entries(message).flatMap(([name, field]) => within(field, [...at, name]));
}

/** The message with each of those fields replaced. */
export function mapLeaves(
  message: Message,
  replace: (field: Field, path: FieldPath) => Field,
  at: FieldPath = [],
): Message {
  const within = (field: Field, path: FieldPath): Field => {
    if (field.kind === 'message') return { ...field, message: mapLeaves(field.message, replace, path) };
    if (field.kind === 'list')
      return { ...field, items: field.items.map((item, index) => within(item, [...path, index])) };
    if (field.kind !== 'map') return replace(field, path);
    const entries = [...field.entries].map(([key, item]) => [key, within(item, [...path, key])] as const);
    return { ...field, entries: new Map(entries) };
  };
  return Object.fromEntries(
    Object.entries(message).map(([name, field]) => [name, field && within(field, [...at, name])]),
  );
}

/** With the error of a function or of stopping, which the protocol reports in other ways. */
export function diagnosticsIn(message: Message): Diagnostic[] {
  const listed = leavesOf(message).flatMap(([, field]) =>
    field.kind === 'diagnostic' ? [field.diagnostic] : [],
  );
  const error = fieldIn(message, 'error', 'message');
  const summary = error ? (textIn(error.message, 'text') ?? '') : textIn(message, 'Error') || undefined;
  return summary === undefined ? listed : [...listed, { severity: 'error', summary, detail: '' }];
}
