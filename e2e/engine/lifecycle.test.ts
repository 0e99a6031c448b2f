import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { encodePrivate } from '../fixture-provider/resource-type.ts';
import { fixtureProtocols } from '../support/fixture.ts';
import { actionsOf, filesHolding, fixtureProject, thing } from './engine.testing.ts';

describe.for(fixtureProtocols)('protocol %i', (protocol) => {
  test('plans again at apply, plans a replacement twice, and passes on identity and provider_meta', async () => {
    const meta = 'terraform {\nprovider_meta "fixture" { module_name = "mine" }\n}\n';
    const { project, apply, write, remote, stored } = fixtureProject(meta + thing('a'), protocol);
    await apply();
    expect(stored('a')[0]).toMatchObject({ identity: { id: 'a-1' }, attributes: { meta: 'mine' } });

    write(meta + thing('a', 'trigger = "new"'));
    const calls = () =>
      remote
        .calls('upgrade', 'read', 'validate', 'plan', 'plan_destroy', 'create', 'delete')
        .filter(({ type }) => type);
    remote.clearCalls();
    const plan = await project.plan();
    expect(calls().map(({ call, identity }) => `${call} ${identity ?? '-'}`)).toEqual([
      'upgrade -',
      'read a-1',
      'validate -',
      'plan a-1',
      'plan -',
    ]);
    remote.clearCalls();
    expect((await project.apply(plan)).diagnostics).toEqual([]);
    expect(calls().map(({ call }) => call)).toEqual(['delete', 'validate', 'plan', 'create']);
    expect(stored('a')[0].identity).toEqual({ id: 'a-2' });
  });

  test('a write-only value reaches the provider and no file of ours', async () => {
    const text = 'variable "password" { ephemeral = true }\n' + thing('a', 'password_wo = var.password');
    const { apply, remote, folder } = fixtureProject(text, protocol, { TF_VAR_password: 'canary-7' });
    await apply();
    expect(remote.calls('create')[0].passwordDigest).toBe(
      createHash('sha256').update('canary-7').digest('hex'),
    );
    expect(filesHolding(folder, 'canary-7')).toEqual([]);
  });
});

test('a destruction is planned only if the provider asks for that', async () => {
  const { apply, remote } = fixtureProject(thing('a'), 6, {
    FIXTURE_PLAN_DESTROY: '0',
    FIXTURE_SCHEMA_CALL_OPTIONAL: '0',
  });
  await apply();
  await apply({ mode: 'destroy' });
  expect([remote.calls('plan_destroy'), remote.ids()]).toEqual([[], []]);
});

test('upgrades state and identity, and refuses to downgrade either', async () => {
  const { apply, reopen, stored, stateFile } = fixtureProject(
    'resource "fixture_versioned" "a" { name = "a" }',
  );
  await apply();
  const newer = { FIXTURE_SCHEMA_VERSION: '2', FIXTURE_IDENTITY_VERSION: '2' };
  await reopen(newer).apply();
  expect(stored('a')[0]).toMatchObject({
    schema_version: 2,
    identity_schema_version: 2,
    identity: { id_v2: 'a-1' },
    attributes: { label_v2: expect.stringContaining('upgraded from 1') },
  });
  const before = fs.readFileSync(stateFile, 'utf8');
  await expect(reopen({ ...newer, FIXTURE_SCHEMA_VERSION: '1' }).project.plan()).rejects.toThrow(
    'state has version 2',
  );
  await expect(reopen({ ...newer, FIXTURE_IDENTITY_VERSION: '1' }).project.plan()).rejects.toThrow(
    'identity has version 2',
  );
  expect(fs.readFileSync(stateFile, 'utf8')).toBe(before);
});

test('reads old state: flat attributes, dropped attributes, legacy provider addresses, fields of other tools', async () => {
  const text =
    'resource "fixture_versioned" "flat" { name = "flat" }\nresource "fixture_plain" "wide" { name = "wide" }';
  const { apply, stateFile, remote, state, stored } = fixtureProject(text);
  const resource = (type, name, provider, instance) => ({
    mode: 'managed',
    type,
    name,
    provider,
    instances: [instance],
  });
  for (const name of ['flat', 'wide', 'orphan']) remote.change(`${name}-1`, { name });
  const resources = [
    resource('fixture_versioned', 'flat', 'provider.fixture', {
      schema_version: 0,
      attributes_flat: { id: 'flat-1', name: 'flat', label_v0: 'old' },
      private: Buffer.from(encodePrivate('applied', 'flat-1')).toString('base64'),
    }),
    resource('fixture_plain', 'wide', 'provider["registry.terraform.io/-/fixture"]', {
      schema_version: 0,
      attributes: { id: 'wide-1', name: 'wide', dropped: true },
      from_the_future: 1,
    }),
    resource('fixture_plain', 'orphan', 'provider.fixture', {
      schema_version: 0,
      attributes: { id: 'orphan-1', name: 'orphan' },
    }),
  ];
  fs.writeFileSync(
    stateFile,
    JSON.stringify({ version: 4, terraform_version: '0.12.31', serial: 1, lineage: 'old', resources }),
  );
  expect((await apply()).counts).toMatchObject({ added: 0, changed: 0, destroyed: 1 });
  expect(state().resources.map(({ provider }) => provider)).toEqual(
    Array(2).fill('provider["example.test/pwb/fixture"]'),
  );
  expect(stored('wide')[0].from_the_future).toBe(1);
});

test.for([
  ['on_create = "inconsistent"', 'value differs from the plan: expected "v"', 'tainted'],
  ['on_create = "unknown"', 'result is still unknown', 'tainted'],
  ['on_create = "error_with_state"', '', 'tainted'],
  ['on_create = "null"', 'described no object', 'absent'],
  ['on_create = "crash"', 'panic', 'absent'],
  ['on_plan = "unstable"', 'result differs from the plan', 'absent'],
])('a creation with %s fails, and keeps what came back', async ([fault, message, outcome]) => {
  const { tryApply, project } = fixtureProject(thing('a', 'value = "v"', fault));
  expect((await tryApply()).diagnostics).toMatchObject([
    { severity: 'error', detail: expect.stringContaining(message) },
  ]);
  const [object] = (await project.inspectState()).objects;
  expect(object ? (object.tainted ? 'tainted' : 'ready') : 'absent').toBe(outcome);
});

test('a new object with a value too deep to store, or to read, is saved without it and can be destroyed', async () => {
  const deep = (name: string, size: number) => thing(name, 'on_create = "deep"', `size = ${size}`);
  const { tryApply, project, remote } = fixtureProject(deep('a', 300) + deep('b', 600));
  const details = (await tryApply()).diagnostics.map(({ detail }) => detail).join();
  expect(details).toContain('saved without data');
  expect(details).toContain('more than 500 deep');
  expect((await project.inspectState()).objects).toMatchObject([{ tainted: true }, { tainted: true }]);
  const { diagnostics } = await project.apply(await project.plan({ mode: 'destroy' }));
  expect([diagnostics, remote.ids()]).toEqual([[], []]);
});

test('a call that never answers is named by the next plan', async () => {
  const { tryApply, project } = fixtureProject(thing('a', 'on_create = "crash_after"'));
  await tryApply();
  expect(JSON.stringify((await project.plan()).warnings)).toContain('fixture_thing.a');
});

test('a broken rule never quotes a secret', async () => {
  const { project } = fixtureProject(thing('a', 'value = sensitive("canary-7")', 'on_plan = "invalid"'));
  const message = await project.plan().then(String, (error) => error.message);
  expect(message).toContain('value was planned as neither');
  expect(message).not.toContain('canary-7');
});

test('a failed read, a deferral and a refused destruction each fail the plan and keep the state', async () => {
  const { apply, project, remote, stored, write } = fixtureProject(thing('a', 'on_delete = "refuse_plan"'));
  await apply();
  await expect(project.plan({ mode: 'destroy' })).rejects.toThrow();
  write(thing('a', 'on_plan = "defer"'));
  await expect(project.plan()).rejects.toThrow('deferred');
  remote.change('a-1', { on_read: 'error' });
  await expect(project.plan()).rejects.toThrow();
  expect(stored('a')).toHaveLength(1);
});

test('planning writes nothing, and applying saves the refresh', async () => {
  const { apply, project, remote, stateFile, stored } = fixtureProject(thing('a'));
  await apply();
  const before = fs.readFileSync(stateFile, 'utf8');
  remote.change('a-1', { size: 5 });
  const plan = await project.plan();
  expect([actionsOf(plan), plan.drift.length]).toEqual([{ 'fixture_thing.a': 'no-op' }, 1]);
  expect(fs.readFileSync(stateFile, 'utf8')).toBe(before);
  await project.apply(plan);
  expect(stored('a')[0].attributes.size).toBe(5);
});

test('imports by identity', async () => {
  const { apply, remote, changes, stored } = fixtureProject(
    thing('a') + 'import {\nto = fixture_thing.a\nidentity = { id = "a-9" }\n}',
  );
  remote.change('a-9', { name: 'a', size: 1 });
  expect((await apply()).counts.imported).toBe(1);
  expect([changes(), stored('a')[0].identity]).toEqual([[], { id: 'a-9' }]);
});

test('an ephemeral resource is opened for plan and apply apart, renewed, and closed after a failure too', async () => {
  const lease = 'ephemeral "fixture_lease" "l" {\nname = "l"\nrenew_ms = 60\n}\n';
  const user = thing(
    'a',
    'password_wo = ephemeral.fixture_lease.l.token',
    'delay_ms = 400',
    'on_create = "error_with_state"',
  );
  const { tryApply, remote, folder } = fixtureProject(lease + user);
  expect((await tryApply()).diagnostics).toHaveLength(1);
  expect(remote.calls('open', 'close').map(({ call }) => call)).toEqual(['open', 'close', 'open', 'close']);
  const [create] = remote.calls('create');
  expect(create.passwordDigest).toBe(createHash('sha256').update('token-l-2').digest('hex'));
  expect(remote.calls('renew').some(({ start }) => start > create.start && start < create.end)).toBe(true);
  expect(remote.calls('close')[1].start).toBeGreaterThan(create.end);
  expect(filesHolding(folder, 'token-l')).toEqual([]);
});
