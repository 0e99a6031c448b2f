// Generators of types, and of values that conform to them, for property tests.
import fc from 'fast-check';
import { type ExactNumber, numberFromBigInt, numberFromDouble, parseNumber } from './number.ts';
import { setValue } from './set.ts';
import { normalizeText } from './text.ts';
import {
  boolType,
  containsDynamic,
  dynamicType,
  listType,
  mapType,
  numberType,
  objectType,
  setType,
  stringType,
  tupleType,
  type Type,
} from './type.ts';
import {
  boolValue,
  listValue,
  mapValue,
  nullValue,
  numberValue,
  objectValue,
  type Refinements,
  stringValue,
  tupleValue,
  unknownValue,
  type Value,
} from './value.ts';

const AWKWARD_TEXTS = [
  '',
  '__proto__',
  'constructor',
  '0',
  '10',
  'type',
  'value',
  '\ufeffa',
  `\ufeff${'long'.repeat(80)}`,
  '"\\\n\0',
];

export const anyText = fc
  .oneof(fc.constantFrom(...AWKWARD_TEXTS), fc.string({ unit: 'binary', maxLength: 8 }))
  .map(normalizeText);

const entriesOf = <Item>(item: fc.Arbitrary<Item>) =>
  fc.uniqueArray(fc.tuple(anyText, item), { selector: ([key]) => key, maxLength: 3 });

export const anyNumber: fc.Arbitrary<ExactNumber> = fc.oneof(
  fc.integer().map(numberFromDouble),
  fc
    .constantFrom(2n ** 31n, 2n ** 32n, 2n ** 53n + 1n, 2n ** 63n - 1n, 2n ** 63n, -(2n ** 63n), 2n ** 64n)
    .map(numberFromBigInt),
  fc.bigInt().map(numberFromBigInt),
  fc.double({ min: -1e15, max: 1e15, noNaN: true }).map(numberFromDouble),
  fc
    .tuple(fc.bigInt(), fc.integer({ min: -90, max: 5 }))
    .map(([digits, tens]) => parseNumber(`${digits}e${tens}`)!),
);

export function anyType({ dynamic = true, depth = 3 } = {}): fc.Arbitrary<Type> {
  const leaf = fc.constantFrom(stringType, numberType, boolType, ...(dynamic ? [dynamicType] : []));
  if (depth === 0) return leaf;
  const child = anyType({ dynamic, depth: depth - 1 });
  return fc.oneof(
    leaf,
    child.map(listType),
    child.map(setType),
    child.map(mapType),
    fc.array(child, { maxLength: 3 }).map(tupleType),
    entriesOf(child).map((attributes) => objectType(attributes)),
  );
}

function anyRefinements(type: Type): fc.Arbitrary<Refinements | undefined> {
  const bound = fc.record({ value: fc.integer().map(numberFromDouble), inclusive: fc.boolean() });
  const fields = {
    notNull: fc.constant(true),
    ...(type.kind === 'string' && { prefix: fc.string({ minLength: 1 }) }),
    ...(type.kind === 'number' && { lowerBound: bound, upperBound: bound }),
    ...('element' in type && { minLength: fc.nat(3), maxLength: fc.integer({ min: 4 }) }),
  };
  return fc
    .record(fields, { requiredKeys: [] })
    .map((refinements) =>
      Object.keys(refinements).length > 0 ? ({ ...refinements } as Refinements) : undefined,
    );
}

/** The type with a concrete one in each dynamic place, as the elements of one collection must share. */
function settled(type: Type): fc.Arbitrary<Type> {
  if (!containsDynamic(type)) return fc.constant(type);
  if ('element' in type) return settled(type.element).map((element) => ({ kind: type.kind, element }));
  if (type.kind === 'tuple') return fc.tuple(...type.elements.map(settled)).map(tupleType);
  if (type.kind !== 'object') return anyType({ dynamic: false, depth: 1 });
  const attributes = [...type.attributes].map(([name, child]) => fc.tuple(fc.constant(name), settled(child)));
  return fc.tuple(...attributes).map((entries) => objectType(entries));
}

function knownValue(type: Type, unknowns: boolean): fc.Arbitrary<Value> {
  const child = (childType: Type) => anyValueOf(childType, { unknowns });
  switch (type.kind) {
    case 'string':
      return anyText.map(stringValue);
    case 'number':
      return anyNumber.map(numberValue);
    case 'bool':
      return fc.boolean().map(boolValue);
    case 'dynamic':
      return anyType({ dynamic: false, depth: 2 }).chain(child);
    case 'tuple':
      return fc.tuple(...type.elements.map(child)).map(tupleValue);
    case 'object':
      return fc
        .tuple(
          ...[...type.attributes].map(([name, attribute]) => fc.tuple(fc.constant(name), child(attribute))),
        )
        .map(objectValue);
    default:
      return settled(type.element).chain((element) =>
        type.kind === 'map'
          ? entriesOf(child(element)).map((entries) => mapValue(element, entries))
          : fc
              .array(child(element), { maxLength: 3 })
              .map((items) => (type.kind === 'set' ? setValue : listValue)(element, items)),
      );
  }
}

function anyValueOf(type: Type, { unknowns = true } = {}): fc.Arbitrary<Value> {
  const refinements = type.kind === 'dynamic' ? fc.constant(undefined) : anyRefinements(type);
  return fc.oneof(
    { weight: 6, arbitrary: knownValue(type, unknowns) },
    { weight: 1, arbitrary: fc.constant(nullValue(type)) },
    { weight: unknowns ? 1 : 0, arbitrary: refinements.map((known) => unknownValue(type, known)) },
  );
}

export function anyTypedValue({ unknowns = true, dynamic = true } = {}): fc.Arbitrary<{
  type: Type;
  value: Value;
}> {
  return anyType({ dynamic }).chain((type) =>
    anyValueOf(type, { unknowns }).map((value) => ({ type, value })),
  );
}
