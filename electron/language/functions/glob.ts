import fs from 'node:fs';
import path from 'node:path';
import { FunctionError, FunctionRefusal } from './definition.ts';

const MAX_ALTERNATIVES = 10_000;
const INNERMOST_BRACES = /\\.|\[(?:\\.|[^\]\\])*\]|\{((?:\\.|[^{}\\])*)\}/gs;
const PIECE = /\\(.)|\[([!^]?)((?:\\.|[^\]\\])+)\]|./gsu;

/** `a.{x,y}` as `a.x` and `a.y`. */
function expandBraces(pattern: string): Set<string> {
  const patterns = new Set([pattern]);
  let seen = 0;
  for (const current of patterns) {
    if (++seen > MAX_ALTERNATIVES)
      throw new FunctionRefusal(`a pattern can have at most ${MAX_ALTERNATIVES} alternatives`);
    const group = [...current.matchAll(INNERMOST_BRACES)].find((match) => match[1] !== undefined);
    if (!group) continue;
    patterns.delete(current);
    for (const choice of group[0].slice(1, -1).split(/(?<!\\),/)) {
      patterns.add(current.slice(0, group.index) + choice + current.slice(group.index + group[0].length));
    }
  }
  return patterns;
}

const literal = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16)}}`;

function compileSegment(segment: string): RegExp {
  const invalid = new FunctionError('it is not a valid pattern', 1);
  const source = segment
    .replace(/(?<!\\)\*+/g, '*')
    .replace(PIECE, (piece, escaped?: string, negated?: string, members?: string) => {
      if (members !== undefined) {
        const listed = members.replace(/\\?(.)(?:-\\?(.))?/gsu, (_, from: string, to: string = from) =>
          from <= to ? `${literal(from)}-${literal(to)}` : '',
        );
        return `[${negated && '^'}${listed}]`;
      }
      if ('[{}\\'.includes(piece)) throw invalid;
      return piece === '*' ? '.*' : piece === '?' ? '.' : literal(escaped ?? piece);
    });
  return new RegExp(`^${source}$`, 'su');
}

/** What can't be read counts as absent, as it does for OpenTofu. */
function unlessUnreadable<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** Is told of each path before it is looked at, and may throw. */
type Check = (location: string) => void;

function* walk(
  location: string,
  segments: readonly (RegExp | string)[],
  check: Check,
): Generator<string, void> {
  const [segment, ...rest] = segments;
  if (typeof segment === 'string' && segment !== '**')
    return yield* walk(path.join(location, segment), rest, check);
  check(location);
  const stats = unlessUnreadable(() => fs.statSync(location));
  if (segment === undefined) {
    if (stats?.isFile()) yield location;
  } else if (stats?.isDirectory()) {
    if (segment === '**') yield* walk(location, rest.length > 0 ? rest : [/^/], check);
    for (const name of unlessUnreadable(() => fs.readdirSync(location)) ?? []) {
      if (typeof segment === 'string') yield* walk(path.join(location, name), segments, check);
      else if (segment.test(name)) yield* walk(path.join(location, name), rest, check);
    }
  }
}

/** The regular files that match a pattern, which is absolute or relative to the folder. */
export function matchingFiles(folder: string, pattern: string, check: Check): string[] {
  return [...expandBraces(pattern)].flatMap((choice) => {
    const segments = choice
      .split('/')
      .map((segment) => (segment === '**' || !/[*?[{}]/.test(segment) ? segment : compileSegment(segment)));
    return [...walk(path.isAbsolute(choice) ? '/' : folder, segments, check)];
  });
}
