import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { markedPaths } from '../../electron/common/values/marks.ts';
import { formatPath } from '../../electron/common/values/path.ts';
import { block, builtinProject, call, condition, data, lifecycle, reader } from './builtin.testing.ts';

const triggeredBy = (name: string, reference: string) =>
  data(name, lifecycle(`replace_triggered_by = [terraform_data.${reference}]`));

test("a trigger's path is taken literally, and a null that vanishes is a change", async () => {
  const text = (k: number, sparse: string) =>
    data('object', `input = { k = ${k} }`) +
    data('map', `input = tomap({ k = ${k} })`) +
    data('sparse', `input = ${sparse}`) +
    triggeredBy('a', 'object.input.k') +
    triggeredBy('b', 'object.input["k"]') +
    triggeredBy('c', 'map.input.k') +
    triggeredBy('d', 'map.input["k"]') +
    triggeredBy('e', 'sparse.input.k');
  const { apply, write, planned, project } = builtinProject(text(1, '{ k = null }'));
  await apply();
  write(text(2, '{}'));
  expect((await planned()).filter((line) => !line.startsWith('update'))).toEqual([
    'delete-then-create a',
    'delete-then-create d',
    'delete-then-create e',
  ]);
  await project.editState({ kind: 'taint', id: 'terraform_data.a' });
  expect((await project.plan()).changes[0].reason).toBe('replace_by_triggers');
});

test('ignore_changes ignores a change of sensitivity too, in both directions', async () => {
  const text = (a: string, b: string, trigger = 1) =>
    data('a', `input = ${a}`, lifecycle('ignore_changes = [input]')) +
    data('b', `input = ${b}`, `triggers_replace = ${trigger}`, lifecycle('ignore_changes = [input.k]'));
  const { apply, write, planned, project } = builtinProject(text('1', 'sensitive({ k = 1 })'));
  await apply();
  write(text('sensitive(1)', 'sensitive({ k = 1 })'));
  expect(await planned()).toEqual([]);
  for (const trigger of [1, 2]) {
    write(text('1', '{ k = 2 }', trigger));
    const [, { after }] = (await project.plan()).changes;
    expect(markedPaths(after).map(formatPath)).toEqual(['input.k']);
  }
});

test('what depends on a module waits for a block that was taken out of it', async () => {
  const { apply, writeChild, planned, stored } = builtinProject(
    call('m') + reader('r', 'depends_on = [module.m]') + data('user', 'depends_on = [module.m]'),
    data('a') + data('b'),
  );
  await apply();
  writeChild(data('a'));
  expect(await planned()).toEqual(['delete module.m.b', 'read r']);
  await apply();
  expect(stored('user')[0].dependencies).toContain('module.m.terraform_data.b');
});

test("a read is put off for a whole module or a resource, but not for a module's instance or a deposed object", async () => {
  const root = (input: number) =>
    call('m', 'count = 1') +
    data('c', 'count = 1', `input = ${input}`) +
    data('old') +
    reader('whole', 'depends_on = [module.m]') +
    reader('instance', 'depends_on = [module.m[0]]') +
    reader('resource', 'depends_on = [terraform_data.c[0]]') +
    reader('deposed', 'depends_on = [terraform_data.old]');
  const { apply, write, writeChild, planned, state, stateFile } = builtinProject(root(1));
  await apply();
  const edited = state();
  const { instances } = edited.resources.find(({ name }) => name === 'old');
  instances.push({ ...instances[0], deposed: '00000001' });
  fs.writeFileSync(stateFile, JSON.stringify(edited));
  write(root(2));
  writeChild(data('a'));
  expect((await planned()).filter((line) => line.startsWith('read'))).toEqual([
    'read resource',
    'read whole',
  ]);
});

test("a module's depends_on puts off its reads for what that resource depends on, and a read's own does not", async () => {
  const waits = 'depends_on = [terraform_data.near]';
  const root = (input: number) =>
    data('far', `input = ${input}`) +
    data('near', 'depends_on = [terraform_data.far]') +
    reader('own', waits) +
    call('m', waits);
  const { apply, write, planned } = builtinProject(root(1), reader('inner'));
  await apply();
  write(root(2));
  expect(await planned()).toEqual(['read module.m.inner', 'update far']);
});

test('a block may name itself in depends_on, but not in a condition', async () => {
  const { write, planned } = builtinProject(data('a', 'depends_on = [terraform_data.a]'));
  expect(await planned()).toEqual(['create a']);
  write(data('a', lifecycle(condition('postcondition', 'terraform_data.a.input == 2'))));
  await expect(planned()).rejects.toThrow('refers to itself');
  write(block('variable "v"', 'default = 1', condition('validation', 'var.v == self.v')));
  await expect(planned()).rejects.toThrow('Invalid "self" reference');
});

test('a check warns of a false assertion and a failed read, but a faulty assertion is an error', async () => {
  const check = (test: string) =>
    block('check "c"', reader('r'), condition('assert', `data.terraform_remote_state.r.${test}`));
  const { write, planned, project, folder, apply } = builtinProject(check('outputs.missing'));
  await expect(planned()).rejects.toThrow('Unsupported attribute');
  write(check('workspace != null'));
  expect((await project.plan()).warnings).toMatchObject([{ summary: 'Check block assertion failed' }]);
  fs.rmSync(path.join(folder, 'other.tfstate'));
  expect(await planned()).toEqual(['read r']);
  expect((await apply()).diagnostics[0]).toMatchObject({
    severity: 'warning',
    summary: 'Unable to find remote state',
  });
});
