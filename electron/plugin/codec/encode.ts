// Plain messages to wire bytes, by the protocol's descriptors.
import { create, type DescField, type DescMessage, toBinary, type UnknownField } from '@bufbuild/protobuf';
import { BinaryReader } from '@bufbuild/protobuf/wire';
import type { CallSchema, DecodedCall, WireCall } from '../../common/calls/call.ts';
import { type Field, type FieldPath, mapLeaves, type Message } from '../../common/calls/message.ts';
import { methodTitle } from '../../common/calls/methods.ts';
import { ValueError } from '../../common/values/convert.ts';
import { DiagnosticError, fail, messageOf } from '../../common/values/diagnostics.ts';
import { unmark } from '../../common/values/marks.ts';
import { type Path, stepSelector } from '../../common/values/path.ts';
import type { Value } from '../../common/values/value.ts';
import { Diagnostic_Severity } from '../generated/tfplugin6_pb.ts';
import { encodeValue } from '../msgpack.ts';
import { methodOf, type Protocol } from '../protocols.ts';
import { UNKNOWN_FIELDS } from './decode.ts';
import { type Slot, slotOf, typeNameAt, typeNameIn } from './slots.ts';

const SELECTORS = { attribute: 'attributeName', key: 'elementKeyString', index: 'elementKeyInt' } as const;
const KINDS: Readonly<Record<string, Field['kind']>> = {
  DynamicValue: 'undecoded',
  ResourceIdentityData: 'undecoded',
  RawState: 'stored',
  AttributePath: 'path',
  Diagnostic: 'diagnostic',
};

function pathTo(path: Path): object {
  return {
    steps: path.map((step) => ({
      selector: {
        case: SELECTORS[step.kind],
        value: step.kind === 'index' ? BigInt(step.index) : stepSelector(step),
      },
    })),
  };
}

function singleTo(descriptor: DescField, field: Field): unknown {
  const { message: nested, enum: choices, localName } = descriptor;
  const refuse = (): never =>
    fail('Invalid message', `${localName} cannot hold a field of the kind "${field.kind}".`);
  if (nested && field.kind !== (KINDS[nested.name] ?? 'message')) refuse();
  switch (field.kind) {
    case 'text':
      return field.text;
    case 'flag':
      return field.flag;
    case 'bytes':
      return field.bytes;
    case 'integer':
      // Protobuf takes integers of every width as text.
      return String(field.integer);
    case 'choice':
      return choices?.values.find(({ name }) => name === field.choice)?.number ?? Number(field.choice);
    case 'undecoded': {
      const value = { [field.format]: field.bytes };
      return nested?.name === 'DynamicValue' ? value : nested ? { identityData: value } : refuse();
    }
    case 'stored':
      return { json: Buffer.from(field.json), flatmap: Object.fromEntries(field.flatmap) };
    case 'path':
      return pathTo(field.path);
    case 'diagnostic': {
      const { severity, summary, detail, path } = field.diagnostic;
      const { ERROR, WARNING } = Diagnostic_Severity;
      return {
        severity: severity === 'error' ? ERROR : WARNING,
        summary,
        detail,
        attribute: path && pathTo(path),
      };
    }
    case 'message':
      return nested ? messageTo(nested, field.message) : refuse();
    default:
      return refuse();
  }
}

function fieldTo(descriptor: DescField, field: Field): unknown {
  if (descriptor.fieldKind === 'list' && field.kind === 'list')
    return field.items.map((item) => singleTo(descriptor, item));
  if (descriptor.fieldKind === 'map' && field.kind === 'map')
    return Object.fromEntries([...field.entries].map(([key, item]) => [key, singleTo(descriptor, item)]));
  return singleTo(descriptor, field);
}

function unknownFieldsIn(bytes: Uint8Array): UnknownField[] {
  const [reader, fields] = [new BinaryReader(bytes), [] as UnknownField[]];
  while (reader.pos < reader.len) {
    const [no, wireType] = reader.tag();
    fields.push({ no, wireType, data: reader.skip(wireType, no) });
  }
  return fields;
}

function messageTo(descriptor: DescMessage, message: Message): ReturnType<typeof create> {
  const { [UNKNOWN_FIELDS]: unknown, ...known } = message;
  const given: Record<string, unknown> = {};
  for (const [name, field] of Object.entries(known)) {
    if (!field) continue;
    const described =
      descriptor.fields.find(({ localName }) => localName === name) ??
      fail('Invalid message', `${descriptor.typeName} has no field ${name}.`);
    const value = fieldTo(described, field);
    if (described.oneof) given[described.oneof.localName] = { case: name, value };
    else given[name] = value;
  }
  const created = create(descriptor, given);
  if (unknown?.kind === 'bytes') created.$unknown = unknownFieldsIn(unknown.bytes);
  return created;
}

function packed(value: Value, slot: Slot | undefined, field: FieldPath): Field {
  const name = field.join('.');
  const type =
    slot?.type ??
    (value.kind === 'null'
      ? value.type
      : fail('Invalid value', `The provider's schema does not describe ${name}.`));
  try {
    return { kind: 'undecoded', note: '', format: 'msgpack', bytes: encodeValue(unmark(value), type) };
  } catch (error) {
    if (!(error instanceof ValueError)) throw error;
    return fail(`Invalid value in ${name}`, `${error.message}.`, { path: error.path });
  }
}

export type PlainCall = Pick<DecodedCall, 'method' | 'requests'> &
  Partial<Pick<DecodedCall, 'responses' | 'failure'>>;

/** Values go as msgpack and without their marks. Throws `DiagnosticError`. */
export function encodeCall(call: PlainCall, protocol: Protocol, schema: CallSchema | undefined): WireCall {
  const { method, requests, responses = [], failure } = call;
  const { input, output } = methodOf(protocol, method);
  const typeName = typeNameIn(requests[0]);
  const encode = (descriptor: DescMessage, message: Message): Uint8Array => {
    const untyped = mapLeaves(message, (field, path) =>
      field.kind === 'value'
        ? packed(field.value, slotOf(method, typeNameAt(message, path, typeName), path, schema), path)
        : field,
    );
    try {
      return toBinary(descriptor, messageTo(descriptor, untyped));
    } catch (error) {
      if (error instanceof DiagnosticError) throw error;
      return fail('Invalid message', `${methodTitle(method)}: ${messageOf(error)}`);
    }
  };
  return {
    method,
    protocol,
    requests: requests.map((message) => encode(input, message)),
    responses: responses.map((message) => encode(output, message)),
    ...(failure && { failure }),
  };
}
