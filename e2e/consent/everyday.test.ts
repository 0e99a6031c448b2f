// Ordinary work in a repository whose modules, keys and state lie outside the folder that was opened.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { diagnosticsOf, ticketsOf } from '../../electron/common/values/diagnostics.ts';
import { temporaryFolder } from '../support/folders.ts';
import { pluginDir, providerBinary } from '../support/lab.ts';
import { ALLOW, pageOn } from './page.testing.ts';

const OUTSIDE = [{ summary: 'Outside the workspace' }];

const output = (value: string) => `output "o" {\n  value = ${value}\n}\n`;
const moduleAt = (source: string) => `module "m" {\n  source = "${source}"\n}\n`;
const requiring = (name: string, more = '') =>
  `terraform {\n  required_providers {\n    ${name} = { source = "registry.terraform.io/hashicorp/${name}"${more} }\n  }\n}\n`;
const failureOf = (work: unknown) => Promise.resolve(work).then(() => [], diagnosticsOf);

test('a repository, opened through a link, asks about each place once', async () => {
  const root = temporaryFolder({
    'envs/prod/main.tf': `${moduleAt('../../modules/app')}data "terraform_remote_state" "s" {
      backend = "local"
      config  = { path = "../shared/terraform.tfstate" }
    }\n${output('[module.m.o, file("../../.keys/id.pub"), data.terraform_remote_state.s.outputs.o]')}`,
    'envs/shared/main.tf': output('"shared"'),
    'modules/app/main.tf': moduleAt('../net') + output('module.m.o'),
    'modules/net/main.tf': output('templatefile("${path.module}/name.tftpl", { n = 1 })'),
    'modules/net/name.tftpl': 'net-${n}',
    '.keys/id.pub': 'key',
  });
  await (await pageOn([path.join(root, 'envs/shared')])).apply();
  fs.symlinkSync('envs/prod', path.join(root, 'current'));
  const page = await pageOn([path.join(root, 'current')]);
  page.user.answer = ALLOW;
  expect(await page.plan()).toMatchObject({ stale: false });
  expect(page.questions()).toHaveLength(4);
  expect(await page.apply()).toMatchObject({ isComplete: true });
  expect(page.questions()).toEqual([]);
  const { outputs } = JSON.parse(fs.readFileSync(path.join(root, 'envs/prod/terraform.tfstate'), 'utf8'));
  expect(outputs.o.value).toEqual(['net-1', 'key', 'shared']);
});

test('what was worked out before a path was allowed is worked out again, and a plan stays good', async () => {
  const root = temporaryFolder({
    'work/main.tf': `${requiring('tls')}locals {\n  url = file("../url")\n}\n${output('1')}provider "tls" {\n  proxy {\n    url = local.url\n  }\n}\n`,
    url: 'http://127.0.0.1:1',
    other: 'other',
  });
  const page = await pageOn([path.join(root, 'work')], { pluginDirs: [pluginDir] });
  const value = (source: string) => page.call.expressionValue({ block: 'output.o', source });
  const keys = await page.call.addImportRow({ type: 'tls_private_key', object: { kind: 'id', id: 'a' } });
  const checked = async () => {
    await page.call.checkImportRows(keys);
    return JSON.stringify(await page.call.importRowDetails(keys[0]));
  };
  expect(await value('local.url')).toEqual({ kind: 'unknown' });
  expect(await checked()).toContain(OUTSIDE[0].summary);
  const stamp = await page.session.workspace.stateStamp();

  page.user.answer = ALLOW;
  await page.call.allowPaths(ticketsOf(await page.session.workspace.checker.live.validate()));
  expect.soft(await value('local.url')).toEqual({ kind: 'known', text: '"http://127.0.0.1:1"' });
  expect.soft(await checked()).not.toContain(OUTSIDE[0].summary);
  expect.soft(await page.session.workspace.stateStamp()).not.toBe(stamp);

  const { id } = await page.plan();
  const { reach } = page.session.workspace.options;
  await page.call.allowPaths([reach!.refusal(path.join(root, 'other'), 'read')!]);
  expect(await page.call.apply({ planId: id })).toMatchObject({ isComplete: true });
});

test('nothing is decided about a provider while a module that may constrain it is unread', async () => {
  const root = temporaryFolder({
    'work/main.tf': requiring('null') + moduleAt('../module'),
    'module/main.tf': `${requiring('null', ', version = "< 1.0.0"')}resource "null_resource" "a" {}\n`,
  });
  const page = await pageOn([path.join(root, 'work')], { pluginDirs: [pluginDir] });
  const lock = () => failureOf(page.call.decideProvider({ decision: 'lock', provider: 'null' }));
  await page.call.binaryChoices(undefined);
  const pair = { old: providerBinary('null'), new: providerBinary('null') };
  for (const failure of [
    await failureOf(page.call.installProviders({ upgrade: true })),
    await lock(),
    await failureOf(page.call.previewReplacement({ from: 'hashicorp/null', to: 'other/null' })),
    await failureOf(page.call.setProviderSource({ name: 'null', source: 'other/null' })),
    await failureOf(page.call.usedEntries(pair)),
  ])
    expect.soft(failure).toMatchObject(OUTSIDE);
  expect(fs.readdirSync(path.join(root, 'work'))).toEqual(['main.tf']);

  page.user.answer = ALLOW;
  expect(await page.call.usedEntries(pair)).toContainEqual(expect.objectContaining({ kind: 'resource' }));
  expect(await lock()).not.toEqual([]);
});

test('a scratch workspace takes along what it was allowed, and the providers that it came with', async () => {
  const root = temporaryFolder({ 'example/main.tf': requiring('null'), key: 'key' });
  const page = await pageOn([], { exampleFolder: path.join(root, 'example') });
  await page.call.openExample(undefined);
  await page.write(`${requiring('null')}${output(`file("${root}/key")`)}`);
  page.user.answer = ALLOW;
  await page.call.allowPaths(ticketsOf(await page.session.workspace.checker.live.validate()));
  page.questions();

  page.user.choice = temporaryFolder();
  await page.call.moveScratch((await page.call.choosePath('destination'))!);
  await page.write(`${requiring('null')}${output(`file("${root}/key")`)}resource "null_resource" "a" {}\n`);
  await page.plan();
  expect(page.questions()).toEqual([]);
  expect(page.session.settings.current.allowedPaths).toMatchObject([{ from: page.user.choice }]);
});

test('an apply waits for the answer about a remote state that the plan did not read', async () => {
  const root = temporaryFolder({
    'shared/main.tf': output('1'),
    'work/main.tf': `resource "terraform_data" "a" {}\ndata "terraform_remote_state" "s" {
      backend    = "local"
      config     = { path = "../shared/terraform.tfstate" }
      depends_on = [terraform_data.a]
    }\n`,
  });
  await (await pageOn([path.join(root, 'shared')])).apply();
  const page = await pageOn([path.join(root, 'work')]);
  page.user.answer = ALLOW;
  expect(await page.apply()).toMatchObject({ isComplete: true });
  expect(page.questions()).toHaveLength(1);
});

test('an apply that was declined one path asks about no other', async () => {
  const folder = temporaryFolder({
    'main.tf': `resource "terraform_data" "a" {\n  input = "../key"\n}\nresource "terraform_data" "b" {
      count = 3
      input = file("\${terraform_data.a.output}\${count.index}")
    }\n`,
  });
  const page = await pageOn([folder]);
  expect(await page.apply()).toMatchObject({ isComplete: false });
  expect(page.questions()).toHaveLength(1);
});

test('settings that are damaged keep an answer for as long as the window is open', async () => {
  const root = temporaryFolder({
    'work/main.tf': output('file("../key")'),
    key: 'key',
    'config/provider-workbench/settings.json': '{',
  });
  const { env } = (await pageOn([])).session.options;
  const page = await pageOn([path.join(root, 'work')], {
    env: { ...env, XDG_CONFIG_HOME: path.join(root, 'config') },
  });
  page.user.answer = ALLOW;
  await page.plan();
  await page.apply();
  expect(page.questions()).toHaveLength(1);
});
