// Wire bytes to plain messages, by the protocol's descriptors.
import { type DescField, type DescMessage, fromBinary, type UnknownField } from '@bufbuild/protobuf';
import { BinaryWriter } from '@bufbuild/protobuf/wire';
import type { CallSchema, DecodedCall, WireCall } from '../../common/calls/call.ts';
import { type Field, type FieldOf, mapLeaves, type Message, valueField } from '../../common/calls/message.ts';
import { parseJson } from '../../common/json/parse.ts';
import { valueFromJson } from '../../common/json/value-json.ts';
import { ValueError } from '../../common/values/convert.ts';
import { errorDiagnostic, messageOf } from '../../common/values/diagnostics.ts';
import { diagnosticsFrom, pathFrom } from '../calls/messages.ts';
import type * as wire from '../generated/tfplugin6_pb.ts';
import { decodeValue } from '../msgpack.ts';
import { textOf } from '../msgpack-wire.ts';
import { NO_BYTES } from '../protobuf-fields.ts';
import { methodOf } from '../protocols.ts';
import { looseValue } from './loose.ts';
import { type Slot, slotOf, typeNameAt, typeNameIn } from './slots.ts';

/** Holds the fields of a newer protocol than ours, as they were encoded. */
export const UNKNOWN_FIELDS = 'unknownFields';

type Parsed = Readonly<Record<string, unknown>>;

function untyped(encoded: wire.DynamicValue | undefined): Field {
  const { msgpack = NO_BYTES, json = NO_BYTES } = encoded ?? {};
  const isJson = msgpack.length === 0 && json.length > 0;
  const note = 'It was sent without content.';
  return { kind: 'undecoded', note, format: isJson ? 'json' : 'msgpack', bytes: isJson ? json : msgpack };
}

function nestedField(descriptor: DescMessage, parsed: unknown): Field {
  switch (descriptor.name) {
    case 'DynamicValue':
      return untyped(parsed as wire.DynamicValue);
    case 'ResourceIdentityData':
      return untyped((parsed as wire.ResourceIdentityData).identityData);
    case 'RawState': {
      const { json, flatmap } = parsed as wire.RawState;
      return { kind: 'stored', json: textOf(json), flatmap: new Map(Object.entries(flatmap)) };
    }
    case 'AttributePath':
      return { kind: 'path', path: pathFrom(parsed as wire.AttributePath) };
    case 'Diagnostic': {
      const [diagnostic = errorDiagnostic('')] = diagnosticsFrom([parsed as wire.Diagnostic]);
      return { kind: 'diagnostic', diagnostic };
    }
    default:
      return { kind: 'message', message: messageFrom(descriptor, parsed as Parsed) };
  }
}

function singleField(field: DescField, parsed: unknown): Field {
  if (field.message) return nestedField(field.message, parsed);
  if (field.enum) return { kind: 'choice', choice: field.enum.value[Number(parsed)]?.name ?? String(parsed) };
  if (typeof parsed === 'string') return { kind: 'text', text: parsed };
  if (typeof parsed === 'boolean') return { kind: 'flag', flag: parsed };
  if (parsed instanceof Uint8Array) return { kind: 'bytes', bytes: parsed };
  return { kind: 'integer', integer: BigInt(parsed as number | bigint) };
}

function fieldFrom(field: DescField, parsed: unknown): Field {
  if (field.fieldKind === 'list')
    return { kind: 'list', items: (parsed as unknown[]).map((item) => singleField(field, item)) };
  if (field.fieldKind !== 'map') return singleField(field, parsed);
  const entries = Object.entries(parsed as Parsed).sort(([a], [b]) => (a < b ? -1 : 1));
  return { kind: 'map', entries: new Map(entries.map(([key, item]) => [key, singleField(field, item)])) };
}

/** Its values are still `undecoded`. */
function messageFrom(descriptor: DescMessage, parsed: Parsed): Message {
  const message: Record<string, Field> = {};
  for (const field of descriptor.fields) {
    const chosen = field.oneof && (parsed[field.oneof.localName] as { case?: string; value?: unknown });
    const given = chosen
      ? chosen.case === field.localName
        ? chosen.value
        : undefined
      : parsed[field.localName];
    if (given !== undefined) message[field.localName] = fieldFrom(field, given);
  }
  if (parsed.$unknown) {
    const writer = new BinaryWriter();
    for (const { no, wireType, data } of parsed.$unknown as UnknownField[])
      writer.tag(no, wireType).raw(data);
    message[UNKNOWN_FIELDS] = { kind: 'bytes', bytes: writer.finish() };
  }
  return message;
}

function typed(field: FieldOf<'undecoded'>, slot: Slot | undefined): Field {
  const { bytes, format } = field;
  if (bytes.length === 0) return field;
  if (!slot) {
    const loose = looseValue(bytes, format);
    if (loose?.kind === 'null') return valueField(loose);
    return { ...field, loose, note: "The provider's schema does not describe it." };
  }
  try {
    const { type } = slot;
    return valueField(
      format === 'json' ? valueFromJson(parseJson(textOf(bytes)), type) : decodeValue(bytes, type),
    );
  } catch (error) {
    const note = `It does not fit the provider's schema: ${messageOf(error)}.`;
    return {
      ...field,
      loose: looseValue(bytes, format),
      note,
      path: error instanceof ValueError ? error.path : [],
    };
  }
}

/** The messages with their values left as bytes, which needs no schema and is quick. Never throws. */
export function outlineCall(call: WireCall & { readonly omission?: string }): DecodedCall {
  const { method, protocol, failure, omission } = call;
  const notes = omission === undefined ? [] : [omission];
  const read = (side: 'input' | 'output', bytes: Uint8Array): Message => {
    try {
      const descriptor = methodOf(protocol, method)[side];
      return messageFrom(descriptor, fromBinary(descriptor, bytes));
    } catch (error) {
      notes.push(`The ${side === 'input' ? 'request' : 'response'} cannot be read: ${messageOf(error)}`);
      return { [UNKNOWN_FIELDS]: { kind: 'bytes', bytes } };
    }
  };
  const requests = call.requests.map((bytes) => read('input', bytes));
  const responses = call.responses.map((bytes) => read('output', bytes));
  return { method, typeName: typeNameIn(requests[0]), requests, responses, failure, notes };
}

export function decodeValues(outline: DecodedCall, schema: CallSchema | undefined): DecodedCall {
  const { method, typeName, requests, responses } = outline;
  const decode = (message: Message): Message =>
    mapLeaves(message, (field, path) =>
      field.kind === 'undecoded'
        ? typed(field, slotOf(method, typeNameAt(message, path, typeName), path, schema))
        : field,
    );
  return { ...outline, requests: requests.map(decode), responses: responses.map(decode) };
}

/** Never throws: what cannot be read gets a note. Nothing is masked. */
export const decodeCall = (call: WireCall, schema: CallSchema | undefined): DecodedCall =>
  decodeValues(outlineCall(call), schema);
