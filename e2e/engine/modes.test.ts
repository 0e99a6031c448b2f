import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import {
  block,
  builtinProject,
  call,
  condition,
  data,
  lifecycle,
  moved,
  output,
  reader,
  removed,
} from './builtin.testing.ts';

const PAIR = data('a') + data('b', 'input = terraform_data.a.id');

test('a target that names an instance keeps the other instances out, even as dependencies', async () => {
  const { planned } = builtinProject(
    call('m', 'count = 2') + data('p', 'count = 2') + data('q', 'depends_on = [terraform_data.p]'),
    PAIR,
  );
  expect(await planned({ targets: ['module.m[0]', 'terraform_data.p[0]', 'terraform_data.q'] })).toEqual([
    'create module.m[0].a',
    'create module.m[0].b',
    'create p[0]',
    'create q',
  ]);
});

test('a targeted destroy takes the dependants that the state knows, and none in another instance of the module', async () => {
  const root = call('m', 'count = 2') + data('user', 'depends_on = [module.m]');
  const { apply, write, planned } = builtinProject(root + data('later'), PAIR);
  await apply();
  write(root + data('later', 'depends_on = [module.m]'));
  expect(await planned({ mode: 'destroy', targets: ['module.m[0].terraform_data.a'] })).toEqual([
    'delete module.m[0].a',
    'delete module.m[0].b',
    'delete user',
  ]);
});

test('create_before_destroy spreads only from blocks that the targets cover', async () => {
  const { apply, planned } = builtinProject(
    data('a') + data('b', 'depends_on = [terraform_data.a]', lifecycle('create_before_destroy = true')),
  );
  await apply();
  const replace = ['terraform_data.a'];
  expect(await planned({ replace, targets: replace })).toEqual(['delete-then-create a']);
  expect(await planned({ replace, targets: ['terraform_data.b'] })).toEqual(['create-then-delete a']);
});

test('targets have to cover both ends of a move', async () => {
  const { apply, write, planned } = builtinProject(data('a'));
  await apply();
  write(data('b') + moved('terraform_data.a', 'terraform_data.b'));
  await expect(planned({ targets: ['terraform_data.b'] })).rejects.toThrow(
    'Add terraform_data.a to the targets',
  );
  expect(await planned({ targets: ['terraform_data.a', 'terraform_data.b'] })).toEqual([]);
});

test('instances that a plan leaves uncreated are not in their block', async () => {
  const { apply, state } = builtinProject(
    data('c', 'count = 3') +
      data('f', 'for_each = toset(["x", "y"])') +
      output('c', 'length(terraform_data.c)') +
      output('f', 'keys(terraform_data.f)'),
  );
  await apply({ mode: 'refresh-only' });
  expect(state().outputs).toMatchObject({ c: { value: 0 }, f: { value: [] } });
  await apply({ targets: ['terraform_data.c[1]', 'terraform_data.f["x"]'] });
  expect(state().outputs).toMatchObject({ c: { value: 2 }, f: { value: ['x'] } });
});

test('a destroy does not read about what does not exist', async () => {
  const { apply, project, folder, planned } = builtinProject(
    data('a') +
      reader('r', 'depends_on = [terraform_data.a]') +
      data('b', 'input = data.terraform_remote_state.r.outputs'),
  );
  await apply();
  await project.editState({ kind: 'forget', id: 'terraform_data.a' });
  fs.rmSync(path.join(folder, 'other.tfstate'));
  expect(await planned({ mode: 'destroy' })).toEqual(['delete b']);
});

test("a destroy passes over removed blocks and conditions, but not over a variable's validation", async () => {
  const { apply, write, planned } = builtinProject(data('a') + data('b'));
  await apply();
  const variable = (test: string) => block('variable "v"', 'default = 1', condition('validation', test));
  const text =
    removed('terraform_data.a', false) + data('b', lifecycle(condition('precondition', 'var.v == 2')));
  write(text + variable('var.v == 1'));
  expect(await planned({ mode: 'destroy' })).toEqual(['delete a', 'delete b']);
  write(data('b') + variable('var.v == 2'));
  await expect(planned({ mode: 'destroy' })).rejects.toThrow('Invalid value for variable');
});

test("a refresh only warns of an output's precondition", async () => {
  const { project } = builtinProject(
    block('variable "v"', 'default = 1') + output('o', '1', condition('precondition', 'var.v == 2')),
  );
  await expect(project.plan()).rejects.toThrow('precondition failed');
  expect((await project.plan({ mode: 'refresh-only' })).warnings).toMatchObject([{ detail: 'No.' }]);
});
