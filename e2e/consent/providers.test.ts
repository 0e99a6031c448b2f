import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { PLATFORM } from '../../electron/catalog/layouts.ts';
import { diagnosticsOf } from '../../electron/common/values/diagnostics.ts';
import { duringOperation } from '../../electron/workbench/calls/operations.ts';
import { temporaryFolder } from '../support/folders.ts';
import { pluginDir, providerBinary } from '../support/lab.ts';
import { ALLOW, pageOn } from './page.testing.ts';

// Every provider is on this machine, in the mirror of the CLI configuration.

const DECLINED = 'The provider local was not allowed';
const REQUIRED =
  'terraform {\n  required_providers {\n    local = { source = "registry.terraform.io/hashicorp/local" }\n  }\n}\n';

function writingOutside() {
  const file = path.join(temporaryFolder(), 'made');
  return {
    file,
    text: `${REQUIRED}resource "local_file" "a" {\n  filename = "${file}"\n  content  = ""\n}\n`,
  };
}

test('a provider that only the page named validates, and does nothing else until the user allows it', async () => {
  const { file, text } = writingOutside();
  const folder = temporaryFolder({ 'main.tf': '' });
  const page = await pageOn([folder]);
  await page.write(text.replace('content ', 'contents'));
  expect(await page.session.workspace.checker.live.validate()).toMatchObject([
    { summary: 'Unsupported argument' },
  ]);
  expect(page.questions()).toEqual([]);

  await page.write(text);
  // Neither does it help to open the folder again, or the binary from the list of those found.
  await page.call.open([folder, await page.call.providerExecutable(providerBinary('local'))]);
  expect(await page.planProblems()).toMatchObject([{ summary: DECLINED }]);
  expect(page.questions()).toEqual([expect.stringContaining(providerBinary('local'))]);

  const draft = await page.call.draftCall({
    provider: 'local',
    method: 'readDataSource',
    typeName: 'local_file',
  });
  const byHand = { draft: draft.id, text: draft.text, setup: 'none', isConfirmed: true };
  for (const attempt of [page.call.sendCallDraft(byHand), page.call.startRunRecording(['local'])].map(
    (work) => Promise.resolve(work).catch(diagnosticsOf),
  ))
    expect(JSON.stringify(await attempt)).toContain(DECLINED);
  const sent = page.session.calls.summaries().map(({ method }) => method);
  expect(sent.filter((method) => !/^(get|validate)/.test(method))).toEqual([]);

  page.user.answer = ALLOW;
  expect(await page.planProblems()).toEqual([]);
  page.questions();
  await page.apply();
  expect(fs.existsSync(file)).toBe(true);
  expect(page.questions()).toEqual([]);
});

test('typing a function asks nothing, and each plan asks until it is allowed', async () => {
  const page = await pageOn([temporaryFolder({ 'main.tf': '' })]);
  const source = 'provider::local::direxists(".")';
  await page.write(`${REQUIRED}output "o" {\n  value = ${source}\n}\n`);
  await page.call.expressionValue({ block: 'output.o', source });
  const validated = duringOperation('validation', () => page.session.workspace.checker.live.validate());
  expect(JSON.stringify(await validated)).toContain(DECLINED);
  expect(page.questions()).toEqual([]);

  expect(JSON.stringify(await page.planProblems())).toContain(DECLINED);
  page.user.answer = ALLOW;
  expect(await page.planProblems()).toEqual([]);
  expect(page.questions()).toHaveLength(2);
});

test('what the user opened is not asked about: a folder that names it, its binary, or a folder of providers', async () => {
  const { text } = writingOutside();
  const empty = () => temporaryFolder({ 'main.tf': '' });
  const inModule = temporaryFolder({
    'main.tf': 'module "m" {\n  source = "./m"\n}\n',
    'm/main.tf': REQUIRED,
  });
  for (const page of [
    await pageOn([inModule]),
    await pageOn([empty(), providerBinary('local')]),
    await pageOn([empty()], { pluginDirs: [pluginDir] }),
  ]) {
    await page.write(text);
    expect(await page.planProblems()).toEqual([]);
    expect(page.questions()).toEqual([]);
    expect(page.session.settings.current.allowedProviders).toEqual(['local']);
  }
});

test('a state names providers only as the user opened it', async () => {
  const folder = temporaryFolder({ 'main.tf': writingOutside().text });
  await (await pageOn([folder])).apply();
  fs.writeFileSync(path.join(folder, 'main.tf'), '');
  expect(await (await pageOn([folder])).planProblems()).toEqual([]);

  const page = await pageOn([folder]);
  await page.call.editState({ kind: 'taint', id: 'local_file.a' });
  expect(await page.planProblems()).toMatchObject([{ summary: DECLINED }]);
});

test('so does a state file that is opened by itself', async () => {
  const folder = temporaryFolder({ 'main.tf': writingOutside().text });
  await (await pageOn([folder])).apply();
  const file = path.join(folder, 'terraform.tfstate');
  const page = await pageOn([folder]);
  page.user.choice = file;
  await page.call.chooseStateFile(undefined);
  const refresh = async (name: string) => {
    await page.call.openStateFile(file);
    return JSON.stringify(await page.call.refreshStateFile([{ name, text: '' }]));
  };
  await refresh('local');
  expect(page.questions()).toEqual([]);

  await page.call.setProviderSource({ name: 'local', source: 'hashicorp/null' });
  expect(await refresh('null')).toContain('The provider null was not allowed');
  expect(page.questions()).toHaveLength(1);
});

test('a program beside a state file runs only when the user says so', async () => {
  const source = 'example.test/pwb/beside';
  const resource = { mode: 'managed', type: 'beside_thing', name: 'a', provider: `provider["${source}"]` };
  const resources = [{ ...resource, instances: [{ schema_version: 0, attributes: {} }] }];
  const program = `.terraform/providers/${source}/1.0.0/${PLATFORM}/terraform-provider-beside`;
  const folder = temporaryFolder({
    'pulled.tfstate': JSON.stringify({ version: 4, serial: 1, lineage: 'a', outputs: {}, resources }),
  });
  const [binary, trace] = [path.join(folder, program), path.join(folder, 'ran')];
  fs.mkdirSync(path.dirname(binary), { recursive: true });
  fs.writeFileSync(binary, `#!/bin/sh\n: > '${trace}'\n`, { mode: 0o755 });
  const page = await pageOn([]);
  page.user.choice = path.join(folder, 'pulled.tfstate');
  await page.call.openStateFile((await page.call.chooseStateFile(undefined))!);
  await page.call.findStateProviders(undefined);
  for (const answer of [undefined, ALLOW]) {
    page.user.answer = answer;
    await page.call.chooseStateBinary({ provider: source, path: binary });
    expect(page.questions()).toEqual([expect.stringContaining(binary)]);
    expect(fs.existsSync(trace)).toBe(answer === ALLOW);
  }
});

test('closing the window declines a question that is open', async () => {
  let signal: AbortSignal | undefined;
  const ask = (_: unknown, given: AbortSignal) =>
    new Promise((resolve) => (signal = given).addEventListener('abort', () => resolve(undefined)));
  const page = await pageOn([temporaryFolder({ 'main.tf': '' })], {
    desktop: { ask, keychain: { isAvailable: () => false } } as never,
  });
  await page.write(writingOutside().text);
  const planning = page.plan();
  await expect.poll(() => signal, { timeout: 20_000 }).toBeDefined();
  await page.session.close();
  expect(await planning).toBeUndefined();
});

test('the example names its providers only in a window that has opened nothing else', async () => {
  const options = { exampleFolder: temporaryFolder({ 'main.tf': writingOutside().text }) };
  for (const [paths, problems] of [
    [[], []],
    [[temporaryFolder()], [{ summary: DECLINED }]],
  ]) {
    const page = await pageOn(paths as string[], options);
    await page.call.openExample(undefined);
    expect(await page.planProblems()).toMatchObject(problems);
  }
});

test("installing is asked about for any address but the example's own", async () => {
  const page = await pageOn([], {
    exampleFolder: temporaryFolder({ 'main.tf': REQUIRED.replace('registry.terraform.io/', '') }),
  });
  await page.call.openExample(undefined);
  for (const source of ['example.test/hashicorp/local', 'other/local', 'hashicorp/external']) {
    expect(await page.call.installProviders({ source })).toMatchObject([{ stage: 'cancelled' }]);
    expect(page.questions()).toEqual([expect.stringContaining(source)]);
  }
});
