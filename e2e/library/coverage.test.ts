// The library against the protocol's own definition: a call or a field that it lacks fails here.
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openProvider } from '../../electron/index.ts';
import { Provider } from '../../electron/plugin/generated/tfplugin6_pb.ts';
import { methodOf } from '../../electron/plugin/protocols.ts';
import { projectRoot } from '../../scripts/setup/locations.ts';
import { fixtureBinary } from '../support/fixture.ts';
import { labEnv } from '../support/lab.ts';
import { compile } from './consumer.testing.ts';

const read = (file) => fs.readFileSync(path.join(projectRoot, file), 'utf8');
const callsIn = (protocol) =>
  Array.from(read(`proto/tfplugin${protocol}.proto`).matchAll(/^\s*rpc\s+(\w+)/gm), ([, name]) => name);

test.each([5, 6])('every call of protocol %i is a documented method', async (protocol) => {
  const provider = await openProvider(fixtureBinary(protocol), { env: labEnv() });
  onTestFinished(() => provider.close());
  const sent = Provider.methods
    .filter(({ localName }) => typeof provider[localName] === 'function')
    .filter(({ localName }) => read('docs/library.md').includes(`\`${localName}\``))
    .filter(
      ({ name }) => protocol === 6 || !/StateStore|StateBytes|(Lock|Unlock|Delete)State|GetStates/.test(name),
    )
    .map(({ localName }) => methodOf(protocol, localName).name);
  expect(sent.sort()).toEqual(callsIn(protocol).sort());
});

/** The fields that go by other names. None at all means that the library fills the field in itself. */
const OTHERWISE = {
  'CallFunction.Response.error': ['diagnostics'],
  'StopProvider.Response.Error': ['diagnostics'],
  'ListResource.Event.diagnostic': ['diagnostics'],
  'InvokeAction.Event.progress': ['type', 'message'],
  'InvokeAction.Event.completed': ['type', 'diagnostics'],
  'ConfigureStateStore.Request.capabilities': ['chunkSize'],
  'ConfigureStateStore.Response.capabilities': ['chunkSize'],
  'WriteStateBytes.RequestChunk.meta': ['typeName', 'stateId'],
  'WriteStateBytes.RequestChunk.totalLength': [],
  'WriteStateBytes.RequestChunk.range': [],
};

test('every field of every request and response is in the declarations', async () => {
  const claims = (method, side, { typeName, fields }) =>
    fields
      .flatMap(({ localName }) => OTHERWISE[`${typeName.replace(/^\w+\./, '')}.${localName}`] ?? [localName])
      .map((field) => `export const ${method}_${side}_${field}: Keys<${side}<'${method}'>> = '${field}';`);
  const lines = Provider.methods.flatMap(({ localName, input, output }) => [
    ...claims(localName, 'In', input),
    ...claims(localName, 'Out', output),
  ]);
  const program = `
    import type { Provider } from 'provider-workbench';
    type Method = Exclude<keyof Provider, 'pid' | 'protocol'>;
    type Keys<Message> = Message extends unknown ? keyof Message : never;
    type Event<Result> = Result extends AsyncIterable<infer Each> ? Each : Awaited<Result>;
    type In<Name extends Method> = NonNullable<Parameters<Provider[Name]>[0]>;
    type Out<Name extends Method> = Event<ReturnType<Provider[Name]>>;
    ${[...new Set(lines)].join('\n')}`;
  expect(lines.length).toBeGreaterThan(150);
  expect(await compile({ 'main.ts': program })).toMatchObject({ status: 0, stdout: '' });
});
