import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { create, toBinary } from '@bufbuild/protobuf';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { DiagnosticError } from '../../common/values/diagnostics.ts';
import * as wire from '../../plugin/generated/tfplugin6_pb.ts';
import { pack } from '../../plugin/msgpack-wire.ts';
import { callText } from '../session/calls/copy.ts';
import { callDetail } from '../session/calls/detail.ts';
import { FILE_KIND, LIMITS } from './format.ts';
import { openRecording } from './open.ts';
import { saveRecording } from './save.ts';

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'pwb-recording-'));
const file = path.join(folder, 'calls.pwbcalls');
afterAll(() => fs.rmSync(folder, { recursive: true }));

const encoded = (descriptor, fields) =>
  Buffer.from(toBinary(descriptor, create(descriptor, fields))).toString('base64');
const attribute = (name, type, more = {}) => ({
  name,
  type: Buffer.from(JSON.stringify(type)),
  optional: true,
  ...more,
});
const attributes = [
  attribute('name', 'string'),
  attribute('any', 'dynamic'),
  attribute('password', 'string', { sensitive: true }),
];
const thing = (name) => ({ msgpack: pack({ name, any: null, password: 'canary-1234' }) });

const header = { kind: FILE_KIND, formatVersion: 1, secrets: 'included', dropped: 0 };
const running = { kind: 'process', id: 1, provider: 'a/b', schema: 0 };
const planning = (config) => ({
  kind: 'call',
  id: 1,
  process: 1,
  operation: 1,
  method: 'planResourceChange',
  protocol: 6,
  address: 'thing.a',
  startedAt: 1000,
  duration: 2,
  requestBytes: 1,
  responseBytes: 1,
  requests: [
    encoded(wire.PlanResourceChange_RequestSchema, {
      typeName: 'thing',
      priorState: { msgpack: pack(null) },
      config,
    }),
  ],
  responses: [encoded(wire.PlanResourceChange_ResponseSchema, { plannedState: thing('other') })],
});
const sound = (call: object = planning(thing('wanted'))): object[] => [
  header,
  {
    kind: 'schema',
    id: 0,
    protocol: 6,
    parts: [['resource', 'thing', encoded(wire.SchemaSchema, { block: { attributes } })]],
  },
  running,
  { kind: 'operation', id: 1, work: 'upgrade' },
  call,
  { kind: 'log', process: 1, time: 1001, message: 'got canary-1234', fields: [['a', 'b']], calls: [1] },
  { kind: 'end' },
];
const textOf = (items: object[]) => items.map((item) => `${JSON.stringify(item)}\n`).join('');

function open(text: string) {
  fs.writeFileSync(file, text);
  return openRecording(file);
}

/** Does all that the window can do with a file, and gives the calls as text. */
async function use(text: string) {
  const recording = await open(text);
  const { log } = recording;
  const shown = log.summaries().map(({ id }) => {
    callDetail(log, id, undefined);
    return callText(log, id, 'text') + callText(log, id, 'json');
  });
  await saveRecording(recording, file, false);
  expect((await openRecording(file)).log.summaries()).toHaveLength(shown.length);
  return shown.join('');
}

test('a file is read without its provider, also after an editor on Windows has saved it', async () => {
  const shown = await use(textOf(sound()));
  expect(shown).toMatch(/at name: .*\nConfigured: "wanted"\nPrior: null\nPlanned: "other"/);
  expect(shown).toContain('"operation": "upgrade"');
  expect(shown).toContain('got (sensitive)');
  expect(shown).not.toContain('canary');
  expect(await use(`\ufeff${textOf(sound()).replaceAll('\n', '\r\n')}\r\n`)).toBe(shown);
});

test.each([
  ['is not a recording', () => ''],
  ['is from a newer Provider Workbench', () => textOf([{ ...header, formatVersion: 2 }, { kind: 'new' }])],
  ['It ends after line 6', () => textOf(sound().slice(0, -1))],
  ['is incomplete', () => textOf(sound()).slice(0, -40)],
  ['Line 4 cannot be read: it is not JSON', () => textOf(sound()).replace('"work"', 'work')],
  ['Line 8 cannot be read: it stands after the end', () => textOf([...sound(), running])],
  ['there is no schema 0', () => textOf(sound().toSpliced(1, 1))],
  ['its requests.0 is not valid', () => textOf(sound({ ...planning(thing('a')), requests: ['AA*A'] }))],
  ['1,000,000 brackets and commas', () => textOf([header]) + '['.repeat(LIMITS.parts + 1)],
  ['500,000 lines', () => textOf([header]) + '\n'.repeat(LIMITS.lines)],
  [
    '25,000 processes',
    () => textOf([header, ...Array(LIMITS.processes + 1).fill({ ...running, schema: undefined })]),
  ],
])('refused: %s', async (message, text) => {
  await expect(open(text())).rejects.toThrow(message);
});

test('too large a file is refused unread', async () => {
  fs.writeFileSync(file, textOf(sound()));
  fs.truncateSync(file, LIMITS.megabytes * 2 ** 20 + 1);
  await expect(openRecording(file)).rejects.toThrow('The limit is 400 MB');
});

test.each([499, 3000])('a value that is %i deep costs no more than itself', async (depth) => {
  const msgpack = Buffer.concat([Buffer.alloc(depth, 0x91), pack(null)]);
  expect(await use(textOf(sound(planning({ msgpack }))))).toContain('"other"');
});

test('a changed file is read, or refused with its cause', async () => {
  const whole = textOf(sound());
  const leaf = fc.oneof(
    fc.jsonValue({ maxDepth: 1 }),
    fc.constantFrom(-1, 2 ** 53, 8e15, '__proto__', 'invokeAction'),
  );
  const withField = fc.tuple(fc.nat(6), fc.nat(), leaf).map(([line, at, value]) => {
    const names = Object.keys(sound()[line]);
    return textOf(sound().with(line, { ...sound()[line], [names[at % names.length]]: value }));
  });
  const withLetters = fc
    .array(fc.tuple(fc.nat(), fc.constantFrom(...'AQgw/9"{'.split(''))), { minLength: 1, maxLength: 3 })
    .map((edits) => {
      const inBase64 = [...whole.matchAll(/[\w+/]{40,}/g)].flatMap(({ 0: run, index }) =>
        Array.from(run, (_, at) => index + at),
      );
      return edits.reduce(
        (text, [at, letter]) =>
          text
            .split('')
            .with(inBase64[at % inBase64.length], letter)
            .join(''),
        whole,
      );
    });
  const cut = fc.nat(whole.length).map((length) => whole.slice(0, length));
  await fc.assert(
    fc.asyncProperty(fc.oneof(withField, withLetters, cut), async (text) => {
      const refusal = await open(text).then(
        () => undefined,
        (error) => error,
      );
      if (refusal) expect(refusal).toBeInstanceOf(DiagnosticError);
      else await use(text);
    }),
    { seed: 9, numRuns: 80 },
  );
});
