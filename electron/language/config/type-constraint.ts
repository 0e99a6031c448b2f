import type { Expression, ExpressionOf } from '../../common/syntax/ast.ts';
import { isJson } from '../../common/syntax/json.ts';
import { literalString } from '../../common/syntax/literal.ts';
import { convert, ValueError } from '../../common/values/convert.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { withMarks } from '../../common/values/marks.ts';
import { didYouMean } from '../../common/values/suggest.ts';
import { dynamicType, objectType, tupleType, type Type } from '../../common/values/type.ts';
import {
  isMapping,
  isNull,
  isSequence,
  objectValue,
  tupleValue,
  type Value,
} from '../../common/values/value.ts';
import { evaluateConstant } from '../expressions/constant.ts';
import { asNativeExpression } from './body.ts';

export interface TypeConstraint {
  readonly type: Type;
  /** The defaults of an object's optional attributes. */
  readonly defaults?: ReadonlyMap<string, Value>;
  /** The parts that have defaults somewhere inside: by attribute, by tuple position, or `EVERY` element. */
  readonly parts?: ReadonlyMap<string | number, TypeConstraint>;
}

const EVERY = -1;
const PRIMITIVES = ['string', 'number', 'bool'] as const;
const COLLECTIONS = ['list', 'set', 'map'] as const;
const EXAMPLES = new Map([
  ...COLLECTIONS.map((kind) => [kind, `${kind}(string)`] as [string, string]),
  ['object', 'object({ name = string })'],
  ['tuple', 'tuple([string, number])'],
]);

function invalid({ range }: Expression, detail: string): never {
  fail('Invalid type specification', detail, { range });
}

function withParts(
  type: Type,
  all: readonly (readonly [string | number, TypeConstraint])[],
  defaults = new Map<string, Value>(),
): TypeConstraint {
  const parts = new Map(all.filter(([, part]) => part.defaults ?? part.parts));
  return { type, ...(parts.size > 0 && { parts }), ...(defaults.size > 0 && { defaults }) };
}

/** Converts a constant by a constraint, or throws `DiagnosticError` about a default that does not fit. */
export function fitDefault(expression: Expression, fit: (value: Value) => Value): Value {
  try {
    return fit(evaluateConstant(expression, 'a default value'));
  } catch (error) {
    if (!(error instanceof ValueError)) throw error;
    const { range } = expression;
    return fail('Invalid default value', `This default does not fit its type: ${error.message}.`, { range });
  }
}

function readObject({ items }: ExpressionOf<'object'>): TypeConstraint {
  const parts = new Map<string, TypeConstraint>();
  const defaults = new Map<string, Value>();
  const optional: string[] = [];
  for (const { key, value } of items) {
    const name = keywordOf(key) ?? invalid(key, 'An attribute of an object type is named without quotes.');
    if (parts.has(name)) invalid(key, `The attribute "${name}" is named twice.`);
    const isOptional = value.kind === 'call' && value.name === 'optional';
    const [written, fallback, extra] = isOptional ? value.args : [value];
    if (!written || extra) invalid(value, 'Write optional(TYPE) or optional(TYPE, DEFAULT).');
    const part = readType(written);
    parts.set(name, part);
    if (isOptional) optional.push(name);
    if (fallback)
      defaults.set(
        name,
        fitDefault(fallback, (given) => convert(given, part.type)),
      );
  }
  const attributes = [...parts].map(([name, { type }]) => [name, type] as const);
  return withParts(objectType(attributes, optional), [...parts], defaults);
}

function keywordOf(expression: Expression): string | undefined {
  if (expression.kind === 'bool') return String(expression.value);
  return expression.kind === 'null' ? 'null' : expression.kind === 'variable' ? expression.name : undefined;
}

function readConstructor({ name, args }: ExpressionOf<'call'>): TypeConstraint | undefined {
  const [argument, extra] = args;
  if (!argument || extra) return undefined;
  const kind = COLLECTIONS.find((collection) => collection === name);
  if (kind) {
    const element = readType(argument);
    return withParts({ kind, element: element.type }, [[EVERY, element]]);
  }
  if (name === 'object' && argument.kind === 'object') return readObject(argument);
  if (name !== 'tuple' || argument.kind !== 'tuple') return undefined;
  const elements = argument.items.map(readType);
  return withParts(tupleType(elements.map(({ type }) => type)), [...elements.entries()]);
}

function readType(expression: Expression): TypeConstraint {
  if (expression.kind !== 'variable' && expression.kind !== 'call') {
    const quoted = !isJson(expression) && literalString(expression) !== undefined;
    invalid(expression, quoted ? 'Write the type without quotes.' : 'Expected a type, such as list(string).');
  }
  const { name } = expression;
  const simple = name === 'any' ? 'dynamic' : PRIMITIVES.find((kind) => kind === name);
  if (simple) {
    return expression.kind === 'variable'
      ? { type: { kind: simple } }
      : invalid(expression, `${name} takes no arguments.`);
  }
  const constructed = expression.kind === 'call' && readConstructor(expression);
  if (constructed) return constructed;
  if (name === 'optional') invalid(expression, 'optional(...) is for the attributes of an object type only.');
  const example = EXAMPLES.get(name);
  if (example) invalid(expression, `${name} takes one argument, as in ${example}.`);
  return invalid(
    expression,
    `"${name}" is not a type.${didYouMean(name, [...PRIMITIVES, 'any', ...EXAMPLES.keys()])}`,
  );
}

/** A variable's `type`. Throws `DiagnosticError`. */
export function parseTypeConstraint(written: Expression): TypeConstraint {
  const expression = asNativeExpression(written);
  const bare = keywordOf(expression);
  return bare === 'list' || bare === 'map'
    ? { type: { kind: bare, element: dynamicType } }
    : readType(expression);
}

/** Collections come back as tuples and objects, since their elements may no longer have one type. */
function withDefaults(value: Value, constraint: TypeConstraint | undefined): Value {
  const { parts, defaults } = constraint ?? {};
  if (!parts && !defaults) return value;
  const fill = (item: Value, key: string | number): Value =>
    withDefaults(item, parts?.get(key) ?? parts?.get(EVERY));
  if (isSequence(value) && value.items.length > 0)
    return withMarks(tupleValue(value.items.map(fill)), value.marks);
  if (!isMapping(value)) return value;
  const entries = new Map(value.entries);
  for (const [name, fallback] of defaults ?? []) {
    const given = entries.get(name);
    if (!given || isNull(given)) entries.set(name, fallback);
  }
  if (entries.size === 0) return value;
  return withMarks(objectValue([...entries].map(([name, item]) => [name, fill(item, name)])), value.marks);
}

/** Fills in optional attributes' defaults and converts, keeping marks. Throws `ValueError`. */
export function applyConstraint(value: Value, constraint: TypeConstraint): Value {
  return convert(withDefaults(value, constraint), constraint.type);
}
