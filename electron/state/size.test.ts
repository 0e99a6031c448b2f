import fs from 'node:fs';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { holdTimers, periodicWrite } from './disk.testing.ts';
import {
  creation,
  fileNames,
  filesBeside,
  namesIn,
  put,
  session,
  STATE,
  statePath,
  storedJson,
} from './samples.testing.ts';
import { openState, peekState } from './store.ts';

const limits = vi.hoisted(() => ({ megabytes: 1, values: 1000 }));
vi.mock('./limits.ts', () => ({ STATE_LIMITS: limits }));
beforeEach(() => void Object.assign(limits, { megabytes: 1, values: 1000 }));

const storedNames = (state) => storedJson(state).resources.map(({ name }) => name);
const countOf = (json) =>
  Object.values(json && typeof json === 'object' ? json : {}).reduce((sum, part) => sum + countOf(part), 1);

describe.each([
  ['2 MB, and a state of up to 1 MB', [put('big', 'x'.repeat(2 ** 20))]],
  ['more than the 1,000 JSON values', Array.from({ length: 200 }, (_, index) => put(`n${index}`))],
])('a state that grows to %s', (excess, edits) => {
  test('gets every result, and both that run and the next say who can read it', async () => {
    const state = statePath();
    const store = await openState(state, { operation: 'apply' });
    await store.commit(edits);
    await store.announce(creation('z'));
    await store.commit([put('z')], creation('z'));
    await expect(store.close()).rejects.toThrow(new RegExp(`is saved, but .*${excess}.*OpenTofu`));
    expect([fileNames(state), storedNames(state).length]).toEqual([[STATE], edits.length + 1]);
    const refusal = new RegExp(`too large.*${excess}.*OpenTofu`);
    await expect(peekState(state)).rejects.toThrow(refusal);
    await expect(openState(state, { operation: 'plan' })).rejects.toThrow(refusal);
  });

  test('still gets the results of a run that is killed afterwards', async () => {
    holdTimers();
    const state = statePath();
    const store = await openState(state, { operation: 'apply' });
    await store.commit(edits);
    await periodicWrite(() => fs.readFileSync(state, 'utf8').endsWith('\n}\n'));
    await store.commit([put('z')]);
    await store.announce(creation('lost'));
    const killed = statePath(filesBeside(state));
    await expect(store.close()).rejects.toThrow('is saved');

    expect(storedNames(killed)).not.toContain('z');
    expect(namesIn(await peekState(killed))).toContain('z');
    const { diagnostics } = await openState(killed, { operation: 'plan' }).catch((error) => error);
    expect(diagnostics.map(({ summary }) => summary)).toEqual([
      'The state is saved, but has grown too large for Provider Workbench',
      'Recovered the state of an interrupted run',
      'Unknown outcome: create of terraform_data.lost',
    ]);
    expect(storedNames(killed)).toEqual(storedNames(state));
    expect(fileNames(killed)).not.toContain(`${STATE}.journal`);
  });
});

test('writing and reading agree on the very value that is one too many', async () => {
  const edits = [put('a', '[\n{\n,\n'), put('b')];
  const state = statePath();
  await session(state, edits);
  limits.values = countOf(storedJson(state));
  await session(statePath(), edits);
  expect(namesIn(await peekState(state))).toEqual(['a', 'b']);
  limits.values--;
  await expect(session(statePath(), edits)).rejects.toThrow('is saved');
  await expect(peekState(state)).rejects.toThrow('too large');
});
