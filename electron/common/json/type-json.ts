import { compareText, sortedEntries } from '../values/text.ts';
import {
  boolType,
  dynamicType,
  numberType,
  objectType,
  stringType,
  tupleType,
  type Type,
} from '../values/type.ts';
import { isJsonArray, isJsonObject, type Json } from './json.ts';

const NAMED_TYPES = new Map(
  [stringType, numberType, boolType, dynamicType].map((type) => [type.kind as Json, type]),
);

/** The notation that schemas, state and dynamic values share: `["list","string"]`. */
export function typeToJson(type: Type): Json {
  if ('element' in type) return [type.kind, typeToJson(type.element)];
  if (type.kind === 'tuple') return ['tuple', type.elements.map(typeToJson)];
  if (type.kind !== 'object') return type.kind;
  const attributes = new Map(
    sortedEntries(type.attributes).map(([name, child]) => [name, typeToJson(child)]),
  );
  return type.optional
    ? ['object', attributes, [...type.optional].sort(compareText)]
    : ['object', attributes];
}

export function typeFromJson(json: Json | undefined): Type {
  const named = NAMED_TYPES.get(json ?? null);
  if (named) return named;
  const [kind, argument, optional = []] = isJsonArray(json) ? json : [];
  if (kind === 'list' || kind === 'set' || kind === 'map') return { kind, element: typeFromJson(argument) };
  if (kind === 'tuple' && isJsonArray(argument)) return tupleType(argument.map(typeFromJson));
  if (kind === 'object' && isJsonObject(argument) && isJsonArray(optional)) {
    return objectType(
      [...argument].map(([name, child]) => [name, typeFromJson(child)]),
      optional.filter((name) => typeof name === 'string'),
    );
  }
  throw new SyntaxError('not a valid description of a type');
}
