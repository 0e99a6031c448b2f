// A secret of its own goes through each path, and is then looked for wherever it must not be.
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { fixturePluginDirs, fixtureWorkspace } from '../support/fixture.ts';
import { temporaryFolder } from '../support/folders.ts';
import { tofu, tofuInit } from '../support/tofu.ts';
import { answerDialogsWith, answerQuestions, ask, button, goTo, type Workbench } from './launch.ts';
import { apply, expect, plan, test } from './window.testing.ts';

/** The canaries of files and variables, and the token of the fixture's lease. */
const CANARY = /canary-secret-\w+|token-lease-\d+/g;

const MAY_HOLD_SECRETS = /^terraform\.tfstate|^(?:secrets|imported)\.auto\.tfvars$/;

/** Also where they are in base64 or hex, even inside another layer of it. */
function canariesIn(text: string, depth = 2): string[] {
  const runs = depth > 0 ? new Set(text.match(/[\w+/-]{20,}/g)) : [];
  const decoded = [...runs].flatMap((run) => [
    ...[0, 1, 2, 3].map((skipped) => Buffer.from(run.slice(skipped), 'base64')),
    Buffer.from(run, 'hex'),
  ]);
  const inner =
    decoded.length > 0
      ? canariesIn(decoded.map((bytes) => bytes.toString('latin1')).join(' '), depth - 1)
      : [];
  return [...new Set([...(text.match(CANARY) ?? []), ...inner])];
}

async function resultOf(page: Page, method: string, request?: unknown) {
  const { result, failure } = await ask(page, method, request);
  if (failure) throw new Error(`${method}: ${JSON.stringify(failure)}`);
  return result;
}

/** Gives what has crossed to the window since the last time. */
async function overhear({ app }: Workbench): Promise<() => Promise<string[]>> {
  await app.evaluate(({ ipcMain, BrowserWindow }) => {
    const { inspect } = process.getBuiltinModule('node:util');
    const heard: string[] = ((globalThis as any).heard = []);
    const whole = { depth: null, maxArrayLength: null, maxStringLength: null, breakLength: Infinity };
    const hear = (name: string, said: unknown) => heard.push(`${name} ${inspect(said, whole)}`);
    const handlers: Map<string, Function> = (ipcMain as any)._invokeHandlers;
    for (const [channel, handle] of handlers) {
      handlers.set(channel, async (event: unknown, method: string, request: unknown) => {
        const answer = await handle(event, method, request);
        hear(method, answer);
        return answer;
      });
    }
    const { webContents } = BrowserWindow.getAllWindows()[0]!;
    const send = webContents.send.bind(webContents);
    webContents.send = (channel, events) => {
      for (const event of events) hear(event.kind, event);
      send(channel, events);
    };
  });
  return () => app.evaluate(() => (globalThis as any).heard.splice(0));
}

function filesIn(folder: string): string[] {
  return fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.parentPath.includes(`${path.sep}.terraform${path.sep}`))
    .map((entry) => path.join(entry.parentPath, entry.name));
}

test('a secret shows on no screen, in no answer, in no copy and in no file but state and private variables', async ({
  launch,
  home,
}) => {
  test.setTimeout(240_000);
  // Read from files, these are secret only for the place that they are put in.
  const outside = temporaryFolder();
  const canary = (name: string) => {
    fs.writeFileSync(path.join(outside, name), `canary-secret-${name}`);
    return `file("${outside}/${name}")`;
  };
  const refusing = http.createServer((request, response) =>
    response.writeHead(403).end(`Refused ${request.headers['x-signature']}`),
  );
  await new Promise<void>((resolve) => refusing.listen(0, '127.0.0.1', resolve));
  refusing.unref();

  const sound = `
variable "given" { sensitive = true }
provider "fixture" {
  token        = ${canary('setting')}
  on_configure = "log"
}
ephemeral "fixture_lease" "a" { name = "lease" }
resource "fixture_thing" "a" {
  name        = "a"
  secret      = ${canary('attribute')}
  password_wo = ${canary('writeonly')}
  tags        = { given = "is \${var.given}", echoed = provider::fixture::echo(sensitive(${canary('argument')})) }
  on_plan     = "log"
  on_create   = "log"
}
resource "fixture_thing" "b" {
  name        = "b"
  password_wo = ephemeral.fixture_lease.a.token
  on_create   = "log"
}
`;
  const { folder, env, remote, write } = fixtureWorkspace(sound);
  const variables = { TF_VAR_given: 'canary-secret-variable' };
  const workbench = await launch([folder], {
    env: {
      ...env,
      HOME: home,
      XDG_CONFIG_HOME: path.join(home, 'config'),
      XDG_CACHE_HOME: path.join(home, 'cache'),
      XDG_DATA_HOME: path.join(home, 'data'),
      ...variables,
      PWB_PLUGIN_PATH: fixturePluginDirs.join(path.delimiter),
    },
  });
  const { app, page } = workbench;
  await answerQuestions(workbench, 'accept');
  const heard = await overhear(workbench);
  const leaks: string[] = [];
  const search = (place: string, text: string) =>
    leaks.push(...canariesIn(text).map((found) => `${found} in ${place}`));
  const look = async (screen: string) =>
    search(
      screen,
      (await page.content()) +
        (await page
          .locator('input, textarea')
          .evaluateAll((all) => all.map((each: any) => each.value).join(' '))),
    );

  await expect(button(page, /^Plan/)).toBeEnabled();
  await resultOf(page, 'setCallLogLevel', { level: 'debug' });
  await plan(page);
  await expect(button(page, /^Apply/)).toBeEnabled();
  await look('the plan');
  await apply(page);

  await test.step('a run of OpenTofu', async () => {
    write(
      `${sound}variable "theirs" {\n  sensitive = true\n  default = "none"\n}\nresource "fixture_thing" "c" {\n  name = "c"\n  trigger = var.theirs\n  secret = ${canary('recorded')}\n  on_create = "log"\n}\n`,
    );
    await tofuInit(folder, { env, pluginDirs: fixturePluginDirs });
    await resultOf(page, 'trustFolder');
    await resultOf(page, 'startRunRecording', ['example.test/pwb/fixture']);
    const { command } = await resultOf(page, 'runRecording');
    const reattach = {
      TF_REATTACH_PROVIDERS: /\{.*\}/.exec(command)![0],
      TF_VAR_theirs: 'canary-secret-theirs',
    };
    const run = await tofu(folder, ['apply', '-auto-approve', '-no-color'], {
      env: { ...env, ...variables, ...reattach },
    });
    expect(run.stdout).toContain('1 added');
    await resultOf(page, 'stopRunRecording');
  });

  await test.step('an import', async () => {
    canary('imported');
    remote.change('old-1', { name: 'old', secret: 'canary-secret-imported', on_read: 'log' });
    await goTo(page, 'Import');
    const keys = await resultOf(page, 'addImportRow', {
      type: 'fixture_thing',
      name: 'old',
      object: { kind: 'id', id: 'old-1' },
    });
    await resultOf(page, 'checkImportRows', keys);
    await expect
      .poll(async () => (await resultOf(page, 'importRowDetails', keys[0])).configuration)
      .toContain('var.');
    await expect.poll(async () => (await resultOf(page, 'importList')).standing.activity).toBeUndefined();
    await look('the import');
    await resultOf(page, 'previewImport', 'state');
    expect(await resultOf(page, 'commitImport')).toBe(1);
  });

  await test.step('diagnostics and a panic', async () => {
    const failing = (name: string) =>
      `resource "fixture_thing" "${name}" {\n  name = "${name}"\n  password_wo = ${canary(name)}\n  on_plan = "${name}"\n}\n`;
    const { port } = refusing.address() as AddressInfo;
    fs.writeFileSync(
      path.join(folder, 'versions.tf'),
      `terraform {\n  required_providers {\n    fixture = { source = "example.test/pwb/fixture" }\n    restapi = { source = "registry.terraform.io/hashicorp/restapi" }\n  }\n}\n`,
    );
    write(`${sound}${failing('quote')}
provider "restapi" {
  uri     = "http://127.0.0.1:${port}"
  headers = { X-Signature = ${canary('header')} }
}
data "restapi_object" "a" {
  path         = "/a"
  search_key   = "name"
  search_value = "a"
}
`);
    await plan(page);
    await expect(page.getByText(/Refused \(sensitive\)/).first()).toBeVisible();
    await expect(page.getByText(/"password_wo":"\(sensitive\)"/).first()).toBeVisible();
    await look('the diagnostics');
    write(sound + failing('panic'));
    await plan(page);
    await expect(page.getByText(/panic: .*\(sensitive\)/).first()).toBeVisible();
    await look('the crash');
  });

  const screens = await page.getByRole('navigation').getByRole('link').all();
  for (const link of screens) {
    await link.click();
    await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
    await look(`the screen ${await link.innerText()}`);
  }
  await goTo(page, 'Providers');
  for (const { id } of await resultOf(page, 'providerProcesses')) await resultOf(page, 'providerLog', id);

  await resultOf(page, 'watchCalls', {});
  const { rows } = await resultOf(page, 'callUpdates');
  expect(rows.map(({ operation }: any) => operation.kind)).toEqual(
    expect.arrayContaining(['validation', 'plan', 'apply', 'recorded-run', 'import']),
  );
  for (const { id, method } of rows.filter(({ method }: any) => !method.startsWith('get'))) {
    await resultOf(page, 'callDetail', { id });
    for (const format of ['text', 'json']) await resultOf(page, 'callText', { id, format });
    if (/^(?:apply|configure|upgrade|call|close)/.test(method)) await resultOf(page, 'draftResend', { id });
  }
  const { lines } = await resultOf(page, 'callLogs', { level: 'trace', query: 'password_wo', count: 500 });
  expect(
    lines.filter(({ message }: any) => message.includes('"password_wo":"(sensitive)"')).length,
  ).toBeGreaterThan(2);
  // A search must not tell a right guess from a wrong one either.
  expect(
    (await resultOf(page, 'callLogs', { level: 'trace', query: 'canary-secret', count: 1 })).matching,
  ).toBe(0);
  await resultOf(page, 'callLogs', { level: 'trace', query: '', count: 500 });

  const save = async (withSecrets: boolean) => {
    const filePath = path.join(temporaryFolder(), 'calls.jsonl');
    await app.evaluate(({ dialog }, chosen) => {
      dialog.showSaveDialog = () => Promise.resolve({ canceled: false, filePath: chosen });
    }, filePath);
    await resultOf(page, 'saveRecording', { withSecrets });
    return filePath;
  };
  const [masked, included] = [await save(false), await save(true)];
  // Opened again, a recording that has its secrets shows them no more than the live calls did.
  await answerDialogsWith(workbench, included);
  const { id: source } = await resultOf(page, 'openRecording', await resultOf(page, 'chooseRecording'));
  await resultOf(page, 'watchCalls', { source });
  for (const { id } of (await resultOf(page, 'callUpdates')).rows)
    await resultOf(page, 'callText', { source, id, format: 'json' });
  await resultOf(page, 'callLogs', { source, level: 'trace', query: '', count: 500 });

  const answers = await heard();
  expect(answers.length).toBeGreaterThan(rows.length);
  for (const answer of answers) search(answer.slice(0, answer.indexOf(' ')), answer);
  await app.close();
  const written = [masked, ...filesIn(home), ...filesIn(folder)];
  for (const file of written.filter((each) => !MAY_HOLD_SECRETS.test(path.basename(each))))
    search(file, fs.readFileSync(file, 'latin1'));
  expect([...new Set(leaks)]).toEqual([]);
  expect(fs.statSync(path.join(folder, 'imported.auto.tfvars')).mode & 0o777).toBe(0o600);

  // Each did go its way, and this search would have found it.
  const everyCanary = [...fs.readdirSync(outside), 'variable', 'theirs'].map(
    (name) => `canary-secret-${name}`,
  );
  expect(canariesIn(fs.readFileSync(included, 'latin1'))).toEqual(
    expect.arrayContaining([...everyCanary, 'token-lease-1']),
  );
});
