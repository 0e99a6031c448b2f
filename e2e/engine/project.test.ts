import fs from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { formatPath } from '../../electron/common/values/path.ts';
import { temporaryFolder } from '../support/folders.ts';
import { labEnv, pluginDir } from '../support/lab.ts';
import { actionsOf, fixtureProject, openProject, thing } from './engine.testing.ts';

const builtin = (files: Record<string, string>) => {
  const folder = temporaryFolder(files);
  return { folder, ...openProject({ folder, env: labEnv(), pluginDirs: [pluginDir] }) };
};

test('a plan is refused after an edit, a new file, a new value, a state change, or its own apply', async () => {
  const text = 'variable "v" { default = 1 }\nresource "terraform_data" "a" { input = var.v }\n';
  const { project, folder, write, apply } = builtin({ 'main.tf': text });
  const refusedAfter = async (change: () => unknown, cause: string) => {
    const plan = await project.plan();
    await change();
    await expect(project.apply(plan)).rejects.toThrow(`${cause} changed after it was made`);
  };
  await refusedAfter(() => write(`${text}# edited\n`), 'main.tf');
  await refusedAfter(() => fs.writeFileSync(path.join(folder, 'more.tf'), ''), 'more.tf');
  await refusedAfter(() => fs.writeFileSync(path.join(folder, 'terraform.tfvars'), 'v = 2'), 'var.v');
  await refusedAfter(apply, 'The state');
  await refusedAfter(() => project.editState({ kind: 'taint', id: 'terraform_data.a' }), 'The state');
  const plan = await project.plan();
  await project.apply(plan);
  await expect(project.apply(plan)).rejects.toThrow('applied before');
});

test('a file that changes between plan and apply stops the object that reads it', async () => {
  const { project, folder } = builtin({
    'main.tf': 'resource "terraform_data" "a" { input = file("in.txt") }',
    'in.txt': 'approved',
  });
  const plan = await project.plan();
  fs.writeFileSync(path.join(folder, 'in.txt'), 'other');
  const { diagnostics, counts } = await project.apply(plan);
  expect([diagnostics[0].summary, counts.added]).toEqual([
    'The final plan differs from the one that was approved',
    0,
  ]);
});

test('a folder without configuration is never planned as "destroy everything"', async () => {
  const { project, folder, apply } = builtin({ 'main.tf': 'resource "terraform_data" "a" {}' });
  await apply();
  fs.rmSync(path.join(folder, 'main.tf'));
  await expect(project.plan()).rejects.toThrow('No configuration files');
  expect(actionsOf(await project.plan({ mode: 'destroy' }))).toEqual({ 'terraform_data.a': 'delete' });
});

test('cancelling sends Stop, saves what comes back, and starts nothing more', async () => {
  const { project, remote, stored } = fixtureProject(
    thing('a', 'on_create = "hang"') + thing('b', 'value = fixture_thing.a.id'),
  );
  const controller = new AbortController();
  const applying = project.apply(await project.plan(), { signal: controller.signal });
  await vi.waitUntil(() => remote.calls('create').length > 0, 60_000);
  controller.abort();
  expect(await applying).toMatchObject({ cancelled: true });
  expect([stored('a')[0].status, remote.ids()]).toEqual(['tainted', ['a-1']]);
});

test('a plan that hangs can be cancelled, and the next one works', async () => {
  const { project, remote, write } = fixtureProject(thing('a', 'on_plan = "hang_forever"'));
  const controller = new AbortController();
  const planning = project.plan({ signal: controller.signal });
  await vi.waitUntil(() => remote.calls('plan').length > 0, 60_000);
  controller.abort();
  await expect(planning).rejects.toThrow('cancelled');
  write(thing('a'));
  expect(actionsOf(await project.plan())).toEqual({ 'fixture_thing.a': 'create' });
});

test('validation finds every fault at its field, and configures and reads nothing', async () => {
  const { project, remote } = fixtureProject(
    thing('a', 'size = "many"', 'valeu = 1') +
      thing('b', 'value = fixture_thing.a.reslut') +
      thing('c', 'on_validate = "error"') +
      'resource "fixture_blocks" "d" {\nname = "d"\nlist { key = "k" }\nlist { key = var.nope }\n}\n' +
      'data "fixture_lookup" "e" { name = "e" }\n',
  );
  const found = await project.validate();
  expect(
    found.map(({ address, path, range }) => `${address} ${formatPath(path)} ${range.start.line}`).sort(),
  ).toEqual([
    'fixture_blocks.d list[1].key 17',
    'fixture_thing.a size 3',
    'fixture_thing.a valeu 4',
    'fixture_thing.b value 8',
    'fixture_thing.c on_validate 12',
  ]);
  expect(JSON.stringify(found)).toMatch(/Did you mean \\"result/);
  expect(remote.calls('configure', 'read_data', 'plan')).toEqual([]);
});

test('renaming in state keeps the order of destruction, and bad changes alter nothing', async () => {
  const { project, apply, stored, stateFile } = builtin({
    'main.tf':
      'resource "terraform_data" "a" {}\nresource "terraform_data" "b" { input = terraform_data.a.id }',
  });
  await apply();
  const before = fs.readFileSync(stateFile, 'utf8');
  const rename = (to: string) => project.editState({ kind: 'rename', id: 'terraform_data.a', to });
  await expect(rename('terraform_data.b')).rejects.toThrow('already has');
  await expect(rename('null_resource.a')).rejects.toThrow('type cannot change');
  await expect(rename('not an address')).rejects.toThrow('Invalid address');
  expect(fs.readFileSync(stateFile, 'utf8')).toBe(before);
  await rename('module.m["k"].terraform_data.c[0]');
  expect([stored('c')[0].index_key, stored('b')[0].dependencies]).toEqual([0, ['module.m.terraform_data.c']]);
});

test('a named workspace has its own state, and a deprecated output warns where it is used', async () => {
  const folder = temporaryFolder({
    'main.tf': 'module "m" { source = "./m" }\noutput "o" { value = module.m.old }',
    'm/main.tf': 'output "old" {\nvalue = terraform.workspace\ndeprecated = "Use new."\n}',
  });
  const { project } = openProject({ folder, env: { ...labEnv(), TF_WORKSPACE: 'dev' } });
  const plan = await project.plan();
  expect(plan.warnings).toMatchObject([
    { detail: 'Use new.', range: { file: 'main.tf', start: { line: 2 } } },
  ]);
  await project.apply(plan);
  const state = JSON.parse(
    fs.readFileSync(path.join(folder, 'terraform.tfstate.d/dev/terraform.tfstate'), 'utf8'),
  );
  expect(state.outputs.o.value).toBe('dev');
});

test('a source without a host keeps the host that the state has, in child modules too', async () => {
  const { apply, write, state } = builtin({
    'main.tf': 'resource "random_pet" "a" {}',
    'm/main.tf': 'resource "random_pet" "b" {}',
  });
  await apply();
  write(
    'terraform {\nrequired_providers {\nrandom = { source = "registry.terraform.io/hashicorp/random" }\n}\n}\nmodule "m" { source = "./m" }',
  );
  expect((await apply()).counts).toMatchObject({ added: 1, destroyed: 1 });
  expect(state().resources.map(({ provider }) => provider)).toEqual([
    'provider["registry.terraform.io/hashicorp/random"]',
  ]);
});

test("a module's failed validation points at the caller's argument", async () => {
  const { project } = builtin({
    'main.tf': 'module "m" {\nsource = "./m"\nsize = 3\n}',
    'm/main.tf':
      'variable "size" {\nvalidation {\ncondition = var.size > 5\nerror_message = "Too small."\n}\n}',
  });
  await expect(project.plan()).rejects.toThrow('main.tf:3:8: Invalid value for variable: Too small.');
});
