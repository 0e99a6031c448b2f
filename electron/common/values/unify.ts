import {
  type CollectionKind,
  dynamicType,
  isCollectionType,
  isPrimitiveType,
  objectType,
  tupleType,
  type Type,
  typesEqual,
} from './type.ts';

/** The types of what a collection, tuple or object holds. */
export function memberTypes(type: Type): readonly Type[] {
  if (isCollectionType(type)) return [type.element];
  if (type.kind === 'tuple') return type.elements;
  return type.kind === 'object' ? [...type.attributes.values()] : [];
}

/** The element type that a tuple or object takes on as a collection whose element type is left open. */
export function openElementType(from: Type): Type | undefined {
  const members = memberTypes(from);
  const element = unifyTypes(members);
  if (from.kind !== 'tuple' || element?.kind !== 'dynamic') return element;
  return members.every((member) => member.kind === 'dynamic') ? element : undefined;
}

/** Whether some value of one type converts to the other. */
export function canConvert(from: Type, to: Type): boolean {
  if (from === to || from.kind === 'dynamic' || to.kind === 'dynamic') return true;
  if (isPrimitiveType(to)) {
    return isPrimitiveType(from) && (from.kind === to.kind || from.kind === 'string' || to.kind === 'string');
  }
  if (isCollectionType(to)) {
    if (isPrimitiveType(from) || (from.kind === 'map' || from.kind === 'object') !== (to.kind === 'map'))
      return false;
    const element = to.element.kind === 'dynamic' ? openElementType(from) : to.element;
    return element !== undefined && memberTypes(from).every((member) => canConvert(member, element));
  }
  if (to.kind === 'tuple') {
    if (from.kind !== 'tuple' || from.elements.length !== to.elements.length) return false;
    return from.elements.every((element, index) => canConvert(element, to.elements[index] ?? element));
  }
  if (from.kind !== 'object' && from.kind !== 'map') return false;
  return [...to.attributes].every(([name, wanted]) => {
    const optional = to.optional?.has(name) ?? false;
    if (from.kind !== 'object') return optional || canConvert(from.element, wanted);
    const found = from.attributes.get(name);
    return found ? canConvert(found, wanted) : optional;
  });
}

const allConvert = (types: readonly Type[], to: Type): boolean => types.every((type) => canConvert(type, to));

function unifyAsCollection(kind: CollectionKind, types: readonly Type[]): Type | undefined {
  const members = types.flatMap(memberTypes);
  const element = members.length > 0 ? unifyTypes(members) : undefined;
  return element && allConvert(types, { kind, element }) ? { kind, element } : undefined;
}

/** The members of tuples of one length, or of objects with the same attributes, place by place. */
function columnsOf(types: readonly Type[]): Type[][] | undefined {
  const [first] = types;
  if (first?.kind !== 'tuple' && first?.kind !== 'object') return undefined;
  const size = memberTypes(first).length;
  if (types.some((type) => type.kind !== first.kind || memberTypes(type).length !== size)) return undefined;
  const columns =
    first.kind === 'tuple'
      ? first.elements.map((_, index) => types.map((type) => memberTypes(type)[index]))
      : [...first.attributes.keys()].map((name) =>
          types.map((type) => (type.kind === 'object' ? type.attributes.get(name) : undefined)),
        );
  return columns.every((column) => column.every((type) => type !== undefined)) ? columns : undefined;
}

/** Tuples or objects keep their shape if they share one, and become a collection otherwise. */
function unifyStructures(types: readonly Type[], fallback: CollectionKind): Type | undefined {
  const [first] = types;
  const unified = columnsOf(types)?.map(unifyTypes);
  if (!unified) return unifyAsCollection(fallback, types);
  if (!unified.every((type) => type !== undefined)) return undefined;
  const result =
    first?.kind === 'object'
      ? objectType([...first.attributes.keys()].map((name, index) => [name, unified[index] ?? dynamicType]))
      : tupleType(unified);
  return allConvert(types, result) ? result : unifyAsCollection(fallback, types);
}

/** Lists with tuples, or maps with objects. */
function unifyMixed(types: readonly Type[], kind: CollectionKind, structure: Type['kind']): Type | undefined {
  const collection = unifyAsCollection(
    kind,
    types.filter((type) => type.kind === structure),
  );
  const unified =
    collection && unifyTypes(types.map((type) => (type.kind === structure ? collection : type)));
  return unified?.kind === kind ? unified : undefined;
}

const PREFERRED_KINDS = new Set([
  'string number',
  'string bool',
  'list tuple',
  'list set',
  'tuple set',
  'map object',
]);

/** Whether `a` is the more general, and so the better type for both to take. */
function isPreferred(a: Type, b: Type): boolean {
  if (a.kind !== b.kind) return b.kind === 'dynamic' || PREFERRED_KINDS.has(`${a.kind} ${b.kind}`);
  if (isCollectionType(a) && isCollectionType(b)) return isPreferred(a.element, b.element);
  const columns = columnsOf([a, b]) ?? [];
  return (
    columns.some(([left = a, right = b]) => isPreferred(left, right)) &&
    !columns.some(([left = a, right = b]) => isPreferred(right, left))
  );
}

/** The most general of the types themselves that the others convert to. */
function pickAmong(types: readonly Type[]): Type | undefined {
  const remaining = new Set(types);
  while (remaining.size > 0) {
    const best = [...remaining].filter((type) => ![...remaining].some((other) => isPreferred(other, type)));
    const fitting = best.find((candidate) => allConvert(types, candidate));
    if (fitting || best.length === 0) return fitting;
    for (const candidate of best) remaining.delete(candidate);
  }
  return undefined;
}

function withoutRepeats(types: readonly Type[]): Type[] {
  const distinct: Type[] = [];
  for (const type of types) {
    // Only a few are compared, so that thousands of different types don't take quadratic time.
    if (!distinct.slice(0, 8).some((seen) => typesEqual(seen, type))) distinct.push(type);
  }
  return distinct;
}

/**
 * The one type that values of all these types convert to, if there is one. A dynamic type gives way to
 * primitive types, but beside collections, tuples or objects it leaves the result dynamic.
 */
export function unifyTypes(given: readonly Type[]): Type | undefined {
  const types = withoutRepeats(given);
  const [first = dynamicType] = types;
  if (types.length <= 1) return first;
  const kinds = new Set(types.map((type) => type.kind));
  const open = kinds.delete('dynamic');
  const are = (...wanted: Type['kind'][]): boolean =>
    kinds.size === wanted.length && wanted.every((kind) => kinds.has(kind));
  if (open && kinds.size === 1 && !types.some(isPrimitiveType)) return dynamicType;
  if (isCollectionType(first) && are(first.kind)) return unifyAsCollection(first.kind, types);
  if (are('object')) return unifyStructures(types, 'map');
  if (are('tuple')) return unifyStructures(types, 'list');
  if (are('map', 'object')) return unifyMixed(types, 'map', 'object') ?? pickAmong(types);
  if (are('list', 'tuple')) return unifyMixed(types, 'list', 'tuple') ?? pickAmong(types);
  return kinds.has('object') && kinds.has('tuple') ? undefined : pickAmong(types);
}
