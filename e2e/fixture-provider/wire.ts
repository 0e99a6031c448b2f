// Apart from schemas, the messages of protocol 5 are laid out like those of 6, so one set of types serves both.
import type { MessageInitShape, MessageShape } from '@bufbuild/protobuf';
import { impliedType } from '../../electron/common/schema/implied-type.ts';
import type { BlockSchema } from '../../electron/common/schema/schema.ts';
import { formatNumber } from '../../electron/common/values/number.ts';
import type { Path } from '../../electron/common/values/path.ts';
import type { Type } from '../../electron/common/values/type.ts';
import {
  attributeOf,
  isMapping,
  nullValue,
  objectValue,
  stringValue,
  type Value,
} from '../../electron/common/values/value.ts';
import {
  type AttributePathSchema,
  Diagnostic_Severity,
  type DiagnosticSchema,
  type DynamicValue,
  type Provider,
} from '../../electron/plugin/generated/tfplugin6_pb.ts';
import { decodeValue, encodeValue } from '../../electron/plugin/msgpack.ts';

export type Problem = MessageInitShape<typeof DiagnosticSchema>;
export type Encoded = { msgpack: Uint8Array };

type Methods = typeof Provider.method;
export type RequestOf<Name extends keyof Methods> = MessageShape<Methods[Name]['input']>;
export type ResponseOf<Name extends keyof Methods> = MessageInitShape<Methods[Name]['output']>;

/** A handler that throws answers with an error diagnostic, or ends its stream with a gRPC error. */
export type Handlers = {
  [Name in keyof Methods]?: Methods[Name]['methodKind'] extends 'server_streaming'
    ? (request: RequestOf<Name>) => Iterable<ResponseOf<Name>> | AsyncIterable<ResponseOf<Name>>
    : (
        request: Methods[Name]['methodKind'] extends 'client_streaming' ? RequestOf<Name>[] : RequestOf<Name>,
      ) => ResponseOf<Name> | Promise<ResponseOf<Name>>;
};

const typeFor = (shape: BlockSchema | Type): Type => ('kind' in shape ? shape : impliedType(shape));

/** As strict as SDKv2: a null must be sent as one, and not left out. */
export function decode(encoded: DynamicValue | undefined, shape: BlockSchema | Type): Value {
  if (!encoded?.msgpack.length) throw new Error('A value is missing from the request.');
  return decodeValue(encoded.msgpack, typeFor(shape));
}

export const encode = (value: Value, shape: BlockSchema | Type): Encoded => ({
  msgpack: encodeValue(value, typeFor(shape)),
});

export function encodePath(path: Path): MessageInitShape<typeof AttributePathSchema> {
  return {
    steps: path.map((step) => {
      if (step.kind === 'attribute') return { selector: { case: 'attributeName', value: step.name } };
      if (step.kind === 'key') return { selector: { case: 'elementKeyString', value: step.key } };
      return { selector: { case: 'elementKeyInt', value: BigInt(step.index) } };
    }),
  };
}

export function problem(summary: string, detail = '', path?: Path): Problem {
  return { severity: Diagnostic_Severity.ERROR, summary, detail, attribute: path && encodePath(path) };
}

export const asWarning = (diagnostic: Problem): Problem => ({
  ...diagnostic,
  severity: Diagnostic_Severity.WARNING,
});

/** Undefined if the attribute is absent, null or unknown. */
export function textOf(object: Value, name: string): string | undefined {
  const value = attributeOf(object, name);
  if (value.kind === 'number') return formatNumber(value.value);
  return value.kind === 'string' || value.kind === 'bool' ? String(value.value) : undefined;
}

export const countOf = (object: Value, name: string): number => Number(textOf(object, name) ?? 0);

export const textOrNull = (text: string | undefined): Value =>
  text === undefined ? nullValue({ kind: 'string' }) : stringValue(text);

/** Changes those of the attributes that the object has. */
export function withAttributes(object: Value, changes: Readonly<Record<string, Value>>): Value {
  if (!isMapping(object)) return object;
  const given = new Map(Object.entries(changes));
  return objectValue([...object.entries].map(([name, value]) => [name, given.get(name) ?? value]));
}
