import { compareNumbers, numberFromBigInt, numberFromDouble } from './number.ts';
import { setValue } from './set.ts';
import { isCollectionType, type Type } from './type.ts';
import {
  isMapping,
  isSequence,
  isWhollyKnown,
  listValue,
  mapValue,
  type NumberBound,
  numberValue,
  type Refinements,
  unknownValue,
  type Value,
} from './value.ts';

/** An unknown of which this much is certain, or the known value when that leaves only one. */
export function refinedUnknown(type: Type, refinements: Refinements): Value {
  if (type.kind === 'dynamic') return unknownValue();
  const { notNull, lowerBound, upperBound, minLength = 0, maxLength } = refinements;
  if (notNull && lowerBound?.inclusive && upperBound?.inclusive) {
    if (compareNumbers(lowerBound.value, upperBound.value) === 0) return numberValue(lowerBound.value);
  }
  if (notNull && isCollectionType(type) && minLength === maxLength) {
    const items = (): Value[] => Array.from({ length: minLength }, () => unknownValue(type.element));
    if (type.kind === 'list') return listValue(type.element, items());
    if (type.kind === 'set' && minLength <= 1) return setValue(type.element, items());
    if (minLength === 0) return mapValue(type.element, []);
  }
  return unknownValue(type, refinements);
}

export const unknownNotNull = (type: Type): Value => refinedUnknown(type, { notNull: true });

export function isCertainlyNotNull(value: Value): boolean {
  return value.kind === 'unknown' ? value.refinements?.notNull === true : value.kind !== 'null';
}

export function lengthRefinements(min: number, max: number): Refinements {
  return { ...(min > 0 && { minLength: min }), ...(max < Infinity && { maxLength: max }) };
}

/** The fewest and the most elements that a collection may turn out to have. */
export function lengthBounds(value: Value): [min: number, max: number] {
  if (isMapping(value)) return [value.entries.size, value.entries.size];
  if (isSequence(value)) {
    const { length } = value.items;
    // A set's unknown elements may turn out to be equal.
    return [value.kind === 'set' && length > 1 && !isWhollyKnown(value) ? 1 : length, length];
  }
  if (value.kind !== 'unknown') return [0, Infinity];
  const { type, refinements } = value;
  if (type.kind === 'tuple') return [type.elements.length, type.elements.length];
  if (type.kind === 'object') return [type.attributes.size, type.attributes.size];
  return [refinements?.minLength ?? 0, refinements?.maxLength ?? Infinity];
}

const LONGEST = 2n ** 63n - 1n;

/** A collection's length as a number, unknown if need be. */
export function lengthOf(value: Value): Value {
  const [min, max] = lengthBounds(value);
  if (min === max) return numberValue(min);
  return unknownValue(
    { kind: 'number' },
    {
      notNull: true,
      lowerBound: { value: numberFromDouble(min), inclusive: true },
      upperBound: { value: numberFromBigInt(max === Infinity ? LONGEST : BigInt(max)), inclusive: true },
    },
  );
}

export function numberBounds(value: Value): [lower: NumberBound, upper: NumberBound] {
  if (value.kind === 'number') {
    const bound = { value: value.value, inclusive: true };
    return [bound, bound];
  }
  const known = value.kind === 'unknown' ? value.refinements : undefined;
  return [
    known?.lowerBound ?? { value: numberFromDouble(-Infinity), inclusive: true },
    known?.upperBound ?? { value: numberFromDouble(Infinity), inclusive: true },
  ];
}
