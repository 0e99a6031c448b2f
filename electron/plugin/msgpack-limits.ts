// The library believes every length: five bytes that claim an array of 30 million take 240 MB at once. So the
// headers are walked first, which allocates nothing.
import { MAX_JSON_DEPTH, MAX_JSON_VALUES } from '../common/json/parse.ts';

/** The whole length of each kind from 0xc0 on that has a fixed one. Zero for the others. */
// prettier-ignore
const FIXED_LENGTHS = Uint8Array.of(
  1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 5, 9, 2, 3, 5, 9,
  2, 3, 5, 9, 3, 4, 6, 10, 18, 0, 0, 0, 0, 0, 0, 0,
);
/** For those others, how many bytes hold the length. */
// prettier-ignore
const LENGTH_WIDTHS = Uint8Array.of(
  0, 0, 0, 0, 1, 2, 4, 1, 2, 4, 0, 0, 0, 0, 0, 0,
  0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 2, 4, 2, 4,
);
const [FIRST_EXTENSION, LAST_EXTENSION, FIRST_ARRAY, FIRST_MAP] = [0xc7, 0xc9, 0xdc, 0xde];
const MAX_PARTS = 100_000;

function refuse(problem: string): never {
  throw new SyntaxError(problem);
}

/** Throws a `SyntaxError` unless the bytes hold all that they claim, within the limits that JSON has. */
export const checkLimits = (bytes: Uint8Array): void => void endOfValue(bytes, 0, true);

/** The bytes of each key and value of a map, in turn, whatever their size and depth. Throws a `SyntaxError`. */
export function partsOfMap(bytes: Uint8Array): Uint8Array[] {
  const head = bytes[0] ?? 0;
  if (head >> 4 !== 8 && head !== FIRST_MAP && head !== FIRST_MAP + 1) refuse('it is no map');
  const parts: Uint8Array[] = [];
  const end = endOfValue(bytes, 0, false);
  for (let at = 1 + (LENGTH_WIDTHS[head - 0xc0] ?? 0); at < end;) {
    const start = at;
    at = endOfValue(bytes, start, false);
    if (parts.push(bytes.subarray(start, at)) > MAX_PARTS) refuse('it has too many keys');
  }
  return parts;
}

function endOfValue(bytes: Uint8Array, start: number, isLimited: boolean): number {
  /** For each enclosing array or map, the values that it still lacks. */
  const outer: number[] = [];
  let lacking = 1;
  let values = 1;
  let at = start;
  while (lacking > 0) {
    const head = bytes[at] ?? refuse('it ends too early');
    const fixed = head < 0x80 || head >= 0xe0 ? 1 : head >= 0xc0 && FIXED_LENGTHS[head - 0xc0];
    let children = 0;
    at += fixed || 1;
    if (fixed === 0) {
      let length = 0;
      for (const end = at + (LENGTH_WIDTHS[head - 0xc0] ?? 0); at < end; at++)
        length = length * 256 + (bytes[at] ?? 0);
      if (head >= FIRST_ARRAY) children = head >= FIRST_MAP ? length * 2 : length;
      else at += head >= FIRST_EXTENSION && head <= LAST_EXTENSION ? length + 1 : length;
    } else if (!fixed) {
      if (head >= 0xa0) at += head & 0x1f;
      else children = head >= 0x90 ? head & 0x0f : (head & 0x0f) * 2;
    }
    if (at + children > bytes.length) refuse('it ends too early');
    lacking--;
    if (!isLimited) lacking += children;
    else if (children > 0) {
      if (outer.push(lacking) > MAX_JSON_DEPTH) refuse(`it is nested more than ${MAX_JSON_DEPTH} deep`);
      values += children;
      if (values > MAX_JSON_VALUES) refuse(`it has more than ${MAX_JSON_VALUES / 1e6} million values`);
      lacking = children;
    }
    while (lacking === 0 && outer.length > 0) lacking = outer.pop() ?? 0;
  }
  return at;
}
