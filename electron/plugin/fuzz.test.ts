import { create, toBinary } from '@bufbuild/protobuf';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { EXCESSES, fuzz, mutatedBytes, mutatedJson, mutatedText, verdictOf } from '../../e2e/support/fuzz.ts';
import { parseReattach, reattachCommand, reattachJson } from '../common/attach/reattach.ts';
import { anyTypedValue } from '../common/values/arbitraries.testing.ts';
import { ValueError } from '../common/values/convert.ts';
import { DiagnosticError } from '../common/values/diagnostics.ts';
import { dynamicType, mapType, numberType } from '../common/values/type.ts';
import { GetProviderSchema_ResponseSchema as Response } from './generated/tfplugin6_pb.ts';
import { checkLimits } from './msgpack-limits.ts';
import { pack } from './msgpack-wire.ts';
import { decodeValue, encodeValue } from './msgpack.ts';
import { parseHandshake } from './process/handshake.ts';
import { indexSchema } from './schema-index.ts';

const bytes = (digits) => Buffer.from(digits, 'hex');

test('a handshake line', () => {
  const lines = mutatedText('1|5|unix|/tmp/plugin1|grpc|', '1|6|tcp|127.0.0.1:10000|grpc|MIIBAAAA');
  return fuzz(lines, (line) => parseHandshake(line, 'provider'), DiagnosticError);
});

describe('TF_REATTACH_PROVIDERS', () => {
  const json = reattachJson([
    { source: 'example.test/a/b', protocol: 6, network: 'unix', address: '/s', pid: 9 },
  ]);

  test('damaged', () =>
    fuzz(
      fc.oneof(mutatedText(json, reattachCommand(json)), mutatedJson(json)),
      parseReattach,
      DiagnosticError,
    ));

  test.for([32_000, 1_000_000])('of %i characters', async (length) => {
    for (const piece of [' ', '{"', '[', '{"a":{"Pid"', "$env:a='", '\u001b[1'])
      for (const text of [
        `${piece.repeat(length / piece.length)}x`,
        json.replace('"grpc"', piece.repeat(length / piece.length)),
      ])
        expect(await verdictOf(() => parseReattach(text), DiagnosticError)).toContain('Invalid');
    const deep = json.replace('"grpc"', '['.repeat(length / 2) + ']'.repeat(length / 2));
    expect(await verdictOf(() => parseReattach(deep), DiagnosticError)).toContain('Invalid');
  });
});

describe('msgpack', () => {
  test('damaged', () => {
    const inputs = fc
      .tuple(anyTypedValue(), fc.boolean())
      .map(([{ type, value }, isDynamic]) => ({ type: isDynamic ? dynamicType : type, value }))
      .chain(({ type, value }) => fc.tuple(mutatedBytes(encodeValue(value, type)), fc.constant(type)));
    return fuzz(inputs, ([damaged, type]) => decodeValue(damaged, type), ValueError);
  });

  test('the limits pass all that is whole, and nothing that is cut short', () => {
    const long = [255, 256, 65_536].flatMap((length) => [
      'a'.repeat(length),
      new Uint8Array(length),
      Array(length).fill(0),
    ]);
    const wide = Object.fromEntries(Array.from({ length: 65_536 }, (_, key) => [key, 0]));
    const others = [
      'ca00000000',
      'd40000',
      'd5000000',
      'd60000000000',
      `d700${'00'.repeat(8)}`,
      `d800${'00'.repeat(16)}`,
      'c7010c00',
      'c800010c00',
      'c9000000010c00',
    ];
    const values = fc.sample(fc.anything({ withTypedArray: true }), { seed: 7, numRuns: 500 });
    for (const whole of [
      ...[...values, ...long, wide, 2n ** 63n, -(2n ** 63n)].map(pack),
      ...others.map(bytes),
    ]) {
      checkLimits(whole);
      expect(() => checkLimits(whole.subarray(0, -1))).toThrow('ends too early');
    }
  });

  test.for([
    ['an array of 4 GB', 'ddffffffff', 'ends too early'],
    ['arrays of 30 million each', 'dd01ffffff'.repeat(400), 'ends too early'],
    ['a map of 4 GB', 'dfffffffff', 'ends too early'],
    ['a string of 4 GB', 'dbffffffff', 'ends too early'],
    ['100,000 nested arrays', `${'91'.repeat(100_000)}c0`, 'nested more than 500 deep'],
    ['the same inside an unknown', `c803e90c${'91'.repeat(1000)}c0`, 'nested more than 500 deep'],
  ])('refuses %s', async ([, digits, words]) => {
    expect(await verdictOf(() => decodeValue(bytes(digits), numberType), ValueError)).toContain(words);
  });

  test.for(Object.entries(EXCESSES))('refuses %s as a number or a type', async ([, text]) => {
    expect(await verdictOf(() => decodeValue(pack(text), numberType), ValueError)).toBe('number required');
    const typed = pack([Buffer.from(text), null]);
    expect(await verdictOf(() => decodeValue(typed, dynamicType), ValueError)).toContain('malformed');
  });

  test('refuses 17 million values, and keeps the key __proto__', () => {
    expect(() => checkLimits(Buffer.concat([bytes('dd01036640'), Buffer.alloc(17e6)]))).toThrow('16 million');
    const { entries } = decodeValue(pack(JSON.parse('{"__proto__":1}')), mapType(numberType));
    expect([...entries.keys()]).toEqual(['__proto__']);
  });
});

describe('a provider’s schema', () => {
  const attribute = { name: 'a', type: Buffer.from('["object",{"b":["list","string"]}]'), optional: true };
  const inBlock = (block) => ({ blockTypes: [{ typeName: 'inner', nesting: 2, block }] });
  const inAttribute = (inner) => ({ name: 'outer', nestedType: { nesting: 3, attributes: [inner] } });
  const encoded = (message) => toBinary(Response, create(Response, message));

  function decodeAll(schemas) {
    const { provider, types, functions } = indexSchema({
      protocol: 6,
      schemas,
      identities: new Uint8Array(),
    });
    return [
      provider,
      ...[...Object.values(types), functions].map((table) =>
        [...table.keys()].map((name) => table.get(name)),
      ),
    ];
  }

  test('damaged', () => {
    const type = { version: 2n, block: inBlock({ attributes: [attribute, inAttribute(attribute)] }) };
    const valid = encoded({
      provider: type,
      resourceSchemas: { a: type, b: type },
      actionSchemas: { c: { schema: type } },
      functions: { f: { parameters: [attribute], return: attribute } },
      serverCapabilities: { planDestroy: true },
      diagnostics: [{ severity: 2, summary: 'Old' }],
    });
    return fuzz(mutatedBytes(valid), decodeAll, DiagnosticError);
  });

  test.for([
    ['blocks', (depth) => Array(depth).fill(0).reduce(inBlock, {})],
    ['attributes', (depth) => ({ attributes: [Array(depth).fill(0).reduce(inAttribute, attribute)] })],
  ] as const)('may nest %s 100 deep', async ([, nested]) => {
    const verdict = (depth) =>
      verdictOf(() => decodeAll(encoded({ provider: { block: nested(depth) } })), DiagnosticError);
    expect(await verdict(100)).toBeUndefined();
    expect(await verdict(101)).toContain('nested more than 100 deep');
  });
});
