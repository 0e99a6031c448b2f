import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { objectId } from '../common/addresses/resource.ts';
import { jsonObject } from '../common/json/json.ts';
import { attributeStep, indexStep, keyStep } from '../common/values/path.ts';
import { numberValue, stringValue } from '../common/values/value.ts';
import { StateDocument } from './document.ts';
import { parseJournal, printHeader, printRecord } from './journal-format.ts';
import { readState } from './read.ts';
import { replay } from './recovery.ts';
import { outputToJson } from './resource-json.ts';
import {
  fileNames,
  put,
  resourceJson,
  session,
  STATE,
  statePath,
  stateText,
  storedJson,
  storedObject,
} from './samples.testing.ts';
import { openState, peekState } from './store.ts';

const read = (text) => readState(Buffer.from(text), STATE);

test('keeps what it does not understand, at every level', async () => {
  const resources = [
    resourceJson('a', { skip_destroy: true, identity_schema_version: 0 }, { each: 'list', novel: [1] }),
    resourceJson('empty', {}, { instances: [] }),
    resourceJson(
      'legacy',
      { attributes: undefined, attributes_flat: { id: 'x' } },
      { provider: 'provider.aws.east' },
    ),
    { mode: 'future', anything: { goes: null } },
  ];
  const outputs = {
    known: { value: 'a', type: 'string', deprecated: 'soon' },
    odd: { value: 1, type: ['capsule'] },
  };
  const text = stateText(resources, { outputs, check_results: [{ status: 'pass' }], novel: { a: 1 } });
  const state = statePath({ [STATE]: text });
  const { objects } = (await peekState(state)).state;
  await session(state, [
    { kind: 'put', object: { ...objects.get('terraform_data.a'), tainted: true } },
    { kind: 'put-output', name: 'known', output: { value: stringValue('b'), sensitive: false } },
  ]);

  const expected = JSON.parse(text);
  expected.serial++;
  expected.outputs.known.value = 'b';
  expected.resources[0].instances = [
    {
      status: 'tainted',
      schema_version: 0,
      attributes: { id: 'a' },
      sensitive_attributes: [],
      skip_destroy: true,
    },
  ];
  expect(storedJson(state)).toEqual(expected);
});

test('warns of a mode that hides a resource from plans', async () => {
  const resources = ['Managed', 'ephemeral'].map((mode) => resourceJson('a', {}, { mode }));
  const { notices } = await session(statePath({ [STATE]: stateText(resources) }));
  expect(notices).toMatchObject([{ summary: 'The state has a resource of the unknown mode "Managed"' }]);
});

test('keeps every digit and any key', async () => {
  const attributes = '{"n":9007199254740993,"f":0.1000000000000000000001,"__proto__":1e400}';
  const state = statePath({
    [STATE]: stateText([resourceJson('a', { attributes: 0 })]).replace(':0}', `:${attributes}}`),
  });
  await session(state, [
    { kind: 'put-output', name: '__proto__', output: { value: numberValue(2n ** 70n), sensitive: true } },
  ]);
  const written = fs.readFileSync(state, 'utf8').replace(/\s/g, '');
  expect(written).toContain(attributes);
  expect(written).toContain('"__proto__":{"value":1180591620717411303424,"type":"number","sensitive":true}');
});

test.each([
  ['provider.aws', { module: [], provider: { namespace: '-', type: 'aws' } }],
  ['module.net.provider.aws.east', { module: ['net'], alias: 'east' }],
  ['provider["registry.terraform.io/-/aws"]', { provider: { namespace: '-', type: 'aws' } }],
])('reads the legacy address %s', (provider, expected) => {
  expect(
    read(stateText([resourceJson('a', {}, { provider })])).objects.get('terraform_data.a').provider,
  ).toMatchObject(expected);
});

test('cuts a sensitive path at an element of a set', () => {
  const name = (value) => ({ type: 'get_attr', value });
  const element = { type: 'index', value: { value: { a: 1 }, type: ['object', { a: 'number' }] } };
  const { objects } = read(
    stateText([resourceJson('a', { sensitive_attributes: [[name('rules'), element, name('a')]] })]),
  );
  expect(objects.get('terraform_data.a').sensitivePaths).toEqual([[attributeStep('rules')]]);
});

test('writes resources and instances in the order of the CLIs', () => {
  const ids = ['data.t.z', 't.a[2]', 't.a[10]', 't.b', 'module.m["k"].t.a'];
  const document = new StateDocument();
  for (const id of ids.toReversed()) document.apply({ kind: 'put', object: storedObject(id) });
  expect([...read(document.printFile()).objects.keys()]).toEqual(ids);
});

describe('refuses, and leaves as it is,', () => {
  const valid = stateText([resourceJson('a')]);
  const withInstance = (instance, resource) => stateText([resourceJson('a', instance, resource)]);
  const { instances } = resourceJson('a');
  test.each([
    [
      'encrypted state',
      '{"serial":1,"lineage":"x","meta":{},"encrypted_data":"AA==","encryption_version":"v0"}',
      /is encrypted/,
    ],
    ['version 3', '{"version":3,"modules":[]}', /version 3 is not supported/],
    ['the binary format', 'tfstate\x01', /version 0 is not supported/],
    ['version 5', '{"version":5}', /version 5 is not supported.*newer/],
    ['UTF-16', Buffer.from(`\ufeff${valid}`, 'utf16le'), /is UTF-16/],
    ['UTF-16 without a mark', Buffer.from(valid, 'utf16le').swap16(), /is UTF-16/],
    ['a byte order mark', `\ufeff${valid}`, /corrupt.*byte order mark/],
    ['Latin-1', Buffer.from(withInstance({ attributes: { id: 'é' } }), 'latin1'), /corrupt.*not UTF-8/],
    ['half a file', valid.slice(0, 100), /corrupt/],
    ['white space', '\n', /corrupt/],
    ['zeros', '\0'.repeat(64), /corrupt/],
    ['null', 'null', /corrupt.*not an object/],
    ['no version', '{}', /corrupt.*no "version"/],
    ['resources that are no list', stateText({}), /"resources" is not a list/],
    ['a serial that cannot be counted on', stateText([], { serial: 2 ** 60 }), /"serial"/],
    [
      'a resource twice',
      stateText([resourceJson('a'), resourceJson('a')]),
      /terraform_data.a is listed twice/,
    ],
    ['an instance twice', withInstance({}, { instances: [...instances, ...instances] }), /listed twice/],
    ['a fractional key', withInstance({ index_key: 1.5 }), /in terraform_data.a, "index_key"/],
    ['an unknown status', withInstance({ status: 'odd' }), /"status"/],
    ['damaged private bytes', withInstance({ private: 'a?b=' }), /not base64/],
    ['a bad module', withInstance({}, { module: 'module.a.b.c' }), /no module address/],
    ['a bad provider', withInstance({}, { provider: 'aws' }), /"provider"/],
    [
      'provider for_each',
      withInstance({ provider: 'provider["a.b/c/d"].e["k"]' }, { provider: undefined }),
      /provider for_each/,
    ],
  ])('%s', async (_, content, message) => {
    const state = statePath({ [STATE]: content });
    await expect(peekState(state)).rejects.toThrow(message);
    await expect(openState(state, { operation: 'apply' })).rejects.toThrow(message);
    expect(fs.readFileSync(state)).toEqual(Buffer.from(content));
    expect(fileNames(state)).toEqual([STATE]);
  });
});

test('makes none of the edits if one cannot be stored', async () => {
  const store = await openState(statePath(), { operation: 'apply' });
  const output = { value: numberValue(Infinity), sensitive: false };
  await expect(store.commit([put('a'), { kind: 'put-output', name: 'o', output }])).rejects.toThrow(
    /infinity/,
  );
  expect(store.state.objects.size).toBe(0);
  await store.close();
});

test('any edits come back from the file and from the journal', () => {
  const text = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 4 }),
    fc.constantFrom('${a}', '%{', '"\n', '0'),
  );
  const key = fc.option(
    fc.oneof(
      fc.nat(2),
      text.map((given) => given.normalize()),
    ),
    { nil: undefined },
  );
  const address = fc.record({
    module: fc.array(fc.record({ name: fc.constant('m'), key }), { maxLength: 1 }),
    mode: fc.constantFrom('managed', 'data'),
    type: fc.constant('t'),
    name: fc.constantFrom('a', 'b'),
    key,
  });
  const deposed = fc.constantFrom(undefined, '00c0ffee');
  const fields = fc.record({
    address,
    deposed,
    tainted: fc.boolean(),
    attributes: text.map((id) => ({ json: jsonObject({ id }) })),
    sensitivePaths: fc.array(
      fc.array(fc.oneof(text.map(keyStep), text.map(attributeStep), fc.nat().map(indexStep))),
      { maxLength: 1 },
    ),
    private: fc.uint8Array(),
    identity: fc.option(fc.record({ version: fc.nat(), json: text }), { nil: undefined }),
    createBeforeDestroy: fc.boolean(),
  });
  const edit = fc.oneof(
    fields.map((changes) => ({ kind: 'put', object: storedObject('t.a', changes) })),
    fc.record({ kind: fc.constant('remove'), address, deposed }),
    fc.record({
      kind: fc.constant('put-output'),
      name: text,
      output: fc.record({
        value: fc.oneof(text.map(stringValue), fc.bigInt().map(numberValue)),
        sensitive: fc.boolean(),
      }),
    }),
    fc.record({ kind: fc.constant('remove-output'), name: text }),
  );
  const printed = (outputs) => new Map([...outputs].map(([name, output]) => [name, outputToJson(output)]));
  const property = fc.property(fc.array(edit, { maxLength: 12 }), (edits) => {
    const document = new StateDocument();
    const objects = new Map();
    for (const made of edits) {
      document.apply(made);
      if (made.kind === 'put') objects.set(objectId(made.object.address, made.object.deposed), made.object);
      if (made.kind === 'remove') objects.delete(objectId(made.address, made.deposed));
    }
    const reread = read(document.printFile());
    expect(reread.objects).toEqual(objects);
    expect(printed(reread.outputs)).toEqual(printed(document.outputs));

    const header = printHeader({ run: 'r', lineage: 'l', serial: 0, base: Buffer.alloc(0) });
    const journal = parseJournal(Buffer.concat([header, printRecord({ kind: 'commit', edits })]));
    expect(replay(journal, STATE).document.printContent().toString()).toBe(
      document.printContent().toString(),
    );
  });
  fc.assert(property, { seed: 4, numRuns: 200 });
});
