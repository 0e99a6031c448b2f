import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { renamed } from '../../electron/common/editing/rename.ts';
import { parsedFile } from '../../electron/common/forms/outline.ts';
import { isSensitive } from '../../electron/common/values/marks.ts';
import { attributeOf } from '../../electron/common/values/value.ts';
import { block, builtinProject, call, data, moved, reader, removed } from './builtin.testing.ts';

test('an object can move out of a module instance that is gone, but not out of one that is there', async () => {
  const { apply, write, planned } = builtinProject(call('m', 'count = 2'), data('a'));
  await apply();
  const move = data('a') + moved('module.m[1].terraform_data.a', 'terraform_data.a');
  write(call('m', 'count = 1') + move);
  expect(await planned()).toEqual([]);
  write(call('m', 'count = 2') + move);
  await expect(planned()).rejects.toThrow('Moved object still exists');
});

test("a module's first instance is kept, unless a moved block is about that instance", async () => {
  const { apply, write, writeChild, planned } = builtinProject(call('m', 'count = 2'), data('a'));
  await apply();
  write(call('m') + call('n') + moved('module.m[1]', 'module.n'));
  expect(await planned()).toEqual([]);
  writeChild(data('b') + moved('terraform_data.a', 'terraform_data.b'));
  expect(await planned()).toEqual(['create module.m.b', 'delete module.m[0].b']);
});

test('a read that is put off says where its data source has moved from', async () => {
  const { project, apply, write } = builtinProject(reader('r'));
  await apply();
  write(data('a') + reader('r', 'count = 1', 'depends_on = [terraform_data.a]'));
  const read = (await project.plan()).changes.find(({ action }) => action === 'read');
  expect([read.address.key, read.previousAddress]).toEqual([
    0,
    { module: [], mode: 'data', type: 'terraform_remote_state', name: 'r' },
  ]);
});

test('of the removed blocks that cover an object, the last decides', async () => {
  const { apply, write, planned } = builtinProject(call('m'), data('a') + data('b'));
  await apply();
  const [whole, one] = [removed('module.m', false), removed('module.m.terraform_data.a', true)];
  write(whole + one);
  expect(await planned()).toEqual(['delete module.m.a', 'forget module.m.b']);
  write(one + whole);
  expect(await planned()).toEqual(['forget module.m.a', 'forget module.m.b']);
});

test('an imported object is as secret as its configuration, and only the keys of for_each have to be known', async () => {
  const { project } = builtinProject(
    data('new') +
      data('a', 'for_each = toset(["k"])', 'input = sensitive(null)') +
      block(
        'import',
        'for_each = { k = terraform_data.new.id }',
        'to = terraform_data.a[each.key]',
        'id = each.key',
      ),
  );
  const [{ action, importing, before }] = (await project.plan()).changes;
  expect([action, importing, isSensitive(attributeOf(before, 'input'))]).toEqual([
    'no-op',
    { id: 'k' },
    true,
  ]);
});

test.each([
  ['resource', data, 'terraform_data'],
  ['module', call, 'module'],
])('the moves of a whole %s and of one instance agree, whichever is written first', async (_, make, type) => {
  const { apply, write, planned } = builtinProject(make('a', 'count = 2') + make('single'), data('x'));
  await apply();
  const move = (from: string, to: string) => moved(`${type}.${from}`, `${type}.${to}`);
  const moves = [move('a', 'b'), move('a[1]', 'c'), move('single', 'd'), move('single', 'single["k"]')];
  const blocks = make('b', 'count = 1') + make('c') + make('d', 'for_each = toset(["k"])');
  for (const written of [moves, moves.toReversed()]) {
    write(blocks + written.join(''));
    expect(await planned()).toEqual([]);
  }
  write(blocks + move('a', 'b') + move('a[1]', 'b[0]'));
  await expect(planned()).rejects.toThrow('Cyclic move statements');
});

test('a move into a module that is itself being moved there is refused, not passed over', async () => {
  const { apply, write, writeChild, planned } = builtinProject(call('m'), data('a'));
  await apply();
  writeChild(data('b'));
  write(
    call('n') +
      moved('module.m', 'module.n') +
      moved('module.m.terraform_data.a', 'module.n.terraform_data.b'),
  );
  await expect(planned()).rejects.toThrow('Cyclic move statements');
});

test('a nested module can take the place of the one around it', async () => {
  const { folder, apply, write, writeChild, planned } = builtinProject(call('m'), call('inner'));
  fs.mkdirSync(path.join(folder, 'm/m'));
  fs.writeFileSync(path.join(folder, 'm/m/main.tf'), data('a'));
  await apply();
  writeChild(data('a'));
  write(call('m') + moved('module.m.module.inner', 'module.m'));
  expect(await planned()).toEqual([]);
});

test('adding count keeps a module that has objects of its own, and not one that only calls others', async () => {
  const { folder, apply, write, writeChild, planned } = builtinProject(call('m'), call('inner'));
  fs.mkdirSync(path.join(folder, 'm/m'));
  fs.writeFileSync(path.join(folder, 'm/m/main.tf'), data('a'));
  await apply();
  write(call('m', 'count = 1'));
  expect(await planned()).toEqual(['create module.m[0].module.inner.a', 'delete module.m.module.inner.a']);
  write(call('m'));
  writeChild(call('inner') + data('own'));
  await apply();
  write(call('m', 'count = 1'));
  writeChild(call('inner', 'count = 1') + data('own', 'count = 1'));
  expect(await planned()).toEqual([]);
});

test('adding count keeps nothing in a module that is renamed at the same time', async () => {
  const { apply, write, writeChild, planned } = builtinProject(call('m'), data('a'));
  await apply();
  write(call('n') + moved('module.m', 'module.n'));
  writeChild(data('a', 'count = 1'));
  expect(await planned()).toEqual(['create module.n.a[0]', 'delete module.n.a']);
});

test.each([
  ['A module cannot be moved into itself', moved('module.x', 'module.x.module.y')],
  ['A module cannot be moved into itself', moved('module.x', 'module.x[0].module.y')],
  ['A module cannot be moved into itself', moved('module.x[0]', 'module.x[0].module.y')],
  ['is moved both to', moved('module.m[0].terraform_data.old', 'terraform_data.b')],
  ['is moved both to', moved('module.m[0].terraform_data.old', 'module.m[1].terraform_data.a')],
  ['are moved to module.m[1].terraform_data.a', moved('terraform_data.b', 'module.m[1].terraform_data.a')],
  [
    'Cyclic move statements',
    moved('module.x[0]', 'module.x[1]') +
      moved('module.x[0].terraform_data.b', 'module.x[1].terraform_data.c'),
  ],
  [
    'Cyclic move statements',
    moved('module.x[0]', 'module.x[1]') +
      moved('module.x[1].terraform_data.b', 'module.x[0].terraform_data.c'),
  ],
  [
    'Cyclic move statements',
    moved('module.x[0].module.y', 'module.x[1].module.y') +
      moved('module.x[0].module.y.terraform_data.b', 'module.x[1].module.y.terraform_data.c'),
  ],
])('moves with no one outcome are refused at their line: %s', async (message, moves) => {
  const child = data('a') + moved('terraform_data.old', 'terraform_data.a');
  const { planned } = builtinProject(call('m', 'count = 2') + moves, child);
  await expect(planned()).rejects.toThrow(message);
  await expect(planned()).rejects.toThrow(/main\.tf:\d+/);
});

test('a move may repeat one that a module makes, but not take the place that adding count fills', async () => {
  const child = data('a') + moved('terraform_data.old', 'terraform_data.a');
  const { apply, write, writeChild, planned } = builtinProject(call('m') + call('n'), data('old'));
  await apply();
  writeChild(child);
  write(call('m') + call('n') + moved('module.m.terraform_data.old', 'module.m.terraform_data.a'));
  expect(await planned()).toEqual([]);
  writeChild(data('old'));
  write(call('m', 'count = 1') + moved('module.n', 'module.m[0]'));
  await expect(planned()).rejects.toThrow('follows from adding or removing count');
});

test.each([
  ['terraform_data.a', data, '', 'count = 1'],
  ['terraform_data.a', data, 'count = 1', ''],
  ['module.a', call, '', 'count = 1'],
  ['module.a', call, 'count = 1', ''],
])('renaming %s keeps its object while a change of count is not applied', async (from, make, was, is) => {
  const { project, apply, write, planned } = builtinProject(make('a', was), data('x'));
  await apply();
  const objects = (await project.inspectState()).objects.map(({ id }) => id);
  const sources = { files: [parsedFile('main.tf', make('a', is))], jsonFiles: [] };
  write(renamed(sources, from, 'b', { stored: [from], objects, writesMove: true })[0].text);
  expect(await planned()).toEqual([]);
});
