import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sampleBytes, sampleText } from '../../e2e/formats/samples.ts';
import { EXCESSES, fuzz, mutatedBytes, mutatedJson, mutatedText, verdictOf } from '../../e2e/support/fuzz.ts';
import { DiagnosticError, fail } from '../common/values/diagnostics.ts';
import { stringValue, tupleValue } from '../common/values/value.ts';
import { fingerprintOf, readState } from './read.ts';
import { planRecovery } from './recovery.ts';
import { STATE, statePath, stateText } from './samples.testing.ts';
import { openState, peekState } from './store.ts';

const state = sampleText('workspace/terraform.tfstate');
const journal = sampleBytes('workspace/terraform.tfstate.journal');

/** What is accepted must also be written so that it reads back the same. */
function readAndWrite(text) {
  const written = readState(Buffer.from(text), STATE).printFile();
  let again;
  expect(() => (again = readState(written, STATE).printFile())).not.toThrow();
  expect(again.equals(written)).toBe(true);
}

test('a damaged state', () =>
  fuzz(
    fc.oneof(mutatedText(state), mutatedJson(state), mutatedBytes(Buffer.from(state))),
    readAndWrite,
    DiagnosticError,
  ));

test('a damaged journal, also with right checksums', () => {
  const records = journal
    .toString()
    .replace(/\n\0*$/, '')
    .split('\n')
    .map((line) => line.slice(17));
  const sealed = (texts) =>
    Buffer.from(texts.map((text) => `${fingerprintOf(text).slice(0, 16)} ${text}\n`).join(''));
  const forged = fc.oneof(
    ...records.map((record, at) => mutatedJson(record).map((text) => sealed(records.with(at, text)))),
  );
  const recover = (damaged) => {
    const { setAside, notices } = planRecovery(STATE, Buffer.from(state), damaged);
    if (setAside) fail(notices[0].detail);
  };
  return fuzz(fc.oneof(mutatedBytes(journal), forged), recover, DiagnosticError);
});

test.for(Object.entries(EXCESSES))('a state with %s in any place', async ([, excess]) => {
  for (const name of [
    'version',
    'serial',
    'value',
    'type',
    'module',
    'provider',
    'index_key',
    'attributes',
    'sensitive_attributes',
    'dependencies',
  ]) {
    const text = state.replace(`"${name}":`, () => `"${name}":${excess},"was":`);
    expect(text).not.toBe(state);
    await verdictOf(() => readState(Buffer.from(text), STATE).printFile(), DiagnosticError);
  }
});

test('a value too deep to read back is not written', async () => {
  const output = (depth) => {
    const value = Array(depth)
      .fill(0)
      .reduce((inner) => tupleValue([inner]), stringValue('core'));
    return { kind: 'put-output', name: `deep${depth}`, output: { value, sensitive: false } } as const;
  };
  const file = statePath();
  const store = await openState(file, { operation: 'edit' });
  await store.commit([output(240)]);
  await expect(store.commit([output(241)])).rejects.toThrow('more than 240 deep');
  await store.close();
  expect([...(await peekState(file)).state.outputs.keys()]).toEqual(['deep240']);
});

test('a state of more than 400 MB is refused unread', async () => {
  const file = statePath({ [STATE]: stateText([]) });
  fs.truncateSync(file, 401 * 2 ** 20);
  await expect(peekState(file)).rejects.toThrow('up to 400 MB');
  await expect(openState(file, { operation: 'apply' })).rejects.toThrow('up to 400 MB');
});
