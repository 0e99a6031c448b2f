// Feeds a parser damaged and senseless input. `FUZZ_RUNS` and `FUZZ_SEED` make a longer run, or another.
import fc from 'fast-check';
import { isJsonArray, isJsonObject, type Json, printJson } from '../../electron/common/json/json.ts';
import { parseJson } from '../../electron/common/json/parse.ts';

type ErrorClass = new (...parameters: never[]) => Error;

/** What the engine says of a bug, which a catch-all might pass on as if it were a refusal. */
const ENGINE_WORDS =
  /call stack|Invalid (?:string|array|typed array) length|allocation failed|Cannot (?:read prop|convert|destructure)|is not (?:a function|iterable)|outside the bounds|size exceeded/i;
/** Of the processor's time, which a busy machine does not stretch. Only a hang takes this long. */
const MAX_SECONDS = 5;

/** The refusal's message, or undefined if the parser gave a value. Throws at any other outcome. */
export async function verdictOf(
  parse: () => unknown,
  ...refusals: ErrorClass[]
): Promise<string | undefined> {
  const start = process.cpuUsage();
  let verdict: string | undefined;
  try {
    await parse();
  } catch (error) {
    if (!refusals.some((refusal) => error instanceof refusal)) throw error;
    verdict = (error as Error).message;
    if (ENGINE_WORDS.test(verdict)) throw error;
  }
  const seconds = process.cpuUsage(start).user / 1e6;
  if (seconds > MAX_SECONDS) throw new Error(`Parsing took ${seconds} s.`);
  return verdict;
}

/** Each input must give a value or one of these errors, and at least one must be refused. */
export async function fuzz<Input>(
  inputs: fc.Arbitrary<Input>,
  parse: (input: Input) => unknown,
  ...refusals: ErrorClass[]
): Promise<void> {
  const { FUZZ_RUNS, FUZZ_SEED = 7 } = process.env;
  const numRuns = Number(FUZZ_RUNS ?? 400);
  let refused = 0;
  await fc.assert(
    fc.asyncProperty(inputs, async (input) => {
      if ((await verdictOf(() => parse(input), ...refusals)) !== undefined) refused++;
    }),
    { numRuns, seed: Number(FUZZ_SEED) },
  );
  if (FUZZ_RUNS) console.log(`${numRuns} inputs, ${refused} refused`);
  if (refused === 0) throw new Error('No input was refused, so the inputs test nothing.');
}

interface Sequence<Self> {
  readonly length: number;
  slice(start?: number, end?: number): Self;
}

/** Up to four cuts, insertions, overwrites and repeats. */
function mutated<Text extends Sequence<Text>>(
  samples: readonly Text[],
  pieces: fc.Arbitrary<Text>,
  join: (parts: Text[]) => Text,
): fc.Arbitrary<Text> {
  const place = fc.noBias(fc.nat());
  const edit = fc.tuple(
    fc.constantFrom('cut', 'end', 'insert', 'overwrite', 'overwrite', 'repeat'),
    place,
    fc.nat(24),
    pieces,
  );
  return fc
    .tuple(fc.constantFrom(...samples), fc.array(edit, { minLength: 1, maxLength: 4 }))
    .map(([sample, edits]) =>
      edits.reduce((text, [kind, position, length, piece]) => {
        const at = position % (text.length + 1);
        const before = text.slice(0, at);
        if (kind === 'end') return before;
        if (kind === 'cut') return join([before, text.slice(at + length)]);
        if (kind === 'repeat') return join([before, text.slice(at, at + length), text.slice(at)]);
        return join([before, piece, text.slice(kind === 'insert' ? at : at + piece.length)]);
      }, sample),
    );
}

const WORDS = [
  '',
  '__proto__',
  'constructor',
  '\0',
  '\ud800',
  '\uFEFF',
  '😀',
  '\n',
  '\r',
  'a.b["',
  'module.',
];
const NUMBERS = [
  '0',
  '-0',
  '-1',
  '0.5',
  '4294967296',
  '9007199254740993',
  '1e400',
  '1e999999999',
  '1e-999999999',
];
const SIGNS = [...'{}[]()"\'\\|:,.=$%<-# '.split(''), '\\u', '${', '%{', '<<E\n', 'null', 'true'];

export function mutatedText(...samples: string[]): fc.Arbitrary<string> {
  const pieces = fc.oneof(fc.constantFrom(...WORDS, ...NUMBERS, ...SIGNS), fc.string({ maxLength: 3 }));
  return mutated(samples, pieces, (parts) => parts.join(''));
}

/** Lengths that claim gigabytes, in msgpack and in protobuf. */
const CLAIMS = [
  'ffffffff',
  'dd01ffffff',
  'ddffffffff',
  'dfffffffff',
  'dbffffffff',
  'c9ffffffff',
  'ffffffff0f',
];

export function mutatedBytes(...samples: Uint8Array[]): fc.Arbitrary<Buffer> {
  const pieces = fc.oneof(
    { weight: 4, arbitrary: fc.noBias(fc.uint8Array({ minLength: 1, maxLength: 2 })) },
    fc.constantFrom(...CLAIMS.map((digits) => Buffer.from(digits, 'hex'))),
  );
  return mutated<Uint8Array>(samples, pieces, (parts) => Buffer.concat(parts)).map((bytes) =>
    Buffer.from(bytes),
  );
}

const partsOf = (json: Json): Json[] => [
  json,
  ...(isJsonArray(json) ? json : isJsonObject(json) ? [...json.values()] : []).flatMap(partsOf),
];

/** With the part at that place in `partsOf` replaced, or else removed. */
function replaced(whole: Json, place: number, other: Json | undefined): Json {
  let count = 0;
  const visit = (json: Json): Json[] => {
    if (count++ === place) return other === undefined ? [] : [other];
    if (isJsonArray(json)) return [json.flatMap(visit)];
    if (!isJsonObject(json)) return [json];
    return [new Map([...json].flatMap(([key, item]) => visit(item).map((kept) => [key, kept] as const)))];
  };
  return visit(whole)[0] ?? null;
}

const { garbage } = fc.letrec<{ garbage: Json }>((tie) => ({
  garbage: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom<Json>(null, true, false, ...WORDS, ...NUMBERS.map((digits) => ({ digits }))),
    fc.array(tie('garbage'), { maxLength: 3 }),
    fc
      .array(fc.tuple(fc.constantFrom(...WORDS), tie('garbage')), { maxLength: 3 })
      .map((entries) => new Map(entries)),
  ),
}));

/** Valid JSON in which some parts are missing, are garbage, or belong elsewhere. */
export function mutatedJson(...samples: string[]): fc.Arbitrary<string> {
  return fc.oneof(
    ...samples.map((sample) => {
      const whole = parseJson(sample);
      const parts = partsOf(whole);
      const edit = fc.tuple(
        fc.noBias(fc.nat(parts.length - 1)),
        fc.oneof(fc.constant(undefined), garbage, fc.constantFrom(...parts)),
      );
      return fc
        .array(edit, { minLength: 1, maxLength: 3 })
        .map((edits) =>
          printJson(edits.reduce((json, [place, other]) => replaced(json, place, other), whole)),
        );
    }),
  );
}

/** JSON values that are too much in one way each. */
export const EXCESSES: Readonly<Record<string, string>> = {
  'nested arrays': '['.repeat(100_000) + ']'.repeat(100_000),
  'nested objects': `${'{"a":'.repeat(100_000)}1${'}'.repeat(100_000)}`,
  'a million digits': '9'.repeat(1_000_000),
  'a vast exponent': '1e999999999',
  'a long string': `"${'[a'.repeat(200_000)}"`,
  'a long list': JSON.stringify(Array.from({ length: 150_000 }, (_, index) => `a.b${index}`)),
};
