// From the edited text back to a message, by the protocol's own description of the request.
import { type DescField, type DescMessage, ScalarType } from '@bufbuild/protobuf';
import {
  type Field,
  type FieldPath,
  type Message,
  textField,
  valueField,
  valueIn,
  wireName,
} from '../../../common/calls/message.ts';
import { factsOf, methodTitle } from '../../../common/calls/methods.ts';
import { printJson } from '../../../common/json/json.ts';
import { valueToJson } from '../../../common/json/value-json.ts';
import type { Expression } from '../../../common/syntax/ast.ts';
import { literalKey, literalString } from '../../../common/syntax/literal.ts';
import { parseFile } from '../../../common/syntax/parse.ts';
import { type Diagnostic, errorDiagnostic, fail } from '../../../common/values/diagnostics.ts';
import { unmark } from '../../../common/values/marks.ts';
import { numberToBigInt } from '../../../common/values/number.ts';
import { type Path, stepSelector } from '../../../common/values/path.ts';
import { didYouMean } from '../../../common/values/suggest.ts';
import { dynamicType, mapType, stringType } from '../../../common/values/type.ts';
import { isMapping, isNull, nullValue, type Value } from '../../../common/values/value.ts';
import { proposedNewState, unreadValue } from '../../../engine/objects/proposed.ts';
import { UNKNOWN_FIELDS } from '../../../plugin/codec/decode.ts';
import { NAMING_FIELDS, type Slot, slotOf } from '../../../plugin/codec/slots.ts';
import { methodOf } from '../../../plugin/protocols.ts';
import {
  checkedItems,
  isWord,
  type Item,
  itemsOf,
  noting,
  type Reading,
  readPlain,
  readValue,
  secretAt,
} from './read-value.ts';
import { PROPOSABLE, type RequestKind } from './request-text.ts';

const FILE = 'request';

interface Context extends RequestKind {
  readonly typeName: string | undefined;
  readonly reading: Reading;
}

/** The names that a call of this method can be about. */
export function namesFor({ method, schema }: Omit<RequestKind, 'protocol'>): string[] {
  const { about } = factsOf(method);
  if (about === undefined || about === 'provider') return [];
  if (about === 'function') return [...schema.functions.keys()];
  return [...(method === 'upgradeResourceIdentity' ? schema.identities : schema.types[about]).keys()];
}

function slotAt(path: FieldPath, { method, typeName, schema }: Context): Slot {
  const slot = slotOf(method, typeName, path, schema);
  if (slot) return slot;
  const names = namesFor({ method, schema });
  if (names.length > 0 && !names.includes(typeName ?? ''))
    fail(`The provider has no ${JSON.stringify(typeName ?? '')}`, didYouMean(typeName ?? '', names).trim());
  return fail(
    path[0] === 'arguments' ? 'Too many arguments' : `The schema describes no ${wireName(path.join('.'))}`,
  );
}

function readBytes(expression: Expression, reading: Reading): Uint8Array {
  const [argument, another] = expression.kind === 'call' && expression.name === 'hex' ? expression.args : [];
  if (!argument || another) return Buffer.from(readPlain(expression, 'string', reading).value);
  const digits = readPlain(argument, 'string', reading).value.replace(/\s/g, '');
  if (digits.length % 2 > 0 || /[^\da-f]/i.test(digits))
    fail('Invalid bytes', 'Each byte is two hexadecimal digits.');
  return Buffer.from(digits, 'hex');
}

function readScalar({ scalar }: DescField, expression: Expression, reading: Reading): Field {
  if (scalar === ScalarType.STRING) return textField(readPlain(expression, 'string', reading).value);
  if (scalar === ScalarType.BOOL) return { kind: 'flag', flag: readPlain(expression, 'bool', reading).value };
  if (scalar === ScalarType.BYTES) return { kind: 'bytes', bytes: readBytes(expression, reading) };
  const integer = numberToBigInt(readPlain(expression, 'number', reading).value);
  if (integer === undefined || integer !== BigInt.asIntN(64, integer))
    fail('Wrong type', 'A whole number of at most 64 bits is required.');
  return { kind: 'integer', integer };
}

function readStored(expression: Expression, reading: Reading): Field {
  const items = checkedItems(itemsOf(expression), ['json', 'flatmap'], 'field', reading);
  const [json, flat] = [items.get('json')?.expression, items.get('flatmap')?.expression];
  const before = reading.problems.length;
  const attributes = json && readValue(json, dynamicType, undefined, reading);
  const flatmap = flat && readValue(flat, mapType(stringType), undefined, reading);
  const entries = flatmap && isMapping(flatmap) ? [...flatmap.entries] : [];
  const write = (value: Value): string =>
    value.kind === 'string' ? value.value : printJson(valueToJson(value));
  if (reading.problems.length > before) return { kind: 'stored', json: '', flatmap: new Map() };
  return {
    kind: 'stored',
    json: attributes ? write(attributes) : '',
    flatmap: new Map(entries.map(([key, value]) => [key, write(value)])),
  };
}

function readField(
  field: DescField,
  expression: Expression,
  path: FieldPath,
  context: Context,
): Field | undefined {
  const { reading } = context;
  const secret = secretAt(expression, reading);
  if (secret && secret.kind !== 'value') return secret;
  if (field.fieldKind === 'list' && path.length === 1) {
    if (expression.kind !== 'tuple') fail('Wrong type', 'A list in square brackets is required.');
    const read = (item: Expression, index: number): Field[] =>
      noting(reading, item.range, [], () => [
        readField(field, item, [...path, index], context) ?? valueField(nullValue()),
      ]);
    return { kind: 'list', items: expression.items.flatMap(read) };
  }
  const nested = field.message;
  if (nested?.name !== 'DynamicValue' && expression.kind === 'null') return undefined;
  if (!nested) return readScalar(field, expression, reading);
  if (nested.name === 'RawState') return readStored(expression, reading);
  if (nested.name !== 'DynamicValue' && nested.name !== 'ResourceIdentityData')
    return { kind: 'message', message: readFields(nested, itemsOf(expression), path, context) };
  if (expression.kind === 'null' && field.localName === 'providerMeta') return valueField(nullValue());
  const { type, block } = slotAt(path, context);
  return valueField(readValue(expression, type, block, reading));
}

/** An apply must know all that it will not compute, so a creation has unknowns where a plan's proposal has nulls. */
function proposal(name: string, message: Message, context: Context): Field {
  const { block, type } = slotAt([name], context);
  const [config, prior] = ['config', 'priorState'].map((source) =>
    unmark(valueIn(message, source) ?? nullValue(type)),
  );
  if (!block || !config || !prior || isNull(config)) return valueField(nullValue(type));
  const isCreating = name === 'plannedState' && isNull(prior);
  return valueField(isCreating ? unreadValue(block, config) : proposedNewState(block, prior, config));
}

function readFields(
  { fields }: DescMessage,
  given: readonly Item[],
  at: FieldPath,
  context: Context,
): Message {
  const { reading } = context;
  const items = checkedItems(
    given,
    [...fields.map(({ localName }) => localName), UNKNOWN_FIELDS].map(wireName),
    'field',
    reading,
  );
  const message: Record<string, Field | undefined> = {};
  const take = (name: string, read: (expression: Expression) => Field | undefined): void => {
    const { expression } = items.get(wireName(name)) ?? {};
    if (expression) message[name] = noting(reading, expression.range, undefined, () => read(expression));
  };
  const isProposal = ({ localName }: DescField): boolean => {
    const item = items.get(wireName(localName));
    return PROPOSABLE.has(localName) && item !== undefined && isWord(item.expression, 'proposal');
  };
  for (const field of fields.filter((each) => !isProposal(each)))
    take(field.localName, (expression) => readField(field, expression, [...at, field.localName], context));
  if (reading.problems.length === 0)
    for (const { localName } of fields.filter(isProposal))
      take(localName, () => proposal(localName, message, context));
  take(
    UNKNOWN_FIELDS,
    (expression) => secretAt(expression, reading) ?? fail('These fields can only be kept or removed'),
  );
  return message;
}

export const parseRequest = (text: string): ReturnType<typeof parseFile> => parseFile(text, FILE);

/** A field that the text leaves out is not sent. The message is of no use if `reading` has problems afterwards. */
export function readRequest(text: string, kind: RequestKind, reading: Reading): Message {
  const { body, diagnostics } = parseRequest(text);
  reading.problems.push(...diagnostics);
  for (const { type, headerRange: range } of body.blocks)
    reading.problems.push(
      errorDiagnostic(`${methodTitle(kind.method)} has no blocks`, `Write ${type} = { … }.`, { range }),
    );
  if (reading.problems.length > 0) return {};
  const naming = body.attributes.find(({ name }) => NAMING_FIELDS.some((field) => wireName(field) === name));
  const typeName = naming && literalString(naming.expression);
  if (naming && typeName === undefined) {
    reading.problems.push(
      errorDiagnostic(`${naming.name} must be plain text in quotes`, '', { range: naming.expression.range }),
    );
    return {};
  }
  return readFields(methodOf(kind.protocol, kind.method).input, body.attributes, [], {
    ...kind,
    typeName,
    reading,
  });
}

function expressionAt(expression: Expression, [step, ...rest]: Path): Expression {
  const selector = step && stepSelector(step);
  const inner =
    expression.kind === 'object'
      ? expression.items.find(({ key }) => selector !== undefined && literalKey(key) === selector)?.value
      : expression.kind === 'tuple' && typeof selector === 'number'
        ? expression.items[selector]
        : undefined;
  return inner ? expressionAt(inner, rest) : expression;
}

/** Gives what a provider says about an attribute the place in the text where that is written. */
export function placeInRequest(text: string, diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const { attributes } = parseRequest(text).body;
  const [root] = ['config', 'arguments', 'current_state', 'state'].flatMap((wanted) =>
    attributes.filter(({ name }) => name === wanted),
  );
  return diagnostics.map((diagnostic) => {
    const found = root && diagnostic.path && expressionAt(root.expression, diagnostic.path);
    return found
      ? { ...diagnostic, range: found === root.expression ? root.nameRange : found.range }
      : diagnostic;
  });
}
