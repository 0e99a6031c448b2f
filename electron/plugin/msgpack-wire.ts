import { Decoder, Encoder, ExtData } from '@msgpack/msgpack';
import { ValueError } from '../common/values/convert.ts';
import {
  type ExactNumber,
  formatNumber,
  numberFromBigInt,
  numberFromDouble,
  numberToBigInt,
  numberToExactDouble,
  parseNumber,
} from '../common/values/number.ts';
import type { Path } from '../common/values/path.ts';
import { checkLimits } from './msgpack-limits.ts';

/** Put before every decoded map key, since the library refuses `__proto__` and reorders numeric keys. */
export const KEY_PREFIX = ':';

// The library's own text decoding drops a leading byte-order mark.
const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });
export const textOf = (bytes: Uint8Array): string => utf8.decode(bytes);

const encoder = new Encoder({ useBigInt64: true, maxDepth: Infinity, sortKeys: true });
const decoder = new Decoder({
  useBigInt64: true,
  rawStrings: true,
  // Every extension is an unknown, even the one that the library would read as a date.
  extensionCodec: { tryToEncode: () => null, decode: (data, type) => new ExtData(type, data) },
  keyDecoder: {
    canBeCached: () => true,
    decode: (bytes, offset, length) => KEY_PREFIX + textOf(bytes.subarray(offset, offset + length)),
  },
});

export const pack = (wire: unknown): Uint8Array => encoder.encode(wire);

/** Strings come out as bytes, and extensions as `ExtData`. */
export function unpack(bytes: Uint8Array): unknown {
  checkLimits(bytes);
  return decoder.decode(bytes);
}

export function isWireMap(wire: unknown): wire is Readonly<Record<string, unknown>> {
  return typeof wire === 'object' && wire !== null && Object.getPrototypeOf(wire) === Object.prototype;
}

export const isExtension = (wire: unknown): wire is ExtData => wire instanceof ExtData;

export function numberToWire(number: ExactNumber): number | bigint | string {
  const integer = numberToBigInt(number);
  if (integer === undefined) return numberToExactDouble(number) ?? formatNumber(number);
  // The library writes a `number` beyond 32 bits as a float, and every `bigint` in nine bytes.
  if (BigInt.asIntN(32, integer) === integer) return Number(integer);
  return BigInt.asIntN(64, integer) === integer ? integer : formatNumber(number);
}

export function numberFromWire(wire: unknown, path: Path): ExactNumber {
  if (typeof wire === 'bigint') return numberFromBigInt(wire);
  if (typeof wire === 'number' && !Number.isNaN(wire)) return numberFromDouble(wire);
  const parsed = wire instanceof Uint8Array ? parseNumber(textOf(wire)) : undefined;
  if (!parsed) throw new ValueError(path, 'number required');
  return parsed;
}
