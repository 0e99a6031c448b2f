import { ExtData } from '@msgpack/msgpack';
import type { Path } from '../common/values/path.ts';
import { isCollectionType, type Type } from '../common/values/type.ts';
import {
  nullValue,
  type NumberBound,
  type Refinements,
  unknownValue,
  type Value,
} from '../common/values/value.ts';
import { isWireMap, numberFromWire, numberToWire, pack, textOf, unpack } from './msgpack-wire.ts';

const PLAIN_UNKNOWN = new ExtData(0, Uint8Array.of(0));
const REFINED_EXTENSION = 12;
const KEYS = { isNull: 1, prefix: 2, lowerBound: 3, upperBound: 4, minLength: 5, maxLength: 6 } as const;
const SMALL_MAP_HEADER = 0x80;
/** Providers refuse refinements of more than a kilobyte. */
const MAX_PREFIX_BYTES = 256;
const MAX_BOUND_DIGITS = 256;

/** Cut between whole characters, so that what remains is still a prefix after normalisation. */
function shortPrefix(prefix: string): string {
  if (Buffer.byteLength(prefix) <= MAX_PREFIX_BYTES) return prefix;
  let kept = '';
  for (const { segment } of new Intl.Segmenter().segment(prefix)) {
    if (Buffer.byteLength(kept + segment) > MAX_PREFIX_BYTES) break;
    kept += segment;
  }
  return kept;
}

function boundToWire(bound: NumberBound | undefined): unknown {
  if (!bound) return undefined;
  const number = numberToWire(bound.value);
  return String(number).length > MAX_BOUND_DIGITS ? undefined : [number, bound.inclusive];
}

/** Leaves out the refinements that do not apply to the type, which a provider would reject. */
export function unknownToWire(type: Type, refinements: Refinements | undefined): ExtData {
  if (!refinements || type.kind === 'dynamic') return PLAIN_UNKNOWN;
  const { notNull, prefix, lowerBound, upperBound, minLength, maxLength } = refinements;
  const entries: [number, unknown][] = [[KEYS.isNull, notNull ? false : undefined]];
  if (type.kind === 'string' && prefix) entries.push([KEYS.prefix, shortPrefix(prefix)]);
  if (type.kind === 'number') {
    entries.push([KEYS.lowerBound, boundToWire(lowerBound)], [KEYS.upperBound, boundToWire(upperBound)]);
  }
  if (isCollectionType(type)) entries.push([KEYS.minLength, minLength], [KEYS.maxLength, maxLength]);
  const given = entries.filter(([, wire]) => wire !== undefined);
  if (given.length === 0) return PLAIN_UNKNOWN;
  // The library cannot write a map with integer keys, so the map is put together from its parts.
  const parts = [Uint8Array.of(SMALL_MAP_HEADER + given.length), ...given.flat().map(pack)];
  return new ExtData(REFINED_EXTENSION, Buffer.concat(parts));
}

export function unknownFromWire({ type: extension, data }: ExtData, type: Type, path: Path): Value {
  const refined = extension === REFINED_EXTENSION && data instanceof Uint8Array && data.length > 1;
  const wire = refined && type.kind !== 'dynamic' ? unpack(data) : undefined;
  if (!isWireMap(wire)) return unknownValue(type);
  if (wire[KEYS.isNull] === true) return nullValue(type);

  const refinements: { -readonly [Name in keyof Refinements]: Refinements[Name] } = {};
  if (wire[KEYS.isNull] === false) refinements.notNull = true;
  const prefix = wire[KEYS.prefix];
  if (prefix instanceof Uint8Array) refinements.prefix = textOf(prefix);
  for (const name of ['lowerBound', 'upperBound'] as const) {
    const bound = wire[KEYS[name]];
    if (Array.isArray(bound))
      refinements[name] = { value: numberFromWire(bound[0], path), inclusive: bound[1] === true };
  }
  for (const name of ['minLength', 'maxLength'] as const) {
    const length = Number(wire[KEYS[name]]);
    if (Number.isSafeInteger(length)) refinements[name] = length;
  }
  return unknownValue(type, Object.keys(refinements).length > 0 ? refinements : undefined);
}
