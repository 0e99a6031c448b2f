import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { diagnosticsOf } from '../../electron/common/values/diagnostics.ts';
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
  await expect.poll(page.planProblems, { timeout: 20_000, interval: 500 }).toEqual([]);
  page.questions();
  await page.apply();
  expect(fs.existsSync(file)).toBe(true);
  expect(page.questions()).toEqual([]);
});

test('typing brings a declined question no second time', async () => {
  const page = await pageOn([temporaryFolder({ 'main.tf': '' })]);
  await page.write(`${REQUIRED}output "o" {\n  value = provider::local::direxists("/")\n}\n`);
  for (let round = 0; round < 2; round++)
    expect(JSON.stringify(await page.session.workspace.checker.live.validate())).toContain(DECLINED);
  expect(page.questions()).toHaveLength(1);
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
