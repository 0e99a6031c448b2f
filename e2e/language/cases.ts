import fs from 'node:fs';
import { parsed } from '../../electron/language/expressions/evaluate.testing.ts';

/** The expressions in a file of cases/, where `;;` separates those on one line. */
export function readCases(name: string): string[] {
  return fs
    .readFileSync(new URL(`cases/${name}.txt`, import.meta.url), 'utf8')
    .trim()
    .split(/\r?\n| ;; /);
}

const AWKWARD = ['null', 'tostring(null)', '""', '[]', '{}', '0', '-1', '1.5', 'true', 'var.ephemeral'];
const UNKNOWN = ['any', 'string', 'number', 'list', 'set', 'map', 'object', 'tuple'].map(
  (name) => `var.${name}`,
);

/** The first call of each function again, with each argument in turn null, empty, unknown, marked or of another type. */
export function withAwkwardArguments(sources: readonly string[]): string[] {
  const seen = new Set<string>();
  return sources.flatMap((source) => {
    const call = parsed(source);
    if (call.kind !== 'call' || seen.has(call.name)) return [];
    seen.add(call.name);
    const variants = call.args.flatMap(({ range: { start, end } }) => {
      const written = source.slice(start.offset, end.offset);
      const hidden = `(var.bool ? ${written} : ${written})`;
      return [...AWKWARD, ...UNKNOWN, hidden, `sensitive(${written})`, `sensitive(${hidden})`].map(
        (replacement) => source.slice(0, start.offset) + replacement + source.slice(end.offset),
      );
    });
    return [`core::${source}`, ...variants];
  });
}

export const sampleFiles = {
  'data/a.txt': 'first\r\nsecond\n',
  'data/é b.txt': 'e\u0301',
  'data/marked.txt': '\ufeffmarked',
  'data/.hidden': '',
  'data/bytes.bin': Uint8Array.from({ length: 70_000 }, (_, index) => index * 7),
  'data/deep/b.txt': 'b',
  'data/deep/er/c.txt': 'c',
  'list.tftpl':
    '# ${upper(name)}\n%{ for index, item in items ~}\n  ${index}: ${item} $${kept}\n%{ endfor ~}\n',
  'nested.tftpl': '${depth}%{ if depth > 0 },${templatefile("data/deep/b.txt", {})}%{ endif }',
};
