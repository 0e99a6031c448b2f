import { expect, onTestFinished, test } from 'vitest';
import { openWorkspace, unknown, WorkbenchError } from '../../electron/index.ts';
import { fixturePluginDirs, fixtureWorkspace } from '../support/fixture.ts';
import { temporaryFolder } from '../support/folders.ts';
import { expectNoChanges } from '../support/tofu.ts';

async function opened(configuration, options = {}) {
  const fixture = fixtureWorkspace(configuration);
  const workspace = await openWorkspace(fixture.folder, {
    pluginDirs: fixturePluginDirs,
    env: fixture.env,
    ...options,
  });
  onTestFinished(() => workspace.close());
  return { ...fixture, workspace };
}

test('a folder is planned, applied and destroyed, and OpenTofu agrees', async () => {
  const { workspace, folder, env, remote } = await opened(`
    resource "fixture_thing" "a" {
      name   = "a"
      secret = "hush"
    }
    output "id" { value = fixture_thing.a.id }
  `);
  expect(await workspace.validate()).toEqual({ diagnostics: [] });
  const plan = await workspace.plan();
  expect(plan).toMatchObject({
    hasChanges: true,
    changes: [
      { address: 'fixture_thing.a', action: 'create', before: null, after: { id: unknown, secret: 'hush' } },
    ],
    outputChanges: [{ name: 'id', after: unknown }],
  });
  expect(plan.changes[0].sensitivePaths).toContainEqual(['secret']);
  await expect(workspace.apply({ ...plan })).rejects.toThrow('Unknown plan');

  const progress = [];
  const result = await workspace.apply(plan, { onProgress: (event) => progress.push(event) });
  expect(result).toMatchObject({ counts: { added: 1 }, outputs: { id: remote.ids()[0] }, cancelled: false });
  expect(progress.at(-1)).toEqual({ address: 'fixture_thing.a', step: 'create', status: 'finished' });
  await expect(workspace.apply(plan)).rejects.toBeInstanceOf(WorkbenchError);
  await expectNoChanges(folder, { env, pluginDirs: fixturePluginDirs });

  await workspace.apply(await workspace.plan({ mode: 'destroy' }));
  expect(remote.ids()).toEqual([]);
});

test('variables are plain values, and text in them stays text', async () => {
  const variables = { text: '${1}\n', big: 2n ** 64n, tags: { 'a b': ['${1}\n'] } };
  const { workspace } = await opened(
    `variable "text" { type = any }
     variable "big" {}
     variable "tags" { type = map(list(string)) }
     output "all" { value = { text = var.text, big = var.big, tags = var.tags } }`,
    { variables },
  );
  expect((await workspace.plan()).outputChanges[0].after).toEqual(variables);
});

test('a cancelled apply saves what was done and says so', async () => {
  const { workspace, remote } = await opened(`
    resource "fixture_thing" "first" { name = "first" }
    resource "fixture_thing" "slow" {
      name      = fixture_thing.first.id
      on_create = "hang"
    }
  `);
  const controller = new AbortController();
  const applying = workspace
    .apply(await workspace.plan(), { signal: controller.signal })
    .catch((error) => error);
  await expect.poll(() => remote.calls('create'), { timeout: 20_000 }).toHaveLength(2);
  controller.abort();
  expect((await applying).result).toMatchObject({ cancelled: true, counts: { added: 1 } });
  expect((await workspace.plan()).changes[0]).toMatchObject({
    address: 'fixture_thing.first',
    action: 'no-op',
  });
});

test('mistakes are named, with their place', async () => {
  const { workspace } = await opened('resource "fixture_thing" "a" {\n  name = "a"\n  valeu = 1\n}\n');
  expect((await workspace.validate()).diagnostics).toMatchObject([
    { location: { file: 'main.tf', line: 3, column: 3 } },
  ]);
  await expect(workspace.plan()).rejects.toThrow(/main\.tf:3:3.*valeu/);
  await expect(workspace.plan({ mode: 'destory' })).rejects.toThrow('"destory" is not one of');
  await expect(openWorkspace(`${temporaryFolder()}/absent`)).rejects.toThrow('is not a folder');
});

test('an option that is misspelt or of the wrong kind is refused, and never ignored', async () => {
  const { workspace, folder } = await opened('resource "fixture_thing" "a" { name = "a" }');
  const row = { type: 'fixture_thing', id: 'a' };
  for (const [call, message] of [
    [
      () => workspace.plan({ target: ['a.b'] }),
      'options.target: there is no such field. Did you mean "targets"?',
    ],
    [() => workspace.plan({ destroy: true }), 'There are: signal, parallelism, onProgress, mode,'],
    [() => workspace.plan('destroy'), 'options: a plain object is required'],
    [() => workspace.plan({ targets: 'a.b' }), 'options.targets: an array of strings is required'],
    [() => workspace.plan({ targets: [] }), 'options.targets: the list is empty'],
    [() => workspace.plan({ parallelism: 0 }), 'a positive whole number is required'],
    [() => workspace.apply({}, { targets: ['a.b'] }), 'options.targets: there is no such field'],
    [() => workspace.apply(), 'Unknown plan'],
    [() => workspace.validate({ signal: new AbortController() }), 'an AbortSignal is required'],
    [() => workspace.import([row], { dryrun: true }), 'Did you mean "dryRun"?'],
    [() => workspace.import([{ ...row, providr: 'a.b' }]), 'rows[0].providr: there is no such field'],
    [() => workspace.import(row), 'rows: an array is required'],
    [() => openWorkspace(folder, { vars: {} }), 'options.vars: there is no such field'],
    [() => openWorkspace(folder, { variables: new Map() }), 'a plain object is required'],
    [() => openWorkspace(), 'folder: a string'],
  ]) {
    await expect(call()).rejects.toMatchObject({
      name: 'WorkbenchError',
      message: expect.stringContaining(message),
    });
  }
  await workspace.close();
  for (const call of [workspace.validate(), workspace.plan(), workspace.import([])])
    await expect(call).rejects.toThrow('The workspace is closed');
});
