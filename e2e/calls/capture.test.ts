import { inspect } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { diagnosticsIn, textField, valueField, valueIn } from '../../electron/common/calls/message.ts';
import { formatPath } from '../../electron/common/values/path.ts';
import { attributeOf, stringValue } from '../../electron/common/values/value.ts';
import { configFromPlain } from '../../electron/library/config.ts';
import { blankRequest } from '../../electron/plugin/codec/blank.ts';
import { decodeCall } from '../../electron/plugin/codec/decode.ts';
import { sendCall, wireOf } from '../../electron/plugin/send.ts';
import { startProvider } from '../../electron/plugin/start.ts';
import { CallLog } from '../../electron/workbench/calls/call-log.ts';
import { duringOperation } from '../../electron/workbench/calls/operations.ts';
import { Project } from '../../electron/workbench/project.ts';
import { fixturePluginDirs, fixtureWorkspace } from '../support/fixture.ts';
import { temporaryFolder } from '../support/folders.ts';
import { labEnv, providerBinary } from '../support/lab.ts';

function open(text: string, calls: CallLog | null = new CallLog()) {
  const { folder, env } = fixtureWorkspace(text);
  const project = new Project({ folder, env, pluginDirs: fixturePluginDirs, ...(calls && { calls }) });
  onTestFinished(() => project.close());
  const plan = () => duringOperation('plan', () => project.plan());
  const apply = async () => {
    const planned = await plan();
    return duringOperation('apply', () => project.apply(planned));
  };
  const faults = () =>
    calls
      .summaries()
      .flatMap(({ id, address }) => calls.faults(id).map((fault) => ({ ...fault, id, address })));
  return { project, calls, plan, apply, faults };
}

const thing = (name, body) => `resource "fixture_thing" "${name}" {\n  name = "${name}"\n  ${body}\n}\n`;

test("a real provider's calls are captured with their addresses, operations and log lines", async () => {
  const { calls, apply, faults } = open(
    'resource "random_pet" "a" {}\nresource "random_password" "b" { length = 20 }',
  );
  calls.logLevel = 'trace';
  await apply();
  const all = calls.summaries();
  expect(
    all
      .filter(({ address, method }) => address === 'random_password.b' && !method.startsWith('validate'))
      .map(({ operation, method }) => `${operation.kind} ${method}`),
  ).toEqual(['plan planResourceChange', 'apply planResourceChange', 'apply applyResourceChange']);
  expect(all.find(({ protocol }) => protocol === 5)).toMatchObject({
    method: 'getProviderSchema',
    provider: 'hashicorp/random',
    protocol: 5,
    status: 'answered',
  });
  const applied = all.find(
    ({ method, typeName }) => method === 'applyResourceChange' && typeName === 'random_password',
  );
  expect(calls.summary(calls.planOf(applied.id))).toMatchObject({
    address: 'random_password.b',
    operation: applied.operation,
  });
  const entries = calls.entriesOf(applied.id).filter((entry) => entry.calls.length === 1);
  expect(entries.map(({ message }) => message)).toEqual(
    expect.arrayContaining(['Received request', 'Served request']),
  );
  for (const { fields } of entries) expect(fields).toContainEqual(['tf_resource_type', 'random_password']);
  const password = attributeOf(valueIn(calls.decoded(applied.id).responses[0], 'newState'), 'result').value;
  expect(
    inspect(
      all.map(({ id }) => calls.masked(id)),
      { depth: null },
    ),
  ).not.toContain(password);
  expect(faults()).toEqual([]);
});

test('broken rules are explained, and those of the legacy SDK as tolerated', async () => {
  const { calls, apply, faults } = open(
    thing('a', 'value = "v"\n  on_create = "inconsistent"') +
      thing('b', 'value = "v"\n  on_plan = "invalid"\n  legacy = true') +
      thing('c', 'on_plan = "unstable"') +
      thing('d', 'on_create = "unknown"') +
      thing('e', 'value = sensitive("w")\n  on_create = "inconsistent"') +
      thing('f', 'value = "fine"'),
  );
  await apply();
  const found = faults();
  expect(
    found
      .map(
        ({ address, kind, path, isTolerated }) =>
          `${address.at(-1)} ${kind} ${formatPath(path)} ${isTolerated}`,
      )
      .sort(),
  ).toEqual([
    'a inconsistent-result value false',
    'b invalid-plan value true',
    'b invalid-plan value true',
    'c changed-plan result false',
    'd unknown-result result false',
    'e inconsistent-result value false',
  ]);
  const of = (name) => found.find(({ address }) => address.endsWith(name));
  expect(of('.a').values).toMatchObject([{ label: 'Planned', value: stringValue('v') }, { label: 'New' }]);
  expect(of('.e').values.map(({ value }) => value.value)).toEqual(
    Array(2).fill(expect.stringMatching(/^\(sensitive /)),
  );
  expect(calls.summary(of('.c').otherCall).operation.kind).toBe('plan');
  await expect
    .poll(() => [calls.summary(of('.a').id).faults, calls.summary(of('.b').id).tolerated])
    .toEqual([1, 1]);
});

test('a call is sent by hand, a stream too, and a panic fails it', async () => {
  const { calls, project, faults } = open(thing('a', ''));
  await project.validate();
  const { wire, schema } = calls.process(calls.processes().findLast(({ isRunning }) => isRunning).id);
  const send = async (method, typeName, kind, config) => {
    const block = schema.types[kind]?.get(typeName).block ?? schema.provider.block;
    const requests = [
      { ...blankRequest(method, typeName, 6, schema), config: valueField(configFromPlain(config, block)) },
    ];
    return decodeCall(await sendCall(wire, schema, { method, requests }), schema);
  };
  await send('configureProvider', undefined, 'provider', {});
  const { responses } = await send('invokeAction', 'fixture_notify', 'action', {
    name: 'a',
    steps: 2,
    on_invoke: 'warning',
  });
  expect(responses.map((event) => diagnosticsIn(event).length)).toEqual([0, 0, 1]);
  expect(calls.summaries().at(-1)).toMatchObject({
    typeName: 'fixture_notify',
    events: 3,
    warnings: 1,
    status: 'answered',
  });
  const { failure } = await send('readDataSource', 'fixture_lookup', 'data', { name: 'a', on_read: 'crash' });
  expect([failure.code, calls.summaries().at(-1).status]).toEqual(['UNAVAILABLE', 'failed']);
  expect(faults()).toMatchObject([
    { role: 'cause', panic: { message: expect.stringContaining('asked to crash') } },
  ]);
});

test("a real provider's panic is read, and laid at its call", async () => {
  const calls = new CallLog();
  const tap = calls.open({ provider: 'hashicorp/random' });
  const provider = await startProvider({
    path: providerBinary('random', '3.1.0'),
    cwd: temporaryFolder(),
    env: labEnv(),
    tap,
  });
  onTestFinished(() => provider.close());
  // The legacy SDK does not check that the values are there.
  await sendCall(wireOf(provider), provider.schema, {
    method: 'planResourceChange',
    requests: [{ typeName: textField('random_pet') }],
  });
  const [{ role, panic }] = calls.faults(calls.summaries().at(-1).id);
  expect([role, panic.method, panic.message]).toEqual([
    'cause',
    'planResourceChange',
    expect.stringContaining('nil pointer'),
  ]);
  expect(panic.frames[0]).toMatchObject({
    name: expect.stringMatching(/PlanResourceChange$/),
    file: expect.stringMatching(/\.go$/),
    isProviders: false,
  });
});

test('without a log of calls, diagnostics and crash reports are masked all the same', async () => {
  for (const fault of ['quote', 'panic']) {
    const { plan } = open(
      thing(
        'a',
        `secret = "canary-1"\n  password_wo = "canary-2"\n  value = sensitive("canary-3")\n  on_plan = "${fault}"`,
      ),
      null,
    );
    const { message } = await plan().catch((error) => error);
    expect(message).toContain('"password_wo":"(sensitive)"');
    expect(message).not.toContain('canary');
  }
});
