import { ValueError } from '../values/convert.ts';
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

/** A level may take two of JSON's, and what we write into state must be shallow enough to read back. */
const MAX_TYPE_DEPTH = 240;

/** The notation that schemas, state and dynamic values share: `["list","string"]`. Throws `ValueError`. */
export const typeToJson = (type: Type): Json => typeAt(0, type);

function typeAt(depth: number, type: Type): Json {
  if (depth > MAX_TYPE_DEPTH)
    throw new ValueError([], `a value nested more than ${MAX_TYPE_DEPTH} deep cannot be sent or stored`);
  const inner = (child: Type): Json => typeAt(depth + 1, child);
  if ('element' in type) return [type.kind, inner(type.element)];
  if (type.kind === 'tuple') return ['tuple', type.elements.map(inner)];
  if (type.kind !== 'object') return type.kind;
  const attributes = new Map(sortedEntries(type.attributes).map(([name, child]) => [name, inner(child)]));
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
