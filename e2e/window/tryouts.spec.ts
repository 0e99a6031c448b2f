import fs from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { fixturePluginDir, fixtureWorkspace } from '../support/fixture.ts';
import { temporaryFolder } from '../support/folders.ts';
import { expectAccessible } from './accessibility.ts';
import { answerQuestions, button, field, goTo, pick } from './launch.ts';
import { confirm, expect, read, requiring, test, withMirror } from './window.testing.ts';

const CANARY = 'canary-51d0e7b2';

async function choose(page: Page, type: string, kind = '') {
  await field(page, 'Find something to try').fill(`${type} ${kind}`);
  await page.getByRole('listbox', { name: 'Things to try' }).getByText(type, { exact: true }).click();
}

async function write(page: Page, text: string) {
  await page.getByRole('group', { name: 'Arguments' }).getByText('Text', { exact: true }).click();
  await field(page, 'Arguments as text').fill(text);
}

test('a function, a data source, an ephemeral resource and an action of real providers', async ({
  launch,
}) => {
  const configuration = `${requiring('local', 'random', 'time')}\nvariable "password" {\n  sensitive = true\n}\n`;
  const folder = temporaryFolder({ 'main.tf': configuration, 'note.txt': `key=${CANARY}` });
  const { app, page } = await launch([folder], { env: { ...withMirror.env, TF_VAR_password: CANARY } });
  const result = page.getByRole('region', { name: 'Result' });
  const clipboard = () => app.evaluate((electron) => electron.clipboard.readText());

  await field(page, 'Search types').fill('rfc3339_parse');
  await page
    .getByRole('listbox', { name: 'Types' })
    .getByText('rfc3339_parse', { exact: true })
    .first()
    .click();
  await button(page, 'Try').click();
  await field(page, 'timestamp').fill('yesterday');
  await button(page, 'Call').click();
  await expect(field(page, 'timestamp')).toHaveAttribute('aria-invalid', 'true');
  await field(page, 'timestamp').fill('2024-02-29T12:00:00Z');
  await page.keyboard.press('Alt+Enter');
  await expect(result).toContainText(/weekday_name\s*"Thursday"/);
  await expect(result).toContainText(/Call\s*[\d.]+ m?s/);
  await button(page, 'Copy as an HCL call').click();
  await expect.poll(clipboard).toBe('provider::time::rfc3339_parse("2024-02-29T12:00:00Z")');
  await expectAccessible(page);

  await choose(page, 'local_file');
  await field(page, 'filename').fill('note.txt');
  await button(page, 'Read').click();
  await expect(result).toContainText('content_md5');
  await pick(page, 'Copy the result', 'Copy as JSON');
  await expect.poll(clipboard).toContain('"content": "(sensitive)",\n  "content_base64": "(sensitive)"');
  expect(await page.content()).not.toContain(CANARY);
  await button(result, 'reveal').first().click();
  await expect(result).toContainText(`key=${CANARY}`);

  await choose(page, 'random_password');
  await field(page, 'length').fill('21');
  await button(page, 'Open').click();
  await expect(result).toContainText('asks for no renewal');
  await button(result.locator('.line', { hasText: /^\s*result/ }), 'reveal').click();
  await expect(result).toContainText(/result\s*".{21,}"/);
  await button(result, 'Close').click();
  await expect(result.getByRole('status')).toHaveText('closed');

  await choose(page, 'local_command', 'action');
  await write(page, 'command = "sh"\narguments = ["-c", "echo said $0; touch invoked", var.password]');
  await button(page, 'Validate and plan').click();
  await button(page, 'Invoke…').click();
  await expect(page.getByRole('dialog')).toContainText('State won’t record it');
  expect(fs.existsSync(path.join(folder, 'invoked'))).toBe(false);
  await confirm(page, 'Invoke');
  await expect(result.getByRole('log')).toContainText('said (sensitive)');
  await expect(result.getByRole('status')).toHaveText('done');
  await expect(result.getByRole('heading', { name: 'Result' })).toBeFocused();
  await button(result, 'Show its calls').click();
  await page.getByRole('gridcell', { name: 'InvokeAction' }).click();
  await expect(page.getByRole('region', { name: 'Call', exact: true })).toContainText('said (sensitive)');
  expect(await page.content()).not.toContain(CANARY);
  expect(fs.readdirSync(folder).sort()).toEqual(['invoked', 'main.tf', 'note.txt']);
  expect(read(folder)).toBe(configuration);

  await goTo(page, 'Try');
  await choose(page, 'rfc3339_parse');
  await expect(field(page, 'timestamp')).toHaveValue('2024-02-29T12:00:00Z');
  await expect(result).toContainText('"Thursday"');
  await button(page, 'Add to workspace').click();
  await expect
    .poll(() => read(folder))
    .toContain('  value = provider::time::rfc3339_parse("2024-02-29T12:00:00Z")\n');
});

test('a listing with settings of its own, and a lease that is renewed and closed on quitting', async ({
  launch,
}) => {
  const { folder, remote } = fixtureWorkspace(
    'provider "fixture" {\n  on_configure = "error"\n}\nprovider "fixture" {\n  alias = "west"\n  region = "west"\n}\n',
  );
  for (const name of ['api', 'web', 'worker']) remote.change(`${name}-1`, { name });
  const { app, page } = await launch([folder], {
    env: { PWB_PLUGIN_PATH: fixturePluginDir, FIXTURE_REMOTE: remote.folder },
  });
  const result = page.getByRole('region', { name: 'Result' });

  await goTo(page, 'Try');
  await choose(page, 'fixture_thing');
  await field(page, 'At most').fill('2');
  expect(remote.calls('configure')).toEqual([]);
  await button(page, 'List').click();
  await expect(result).toContainText('Fixture configure failed');
  await button(result, 'Give settings just for try-outs').click();
  await field(page, 'region').fill('own');
  await button(page, 'List').click();
  await expect(result).toContainText('2 objects found. That is the limit');
  await button(result, 'web').click();
  await expect(result).toContainText('"web-1"');
  await expectAccessible(page);

  await choose(page, 'echo');
  const outside = path.join(temporaryFolder({ key: 'from outside' }), 'key');
  await write(page, `value = file("${outside}")`);
  await button(page, 'Call').click();
  await answerQuestions({ app, page }, 'accept');
  await button(result, 'Allow…').click();
  await expect(result.getByText('Allowed. Try again.')).toBeVisible();
  await expect(button(page, 'Allow…')).toHaveCount(0);
  await button(page, 'Call').click();
  await expect(result).toContainText('"from outside"');

  await choose(page, 'fixture_lease');
  await page.getByLabel('Provider configuration').selectOption('fixture.west');
  await field(page, 'name').fill('db');
  await field(page, 'renew_ms').fill('600000');
  await button(page, 'Open').click();
  await expect(result).toContainText(/Renewal is due at .*, in (9|10) min/);
  await button(result, 'Renew').click();
  await expect(result.getByRole('listitem').last()).toContainText(/Renew\s*[\d.]+ m?s/);
  await expect(result).toContainText('token');
  expect(await page.content()).not.toContain('token-db');
  await app.close();
  expect(
    remote.calls('list', 'open', 'renew', 'close').map(({ call, region }) => `${call} ${region}`),
  ).toEqual(['list own', 'open west', 'renew west', 'close west']);
});
