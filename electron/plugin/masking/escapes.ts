// Every server escapes another choice of characters, so a text is also searched with its escapes undone.
import type { Span } from './forms.ts';

interface Escaping {
  readonly pattern: RegExp;
  readonly undo: (escape: string) => string;
}

/** A body in a log line may hold a document of its own. */
const LAYERS = 2;
const LETTERS: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' };
const ENTITIES: Readonly<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

const ESCAPINGS: readonly Escaping[] = [
  {
    pattern: /\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|[nrtbf"'/\\])/g,
    undo: (escape) =>
      escape.length > 2
        ? String.fromCharCode(Number.parseInt(escape.slice(2), 16))
        : (LETTERS[escape.charAt(1)] ?? escape.charAt(1)),
  },
  {
    pattern: /(?:%[\da-f]{2})+/gi,
    undo: (escapes) => Buffer.from(escapes.replaceAll('%', ''), 'hex').toString(),
  },
  {
    pattern: /&(?:amp|lt|gt|quot|apos|#\d{1,6}|#x[\da-fA-F]{1,5});/g,
    undo: (entity) =>
      ENTITIES[entity.slice(1, -1)] ?? String.fromCodePoint(Number(`0${entity.slice(2, -1)}`)),
  },
];

/** Where the spans of the plain text stand in the escaped one. */
function escapedSpans(text: string, { pattern, undo }: Escaping, spans: readonly Span[]): Span[] {
  const [starts, ends]: [number[], number[]] = [[], []];
  let done = 0;
  const pass = (until: number): void => {
    for (; done < until; done++) {
      starts.push(done);
      ends.push(done + 1);
    }
  };
  for (const { 0: escape, index } of text.matchAll(pattern)) {
    pass(index);
    done += escape.length;
    for (let left = undo(escape).length; left > 0; left--) {
      starts.push(index);
      ends.push(done);
    }
  }
  pass(text.length);
  return spans.map(([start, end]) => [starts[start] ?? 0, ends[end - 1] ?? text.length]);
}

/** What `find` finds in the text as it is, and behind the escapes of JSON, URLs and XML. */
export function findBehindEscapes(text: string, find: (text: string) => Span[], layers = LAYERS): Span[] {
  if (layers === 0 || !/[\\%&]/.test(text)) return find(text);
  const behind = ESCAPINGS.flatMap((escaping) => {
    const plain = text.replace(escaping.pattern, escaping.undo);
    const spans = plain === text ? [] : findBehindEscapes(plain, find, layers - 1);
    return spans.length > 0 ? escapedSpans(text, escaping, spans) : [];
  });
  return [...find(text), ...behind];
}
