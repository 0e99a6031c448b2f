export type PrimitiveType = { readonly kind: 'string' | 'number' | 'bool' };
export type CollectionKind = 'list' | 'set' | 'map';
export type CollectionType = { readonly kind: CollectionKind; readonly element: Type };
export type ObjectType = {
  readonly kind: 'object';
  readonly attributes: ReadonlyMap<string, Type>;
  /** Attributes that a conversion fills with null when they are left out. */
  readonly optional?: ReadonlySet<string>;
};

/** `dynamic` stands for "any type, decided by the value". */
export type Type =
  | PrimitiveType
  | { readonly kind: 'dynamic' }
  | CollectionType
  | { readonly kind: 'tuple'; readonly elements: readonly Type[] }
  | ObjectType;

export const stringType: Type = { kind: 'string' };
export const numberType: Type = { kind: 'number' };
export const boolType: Type = { kind: 'bool' };
export const dynamicType: Type = { kind: 'dynamic' };
export const listType = (element: Type): Type => ({ kind: 'list', element });
export const setType = (element: Type): Type => ({ kind: 'set', element });
export const mapType = (element: Type): Type => ({ kind: 'map', element });
export const tupleType = (elements: readonly Type[]): Type => ({ kind: 'tuple', elements });

export function objectType(
  attributes: Iterable<readonly [string, Type]>,
  optional?: Iterable<string>,
): ObjectType {
  const names = new Set(optional);
  return { kind: 'object', attributes: new Map(attributes), ...(names.size > 0 && { optional: names }) };
}

export function isPrimitiveType(type: Type): type is PrimitiveType {
  return type.kind === 'string' || type.kind === 'number' || type.kind === 'bool';
}

export function isCollectionType(type: Type): type is CollectionType {
  return type.kind === 'list' || type.kind === 'set' || type.kind === 'map';
}

function childTypes(type: Type): readonly Type[] {
  if (isCollectionType(type)) return [type.element];
  if (type.kind === 'tuple') return type.elements;
  return type.kind === 'object' ? [...type.attributes.values()] : [];
}

// Schema types run to thousands of attributes and are asked about for every value.
const dynamicAnswers = new WeakMap<Type, boolean>();

export function containsDynamic(type: Type): boolean {
  if (isPrimitiveType(type)) return false;
  let answer = dynamicAnswers.get(type);
  if (answer === undefined) {
    answer = type.kind === 'dynamic' || childTypes(type).some(containsDynamic);
    dynamicAnswers.set(type, answer);
  }
  return answer;
}

function typesMatch(a: Type, b: Type, matchChildren: (a: Type, b: Type) => boolean): boolean {
  if (a === b) return true;
  if (isCollectionType(a)) return b.kind === a.kind && matchChildren(a.element, b.element);
  const matches = (left: Type, right: Type | undefined): boolean =>
    right !== undefined && matchChildren(left, right);
  if (a.kind === 'tuple') {
    return (
      b.kind === 'tuple' &&
      a.elements.length === b.elements.length &&
      a.elements.every((element, index) => matches(element, b.elements[index]))
    );
  }
  if (a.kind === 'object') {
    return (
      b.kind === 'object' &&
      a.attributes.size === b.attributes.size &&
      [...a.attributes].every(([name, type]) => matches(type, b.attributes.get(name)))
    );
  }
  return a.kind === b.kind;
}

/** Optional attributes are not part of a type's identity. */
export const typesEqual = (a: Type, b: Type): boolean => typesMatch(a, b, typesEqual);

/** Equal, but for the places where either leaves the type open. */
export function typesCompatible(a: Type, b: Type): boolean {
  return a.kind === 'dynamic' || b.kind === 'dynamic' || typesMatch(a, b, typesCompatible);
}

/** `type` with each dynamic part replaced by what `concrete` has in that place. */
export function fillDynamic(type: Type, concrete: Type | undefined): Type {
  if (concrete === undefined || !containsDynamic(type)) return type;
  if (type.kind === 'dynamic') return concrete;
  if (isCollectionType(type) && isCollectionType(concrete)) {
    return { kind: type.kind, element: fillDynamic(type.element, concrete.element) };
  }
  if (type.kind === 'tuple' && concrete.kind === 'tuple') {
    return tupleType(type.elements.map((element, index) => fillDynamic(element, concrete.elements[index])));
  }
  if (type.kind === 'object' && concrete.kind === 'object') {
    const filled = [...type.attributes].map(
      ([name, attribute]) => [name, fillDynamic(attribute, concrete.attributes.get(name))] as const,
    );
    return objectType(filled, type.optional);
  }
  return type;
}

const withoutOptionalAnswers = new WeakMap<Type, Type>();

/** A value's own type never has optional attributes; only a conversion's target does. */
export function withoutOptional(type: Type): Type {
  if (isPrimitiveType(type) || type.kind === 'dynamic') return type;
  let answer = withoutOptionalAnswers.get(type);
  if (answer === undefined) {
    const hasOptional = type.kind === 'object' && type.optional !== undefined;
    if (!hasOptional && childTypes(type).every((child) => withoutOptional(child) === child)) answer = type;
    else if (type.kind === 'tuple') answer = tupleType(type.elements.map(withoutOptional));
    else if (type.kind === 'object') {
      answer = objectType([...type.attributes].map(([name, child]) => [name, withoutOptional(child)]));
    } else answer = { kind: type.kind, element: withoutOptional(type.element) };
    withoutOptionalAnswers.set(type, answer);
  }
  return answer;
}

/** In words, for messages and labels: `list of string`. */
export function describeType(type: Type): string {
  if (isCollectionType(type)) return `${type.kind} of ${describeType(type.element)}`;
  return type.kind === 'dynamic' ? 'any type' : type.kind;
}
