import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import { session, storedJson, summariesOf } from '../../electron/state/samples.testing.ts';
import { peekState } from '../../electron/state/store.ts';
import { fixtureWorkspace } from '../support/fixture.ts';
import { tofuInit, tofuOutput } from '../support/tofu.ts';
import { remoteIdsIn, soon, startApply, stateIn, thing } from './state.testing.ts';

const secondHangs = [
  thing('first'),
  thing('second', { value: 'fixture_thing.first.id', on_create: '"hang"' }),
  thing('third', { value: 'fixture_thing.second.id' }),
].join('');

async function hangingApply() {
  const workspace = fixtureWorkspace(secondHangs);
  const apply = startApply(workspace);
  await vi.waitFor(() => expect(workspace.remote.ids()).toContain('second-1'), soon);
  return { ...workspace, ...apply, state: stateIn(workspace.folder) };
}

test.concurrent('Ctrl-C sends Stop, and saves what comes back', async () => {
  const { child, ended, remote, state } = await hangingApply();
  child.kill('SIGINT');
  expect((await ended).status).toBe(1);
  expect(remote.calls('stop')).not.toEqual([]);
  expect(remote.ids()).toEqual(['first-1', 'second-1']);
  expect(storedJson(state).resources.map(({ name, instances }) => [name, instances[0].status])).toEqual([
    ['first', undefined],
    ['second', 'tainted'],
  ]);
  expect((await peekState(state)).notices).toEqual([]);
});

test.concurrent('after a kill OpenTofu sees a recent state, and what it then does stands', async () => {
  const { child, ended, folder, env, state, write } = await hangingApply();
  await vi.waitFor(() => expect(storedJson(state).resources).toHaveLength(1), soon);
  child.kill('SIGKILL');
  await ended;

  write(thing('theirs'));
  await tofuInit(folder, { env });
  expect(await tofuOutput(folder, ['apply', '-auto-approve'], { env })).toContain(
    '1 added, 0 changed, 1 destroyed',
  );
  const store = await session(state, [], 'plan');
  expect(remoteIdsIn(store)).toEqual(['theirs-1']);
  expect(summariesOf(store)).toEqual([
    expect.stringContaining('no longer fits'),
    'Unknown outcome: create of fixture_thing.second',
  ]);
});

test.concurrent('a create that crashes its provider is named until an apply has shown it', async () => {
  const workspace = fixtureWorkspace(thing('a', { on_create: '"crash_after"' }));
  expect((await startApply(workspace).ended).status).toBe(1);
  workspace.write(thing('a'));
  const again = await startApply(workspace).ended;
  expect(again).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('Unknown outcome: create of fixture_thing.a'),
  });
  expect((await peekState(stateIn(workspace.folder))).notices).toEqual([]);
});

test.concurrent('when files may not grow, calls stop and every result is saved', async () => {
  const count = 60;
  const workspace = fixtureWorkspace(
    thing('many', { count, name: '"n${count.index}"', value: `"${'x'.repeat(2000)}"` }),
  );
  const { folder, remote } = workspace;
  // 400 blocks of 512 bytes: enough for the provider's log, and too little for the journal.
  const limited = await startApply(workspace, ['/bin/sh', '-c', 'ulimit -f 400 && exec "$@"', 'sh']).ended;
  expect(limited).toMatchObject({ status: 1, stderr: expect.stringContaining('EFBIG') });
  expect(remote.ids().length).toBeGreaterThan(0);
  expect(remote.ids().length).toBeLessThan(count);
  const store = await session(stateIn(folder), [], 'plan');
  expect([remoteIdsIn(store), store.notices]).toEqual([remote.ids().sort(), []]);

  expect(await startApply(workspace).ended).toMatchObject({ status: 0 });
  expect(remote.ids()).toHaveLength(count);
  expect(fs.readdirSync(folder).filter((name) => name.includes('tfstate'))).toEqual([
    'terraform.tfstate',
    'terraform.tfstate.backup',
  ]);
});
