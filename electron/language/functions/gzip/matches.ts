/** A byte as it is (`distance` 0), or a copy of `length` bytes from `distance` back. */
export interface Token {
  readonly start: number;
  readonly length: number;
  readonly distance: number;
}

export interface Block {
  readonly tokens: readonly Token[];
  /** Whether its bytes are all still in the window, and so may be stored uncompressed. */
  readonly storable: boolean;
}

const WINDOW = 32_768;
const SHORTEST = 4;
const LONGEST = 258;
/** The shortest copy pays only from this near. */
const NEAR = 4096;
/** A copy this long is taken without looking for a better one at the next byte. */
const LONG_ENOUGH = 16;
/** A copy this long ends the search among earlier places. */
const BEST_NEEDED = 128;
const MAX_CANDIDATES = 128;
const BLOCK_TOKENS = 16_384;
const HASH_BITS = 17;

/** For each position, the previous one whose four bytes hash alike, or -1. */
function linkPositions(input: Buffer): Int32Array {
  const latest = new Int32Array(1 << HASH_BITS).fill(-1);
  const previous = new Int32Array(input.length).fill(-1);
  for (let at = 0; at + SHORTEST <= input.length; at++) {
    const hash = Math.imul(input.readUInt32BE(at), 0x1e35a7bd) >>> (32 - HASH_BITS);
    previous[at] = latest[hash] ?? -1;
    latest[hash] = at;
  }
  return previous;
}

function bestAt(input: Buffer, previous: Int32Array, start: number, windowStart: number): Token {
  const limit = Math.min(LONGEST, input.length - start);
  const earliest = Math.max(windowStart, start - WINDOW);
  let best: Token = { start, length: 1, distance: 0 };
  let candidate = previous[start] ?? -1;
  for (let tries = 0; tries < MAX_CANDIDATES && candidate >= earliest; tries++) {
    let length = 0;
    while (length < limit && input[candidate + length] === input[start + length]) length++;
    const distance = start - candidate;
    if (length > best.length && length >= (distance <= NEAR ? SHORTEST : SHORTEST + 1))
      best = { start, length, distance };
    if (best.length >= Math.min(limit, BEST_NEEDED)) break;
    candidate = previous[candidate] ?? -1;
  }
  return best;
}

export function* findBlocks(input: Buffer): Generator<Block, void> {
  const previous = linkPositions(input);
  // OpenTofu holds two windows of input, and drops the older one shortly before it reaches their end.
  let windowStart = 0;
  const search = (at: number): Token => {
    const windowEnd = windowStart + 2 * WINDOW;
    if (input.length > windowEnd && windowEnd - at < SHORTEST + LONGEST) windowStart += WINDOW;
    return bestAt(input, previous, at, windowStart);
  };

  let tokens: Token[] = [];
  for (let current = search(0); current.start < input.length;) {
    const next = search(current.start + 1);
    const keep = current.distance > 0 && (current.length >= LONG_ENOUGH || next.length <= current.length);
    const token = keep ? current : { start: current.start, length: 1, distance: 0 };
    const end = token.start + token.length;
    if (tokens.push(token) === BLOCK_TOKENS || end === input.length) {
      yield { tokens, storable: (tokens[0]?.start ?? 0) >= windowStart };
      tokens = [];
    }
    current = keep ? search(end) : next;
  }
}
