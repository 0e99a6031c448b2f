import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { plainLine } from '../../electron/common/changes/plain-text.ts';
import { OpenWorkspace } from '../../electron/workbench/session/open-workspace.ts';
import { Tryouts } from '../../electron/workbench/tryouts/tryouts.ts';
import { fixturePluginDirs, fixtureWorkspace } from '../support/fixture.ts';

const CANARY = 'canary-7f3a9c41';

function opened(configuration = '') {
  const { folder, env, remote } = fixtureWorkspace(configuration);
  const events = [];
  const workspace = new OpenWorkspace({
    folder,
    env: { ...env, TF_VAR_password: CANARY },
    pluginDirs: fixturePluginDirs,
    mayRun: () => true,
    emit: (event) => event.kind === 'tryout' && events.push(event),
  });
  onTestFinished(() => workspace.close());
  const tryouts = new Tryouts(workspace);
  const latest = () => events.at(-1).view;
  const begin = (kind, type, text, others = {}) =>
    tryouts.start({
      reference: { provider: 'fixture', kind, type },
      text,
      configuration: { name: 'fixture' },
      limit: 100,
      includesObjects: false,
      ...others,
    });
  return {
    folder,
    remote,
    workspace,
    tryouts,
    events,
    latest,
    begin,
    run: (...given) => begin(...given).then(latest),
    until: (wanted) => vi.waitFor(() => expect(latest()).toMatchObject(wanted), { timeout: 20_000 }),
    items: () =>
      events
        .filter(({ view }) => view.id === latest().id)
        .flatMap(({ items }) => items.map(({ text }) => text)),
    json: () => JSON.parse(tryouts.text({ id: latest().id, format: 'json' })),
    shown: () =>
      [...workspace.subjectsOf(latest().id).values()]
        .flatMap(({ lines }) => lines().map(plainLine))
        .join('\n'),
  };
}

test('a function takes dynamic, null and variadic arguments, and blames the right one', async () => {
  const { run, json, remote } = opened('variable "needed" {}\nlocals { word = "b" }');
  await run('function', 'echo', 'value = [1, "a", { b = null }]');
  expect(json()).toEqual([1, 'a', { b: null }]);
  await run('function', 'echo', '');
  expect(json()).toBeNull();
  await run('function', 'join', 'separator = "-"\nparts = ["a", 1, true]');
  expect(json()).toBe('a-1-true');
  expect((await run('function', 'join', 'separator = "-"\nparts = ["a", ""]')).problems).toMatchObject([
    { detail: 'It must not be empty.', form: 'arguments', path: [{ name: 'parts' }, { index: 1 }] },
  ]);
  expect((await run('function', 'join', 'separator = null')).problems).toMatchObject([
    { path: [{ name: 'separator' }] },
  ]);
  expect(remote.calls('configure')).toEqual([]);
});

test('a data source reads by the chosen configuration, hides secrets by mark and by value, and writes nothing', async () => {
  const { run, json, shown, events, remote, folder } = opened(`
    variable "password" { sensitive = true }
    provider "fixture" { on_configure = "error" }
    provider "fixture" {
      alias  = "west"
      region = "west"
    }
    resource "fixture_thing" "later" {
      provider = fixture.west
      name     = "later"
    }`);
  remote.change('a-1', { name: 'a', value: `url?key=${CANARY}` });
  const files = fs.readdirSync(folder);
  const west = { configuration: { name: 'fixture.west' } };

  expect(await run('data', 'fixture_lookup', 'name = "a"')).toMatchObject({
    status: 'failed',
    problems: [{ summary: 'Fixture configure failed', form: undefined }],
  });
  await run('data', 'fixture_lookup', 'name = "a"\ninput = { a = var.password, b = 1 }', west);
  expect(json()).toMatchObject({ id: 'a-1', value: '(sensitive)', output: { a: '(sensitive)', b: 1 } });
  expect(JSON.stringify(events) + shown()).not.toContain(CANARY);
  expect((await run('data', 'fixture_lookup', 'name = fixture_thing.later.id', west)).problems).toMatchObject(
    [{ summary: 'Not known yet', path: [{ name: 'name' }] }],
  );
  await run('data', 'fixture_lookup', 'name = "a"\ninput = "own-token-123"', {
    configuration: { settings: 'region = "own"\ntoken = "own-token-123"' },
  });
  expect(json()).toMatchObject({ found: true, output: '(sensitive)' });
  await run('function', 'join', 'separator = "-"\nparts = [upper(var.password)]');
  expect(json()).toBe('(sensitive)');

  expect(remote.calls('read_data').map(({ region }) => region)).toEqual(['west', 'own']);
  expect(fs.readdirSync(folder)).toEqual(files);
});

test("a file that does not parse refuses its provider blocks, but not settings of one's own", async () => {
  const { run, remote } = opened('provider "fixture" {\n  region = \n}');
  expect(await run('data', 'fixture_lookup', 'name = "a"')).toMatchObject({ status: 'failed' });
  const own = { configuration: { settings: 'region = "own"' } };
  expect(await run('data', 'fixture_lookup', 'name = "a"', own)).toMatchObject({ status: 'done' });
  expect(remote.calls('configure').map(({ region }) => region)).toEqual(['own']);
});

test('a listing ends at its limit, or is stopped and keeps what it found', async () => {
  const { run, begin, items, until, tryouts, latest, remote, json } = opened();
  for (const name of ['a', 'b', 'c']) remote.change(`${name}-1`, { name, secret: CANARY });
  await run('list', 'fixture_thing', '', { limit: 2, includesObjects: true });
  expect(json()).toMatchObject([
    { identity: { id: 'a-1' }, object: { secret: '(sensitive)' } },
    { identity: { id: 'b-1' } },
  ]);

  void begin('list', 'fixture_thing', 'on_list = "hang_forever"');
  await vi.waitFor(() => expect(items()).toEqual(['a', 'b', 'c']), { timeout: 20_000 });
  tryouts.named(latest().id).stop();
  await until({ status: 'stopped', problems: [] });
});

test('an action is invoked once, only when planned and confirmed, and can be stopped', async () => {
  const { run, items, until, tryouts, remote } = opened();
  const { id, status } = await run('action', 'fixture_notify', 'name = "a"\nsteps = 2\non_invoke = "hang"');
  expect(status).toBe('planned');
  expect(() => tryouts.invoke({ id, isConfirmed: false })).toThrow('must be confirmed');
  expect(remote.calls('invoke')).toEqual([]);

  tryouts.invoke({ id, isConfirmed: true });
  expect(() => tryouts.invoke({ id, isConfirmed: true })).toThrow('not planned');
  await vi.waitFor(() => expect(items()).toEqual(['step 1', 'step 2']), { timeout: 20_000 });
  tryouts.named(id).stop();
  await until({ status: 'stopped', problems: [{ summary: 'Fixture invoke stopped' }] });
  expect(remote.calls('invoke')).toHaveLength(1);
});

test('a lease outlasts a plan and an apply, whose own providers a stopped try-out leaves alone', async () => {
  const { run, begin, until, latest, tryouts, workspace, remote } = opened(`
    resource "fixture_thing" "slow" {
      name     = "slow"
      delay_ms = 300
    }`);
  const lease = await run('ephemeral', 'fixture_lease', 'name = "a"');
  void begin('data', 'fixture_lookup', 'name = "a"\non_read = "hang"');
  const plan = await workspace.plan({ mode: 'normal', replace: [], targets: [], parallelism: 1 });
  await vi.waitFor(() => expect(remote.calls('read_data')).toHaveLength(1), { timeout: 20_000 });
  const applied = workspace.apply({ planId: plan.id, parallelism: 1 });
  await vi.waitFor(() => expect(remote.calls('create')).toHaveLength(1), { timeout: 20_000 });
  tryouts.named(latest().id).stop();
  await until({ status: 'stopped' });
  expect(await applied).toMatchObject({ isComplete: true });

  await tryouts.named(lease.id).renew();
  expect(latest()).toMatchObject({ status: 'open', problems: [] });
  await workspace.close();
  expect(latest()).toMatchObject({ status: 'done', problems: [] });
  expect(remote.calls('open', 'renew', 'close').map(({ call }) => call)).toEqual(['open', 'renew', 'close']);
});

test('a provider that dies with a lease open is reported', async () => {
  const { run, until, remote } = opened();
  await run('ephemeral', 'fixture_lease', 'name = "a"');
  process.kill(remote.calls('open')[0].pid, 'SIGKILL');
  await until({ status: 'failed', problems: [{ detail: 'The ephemeral resource could not be closed.' }] });
});
