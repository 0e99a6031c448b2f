import { trimSpace } from '../../common/syntax/space.ts';
import { lengthBounds, lengthRefinements } from '../../common/values/refine.ts';
import { compareText } from '../../common/values/text.ts';
import { boolType, listType, stringType } from '../../common/values/type.ts';
import {
  boolValue,
  isWhollyKnown,
  stringValue,
  unknownValue,
  type Value,
} from '../../common/values/value.ts';
import { graphemesOf } from '../expressions/graphemes.ts';
import { FunctionError } from './definition.ts';
import { lowerCase, titleCase, upperCase } from './letter-case.ts';
import { replaceMatches } from './regex.ts';
import {
  argumentAt,
  checkWidth,
  type Family,
  integerAt,
  itemsAt,
  number,
  ofStrings,
  parameter,
  stringList,
  text,
  textFunction,
  textOf,
  textPredicate,
} from './signature.ts';

const strings = listType(stringType);
const givesText = { returns: stringType, neverNull: true };

function trimCharacters(given: string, cutset: string): string {
  const cut = new Set(cutset);
  const characters = Array.from(given);
  const isKept = (character: string): boolean => !cut.has(character);
  return characters
    .slice(Math.max(0, characters.findIndex(isKept)), characters.findLastIndex(isKept) + 1)
    .join('');
}

function chomp(given: string): string {
  let end = given.length;
  while (given[end - 1] === '\n' || given[end - 1] === '\r') end--;
  return given.slice(0, end);
}

const split = (given: string, separator: string): string[] =>
  separator === '' ? Array.from(given) : given.split(separator);

function replace(given: string, wanted: string, replacement: string): string {
  if (wanted.length > 1 && wanted.startsWith('/') && wanted.endsWith('/'))
    return replaceMatches(wanted.slice(1, -1), given, replacement);
  const pieces = split(given, wanted);
  return (wanted === '' ? ['', ...pieces, ''] : pieces).join(replacement);
}

function substring(args: readonly Value[]): Value {
  const [offset, length] = [integerAt(args, 1), integerAt(args, 2)];
  const rest = graphemesOf(textOf(args[0])).slice(offset);
  // Counted from the end, a length of zero takes everything, as it does in the CLIs.
  return stringValue((length < 0 || (length === 0 && offset < 0) ? rest : rest.slice(0, length)).join(''));
}

function startsWith(args: readonly Value[]): Value {
  const [given, wanted] = [argumentAt(args, 0), textOf(args[1])];
  if (given.kind !== 'unknown') return boolValue(textOf(given).startsWith(wanted));
  const prefix = given.refinements?.prefix ?? '';
  const decided = Buffer.byteLength(prefix) >= Buffer.byteLength(wanted);
  return decided ? boolValue(prefix.startsWith(wanted)) : unknownValue(boolType);
}

export const stringFunctions: Family = {
  chomp: textFunction(['str'], chomp),
  lower: textFunction(['str'], lowerCase),
  upper: textFunction(['str'], upperCase),
  title: textFunction(['str'], titleCase),
  strrev: textFunction(['str'], (given) => graphemesOf(given).reverse().join('')),
  trim: textFunction(['str', 'cutset'], trimCharacters),
  trimspace: textFunction(['str'], trimSpace),
  trimprefix: textFunction(['str', 'prefix'], (given, prefix) =>
    given.startsWith(prefix) ? given.slice(prefix.length) : given,
  ),
  trimsuffix: textFunction(['str', 'suffix'], (given, suffix) =>
    given.endsWith(suffix) ? given.slice(0, given.length - suffix.length) : given,
  ),
  replace: textFunction(['str', 'substr', 'replace'], replace),
  split: ofStrings(['separator', 'str'], strings, (_, separator, given) =>
    stringList(split(given, separator)),
  ),
  endswith: textPredicate(['str', 'suffix'], (given, suffix) => given.endsWith(suffix)),
  strcontains: {
    ...textPredicate(['str', 'substr'], (given, part) => given.includes(part)),
    neverNull: false,
  },
  startswith: {
    parameters: [text('str', { allowUnknown: true }), text('prefix')],
    returns: boolType,
    neverNull: true,
    call: startsWith,
  },
  substr: { ...givesText, parameters: [text('str'), number('offset'), number('length')], call: substring },
  indent: {
    ...givesText,
    parameters: [number('spaces'), text('str')],
    call(args) {
      const spaces = checkWidth(integerAt(args, 0));
      if (spaces < 0) throw new FunctionError("it can't be negative", 0);
      return stringValue(textOf(args[1]).replaceAll('\n', `\n${' '.repeat(spaces)}`));
    },
  },
  join: {
    ...givesText,
    parameters: [text('separator')],
    variadic: parameter('lists', strings),
    call(args) {
      if (args.length < 2) throw new FunctionError('at least one list is required');
      if (!args.every(isWhollyKnown)) return unknownValue(stringType);
      const texts = args
        .slice(1)
        .flatMap((_, index) => itemsAt(args, index + 1).map((item) => textOf(item, index + 1)));
      return stringValue(texts.join(textOf(args[0])));
    },
  },
  sort: {
    parameters: [parameter('list', strings, { allowUnknown: true })],
    returns: strings,
    neverNull: true,
    call(args) {
      const list = argumentAt(args, 0);
      if (!isWhollyKnown(list)) return unknownValue(strings, lengthRefinements(...lengthBounds(list)));
      return stringList(
        itemsAt(args, 0)
          .map((item) => textOf(item, 0))
          .sort(compareText),
      );
    },
  },
};
