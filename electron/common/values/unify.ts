import {
  dynamicType,
  isPrimitiveType,
  objectType,
  type ObjectType,
  stringType,
  tupleType,
  type Type,
  typesEqual,
} from './type.ts';

function elementTypes(type: Type): readonly Type[] {
  if ('element' in type) return [type.element];
  if (type.kind === 'tuple') return type.elements;
  return type.kind === 'object' ? [...type.attributes.values()] : [];
}

function unifyAsCollection(kind: 'list' | 'set' | 'map', types: readonly Type[]): Type | undefined {
  const element = unifyTypes(types.flatMap(elementTypes));
  return element && { kind, element };
}

function unifyColumns(columns: readonly (readonly Type[])[]): Type[] | undefined {
  const unified = columns.map(unifyTypes);
  return unified.every((type) => type !== undefined) ? unified : undefined;
}

function unifyObjects(types: readonly ObjectType[]): Type | undefined {
  const names = [...(types[0]?.attributes.keys() ?? [])];
  const sameNames = ({ attributes }: ObjectType): boolean =>
    attributes.size === names.length && names.every((name) => attributes.has(name));
  if (!types.every(sameNames)) return unifyAsCollection('map', types);
  const unified = unifyColumns(
    names.map((name) => types.map((type) => type.attributes.get(name) ?? dynamicType)),
  );
  return unified && objectType(names.map((name, index) => [name, unified[index] ?? dynamicType]));
}

function unifyTuples(types: readonly Type[]): Type | undefined {
  const rows = types.map(elementTypes);
  const [first = []] = rows;
  if (rows.some((row) => row.length !== first.length)) return unifyAsCollection('list', types);
  const unified = unifyColumns(first.map((_, index) => rows.map((row) => row[index] ?? dynamicType)));
  return unified && tupleType(unified);
}

/** The one type that values of all these types convert to, if there is one. */
export function unifyTypes(given: readonly Type[]): Type | undefined {
  // A dynamic type here is that of a bare null or unknown, which takes whatever type the others have.
  const types = given.filter((type) => type.kind !== 'dynamic');
  const [first] = types;
  if (first === undefined) return dynamicType;
  if (types.every((type) => typesEqual(type, first))) return first;
  const kinds = new Set(types.map((type) => type.kind));
  const only = (...allowed: Type['kind'][]): boolean => [...kinds].every((kind) => allowed.includes(kind));
  if (types.every(isPrimitiveType)) return kinds.has('string') ? stringType : undefined;
  if (types.every((type) => type.kind === 'object')) return unifyObjects(types);
  if (only('tuple')) return unifyTuples(types);
  if (only('map', 'object')) return unifyAsCollection('map', types);
  if (only('set', 'tuple')) return unifyAsCollection('set', types);
  return only('list', 'set', 'tuple') ? unifyAsCollection('list', types) : undefined;
}
