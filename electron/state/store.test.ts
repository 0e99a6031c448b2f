import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseProviderConfigAddress } from '../common/addresses/provider.ts';
import { jsonObject } from '../common/json/json.ts';
import { DiagnosticError } from '../common/values/diagnostics.ts';
import { holdTimers, periodicWrite, watchDisk } from './disk.testing.ts';
import {
  creation,
  fileNames,
  namesIn,
  put,
  remove,
  resourceJson,
  session,
  STATE,
  statePath,
  stateText,
  storedJson,
  storedObject,
  summariesOf,
} from './samples.testing.ts';
import { dismissNotices, openState, peekState } from './store.ts';

const existing = stateText([resourceJson('a')]);

describe('serial and lineage', () => {
  test('start with the first change, and the lineage stays', async () => {
    const state = statePath();
    expect((await peekState(state)).state).toMatchObject({ lineage: '', serial: 0 });
    await session(state, [put('a')]);
    const { lineage } = storedJson(state);
    expect(lineage).toMatch(/^[\da-f-]{36}$/);
    await session(state, [put('b')]);
    expect(storedJson(state)).toMatchObject({ lineage, serial: 2 });
  });

  test('stay, with the very bytes, if nothing changes', async () => {
    const text = stateText([
      resourceJson('a', {
        attributes: { z: 'z', id: 'a' },
        dependencies: ['t.b', 't.a'],
        identity_schema_version: 0,
      }),
    ]);
    const state = statePath({ [STATE]: text });
    const same = { attributes: { json: jsonObject({ id: 'a', z: 'z' }) }, dependencies: ['t.a', 't.b'] };
    await session(state, [{ kind: 'put', object: storedObject('terraform_data.a', same) }, remove('absent')]);
    expect(fileNames(state)).toEqual([STATE]);
    await session(state, [put('b'), remove('b')]);
    expect(fs.readFileSync(state, 'utf8')).toBe(text);
  });

  test('move when only the provider does', async () => {
    const state = statePath({ [STATE]: existing });
    const provider = 'provider["example.test/a/b"].east';
    const { object } = put('a');
    await session(state, [
      { kind: 'put', object: { ...object, provider: parseProviderConfigAddress(provider) } },
    ]);
    expect(storedJson(state)).toMatchObject({ serial: 8, resources: [{ provider }] });
  });
});

test('the fingerprint follows lineage, serial and content, and takes missing for empty', async () => {
  const fingerprint = async (files) => (await peekState(statePath(files))).fingerprint;
  expect(await fingerprint({})).toBe(await fingerprint({ [STATE]: '' }));
  const texts = [
    '',
    existing,
    stateText([]),
    stateText([], { serial: 8 }),
    stateText([], { lineage: 'second' }),
  ];
  const fingerprints = await Promise.all(texts.map((text) => fingerprint({ [STATE]: text })));
  expect(new Set(fingerprints).size).toBe(texts.length);
  expect((await session(statePath({ [STATE]: existing }))).fingerprint).toBe(fingerprints[1]);
});

test('a plan leaves a folder without state empty', async () => {
  const state = statePath();
  const store = await session(state, [], 'plan');
  await dismissNotices(state);
  expect(fileNames(state)).toEqual([]);
  expect(store.fingerprint).toBe((await session(state, [], 'apply')).fingerprint);
});

test('keeps a backup and makes every file private', async () => {
  const state = statePath({ [STATE]: existing, [`${STATE}.backup`]: 'older' });
  const modes = () =>
    fileNames(state).map((name) => [name, fs.statSync(path.join(state, '..', name)).mode & 0o777]);
  for (const file of [state, `${state}.backup`]) fs.chmodSync(file, 0o644);
  const store = await openState(state, { operation: 'apply' });
  await store.commit([put('b')]);
  expect(modes()).toEqual([
    ['.terraform.tfstate.lock.info', 0o600],
    [STATE, 0o644],
    [`${STATE}.backup`, 0o600],
    [`${STATE}.journal`, 0o600],
  ]);
  await store.close();
  expect(modes()).toEqual([
    [STATE, 0o600],
    [`${STATE}.backup`, 0o600],
  ]);
  expect(fs.readFileSync(`${state}.backup`, 'utf8')).toBe(existing);
});

describe('the lock', () => {
  test('excludes a second store, says who holds it, and survives a peek', async () => {
    const state = statePath({ [STATE]: existing });
    const store = await openState(state, { operation: 'apply' });
    await peekState(state);
    await expect(session(state)).rejects.toThrow(
      new RegExp(`locked.*@.* for apply since .*process ${process.pid}`),
    );
    expect(fileNames(state)).toContain('.terraform.tfstate.lock.info');
    await store.close();
    expect(namesIn(await session(state))).toEqual(['a']);
  });

  test('is not held by a leftover info file', async () => {
    const state = statePath({ [STATE]: existing, '.terraform.tfstate.lock.info': '{"Who":"gone"}' });
    await session(state);
    expect(fileNames(state)).toEqual([STATE]);
  });

  test.each([
    ['removed', (state) => fs.rmSync(state)],
    ['rewritten', (state) => fs.writeFileSync(state, stateText([], { serial: 8 }))],
  ])('when ignored and the file %s, the results go beside it', async (_, interfere) => {
    const state = statePath({ [STATE]: existing });
    const store = await openState(state, { operation: 'apply' });
    await store.commit([put('b')]);
    interfere(state);
    const { message } = await store.close().catch((error) => error);
    expect(namesIn(await peekState(/saved as (\S+)\. /.exec(message)[1]))).toEqual(['a', 'b']);
  });
});

test('a folder in place of the file is a diagnostic', async () => {
  const state = statePath({ [`${STATE}/file`]: '' });
  await expect(session(state)).rejects.toBeInstanceOf(DiagnosticError);
  await expect(peekState(state)).rejects.toBeInstanceOf(DiagnosticError);
});

test('a peek during a run shows its results and takes no running call for lost', async () => {
  const state = statePath();
  const store = await openState(state, { operation: 'apply' });
  await store.announce(creation('b'));
  await store.commit([put('a')]);
  const peeked = await peekState(state);
  expect([namesIn(peeked), peeked.notices]).toEqual([['a'], []]);
  await store.close();
});

test('the file follows in place while the run goes on', async () => {
  holdTimers();
  const state = statePath({ [STATE]: existing });
  const { ino } = fs.statSync(state);
  const store = await openState(state, { operation: 'apply' });
  for (const name of ['second', 'third']) {
    await store.commit([put(name)]);
    await periodicWrite(() => fs.readFileSync(state, 'utf8').includes(name));
  }
  await store.close();
  expect(storedJson(state).serial).toBe(9);
  expect(fs.statSync(state).ino).toBe(ino);
});

test('close waits for commits under way, and refuses later ones', async () => {
  const state = statePath();
  const store = await openState(state, { operation: 'apply' });
  await Promise.all([store.commit([put('a')]), store.close(), store.close()]);
  await expect(store.commit([put('b')])).rejects.toThrow(/closed/);
  await expect(store.announce(creation('b'))).rejects.toThrow(/closed/);
  expect(namesIn(await peekState(state))).toEqual(['a']);
});

describe('a call that never settled', () => {
  const notice = ['Unknown outcome: create of terraform_data.lost'];
  async function withLostCall() {
    const state = statePath();
    const store = await openState(state, { operation: 'apply' });
    await Promise.all([store.announce(creation('lost')), store.announce(creation('failed'))]);
    await store.commit([], creation('failed'));
    await store.close();
    return state;
  }

  test('is named until an apply has shown it', async () => {
    const state = await withLostCall();
    expect(summariesOf(await session(state, [], 'plan'))).toEqual(notice);
    expect(summariesOf(await session(state, [put('a')], 'edit'))).toEqual(notice);
    expect(summariesOf(await session(state, [], 'apply'))).toEqual(notice);
    expect((await peekState(state)).notices).toEqual([]);
  });

  test('is named until dismissed', async () => {
    const state = await withLostCall();
    expect(summariesOf(await peekState(state))).toEqual(notice);
    await dismissNotices(state);
    expect(fileNames(state)).toEqual([STATE]);
  });
});

test('20,000 commits share their syncs, and each writes only itself', async () => {
  holdTimers();
  const state = statePath();
  const store = await openState(state, { operation: 'apply' });
  const steps = [];
  watchDisk((step) => steps.push(step));
  const sizes = [];
  for (let round = 0; round < 20; round++) {
    await Promise.all(
      Array.from({ length: 1000 }, (_, index) => store.commit([put(`r${10_000 + round * 1000 + index}`)])),
    );
    sizes.push(fs.statSync(`${state}.journal`).size);
  }
  expect(steps.filter((step) => step === 'datasync')).toHaveLength(1 + 20);
  expect(sizes[19] - sizes[18]).toBe(sizes[1] - sizes[0]);
  await store.close();
  expect(storedJson(state).resources).toHaveLength(20_000);
});
