import { create, ScalarType, toBinary } from '@bufbuild/protobuf';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { leavesOf, textField, valueField, valueIn } from '../../common/calls/message.ts';
import { METHODS } from '../../common/calls/methods.ts';
import { attributeSchema, blockSchema } from '../../common/schema/build.ts';
import { anyTypedValue } from '../../common/values/arbitraries.testing.ts';
import { nullValue, numberValue, objectValue, stringValue } from '../../common/values/value.ts';
import { Provider } from '../generated/tfplugin6_pb.ts';
import { decodeValue, encodeValue } from '../msgpack.ts';
import { pack } from '../msgpack-wire.ts';
import { hasMethod, methodOf } from '../protocols.ts';
import { blankRequest } from './blank.ts';
import { decodeCall } from './decode.ts';
import { encodeCall } from './encode.ts';
import { typeNameOf } from './glance.ts';
import { methodAtPath, pathOf } from './outline.ts';
import { sampleSchema } from './sample.testing.ts';
import { schemaNeeds } from './slots.ts';

const schema = sampleSchema();
const ALL = [5, 6].flatMap((protocol) =>
  METHODS.filter((method) => hasMethod(protocol, method)).map((method) => ({ protocol, method })),
);

/** Every field set, and every value a null, which any type allows. */
function filled(descriptor, depth = 0) {
  if (descriptor.name === 'DynamicValue') return { msgpack: pack(null) };
  const scalars = {
    [ScalarType.STRING]: 'thing',
    [ScalarType.BOOL]: true,
    [ScalarType.BYTES]: Uint8Array.of(65),
    [ScalarType.INT32]: 7,
  };
  const entries = descriptor.fields
    .filter((field) => depth < 4 || !field.message)
    .map((field) => {
      const one = field.message
        ? filled(field.message, depth + 1)
        : field.enum
          ? 2
          : (scalars[field.scalar] ?? 3n);
      const value = field.fieldKind === 'list' ? [one, one] : field.fieldKind === 'map' ? { a: one } : one;
      return field.oneof
        ? [field.oneof.localName, { case: field.localName, value }]
        : [field.localName, value];
    });
  return Object.fromEntries(entries);
}

test('every field of every call of both protocols is decoded, and encoded to the same bytes', () => {
  expect(METHODS.toSorted()).toEqual(Object.keys(Provider.method).sort());
  for (const { protocol, method } of ALL) {
    const described = methodOf(protocol, method);
    const [request, response] = [described.input, described.output].map((side) =>
      // Field 99 is one of a later protocol.
      Uint8Array.of(...toBinary(side, create(side, filled(side))), 0x98, 0x06, 0x01),
    );
    const call = { method, protocol, requests: [request], responses: [response] };
    const decoded = decodeCall(call, schema);
    const untyped = [...decoded.requests, ...decoded.responses]
      .flatMap((message) => leavesOf(message))
      .filter(
        ([, field]) =>
          field.kind === 'undecoded' || (field.kind === 'value' && field.value.type.kind === 'dynamic'),
      );
    expect([method, decoded.notes, untyped]).toEqual([method, [], []]);
    expect(encodeCall(decoded, protocol, schema)).toEqual(call);
    expect(typeNameOf(call)).toBe(decoded.typeName);
    expect(methodAtPath(pathOf(described))).toEqual({ method, protocol });
  }
});

test('a blank request of every call can be sent', () => {
  for (const { protocol, method } of ALL) {
    const requests = [blankRequest(method, 'thing', protocol, schema)];
    expect(decodeCall(encodeCall({ method, requests }, protocol, schema), schema).requests).toEqual(requests);
  }
});

test('any value survives, with its unknowns', () => {
  const survives = ({ type, value }) => {
    const own = sampleSchema(blockSchema({ it: attributeSchema(type, {}) }));
    const requests = [{ typeName: textField('thing'), config: valueField(objectValue([['it', value]])) }];
    const decoded = decodeCall(encodeCall({ method: 'readDataSource', requests }, 5, own), own);
    expect(valueIn(decoded.requests[0], 'config').entries.get('it')).toEqual(
      decodeValue(encodeValue(value, type), type),
    );
  };
  fc.assert(fc.property(anyTypedValue(), survives), { seed: 1, numRuns: 100 });
});

test('what does not fit gets a note, and keeps its bytes', () => {
  const own = sampleSchema(blockSchema({ name: sampleSchema().provider.block.attributes.get('token') }));
  const config = { kind: 'undecoded', note: '', format: 'msgpack', bytes: pack({ name: 5 }) };
  const call = encodeCall(
    { method: 'readDataSource', requests: [{ typeName: textField('thing'), config }] },
    6,
    own,
  );
  const decoded = decodeCall({ ...call, responses: [Uint8Array.of(0x0a, 0x7f)] }, own);
  expect(decoded.requests[0].config).toMatchObject({
    note: expect.stringContaining('string required'),
    path: [{ name: 'name' }],
    loose: objectValue([['name', numberValue(5)]]),
  });
  expect(decoded.notes).toEqual([expect.stringMatching(/^The response cannot be read/)]);
  expect(encodeCall({ ...decoded, responses: [] }, 6, own)).toEqual(call);
  expect(decodeCall(call, undefined).requests[0].config.note).toMatch(/does not describe/);
});

test('a message that cannot be sent says why', () => {
  const send = (request) => () =>
    encodeCall(
      { method: 'readDataSource', requests: [{ typeName: textField('thing'), ...request }] },
      6,
      schema,
    );
  expect(send({ config: valueField(stringValue('a')) })).toThrow('Invalid value in config');
  expect(send({ config: textField('a') })).toThrow('config cannot hold');
  expect(send({ state: textField('a') })).toThrow('has no field state');
});

test('a call names the parts of the schema that it needs', () => {
  const none = valueField(nullValue());
  const call = {
    method: 'listResource',
    typeName: 'thing',
    requests: [{ config: none }],
    responses: [{ identity: none, resourceObject: none }],
  };
  expect(schemaNeeds(call).map(({ table }) => table)).toEqual(['list', 'identity', 'resource']);
});
