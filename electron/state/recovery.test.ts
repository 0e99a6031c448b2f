import fs from 'node:fs';
import os from 'node:os';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { temporaryFolder } from '../../e2e/support/folders.ts';
import { diskFull, holdTimers, periodicWrite, watchDisk } from './disk.testing.ts';
import { fingerprintOf } from './read.ts';
import {
  creation,
  fileNames,
  filesBeside,
  idOf,
  namesIn,
  put,
  remove,
  resourceJson,
  session,
  STATE,
  statePath,
  stateText,
  storedJson,
  summariesOf,
} from './samples.testing.ts';
import { openState, peekState } from './store.ts';

const JOURNAL = `${STATE}.journal`;
const existing = stateText([resourceJson('old')]);
const RECOVERED = 'Recovered the state of an interrupted run';
const LOST_CALL = 'Unknown outcome: create of terraform_data.lost';

beforeEach(() => void holdTimers());

/** Creates three objects. The file grows, keeps its length and shrinks. `progress` says what has been promised. */
async function busyRun(state, progress) {
  const store = await openState(state, { operation: 'apply' });
  const create = async (name, ...edits) => {
    await store.announce(creation(name));
    progress.started.push(name);
    await store.commit([put(name), ...edits], creation(name));
    progress.finished.push(name);
  };
  const written = (text) =>
    periodicWrite(() => progress.failed || fs.readFileSync(state, 'utf8').split(text).length > 200);
  try {
    await create('a', put('bulk', 'x'.repeat(200)));
    await written('x');
    await store.commit([put('bulk', 'y'.repeat(200))]);
    await written('y');
    await Promise.allSettled([create('b', remove('bulk')), create('c')]);
  } catch (error) {
    if (!progress.failed) throw error;
  }
  await store.close();
}

/** What a kill would leave at each step of `work`. */
async function crashesOf(state, work, progress = { started: [], finished: [] }) {
  const crashes = new Map();
  watchDisk(() => {
    const files = filesBeside(state);
    const key = JSON.stringify([
      progress,
      Object.entries(files).map(([name, bytes]) => [name, fingerprintOf(bytes)]),
    ]);
    crashes.set(key, { files, ...structuredClone(progress) });
  });
  await work(state, progress);
  watchDisk();
  return [...crashes.values()];
}

function expectNothingLost(snapshot, { started, finished }) {
  const names = namesIn(snapshot);
  const unknown = snapshot.notices.map(({ address }) => address);
  expect(names).toEqual(expect.arrayContaining(finished));
  expect(started.filter((name) => !names.includes(name) && !unknown.includes(idOf(name)))).toEqual([]);
  expect(finished.filter((name) => unknown.includes(idOf(name)))).toEqual([]);
  expect(summariesOf(snapshot).join()).not.toMatch(/journal/);
}

describe.each([
  ['a new state', {}],
  ['an existing state', { [STATE]: existing }],
])('with %s', (_, initial) => {
  test('a kill at any step, and another at any step of the recovery, loses nothing', async () => {
    const crashes = await crashesOf(statePath(initial), busyRun);
    expect(crashes.length).toBeGreaterThan(20);
    for (const crash of crashes) {
      const state = statePath(crash.files);
      const peeked = await peekState(state);
      expectNothingLost(peeked, crash);
      expect(namesIn(peeked).includes('old')).toBe(STATE in initial);
      const again = await crashesOf(state, session);
      expect(fingerprintOf(fs.readFileSync(state))).toBe(peeked.fingerprint);
      expect(fileNames(state)).not.toContain(JOURNAL);
      for (const { files } of again) {
        const recovered = await session(statePath(files));
        expectNothingLost(recovered, crash);
        expect(recovered.fingerprint).toBe(peeked.fingerprint);
      }
    }
  });

  test.each([
    ['once', (step, first) => step === first],
    ['from then on', (step, first) => step >= first],
  ])('a disk that fails at any step, %s, loses nothing unsaid', async (_, fails) => {
    for (let first = 0, reached = true; reached; first++) {
      const state = statePath(initial);
      const progress = { started: [], finished: [], failed: false };
      let step = 0;
      watchDisk((name) => {
        if (name === 'rm' || !fails(step++, first)) return;
        progress.failed = true;
        throw diskFull();
      });
      const error = await busyRun(state, progress).catch((thrown) => thrown);
      watchDisk();
      reached = progress.failed;
      if (error)
        expect(error.message).toMatch(/could not be brought up to date.*ENOSPC.*tfstate\.(journal|rescued)/);
      else if (progress.started.length > 0)
        expect(storedJson(state).resources.map(({ name }) => name)).toEqual(
          expect.arrayContaining(progress.started),
        );
      const reopened = await session(state);
      expect(namesIn(reopened)).toEqual(expect.arrayContaining(progress.finished));
      const named = [...namesIn(reopened).map(idOf), ...reopened.notices.map(({ address }) => address)];
      expect(named).toEqual(expect.arrayContaining(progress.started.map(idOf)));
    }
  });
});

test('after a failure no call starts, and a result in hand is saved at close', async () => {
  const state = statePath({ [STATE]: existing });
  const store = await openState(state, { operation: 'apply' });
  await store.announce(creation('a'));
  watchDisk(() => {
    throw diskFull();
  });
  await expect(store.commit([put('a')], creation('a'))).rejects.toThrow(/ENOSPC.*kept in memory/);
  watchDisk();
  await expect(store.announce(creation('b'))).rejects.toThrow(/create of terraform_data.b was not started/);
  await store.close();
  const reopened = await session(state);
  expect([namesIn(reopened), reopened.notices]).toEqual([['a', 'old'], []]);
});

test('results that the folder will not take are saved elsewhere, privately', async () => {
  const state = statePath({ [STATE]: existing });
  const elsewhere = temporaryFolder();
  const store = await openState(state, { operation: 'apply' });
  await store.announce(creation('a'));
  vi.spyOn(os, 'tmpdir').mockReturnValue(elsewhere);
  watchDisk((step) => {
    const writingElsewhere = fs
      .readdirSync(elsewhere, { recursive: true })
      .some((name) => name.endsWith('.draft'));
    if (step === 'write' && !writingElsewhere) throw diskFull();
  });
  await expect(store.commit([put('a')], creation('a'))).rejects.toThrow(/ENOSPC/);
  const { message } = await store.close().catch((error) => error);
  const copy = /saved as (\S+)\. /.exec(message)[1];
  expect(copy).toContain(elsewhere);
  expect(fs.statSync(copy).mode & 0o777).toBe(0o600);
  expect(namesIn(await peekState(copy))).toEqual(['a', 'old']);
  expect(fs.readFileSync(state, 'utf8')).toBe(existing);
});

describe('after a kill', () => {
  /** `written` has reached the state file at serial 8, `journaled` only the journal, and `lost` is under way. */
  async function killed() {
    const state = statePath({ [STATE]: existing });
    const store = await openState(state, { operation: 'apply' });
    await store.commit([put('written')]);
    await periodicWrite(() => fs.readFileSync(state, 'utf8').includes('written'));
    await store.announce(creation('lost'));
    await store.commit([put('journaled', 'a secret')]);
    const files = filesBeside(state);
    await store.close();
    return files;
  }

  test.each([
    ['as it was', (bytes) => bytes],
    ['cut to nothing', () => ''],
    ['cut in half', (bytes) => bytes.subarray(0, bytes.length / 2)],
    ['with blocks that never reached the disk', (bytes) => Buffer.from(bytes).fill(0, 0, 200)],
    ['as the run found it', () => existing],
  ])('a state file %s is brought up to date', async (_, damage) => {
    const files = await killed();
    const state = statePath({ ...files, [STATE]: damage(files[STATE]) });
    expect(summariesOf(await session(state, [], 'plan'))).toEqual([RECOVERED, LOST_CALL]);
    expect(storedJson(state)).toMatchObject({ lineage: 'first', serial: 9 });
    const reopened = await session(state, [], 'plan');
    expect(namesIn(reopened)).toEqual(['journaled', 'old', 'written']);
    expect(summariesOf(reopened)).toEqual([RECOVERED, LOST_CALL]);
  });

  test.each([
    ['a later serial', stateText([resourceJson('theirs')], { serial: 12 }), ['theirs']],
    ['the same serial and other content', stateText([resourceJson('theirs')], { serial: 8 }), ['theirs']],
    ['the first serial and other content', stateText([]), []],
    ['another lineage', stateText([resourceJson('old')], { lineage: 'second' }), ['old']],
    ['no file at all', undefined, []],
  ])('the journal is set aside if the state has %s', async (_, text, names) => {
    const state = statePath(await killed());
    if (text) fs.writeFileSync(state, text);
    else fs.rmSync(state);
    const peeked = await peekState(state);
    const store = await session(state, [], 'plan');
    expect([namesIn(peeked), namesIn(store), store.notices]).toEqual([names, names, peeked.notices]);
    expect(summariesOf(store)).toEqual([expect.stringContaining('no longer fits'), LOST_CALL]);
    const [{ detail }] = store.notices;
    expect(detail).toContain('terraform_data.journaled');
    expect(detail).not.toContain('a secret');
    expect(fs.readFileSync(/kept as (\S+)\. /.exec(detail)[1], 'utf8')).toContain('a secret');
    expect(fs.readFileSync(state, 'utf8')).toBe(text ?? '');
  });

  test('a journal that is set aside names only what the state lacks', async () => {
    const files = await killed();
    const later = files[STATE].toString().replace('"serial": 8', '"serial": 9');
    const [{ detail }] = (await session(statePath({ ...files, [STATE]: later }))).notices;
    expect(detail).toMatch(/lacks or has otherwise: terraform_data.journaled\.$/);
  });

  test('a state that someone else damaged is refused, and the journal stays', async () => {
    const state = statePath({
      ...(await killed()),
      [STATE]: stateText([resourceJson('theirs')], { serial: 12 }).slice(0, -9),
    });
    await expect(session(state)).rejects.toThrow(/corrupt/);
    expect(fileNames(state)).toContain(JOURNAL);
  });

  test('a last record that is torn is left out', async () => {
    const files = await killed();
    const state = statePath({
      ...files,
      [JOURNAL]: files[JOURNAL].subarray(0, files[JOURNAL].indexOf('a secret')),
    });
    const store = await session(state);
    expect([namesIn(store), summariesOf(store)]).toEqual([['old', 'written'], [LOST_CALL]]);
  });

  test('damage within the journal is reported with what follows it', async () => {
    const files = await killed();
    const { notices } = await session(
      statePath({ ...files, [JOURNAL]: files[JOURNAL].toString().replace('announce', 'announcf') }),
    );
    expect(notices).toMatchObject([
      {
        summary: expect.stringContaining('damaged'),
        detail: expect.stringContaining('terraform_data.journaled'),
      },
    ]);
  });

  test('a journal of a newer format stops the run, and stays for the release that can replay it', async () => {
    const header = '{"formatVersion":2}';
    const state = statePath({
      [STATE]: existing,
      [JOURNAL]: `${fingerprintOf(header).slice(0, 16)} ${header}\n`,
    });
    await expect(session(state)).rejects.toThrow('format 2');
    expect(fileNames(state)).toEqual([STATE, JOURNAL]);
  });
});
