import { expect, test } from 'vitest';
import { fixtureProject, thing } from './engine.testing.ts';

const EAGER = 'lifecycle { create_before_destroy = true }';
const chain = (trigger: string, last = '') =>
  thing('a', `trigger = "${trigger}"`, 'delay_ms = 20') +
  thing('b', 'trigger = fixture_thing.a.id', 'delay_ms = 20', last) +
  thing('c', 'value = fixture_thing.b.id');

function expectOneAtATime(calls) {
  for (const [index, call] of calls.slice(1).entries()) expect(call.start).toBeGreaterThan(calls[index].end);
}

test('creates along the dependencies, and destroys against them', async () => {
  const { apply, write, changes, remote } = fixtureProject(chain('1'));
  await apply();
  write(chain('2'));
  await apply();
  // With the blocks gone, only the state knows the order.
  write('');
  await apply();
  expect(changes().join(', ')).toBe(
    'create a, create b, create c, delete b, delete a, create a, create b, update c, delete c, delete b, delete a',
  );
  expectOneAtATime(remote.calls('create', 'update', 'delete'));
});

test('create_before_destroy spreads to dependencies, and destroys after dependants are updated', async () => {
  const { apply, write, changes, remote, stored } = fixtureProject(chain('1', EAGER));
  await apply();
  expect(['a', 'b', 'c'].map((name) => stored(name)[0].create_before_destroy)).toEqual([
    true,
    true,
    undefined,
  ]);
  remote.clearCalls();
  write(chain('2', EAGER));
  await apply();
  expect(changes().join(', ')).toBe('create a, create b, update c, delete b, delete a');
  expectOneAtATime(remote.calls('create', 'update', 'delete'));
  expect(remote.ids()).toEqual(['a-2', 'b-2', 'c-1']);
});

test.for([
  ['', 'delete a, update b'],
  [EAGER, 'update b, delete a'],
])('removing what another object used, with "%s": %s', async ([lifecycle, order]) => {
  const { apply, write, changes, remote } = fixtureProject(
    thing('a', lifecycle) + thing('b', 'value = fixture_thing.a.id'),
  );
  await apply();
  remote.clearCalls();
  write(thing('b'));
  await apply();
  expect(changes().join(', ')).toBe(order);
});

test('order holds through an object that does not change', async () => {
  const text = (value: string) =>
    thing('a', `value = "${value}"`, 'delay_ms = 50') +
    thing('b', 'depends_on = [fixture_thing.a]') +
    thing('c', `value = "${value}"`, 'depends_on = [fixture_thing.b]');
  const { apply, write, remote, stored } = fixtureProject(text('1'));
  await apply();
  write(text('2'));
  await apply();
  expect(remote.calls('update').map(({ name }) => name)).toEqual(['a', 'c']);
  expectOneAtATime(remote.calls('update'));
  expect(stored('c')[0].dependencies).toEqual(['fixture_thing.a', 'fixture_thing.b']);
});

test('a dependency that turns around while both objects are replaced does not deadlock', async () => {
  const { apply, write, remote } = fixtureProject(thing('a') + thing('b', 'trigger = fixture_thing.a.id'));
  await apply();
  write(thing('a', 'trigger = fixture_thing.b.id') + thing('b'));
  await apply();
  expect(remote.ids()).toEqual(['a-2', 'b-2']);
});

test('what a provider is configured from outlives the objects made with it', async () => {
  const provider = 'provider "fixture" {\nalias = "inner"\nregion = fixture_thing.cluster.id\n}\n';
  const { apply, remote } = fixtureProject(
    provider + thing('cluster') + thing('inside', 'provider = fixture.inner', 'delay_ms = 30'),
  );
  await apply();
  expect(remote.read('inside-1')?.get('region')).toBe('cluster-1');
  await apply({ mode: 'destroy' });
  expect(remote.calls('delete').map(({ name }) => name)).toEqual(['inside', 'cluster']);
  expectOneAtATime(remote.calls('delete'));
});

test.for([1, 3])('never runs more than %i calls at once', async (parallelism) => {
  const { apply, remote } = fixtureProject(
    'resource "fixture_thing" "n" {\ncount = 7\nname = "n${count.index}"\ndelay_ms = 150\n}',
  );
  await apply({ parallelism });
  const calls = remote.calls('create');
  const runningAt = (position) =>
    calls.filter(({ start, end }) => start <= position && position < end).length;
  expect(Math.max(...calls.map(({ start }) => runningAt(start)))).toBe(parallelism);
});

test('a failure stops what depends on it, and nothing else', async () => {
  const { tryApply, remote } = fixtureProject(
    thing('bad', 'on_create = "error"') +
      thing('after', 'value = fixture_thing.bad.id') +
      thing('slow', 'delay_ms = 100') +
      thing('next', 'value = fixture_thing.slow.id'),
  );
  const { diagnostics, counts } = await tryApply();
  expect(diagnostics).toMatchObject([
    { address: 'fixture_thing.bad', range: { file: 'main.tf', start: { line: 3 } } },
  ]);
  expect([counts.added, remote.ids()]).toEqual([2, ['next-1', 'slow-1']]);
});
