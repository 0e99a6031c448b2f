import fs from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { changesRemote, type Method } from '../../electron/common/calls/methods.ts';
import type { CallDraft, Grid } from '../../electron/common/contract/call-views.ts';
import { CallLog } from '../../electron/workbench/calls/call-log.ts';
import { newOperation } from '../../electron/workbench/calls/operations.ts';
import { encodeCall } from '../../electron/plugin/codec/encode.ts';
import { callSources } from '../../electron/workbench/session/calls/sources.ts';
import { callHandlers } from '../../electron/workbench/session/handlers/calls.ts';
import { Session, type SessionOptions } from '../../electron/workbench/session/session.ts';
import { fixturePluginDirs, fixtureWorkspace } from '../support/fixture.ts';
import { temporaryFolder } from '../support/folders.ts';

const CANARY = 'canary-3f9a1c77e2';
const { folder, env, remote } = fixtureWorkspace(`
provider "fixture" {
  region = "east"
  token  = "${CANARY}-token"
}
provider "fixture" {
  alias  = "west"
  region = "west"
}
resource "fixture_thing" "a" {
  name   = "a"
  secret = "${CANARY}"
  data   = tolist(["x"])
  tags   = { "a b" = "$\${c}" }
}
resource "fixture_thing" "b" {
  provider = fixture.west
  name     = "b"
  value    = fixture_thing.a.id
}
`);
const session = new Session({
  env,
  pluginDirs: fixturePluginDirs,
  desktop: { keychain: { isAvailable: () => false } },
  emit: () => undefined,
} as unknown as SessionOptions);
const handlers = callHandlers(session);
const log = session.calls;

const last = (method: Method, address: string) =>
  log
    .summaries()
    .findLast(
      (call) => call.method === method && call.address === address && call.operation.kind !== 'resend',
    )!.id;
const texts = (grid: Grid | undefined, path: string) =>
  grid?.rows.find((row) => row.path === path)?.cells.map(({ text }) => text);

async function send(draft: CallDraft, text = draft.text, setup = draft.setup ?? '') {
  return handlers.sendCallDraft({ draft: draft.id, text, setup, isConfirmed: changesRemote(draft.method) });
}

async function answerTo(...request: Parameters<typeof send>) {
  const { id, problems } = await send(...request);
  expect(problems).toEqual([]);
  return (await handlers.callDetail({ id: id! }))!;
}

const compose = (method: Method, typeName?: string) =>
  handlers.draftCall({ provider: 'fixture', method, typeName });

beforeAll(async () => {
  await session.open([folder]);
  const plan = await session.workspace.plan({});
  await session.workspace.apply({ planId: plan!.id });
  await session.workspace.plan({});
});
afterAll(() => session.close());

describe('sending again', () => {
  test('an untouched text sends the same bytes, secrets included, and shows none', async () => {
    const original = last('planResourceChange', 'fixture_thing.a');
    const draft = await handlers.draftResend({ id: original });
    const detail = await answerTo(draft);
    const { id } = detail.summary;
    expect(log.get(id)?.requests.map((bytes) => [...bytes])).toEqual(
      log.get(original)?.requests.map((bytes) => [...bytes]),
    );
    expect(detail.summary.process).not.toBe(log.get(original)?.process);
    expect(detail.original?.response.rows.filter(({ state }) => state === 'differs')).toEqual([]);
    expect(texts(detail.stages, '(identity).id')).toEqual(['', '"a-1"', '', '"a-1"']);

    const shown = [draft.text];
    for (const call of log.summaries()) {
      shown.push(JSON.stringify(await handlers.callDetail({ id: call.id })));
      for (const format of ['text', 'json'] as const)
        shown.push(await handlers.callText({ id: call.id, format }));
    }
    expect(shown.join()).not.toContain(CANARY);
    const secret = detail.stages?.rows.find(({ path }) => path === 'secret')?.cells[0]?.secret ?? '';
    expect(await handlers.revealCallSecret({ id, secret })).toBe(`"${CANARY}"`);
  });

  test('stored attributes are edited as values, with their secrets by reference', async () => {
    const draft = await handlers.draftResend({ id: last('upgradeResourceState', 'fixture_thing.a') });
    expect(draft.text).toMatch(/secret += secret\[1\]/);
    const detail = await answerTo(draft, draft.text.replace(/name( +)= "a"/, 'name$1= "edited"'));
    expect(texts(detail.original?.response, 'upgraded_state.name')).toEqual(['"a"', '"edited"']);
    expect(detail.original?.response.rows.find(({ path }) => path === 'upgraded_state.secret')?.state).toBe(
      'same',
    );
  });

  test("it is configured as the original was, and the provider's complaint stands on the text", async () => {
    const draft = await handlers.draftResend({ id: last('planResourceChange', 'fixture_thing.b') });
    const text = draft.text.replaceAll(/on_plan( +)= null/g, 'on_plan$1= "error"');
    const { problems } = await send(draft, text);
    expect(problems.map(({ range }) => text.slice(range?.start.offset, range?.end.offset))).toEqual([
      '"error"',
    ]);
    const configure = log.summaries().findLast(({ method }) => method === 'configureProvider')!;
    expect(configure.operation.kind).toBe('resend');
    expect(texts((await handlers.callDetail({ id: configure.id }))?.request, 'config.region')).toEqual([
      '"west"',
    ]);
  });

  test('an apply needs consent, and never stores the placeholders of a recording', async () => {
    const original = last('applyResourceChange', 'fixture_thing.a');
    const draft = await handlers.draftResend({ id: original });
    const unasked = { draft: draft.id, text: draft.text, setup: 'original', isConfirmed: false };
    await expect(handlers.sendCallDraft(unasked)).rejects.toThrow('needs your consent');

    const recording = new CallLog();
    const capture = recording.open({ provider: 'pwb/fixture', path: '/elsewhere/provider' });
    const { schema } = log.process(log.get(original)!.process)!;
    capture.connected({ schema: schema! });
    const id = capture.add({
      ...encodeCall(log.masked(original), 6, schema),
      startedAt: 0,
      operation: newOperation('recording'),
    });
    const recorded = await handlers.draftResend({ source: callSources(session).add(recording), id });
    expect(recorded.setup).toBeUndefined();
    const { problems } = await send(recorded, recorded.text, 'workspace fixture');
    expect(new Set(problems.map(({ summary }) => summary))).toEqual(
      new Set(['The recording lacks this secret']),
    );
    expect(remote.calls('create')).toHaveLength(2);
  });
});

describe('composing', () => {
  test('every method has a skeleton that can be sent', async () => {
    for (const { method, obstacle } of await handlers.callMethods('fixture')) {
      expect(obstacle).toBeUndefined();
      const [typeName] = await handlers.callTypes({ provider: 'fixture', method });
      const { id, text } = await compose(method, typeName);
      expect([method, (await handlers.checkCallDraft({ draft: id, text })).problems]).toEqual([method, []]);
    }
  });

  test("a stream's events are in order", async () => {
    const draft = await compose('invokeAction', 'fixture_notify');
    const { text } = await handlers.fillCallDraft({
      draft: draft.id,
      text: draft.text,
      body: 'name = "n"\nsteps = 2\n',
    });
    const { response } = await answerTo(draft, text, 'workspace fixture.west');
    expect(response.rows.filter(({ depth }) => depth === 1).map(({ path }) => path)).toEqual([
      'event 1.progress',
      'event 2.progress',
      'event 3.completed',
    ]);
  });

  test('a state store is configured again for each call', async () => {
    const configure = await compose('configureStateStore', 'fixture_store');
    await answerTo(configure, configure.text.replace(/folder += null/, `folder = "${temporaryFolder()}"`));
    const { response } = await answerTo(await compose('getStates', 'fixture_store'));
    expect(response.rows[0]?.path).toBe('state_ids');
  });

  test('a call that hangs is stopped, and its answer kept', async () => {
    const draft = await compose('readDataSource', 'fixture_lookup');
    const sending = send(
      draft,
      'type_name = "fixture_lookup"\nconfig = { name = "a", on_read = "hang" }\nprovider_meta = null',
    );
    await expect.poll(() => remote.calls('read_data'), { timeout: 30_000 }).toHaveLength(1);
    await handlers.cancelSentCall();
    expect(log.summary((await sending).id!)).toMatchObject({ status: 'answered', errors: 1 });
  });

  test('Stop reaches no process of a running apply', async () => {
    const { workspace } = session;
    fs.appendFileSync(
      join(folder, 'main.tf'),
      'resource "fixture_thing" "c" {\n name = "c"\n on_create = "hang"\n}\n',
    );
    const applying = workspace.apply({ planId: (await workspace.plan({}))!.id });
    await expect.poll(() => remote.calls('create'), { timeout: 30_000 }).toHaveLength(3);
    await answerTo(await compose('stopProvider'));
    await expect(send(await compose('applyResourceChange', 'fixture_thing'))).rejects.toThrow(
      'An operation is running',
    );
    expect(log.summary(last('applyResourceChange', 'fixture_thing.c'))?.status).toBe('running');
    workspace.cancel();
    await applying;
  });
});
