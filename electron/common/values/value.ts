import { type ExactNumber, numberFromBigInt, numberFromDouble } from './number.ts';
import { normalizeText } from './text.ts';
import {
  boolType,
  containsDynamic,
  dynamicType,
  fillDynamic,
  numberType,
  objectType,
  stringType,
  tupleType,
  type Type,
  withoutOptional,
} from './type.ts';

/** A bit set of `SENSITIVE` and `EPHEMERAL`. A mark covers everything inside the value too. */
export type Marks = number;
export const SENSITIVE: Marks = 1;
export const EPHEMERAL: Marks = 2;

export interface NumberBound {
  readonly value: ExactNumber;
  readonly inclusive: boolean;
}

/** What is already certain about an unknown value. */
export interface Refinements {
  readonly notNull?: boolean;
  readonly prefix?: string;
  readonly lowerBound?: NumberBound;
  readonly upperBound?: NumberBound;
  readonly minLength?: number;
  readonly maxLength?: number;
}

export type Value = { readonly marks?: Marks } & (
  | { readonly kind: 'null'; readonly type: Type }
  | { readonly kind: 'unknown'; readonly type: Type; readonly refinements?: Refinements }
  | { readonly kind: 'string'; readonly value: string }
  | { readonly kind: 'number'; readonly value: ExactNumber }
  | { readonly kind: 'bool'; readonly value: boolean }
  | { readonly kind: 'list'; readonly element: Type; readonly items: readonly Value[] }
  /** Made by `setValue`: ordered, without duplicates, and with its elements' marks moved onto itself. */
  | { readonly kind: 'set'; readonly element: Type; readonly items: readonly Value[] }
  | { readonly kind: 'tuple'; readonly items: readonly Value[] }
  | { readonly kind: 'map'; readonly element: Type; readonly entries: ReadonlyMap<string, Value> }
  | { readonly kind: 'object'; readonly entries: ReadonlyMap<string, Value> }
);

export type ValueOf<Kind extends Value['kind']> = Extract<Value, { kind: Kind }>;
export type SequenceValue = ValueOf<'list' | 'set' | 'tuple'>;
export type MappingValue = ValueOf<'map' | 'object'>;
type Entries = Iterable<readonly [string, Value]>;

export const nullValue = (type: Type = dynamicType): Value => ({ kind: 'null', type: withoutOptional(type) });

export function unknownValue(type: Type = dynamicType, refinements?: Refinements): Value {
  return { kind: 'unknown', type: withoutOptional(type), ...(refinements && { refinements }) };
}

export const stringValue = (text: string): Value => ({ kind: 'string', value: normalizeText(text) });
export const boolValue = (value: boolean): Value => ({ kind: 'bool', value });

export function numberValue(number: ExactNumber | bigint | number): Value {
  if (typeof number === 'bigint') return { kind: 'number', value: numberFromBigInt(number) };
  return { kind: 'number', value: typeof number === 'number' ? numberFromDouble(number) : number };
}

/** Where the declared element type is dynamic, the elements say what it is. */
export function concreteElementType(declared: Type, elements: Iterable<Value>): Type {
  let type = withoutOptional(declared);
  for (const element of elements) {
    if (!containsDynamic(type)) break;
    type = fillDynamic(type, typeOf(element));
  }
  return type;
}

function normalizedEntries(entries: Entries): Map<string, Value> {
  const normalized = new Map<string, Value>();
  for (const [key, value] of entries) normalized.set(normalizeText(key), value);
  return normalized;
}

export function listValue(element: Type, items: readonly Value[]): Value {
  return { kind: 'list', element: concreteElementType(element, items), items };
}

export function mapValue(element: Type, given: Entries): Value {
  const entries = normalizedEntries(given);
  return { kind: 'map', element: concreteElementType(element, entries.values()), entries };
}

export const tupleValue = (items: readonly Value[]): Value => ({ kind: 'tuple', items });
export const objectValue = (entries: Entries): Value => ({
  kind: 'object',
  entries: normalizedEntries(entries),
});

export const isNull = (value: Value): boolean => value.kind === 'null';
export const isUnknown = (value: Value): boolean => value.kind === 'unknown';
export const isSequence = (value: Value): value is SequenceValue => 'items' in value;
export const isMapping = (value: Value): value is MappingValue => 'entries' in value;

export function typeOf(value: Value): Type {
  switch (value.kind) {
    case 'null':
    case 'unknown':
      return value.type;
    case 'string':
      return stringType;
    case 'number':
      return numberType;
    case 'bool':
      return boolType;
    case 'list':
    case 'set':
    case 'map':
      return { kind: value.kind, element: value.element };
    case 'tuple':
      return tupleType(value.items.map(typeOf));
    case 'object':
      return objectType([...value.entries].map(([name, attribute]) => [name, typeOf(attribute)]));
  }
}

/** Whether the value, or anything inside it, passes the test. */
export function someValue(value: Value, test: (value: Value) => boolean): boolean {
  if (test(value)) return true;
  const children = isSequence(value) ? value.items : isMapping(value) ? value.entries.values() : [];
  for (const child of children) if (someValue(child, test)) return true;
  return false;
}

export const isWhollyKnown = (value: Value): boolean => !someValue(value, isUnknown);

/** An object's attribute. Of a null it is null, and of an unknown it is unknown. */
export function attributeOf(object: Value, name: string): Value {
  if (isMapping(object)) return object.entries.get(name) ?? nullValue();
  const type = typeOf(object);
  const attributeType = type.kind === 'object' ? type.attributes.get(name) : undefined;
  return object.kind === 'unknown' ? unknownValue(attributeType) : nullValue(attributeType);
}
