import type { RE2JS } from 're2js' with { 'resolution-mode': 'require' };
import { messageOf } from '../../common/values/diagnostics.ts';
import { dynamicType, listType, stringType, type Type } from '../../common/values/type.ts';
import {
  listValue,
  nullValue,
  objectValue,
  stringValue,
  tupleValue,
  typeOf,
  type Value,
} from '../../common/values/value.ts';
import { FunctionError, FunctionRefusal } from './definition.ts';
import { loadRegexLibrary } from './libraries.cjs';
import { type Family, text, textOf } from './signature.ts';

interface Match {
  readonly start: number;
  readonly end: number;
  /** The whole match, then each group. */
  readonly groups: readonly (string | null)[];
}

const MAX_CACHED_PATTERNS = 200;
const compiled = new Map<string, RE2JS>();

function compile(pattern: string, position: number): RE2JS {
  let regex = compiled.get(pattern);
  if (regex) return regex;
  try {
    regex = loadRegexLibrary().RE2JS.compile(pattern);
  } catch (error) {
    if (messageOf(error).includes('duplicate capture group name'))
      throw new FunctionRefusal('each group needs a name of its own');
    throw new FunctionError(messageOf(error), position, 'the pattern is not a valid regular expression');
  }
  if (compiled.size >= MAX_CACHED_PATTERNS) compiled.clear();
  compiled.set(pattern, regex);
  return regex;
}

/** An empty match right after another match doesn't count. */
function* matchesOf(regex: RE2JS, given: string): Generator<Match, void> {
  const matcher = regex.matcher(given);
  for (let from = 0, previousEnd = -1; from <= given.length && matcher.find(from);) {
    const [start, end] = [matcher.start(), matcher.end()];
    if (end > previousEnd) {
      yield {
        start,
        end,
        groups: Array.from({ length: regex.groupCount() + 1 }, (_, group) => matcher.group(group)),
      };
    }
    previousEnd = end;
    from = end > start ? end : end + ((given.codePointAt(end) ?? 0) > 0xffff ? 2 : 1);
  }
}

const GROUP_REFERENCE = /\$(?:\$|([\p{L}\p{Nd}_]+)|\{([\p{L}\p{Nd}_]+)\})/gu;

/** In the replacement, `$1`, `$name` and `${name}` stand for groups, and `$$` for a dollar sign. */
export function replaceMatches(pattern: string, given: string, replacement: string): string {
  const regex = compile(pattern, 1);
  const named = new Map(Object.entries(regex.namedGroups()));
  let result = '';
  let copied = 0;
  for (const { start, end, groups } of matchesOf(regex, given)) {
    const expanded = replacement.replace(GROUP_REFERENCE, (_, bare?: string, braced?: string) => {
      const name = bare ?? braced;
      if (name === undefined) return '$';
      return groups[/^(?:0|[1-9]\d*)$/.test(name) ? Number(name) : (named.get(name) ?? -1)] ?? '';
    });
    result += given.slice(copied, start) + expanded;
    copied = end;
  }
  return result + given.slice(copied);
}

/** The match itself, a tuple of its unnamed groups, or an object of its named ones. */
function captures(regex: RE2JS, groups: Match['groups']): Value {
  const capture = (group: number): Value => {
    const found = groups[group];
    return typeof found === 'string' ? stringValue(found) : nullValue(stringType);
  };
  const named = Object.entries(regex.namedGroups());
  const count = regex.groupCount();
  if (count === 0) return capture(0);
  if (named.length === 0) return tupleValue(Array.from({ length: count }, (_, index) => capture(index + 1)));
  if (named.length < count) throw new FunctionError("a pattern can't have both named and unnamed groups", 0);
  return objectValue(named.map(([name, group]) => [name, capture(group)]));
}

function capturesType(pattern: Value | undefined): Type {
  return pattern?.kind === 'string' ? typeOf(captures(compile(pattern.value, 0), [])) : dynamicType;
}

const parameters = [text('pattern'), text('string')];

export const regexFunctions: Family = {
  regex: {
    parameters,
    returns: ([pattern]) => capturesType(pattern),
    neverNull: true,
    call([pattern, given]) {
      const regex = compile(textOf(pattern), 0);
      const [first] = matchesOf(regex, textOf(given));
      if (!first) throw new FunctionError('the pattern matches no part of the string');
      return captures(regex, first.groups);
    },
  },
  regexall: {
    parameters,
    returns: ([pattern]) => listType(capturesType(pattern)),
    neverNull: true,
    call([pattern, given]) {
      const regex = compile(textOf(pattern), 0);
      return listValue(
        capturesType(pattern),
        Array.from(matchesOf(regex, textOf(given)), ({ groups }) => captures(regex, groups)),
      );
    },
  },
};
