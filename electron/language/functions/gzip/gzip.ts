import { crc32 } from 'node:zlib';
import { type Bits, codeLengths, codesOf, tally } from './huffman.ts';
import { type Block, findBlocks, type Token } from './matches.ts';

// zlib's output is as valid but not the same, and a different string would plan a change, often a replacement.
// So this is DEFLATE (RFC 1951) with each free choice made as OpenTofu makes it.

interface Coded {
  readonly symbol: number;
  readonly extra: Bits;
}

const NO_BITS: Bits = [0, 0];
const HEADER = Buffer.from('1f8b08000000000000ff', 'hex');
const END_OF_BLOCK: Coded = { symbol: 256, extra: NO_BITS };
const MAX_STORED = 65_535;
const LENGTH_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
const FIXED_LITERALS = Array.from({ length: 288 }, (_, symbol) =>
  symbol < 144 || symbol >= 280 ? 8 : symbol < 256 ? 9 : 7,
);
const FIXED_DISTANCES = Array<number>(30).fill(5);

/** Lengths and distances fall in ranges that double in size after every `2 ** step` symbols. */
function ranged(offset: number, step: number, firstSymbol: number): Coded {
  const width = Math.max(0, 31 - Math.clz32(offset) - step);
  return { symbol: firstSymbol + (width << step) + (offset >> width), extra: [offset % (1 << width), width] };
}

function codeToken({ start, length, distance }: Token, input: Buffer): [literal: Coded, distance?: Coded] {
  if (distance === 0) return [{ symbol: input.readUInt8(start), extra: NO_BITS }];
  return [
    length === 258 ? { symbol: 285, extra: NO_BITS } : ranged(length - 3, 2, 257),
    ranged(distance - 1, 1, 0),
  ];
}

function runLengthCode(lengths: readonly number[]): Coded[] {
  const coded: Coded[] = [];
  for (let at = 0; at < lengths.length;) {
    const length = lengths[at] ?? 0;
    let run = 1;
    while (run < (length === 0 ? 138 : 6) && lengths[at + run] === length) run++;
    if (run < 3 || (length !== 0 && lengths[at - 1] !== length)) {
      coded.push({ symbol: length, extra: NO_BITS });
      run = 1;
    } else if (length !== 0) coded.push({ symbol: 16, extra: [run - 3, 2] });
    else coded.push(run < 11 ? { symbol: 17, extra: [run - 3, 3] } : { symbol: 18, extra: [run - 11, 7] });
    at += run;
  }
  return coded;
}

const spell = (coded: Coded | undefined, codes: readonly Bits[]): Bits[] =>
  coded ? [codes[coded.symbol] ?? NO_BITS, coded.extra] : [];
const symbolsOf = (coded: readonly (Coded | undefined)[]): number[] =>
  coded.flatMap((item) => (item ? [item.symbol] : []));
const widthOf = (bits: readonly Bits[]): number => bits.reduce((sum, [, width]) => sum + width, 0);

function describeCodes(literals: readonly number[], distances: readonly number[]): Bits[] {
  const runs = runLengthCode([...literals, ...distances]);
  const lengths = codeLengths(tally(symbolsOf(runs), LENGTH_ORDER.length), 7);
  const ordered = LENGTH_ORDER.map((symbol): Bits => [lengths[symbol] ?? 0, 3]);
  const listed = ordered.slice(0, Math.max(4, ordered.findLastIndex(([length]) => length > 0) + 1));
  const codes = codesOf(lengths);
  return [
    [literals.length - 257, 5],
    [distances.length - 1, 5],
    [listed.length - 4, 4],
    ...listed,
    ...runs.flatMap((run) => spell(run, codes)),
  ];
}

/** The block with fixed codes or with its own, and the size that OpenTofu reckons for it. */
function compress({ tokens }: Block, input: Buffer): { bits: Bits[]; size: number } {
  const coded: [Coded, Coded?][] = [...tokens.map((token) => codeToken(token, input)), [END_OF_BLOCK]];
  const copies = symbolsOf(coded.map(([, distance]) => distance));
  const encode = (
    header: Bits[],
    literals: readonly number[],
    distances: readonly number[],
  ): { bits: Bits[]; size: number } => {
    const [literalCodes, distanceCodes] = [codesOf(literals), codesOf(distances)];
    const bits = header.concat(
      coded.flatMap(([literal, distance]) => [
        ...spell(literal, literalCodes),
        ...spell(distance, distanceCodes),
      ]),
    );
    // A block without copies still describes one distance, and is charged for it.
    return { bits, size: widthOf(bits) + (copies.length === 0 ? (distances[0] ?? 0) : 0) };
  };
  const literals = codeLengths(tally(symbolsOf(coded.map(([literal]) => literal)), 0), 15);
  const distances = codeLengths(tally(copies.length > 0 ? copies : [0], 0), 15);
  const fixed = encode([[2, 3]], FIXED_LITERALS, FIXED_DISTANCES);
  const own = encode([[4, 3], ...describeCodes(literals, distances)], literals, distances);
  return own.size < fixed.size ? own : fixed;
}

export function gzip(input: Buffer): Buffer {
  const output: number[] = [];
  let pending = 0;
  let pendingWidth = 0;
  const write = ([value, width]: Bits): void => {
    pending |= value << pendingWidth;
    for (pendingWidth += width; pendingWidth >= 8; pendingWidth -= 8, pending >>>= 8)
      output.push(pending & 0xff);
  };
  const store = (bytes: Buffer, isLast = false): void => {
    write([Number(isLast), 3]);
    write([0, (8 - pendingWidth) % 8]);
    write([bytes.length, 16]);
    write([bytes.length ^ 0xffff, 16]);
    for (const byte of bytes) output.push(byte);
  };

  let start = 0;
  for (const block of findBlocks(input)) {
    const bytes = input.subarray(
      start,
      (start = block.tokens.reduce((end, { length }) => end + length, start)),
    );
    const { bits, size } = compress(block, input);
    if (block.storable && bytes.length <= MAX_STORED && (bytes.length + 5) * 8 < size) store(bytes);
    else bits.forEach(write);
  }
  // OpenTofu flushes before it closes, and each leaves an empty block.
  store(Buffer.alloc(0));
  store(Buffer.alloc(0), true);
  const trailer = Buffer.alloc(8);
  trailer.writeUInt32LE(crc32(input));
  trailer.writeUInt32LE(input.length, 4);
  return Buffer.concat([HEADER, Buffer.from(output), trailer]);
}
