import type { Json } from './json.ts';

export const MAX_JSON_DEPTH = 500;
/** A `Map` holds few more, and memory not many more. */
export const MAX_JSON_VALUES = 16_000_000;

export class TooManyValuesError extends SyntaxError {}

const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const STRING_END_OR_ESCAPE = /["\\]/g;
const WORDS: readonly (readonly [string, Json])[] = [
  ['null', null],
  ['true', true],
  ['false', false],
];

function placeOf(text: string, at: number): string {
  let [line, start] = [1, 0];
  for (let end = text.indexOf('\n'); end >= 0 && end < at; end = text.indexOf('\n', start)) {
    line++;
    start = end + 1;
  }
  return `line ${line}, column ${at - start + 1}`;
}

/** Throws a `SyntaxError` that gives line and column but none of the text, which may be secret. */
export function parseJson(text: string, maxDepth = MAX_JSON_DEPTH, maxValues = MAX_JSON_VALUES): Json {
  let at = 0;
  let values = 0;

  const refuse = (problem: string, Kind: new (message: string) => SyntaxError = SyntaxError): never => {
    const where = placeOf(text, at);
    throw new Kind(at >= text.length ? `the JSON ends too early, at ${where}` : `${problem} at ${where}`);
  };

  const peek = (): string | undefined => {
    let next = text[at];
    while (next === ' ' || next === '\n' || next === '\r' || next === '\t') next = text[++at];
    return next;
  };

  const take = (wanted: string): boolean => {
    const found = peek() === wanted;
    if (found) at++;
    return found;
  };

  const readString = (): string => {
    if (peek() !== '"') refuse('expected a string');
    let end = at + 1;
    for (;;) {
      STRING_END_OR_ESCAPE.lastIndex = end;
      end = STRING_END_OR_ESCAPE.test(text)
        ? STRING_END_OR_ESCAPE.lastIndex
        : refuse('a string is never closed');
      if (text[end - 1] === '"') break;
      end++;
    }
    try {
      const string = JSON.parse(text.slice(at, end)) as string;
      at = end;
      return string;
    } catch {
      return refuse('invalid string');
    }
  };

  const readMembers = (close: string, readMember: () => void): void => {
    if (take(close)) return;
    do readMember();
    while (take(','));
    if (!take(close)) refuse(`expected "," or "${close}"`);
  };

  const readValue = (depth: number): Json => {
    if (depth > maxDepth) refuse(`nested more than ${maxDepth} deep`);
    if (++values > maxValues) refuse(`more than ${maxValues / 1e6} million values`, TooManyValuesError);
    if (peek() === '"') return readString();
    if (take('[')) {
      const items: Json[] = [];
      readMembers(']', () => items.push(readValue(depth + 1)));
      return items;
    }
    if (take('{')) {
      const object = new Map<string, Json>();
      readMembers('}', () => {
        const key = readString();
        if (!take(':')) refuse('expected ":"');
        object.set(key, readValue(depth + 1));
      });
      return object;
    }
    const word = WORDS.find(([spelling]) => text.startsWith(spelling, at));
    if (word) {
      at += word[0].length;
      return word[1];
    }
    NUMBER.lastIndex = at;
    const digits = NUMBER.exec(text)?.[0] ?? refuse('expected a value');
    at += digits.length;
    return { digits };
  };

  const json = readValue(0);
  if (peek() !== undefined) refuse('unexpected text after the JSON');
  return json;
}
