// The text that a request is edited as.
import type { CallSchema } from '../../../common/calls/call.ts';
import {
  type Field,
  leavesOf,
  mapLeaves,
  type Message,
  valueField,
  wireName,
} from '../../../common/calls/message.ts';
import type { Method } from '../../../common/calls/methods.ts';
import { emptyBlockValue } from '../../../common/schema/block-values.ts';
import type { BlockSchema } from '../../../common/schema/schema.ts';
import { printKey } from '../../../common/syntax/quote.ts';
import { withMarks } from '../../../common/values/marks.ts';
import { describeType } from '../../../common/values/type.ts';
import { attributeOf, SENSITIVE, stringValue, type Value } from '../../../common/values/value.ts';
import { blankRequest } from '../../../plugin/codec/blank.ts';
import { slotOf, typeNameIn } from '../../../plugin/codec/slots.ts';
import { methodOf, type Protocol } from '../../../plugin/protocols.ts';
import { printMessage } from './message-text.ts';
import { storedValue } from './raw-data.ts';
import { INDENT, printLines, printValueText } from './value-text.ts';

/** What a request is read and written by. */
export interface RequestKind {
  readonly method: Method;
  readonly protocol: Protocol;
  readonly schema: CallSchema;
}

/** The fields that the word `proposal` can stand for. */
export const PROPOSABLE: ReadonlySet<string> = new Set(['proposedNewState', 'plannedState']);

/** Adds to `secrets`, and gives the text that refers to it. */
export const referTo = (secrets: Field[], secret: Field): string => `secret[${secrets.push(secret)}]`;

function isWithheld(shown: Field, real: Field): boolean {
  if (shown.kind === 'text' && real.kind === 'text') return shown.text !== real.text;
  return (
    shown.kind === 'undecoded' ||
    shown.kind === 'stored' ||
    (shown.kind === 'bytes' && shown.isMasked === true)
  );
}

/** `shown` has its secrets marked or masked. Each is added to `secrets` as `real` has it. */
export function requestText(
  { method, schema }: RequestKind,
  shown: Message,
  real: Message,
  secrets: Field[],
): string {
  const originals = new Map(leavesOf(real).map(([path, field]) => [path.join(), field]));
  const wholeFields = new Map<Value, Field>();
  const editable = mapLeaves(shown, (field, path) => {
    const original = originals.get(path.join()) ?? field;
    const stored = field.kind === 'stored' && original.kind === 'stored' && storedValue(field, original);
    if (stored)
      return { kind: 'message', message: { [original.json ? 'json' : 'flatmap']: valueField(stored) } };
    if (!isWithheld(field, original)) return field;
    const standIn = withMarks(stringValue(''), SENSITIVE);
    wholeFields.set(standIn, original);
    return valueField(standIn);
  });
  return printMessage(editable, {
    secret: (value) => referTo(secrets, wholeFields.get(value) ?? valueField(value)),
    typeAt: (path) =>
      typeof path[1] === 'string' ? undefined : slotOf(method, typeNameIn(real), path, schema)?.type,
  });
}

/** Every argument and block with its type, the required ones first. */
function configSkeleton(block: BlockSchema): string {
  const empty = emptyBlockValue(block);
  const members = [
    ...[...block.attributes]
      .filter(([, { required, optional }]) => required || optional)
      .sort(([, a], [, b]) => Number(b.required) - Number(a.required))
      .map(
        ([name, { type, required }]) =>
          [name, `${describeType(type)}${required ? ', required' : ''}`] as const,
      ),
    ...[...block.blocks].map(([name, { nesting }]) => [name, `block, ${nesting}`] as const),
  ];
  const lines = members.map(([name, comment]) => {
    const value = printValueText(attributeOf(empty, name), { secret: () => '', indent: INDENT });
    return `${INDENT}${printKey(name)} = ${value} # ${comment}\n`;
  });
  return lines.length === 0 ? '{}' : `{\n${lines.join('')}}`;
}

/** A request to start from, with a place for everything that it can hold. */
export function skeletonText(
  { method, protocol, schema }: RequestKind,
  typeName: string | undefined,
): string {
  const blank = blankRequest(method, typeName, protocol, schema);
  const slot = (name: string): ReturnType<typeof slotOf> => slotOf(method, typeName, [name], schema);
  const written = methodOf(protocol, method).input.fields.flatMap(({ localName: name, message }) => {
    const field = blank[name];
    const block = name === 'config' ? slot(name)?.block : undefined;
    const line = (text: string): [string, string][] => [[wireName(name), text]];
    if (block) return line(configSkeleton(block));
    if (PROPOSABLE.has(name)) return line('proposal');
    if (message?.name === 'ResourceIdentityData') {
      const type = slot(name)?.type;
      return type?.kind === 'object'
        ? line(`null # or an object of ${[...type.attributes.keys()].map(printKey).join(', ')}`)
        : [];
    }
    if (!field) return [];
    const signature = name === 'arguments' ? schema.functions.get(typeName ?? '') : undefined;
    if (signature) {
      const { parameters, variadicParameter: rest } = signature;
      const items = parameters.map((each) => `null, # ${printKey(each.name)}: ${describeType(each.type)}`);
      if (rest) items.push(`# any number of ${printKey(rest.name)}: ${describeType(rest.type)}`);
      return line(`[\n${items.map((item) => `${INDENT}${item}\n`).join('')}]`);
    }
    const text = requestText({ method, protocol, schema }, { [name]: field }, { [name]: field }, []);
    return line(text.slice(text.indexOf('= ') + 2, -1));
  });
  return printLines(written, '');
}
