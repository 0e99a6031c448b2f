// Reads what `value-text.ts` writes, by the type that it must have, so that each error has its own place.
import type { Field } from '../../../common/calls/message.ts';
import { emptyBlockValue } from '../../../common/schema/block-values.ts';
import type { BlockSchema } from '../../../common/schema/schema.ts';
import type { Expression, ExpressionOf } from '../../../common/syntax/ast.ts';
import { spanOf } from '../../../common/syntax/container.ts';
import { literalKey, traversalOf } from '../../../common/syntax/literal.ts';
import type { Span } from '../../../common/syntax/text-edit.ts';
import { convert, ValueError } from '../../../common/values/convert.ts';
import {
  type Diagnostic,
  DiagnosticError,
  fail,
  type SourceRange,
} from '../../../common/values/diagnostics.ts';
import { unmark, withMarks } from '../../../common/values/marks.ts';
import { stepSelector } from '../../../common/values/path.ts';
import { setValue } from '../../../common/values/set.ts';
import { didYouMean } from '../../../common/values/suggest.ts';
import {
  boolType,
  containsDynamic,
  describeType,
  dynamicType,
  fillDynamic,
  numberType,
  stringType,
  type Type,
  typesEqual,
} from '../../../common/values/type.ts';
import {
  attributeOf,
  listValue,
  nullValue,
  numberValue,
  objectValue,
  type Refinements,
  SENSITIVE,
  tupleValue,
  typeOf,
  unknownValue,
  type Value,
} from '../../../common/values/value.ts';
import { evaluate } from '../../../language/expressions/evaluate.ts';
import type { Scope } from '../../../language/expressions/scope.ts';
import { isCredentialName } from '../../../plugin/masking/secret-parts.ts';
import type { Base } from '../../../workspace/reach.ts';
import { constantScope } from '../../draft.ts';
import { readType } from './read-type.ts';
import { typeWithin } from './value-text.ts';

/** What is gathered while one text is read. */
export interface Reading {
  /** What `secret[1]` and the following stand for. */
  readonly secrets: readonly Field[];
  /** They are only placeholders, which this call would write somewhere. */
  readonly refusesSecrets?: boolean;
  readonly base: Base;
  /** Whether a name like a credential's makes an attribute a secret, as in a provider's settings. */
  readonly goesByName: boolean;
  readonly problems: Diagnostic[];
  /** Where the text spells out a sensitive value. */
  readonly spelledSecrets: Span[];
}

export interface Item {
  readonly name: string;
  readonly nameRange: SourceRange;
  readonly expression: Expression;
}

const WORDS = new Map([
  ['unknown', unknownValue()],
  ['infinity', numberValue(Infinity)],
]);

export const isWord = (expression: Expression, word: string): boolean =>
  expression.kind === 'variable' && expression.name === word;

/** Notes the problems that `read` throws, and goes on with `instead`. */
export function noting<Result>(
  reading: Reading,
  range: SourceRange,
  instead: Result,
  read: () => Result,
): Result {
  try {
    return read();
  } catch (error) {
    if (error instanceof ValueError)
      reading.problems.push({ severity: 'error', summary: 'Wrong type', detail: `${error.message}.`, range });
    else if (error instanceof DiagnosticError)
      reading.problems.push(
        ...error.diagnostics.map((problem) => ({ ...problem, range: problem.range ?? range })),
      );
    else throw error;
    return instead;
  }
}

/** What the expression refers to, if it is `secret[N]`. */
export function secretAt(expression: Expression, { secrets, refusesSecrets }: Reading): Field | undefined {
  const { root, steps: [step, further] = [] } = traversalOf(expression) ?? {};
  if (root !== 'secret' || step?.kind !== 'index' || further) return undefined;
  if (refusesSecrets)
    fail('The recording lacks this secret', 'Write the real value, or a placeholder would be stored.');
  return secrets[step.index - 1] ?? fail('No such secret', `This call has no secret[${stepSelector(step)}].`);
}

function scopeOf({ base }: Reading): Scope {
  return {
    ...constantScope(base),
    resolve({ root, range }) {
      const value = WORDS.get(root);
      if (value) return { value, consumed: 0 };
      // What is computed from a secret would no longer be recognised as one.
      if (root === 'secret')
        fail('A secret must stand alone', 'Write secret[1] as a whole value.', { range });
      return fail(`There is nothing named ${root}`, `Text needs quotes.${didYouMean(root, WORDS.keys())}`, {
        range,
      });
    },
  };
}

/** Those with a name that is not among `known`, or that came before, are problems. */
export function checkedItems(
  items: readonly Item[],
  known: Iterable<string> | undefined,
  what: string,
  reading: Reading,
): Map<string, Item> {
  const names = known && new Set(known);
  const found = new Map<string, Item>();
  for (const item of items) {
    const { name, nameRange } = item;
    noting(reading, nameRange, undefined, () => {
      if (found.has(name)) fail(`${name} is set twice`);
      if (names && !names.has(name))
        fail(`There is no ${what} named ${name}`, didYouMean(name, names).trim());
      found.set(name, item);
    });
  }
  return found;
}

export function itemsOf(expression: Expression): Item[] {
  if (expression.kind !== 'object') fail('Wrong type', 'Names and values in braces are required.');
  return expression.items.map(({ key, value }) => ({
    name: literalKey(key)?.normalize() ?? fail('A name is required here', '', { range: key.range }),
    nameRange: key.range,
    expression: value,
  }));
}

/** A known string, number or bool. */
export function readPlain<Kind extends 'string' | 'number' | 'bool'>(
  expression: Expression,
  kind: Kind,
  reading: Reading,
): Extract<Value, { kind: Kind }> {
  const value = valueOf(
    expression,
    { string: stringType, number: numberType, bool: boolType }[kind],
    undefined,
    reading,
  );
  if (value.kind !== kind) fail('Wrong type', `A known ${kind} is required.`, { range: expression.range });
  return value as Extract<Value, { kind: Kind }>;
}

function readRefinements(expression: Expression, type: Type, reading: Reading): Refinements {
  const isCollection = 'element' in type;
  const known = [
    'not_null',
    ...(type.kind === 'string' ? ['prefix'] : []),
    ...(type.kind === 'number' ? ['at_least', 'above', 'at_most', 'below'] : []),
    ...(isCollection ? ['min_length', 'max_length'] : []),
  ];
  if (type.kind === 'dynamic')
    fail('An unknown of any type cannot be refined', 'Write typed(string, unknown({ … })).');
  const refinements: { -readonly [Name in keyof Refinements]: Refinements[Name] } = {};
  for (const [name, { expression: given }] of checkedItems(
    itemsOf(expression),
    known,
    `refinement of ${describeType(type)}`,
    reading,
  )) {
    if (name === 'not_null') refinements.notNull = readPlain(given, 'bool', reading).value;
    else if (name === 'prefix') refinements.prefix = readPlain(given, 'string', reading).value;
    else if (isCollection) {
      if (given.kind !== 'number' || !/^\d{1,15}$/.test(given.text))
        fail('A length is a whole number', '', { range: given.range });
      refinements[name === 'min_length' ? 'minLength' : 'maxLength'] = Number(given.text);
    } else {
      const bound = { value: readPlain(given, 'number', reading).value, inclusive: name.startsWith('at_') };
      refinements[name === 'at_least' || name === 'above' ? 'lowerBound' : 'upperBound'] = bound;
    }
  }
  return refinements;
}

function readObject(
  expression: ExpressionOf<'object'>,
  type: Type,
  block: BlockSchema | undefined,
  reading: Reading,
): Value {
  const known = type.kind === 'object' ? type.attributes : undefined;
  const entries = new Map<string, Value>();
  for (const [name, item] of checkedItems(itemsOf(expression), known?.keys(), 'attribute', reading)) {
    // In a map of nested objects, the block describes each element.
    const attribute = known && block?.attributes.get(name);
    const inner = known ? (attribute?.nested ?? block?.blocks.get(name))?.block : block;
    const value = readValue(item.expression, typeWithin(type, name) ?? dynamicType, inner, reading);
    const isSecret =
      (attribute?.sensitive || attribute?.writeOnly || (reading.goesByName && isCredentialName(name))) &&
      !('type' in value);
    if (isSecret && !secretAt(item.expression, reading))
      reading.spelledSecrets.push(spanOf(item.expression.range));
    entries.set(name, value);
  }
  if (!known) return convert(objectValue(entries), type);
  const empty = block ? emptyBlockValue(block) : nullValue(type);
  return objectValue([...known.keys()].map((name) => [name, entries.get(name) ?? attributeOf(empty, name)]));
}

function readTuple(
  { items }: ExpressionOf<'tuple'>,
  type: Type,
  block: BlockSchema | undefined,
  reading: Reading,
): Value {
  const values = items.map((item, index) =>
    readValue(item, typeWithin(type, index) ?? dynamicType, block, reading),
  );
  if ((type.kind !== 'list' && type.kind !== 'set') || containsDynamic(type))
    return fitted(tupleValue(values), type);
  return type.kind === 'list' ? listValue(type.element, values) : setValue(type.element, values);
}

/** Converting could change the types that a value has in the open places of `type`. */
const fitted = (value: Value, type: Type): Value =>
  containsDynamic(type) && typesEqual(fillDynamic(type, typeOf(value)), typeOf(value))
    ? value
    : convert(value, type);

function valueOf(
  expression: Expression,
  type: Type,
  block: BlockSchema | undefined,
  reading: Reading,
): Value {
  const secret = secretAt(expression, reading);
  if (secret) {
    if (secret.kind !== 'value')
      fail('Wrong type', 'This secret is a field of the request, and not a value.');
    return withMarks(fitted(unmark(secret.value), type), SENSITIVE);
  }
  const isOpen = type.kind === 'dynamic';
  if (expression.kind === 'object' && (isOpen || type.kind === 'object' || type.kind === 'map'))
    return readObject(expression, type, isOpen ? undefined : block, reading);
  if (expression.kind === 'tuple' && (isOpen || ['list', 'set', 'tuple'].includes(type.kind)))
    return readTuple(expression, type, isOpen ? undefined : block, reading);
  if (expression.kind === 'call' && (expression.name === 'unknown' || expression.name === 'typed')) {
    const [first, second, third] = expression.args;
    if (expression.name === 'unknown' && !second)
      return unknownValue(type, first && readRefinements(first, type, reading));
    if (expression.name === 'typed' && first && second && !third)
      return fitted(readValue(second, readType(first), undefined, reading), type);
    fail('Wrong number of arguments', 'Write unknown({ not_null = true }) or typed(list(string), []).');
  }
  return convert(evaluate(expression, scopeOf(reading)), type);
}

/** Attributes that are left out are null. Where there is a problem, the value is unknown. Secrets keep their marks. */
export function readValue(
  expression: Expression,
  type: Type,
  block: BlockSchema | undefined,
  reading: Reading,
): Value {
  return noting(reading, expression.range, unknownValue(type), () =>
    valueOf(expression, type, block, reading),
  );
}
