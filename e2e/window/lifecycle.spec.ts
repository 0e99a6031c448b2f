import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { openState } from '../../electron/state/store.ts';
import { fixturePluginDir, fixtureWorkspace } from '../support/fixture.ts';
import { temporaryFolder } from '../support/folders.ts';
import { button, field, goTo, openBlock, pick } from './launch.ts';
import {
  apply,
  confirm,
  expect,
  plan,
  read,
  requiring,
  stateOf,
  test,
  withMirror,
} from './window.testing.ts';

test('plans with targets, replacement, refresh only and destroy', async ({ launch }) => {
  const blocks =
    'resource "random_pet" "a" {}\nresource "local_file" "b" {\n  filename = "b.txt"\n  content  = "b"\n}\noutput "pet" {\n  value = random_pet.a.id\n}\n';
  const folder = temporaryFolder({ 'main.tf': requiring('local', 'random') + blocks });
  const { page } = await launch([folder], withMirror);
  await goTo(page, 'Plan');
  await page.getByRole('combobox', { name: 'Targets' }).fill('local_');
  await page.getByRole('option', { name: 'local_file.b' }).click();
  await page.getByRole('textbox', { name: 'Parallelism' }).fill('1');
  await plan(page);
  await apply(page);
  expect(Object.keys(stateOf(folder))).toEqual(['local_file.b']);
  await plan(page);
  await expect(page.getByRole('region', { name: 'Outputs' })).toContainText(/pet\s*known after apply/);
  await apply(page);

  await openBlock(page, 'random_pet.a');
  await pick(page, 'Block actions', 'Plan to replace it');
  await expect(page.getByText('as requested')).toBeVisible();
  await apply(page, { destroys: true });

  fs.rmSync(path.join(folder, 'b.txt'));
  await pick(page, 'More modes', 'Refresh only');
  await expect(page.getByRole('region', { name: 'local_file.b' })).toContainText(
    'deleted outside this workspace',
  );
  await apply(page);
  expect(Object.keys(stateOf(folder))).toEqual(['random_pet.a']);

  await pick(page, 'More modes', 'Destroy everything');
  await apply(page, { destroys: true });
  expect(stateOf(folder)).toEqual({});
});

test('renames, taints and forgets an object, and says who holds the lock', async ({ launch }) => {
  const folder = temporaryFolder({ 'main.tf': `${requiring('random')}resource "random_pet" "a" {}\n` });
  const { page } = await launch([folder], withMirror);
  await plan(page);
  await apply(page);
  const { id } = stateOf(folder)['random_pet.a'].attributes;
  const act = async (action: string) => {
    await goTo(page, 'State');
    await button(page, action).click();
    if (action === 'Rename') await field(page, 'New address').fill('random_pet.b');
    await confirm(page, action);
    await expect(page.getByRole('dialog')).toBeHidden();
  };

  await act('Taint');
  expect(stateOf(folder)['random_pet.a'].status).toBe('tainted');
  await plan(page);
  await expect(page.getByText('because it is tainted')).toBeVisible();
  await act('Untaint');
  await expect(page.getByText('Stale plan')).toBeVisible();
  await expect(button(page, /^Apply/)).toBeHidden();
  await act('Rename');
  expect(stateOf(folder)['random_pet.b'].attributes.id).toBe(id);

  const lock = await openState(path.join(folder, 'terraform.tfstate'), { operation: 'apply' });
  await plan(page);
  await expect(page.getByRole('alert')).toContainText(/locked.*@/s);
  await lock.close();
  await act('Forget');
  expect(stateOf(folder)).toEqual({});
});

test('saves what was done when an apply is cancelled, closed or killed', async ({ launch }) => {
  const slow =
    'resource "time_sleep" "slow" {\n  create_duration = "10m"\n  depends_on      = [time_static.quick]\n}\n';
  const quick = 'resource "time_static" "quick" {}\n';
  const folder = temporaryFolder({ 'main.tf': requiring('time') + quick + slow });
  const startApplying = async ({ page }: Awaited<ReturnType<typeof launch>>) => {
    fs.rmSync(path.join(folder, 'terraform.tfstate'), { force: true });
    await plan(page);
    await button(page, /^Apply/).click();
    await expect(page.getByRole('region', { name: 'time_static.quick' })).toContainText('created in');
    await expect(page.getByRole('region', { name: 'time_sleep.slow' })).toContainText('creating…');
  };

  const first = await launch([folder], withMirror);
  await startApplying(first);
  await button(first.page, 'Cancel').click();
  await expect(first.page.getByRole('heading', { name: 'Apply cancelled' })).toBeVisible();
  expect(Object.keys(stateOf(folder))).toEqual(['time_static.quick']);

  await startApplying(first);
  const exited = once(first.app.process(), 'exit');
  await first.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
  expect(await exited).toEqual([0, null]);
  expect(Object.keys(stateOf(folder))).toEqual(['time_static.quick']);
  expect(fs.readdirSync(folder).filter((name) => /journal|lock\.info/.test(name))).toEqual([]);

  const second = await launch([folder], withMirror);
  await startApplying(second);
  await expect.poll(() => read(folder, 'terraform.tfstate.journal')).toContain('time_sleep.slow');
  const killed = once(second.app.process(), 'exit');
  second.app.process().kill('SIGKILL');
  await killed;
  const { page } = await launch([folder], withMirror);
  const notices = page.getByRole('status').filter({ has: button(page, /^Dismiss/) });
  await expect(notices).toContainText('time_sleep.slow');
  await button(page, /^Dismiss/).click();
  await expect(notices).toBeHidden();
  expect(Object.keys(stateOf(folder))).toEqual(['time_static.quick']);
});

test('shows a failure at its resource, and keeps the rest', async ({ launch }) => {
  const blocks =
    'resource "local_file" "good" {\n  filename = "good"\n  content  = ""\n}\nresource "local_file" "bad" {\n  filename = "main.tf/inside"\n  content  = local_file.good.id\n}\n';
  const folder = temporaryFolder({ 'main.tf': requiring('local') + blocks });
  const { page } = await launch([folder], withMirror);
  await plan(page);
  await button(page, /^Apply/).click();
  await expect(page.getByText('Apply failed')).toBeVisible();
  await expect(page.getByRole('alert')).toContainText('not a directory');
  await expect(page.getByRole('region', { name: 'local_file.bad' })).toContainText('failed while creating');
  expect(Object.keys(stateOf(folder))).toEqual(['local_file.good']);
});

test('closing twice quits without a provider that ignores Stop, and its call is named next time', async ({
  launch,
}) => {
  const { folder, env, remote } = fixtureWorkspace(
    'resource "fixture_thing" "stuck" {\nname = "stuck"\non_create = "hang_forever"\n}',
  );
  const options = { env: { ...env, PWB_PLUGIN_PATH: fixturePluginDir } };
  const { app, page } = await launch([folder], options);
  await plan(page);
  await button(page, /^Apply/).click();
  await expect.poll(() => remote.calls('create').length).toBe(1);
  const closed = app.waitForEvent('close');
  await app.evaluate(({ BrowserWindow, dialog }) => {
    dialog.showMessageBox = () => Promise.resolve({ response: 1, checkboxChecked: false });
    for (const attempt of [0, 1]) setTimeout(() => BrowserWindow.getAllWindows()[0].close(), attempt * 200);
  });
  await closed;
  const reopened = await launch([folder], options);
  await expect(reopened.page.getByText('Unknown outcome: create of fixture_thing.stuck')).toBeVisible();
});
