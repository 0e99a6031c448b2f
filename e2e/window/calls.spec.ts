import fs from 'node:fs';
import path from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { fixturePluginDir, fixtureWorkspace } from '../support/fixture.ts';
import { temporaryFolder } from '../support/folders.ts';
import { expectAccessible } from './accessibility.ts';
import { button, field, goTo, pick } from './launch.ts';
import { apply, confirm, expect, plan, read, requiring, test, withMirror } from './window.testing.ts';

const timeline = (page: Page) => page.getByRole('grid', { name: 'Timeline' });
const calls = (page: Page, text: string | RegExp) =>
  timeline(page).getByRole('row').filter({ hasText: text });
const detail = (page: Page) => page.getByRole('region', { name: 'Call', exact: true });
const composer = (page: Page) => page.getByRole('region', { name: 'Request to send' });
const editor = (page: Page) => field(page, 'Request as text');
const tab = (page: Page, name: string | RegExp) => detail(page).getByRole('tab', { name });
const rowAt = (scope: Locator, at: string) => scope.locator(`tr:has(> th[title='${at}'])`);
const cellsAt = (scope: Locator, at: string) => rowAt(scope, at).getByRole('cell');

async function rewrite(page: Page, change: (text: string) => string) {
  await expect(editor(page)).toBeVisible();
  const lines = await editor(page).locator('.cm-line').allTextContents();
  await editor(page).press('ControlOrMeta+a');
  await page.keyboard.insertText(change(lines.join('\n')));
}

const pet = (length: number) =>
  `${requiring('random', 'local')}resource "random_pet" "host" {\n  length = ${length}\n}\nresource "random_password" "db" {\n  length = 24\n  special = false\n}\n`;

test('shows a replacement call by call, with its logs, and sends calls by hand', async ({ launch }) => {
  const folder = temporaryFolder({ 'main.tf': pet(2) });
  const { page, app } = await launch([folder], withMirror);
  await goTo(page, 'Calls');
  await expect(calls(page, 'GetProviderSchema').first()).toBeVisible();
  await plan(page);
  await apply(page);
  const password = /"result": ?"(\w+)"/.exec(read(folder, 'terraform.tfstate'))?.[1] ?? '';
  expect(password).toHaveLength(24);

  await goTo(page, 'Calls');
  await page.getByRole('radiogroup', { name: 'View' }).getByText('Logs').click();
  await button(page, 'Log everything from now on').click();
  await expect(field(page, 'Level that providers log at')).toHaveValue('trace');
  fs.writeFileSync(path.join(folder, 'main.tf'), pet(3));
  await plan(page);
  await apply(page, { destroys: true });

  await test.step('the logs lead to their call', async () => {
    await goTo(page, 'Calls');
    await field(page, 'Search the logs').fill('tf_rpc=ApplyResourceChange served');
    const lines = page
      .getByRole('grid', { name: 'Log lines' })
      .getByRole('row')
      .filter({ hasText: 'Served' });
    await expect(lines).toHaveCount(2);
    await field(page, 'Levels shown').selectOption('info');
    await expect(page.getByText('No line passes the filters')).toBeVisible();
    await button(page, 'Reset the filters').click();
    await expect(field(page, 'Levels shown')).toHaveValue('trace');
    await field(page, 'Search the logs').fill('tf_rpc=ApplyResourceChange served');
    await expect(lines).toHaveCount(2);
    await lines.last().click();
    await expect(page.getByRole('region', { name: 'Log line' })).toContainText('tf_resource_typerandom_pet');
    await button(page, /^Go to call/).click();
    await expect(detail(page).getByRole('heading')).toHaveText('ApplyResourceChange random_pet.host');
    await tab(page, /^Log/).click();
    await expect(detail(page)).toContainText('Served request');
  });

  await test.step('the stages stand side by side', async () => {
    await tab(page, 'Side by side').click();
    const titles = ['Attribute', 'Configuration', 'Prior', 'Proposed', 'Planned', 'New'];
    await expect(detail(page).getByRole('columnheader')).toHaveText(titles);
    await expect(cellsAt(detail(page), 'id')).toHaveText(['null', '', 'null', 'unknown', /^"\w+-\w+-\w+"$/]);
    await field(page, 'Method').selectOption('planResourceChange');
    await field(page, 'Filter calls').fill('pet');
    await calls(page, 'PlanResourceChange').last().click();
    // Past the apply's heading and the plan of the new object, to the plan that found the replacement.
    for (let step = 0; step < 3; step++) await page.keyboard.press('ArrowUp');
    await expect(cellsAt(detail(page), 'length')).toHaveText(['3', '2', '3', '3']);
    await expect(rowAt(detail(page), 'length')).toContainText('forces replacement');
    await detail(page).getByText('Changed').click();
    await expect(rowAt(detail(page), 'separator')).toBeHidden();
    await button(page, /unchanged rows$/).click();
    await expect(rowAt(detail(page), 'prefix')).toBeVisible();
    await expectAccessible(page);
  });

  await test.step('a call goes again with an unknown', async () => {
    await button(page, 'Edit and resend').click();
    await rewrite(page, (text) => text.replaceAll(/length( *)= 3/g, 'length$1= "three"'));
    await expect(composer(page).getByRole('alert')).toContainText('Wrong type');
    await expect(composer(page).locator('.cm-lintRange-error').first()).toHaveText('"three"');
    await rewrite(page, (text) => text.replaceAll('"three"', 'unknown'));
    await button(page, 'Send').click();
    await expect(calls(page, 'sent by hand')).toHaveCount(1);
    await expect(detail(page).getByText('The answer differs')).toBeVisible();
    await expect(cellsAt(detail(page), 'planned_state.length')).toHaveText(['3', 'unknown']);
    await expectAccessible(page);
    await button(page, 'Close the request').click();
  });

  await test.step('a secret shows only where it is asked for', async () => {
    await field(page, 'Filter calls').fill('password');
    await calls(page, 'PlanResourceChange').last().click();
    await expect(cellsAt(detail(page), 'result').nth(1)).toHaveText('(sensitive)');
    await pick(page, 'Copy the call', 'Copy as JSON');
    await expect(page.getByText(/^Copied the call/)).toBeVisible();
    const copied = JSON.parse(await app.evaluate(({ clipboard }) => clipboard.readText()));
    expect(copied.requests[0].prior_state).toMatchObject({ result: '(sensitive)', length: 24 });
    await button(page, 'Edit and resend').click();
    await expect(editor(page)).toContainText('secret[1]');
    expect(await page.content()).not.toContain(password);
    await button(page, 'Reveal result in Prior').click();
    await expect(cellsAt(detail(page), 'result')).toHaveText([
      'null',
      `"${password}"`,
      '(sensitive)',
      '(sensitive)',
    ]);
  });

  await test.step('a composed apply asks first, and state does not record it', async () => {
    const state = read(folder, 'terraform.tfstate');
    await field(page, 'Filter calls').fill('');
    await button(page, 'Compose').click();
    await field(page, 'Provider to call').selectOption('local');
    await field(page, 'Method to call').selectOption('applyResourceChange');
    await page.getByRole('option', { name: 'local_file' }).click();
    await confirm(page, 'Compose');
    await expect(editor(page)).toContainText(/filename += null # string, required/);
    await rewrite(page, (text) =>
      text.replace(
        /^config = \{.*?^\}/ms,
        'config = { filename = "made.txt", content = "by hand", file_permission = "0600", directory_permission = "0700" }',
      ),
    );
    await button(page, 'Send').click();
    await expect(page.getByRole('dialog')).toContainText('State will not record it');
    await confirm(page, 'Cancel');
    expect(fs.existsSync(path.join(folder, 'made.txt'))).toBe(false);
    await button(page, 'Send').click();
    await confirm(page, 'Send it');
    await expect(detail(page).getByRole('heading')).toHaveText('ApplyResourceChange local_file');
    expect(read(folder, 'made.txt')).toBe('by hand');
    expect(read(folder, 'terraform.tfstate')).toBe(state);
  });

  await expect(calls(page, 'local_file')).toHaveCount(1);
  await button(page, 'Clear calls and logs').click();
  await expect(calls(page, 'local_file')).toHaveCount(0);
});

test('explains an invalid plan, a tolerated one and a panic', async ({ launch }) => {
  const thing = (name: string, switches: string) =>
    `resource "fixture_thing" "${name}" {\n  name = "${name}"\n  value = "wanted"\n  ${switches}\n}\n`;
  const { folder, remote, write } = fixtureWorkspace(
    thing('strict', 'on_plan = "invalid"') +
      thing('old', 'on_plan = "invalid"\n  legacy = true') +
      thing('fine', ''),
  );
  const { page } = await launch([folder, `--plugin-dir=${fixturePluginDir}`], {
    env: { FIXTURE_REMOTE: remote.folder },
  });
  await plan(page);
  await expect(page.getByText(/invalid plan/i).first()).toBeVisible();
  await goTo(page, 'Calls');
  await button(page, 'Only problems').click();
  await expect(calls(page, 'fixture_thing')).toHaveCount(2);

  await calls(page, '1 fault').click();
  await expect(detail(page).locator('.fault')).toContainText(/value.*Configured"wanted".*Planned"/s);
  await calls(page, '1 tolerated').click();
  await tab(page, /^Problems/).click();
  await expect(detail(page)).toContainText('tolerated: legacy SDK');
  await tab(page, 'Side by side').click();
  await expect(rowAt(detail(page), 'value')).toContainText('tolerated fault');

  await button(page, 'Compose').click();
  await field(page, 'Find a type').fill('thing');
  await expect(button(page.getByRole('dialog'), 'Compose')).toBeEnabled();
  await page.keyboard.press('Enter');
  await button(page, 'Form…').click();
  await page.getByRole('dialog').getByLabel('name', { exact: true }).fill('boom');
  await confirm(page, 'Replace config');
  await expect(editor(page)).toContainText('name = "boom"');
  await rewrite(page, (text) => text.replace('name = "boom"', 'name = "boom", on_plan = "panic"'));
  await button(page, 'Send').click();
  await expect(detail(page)).toContainText('The provider panicked in this call');
  await expect(detail(page).getByRole('list', { name: 'Stack' })).toContainText('thing.go:42');
  await expect(calls(page, 'sent by hand')).toContainText('panic');
  await expectAccessible(page);

  write(thing('fine', '') + thing('other', ''));
  await plan(page);
  await button(page, /^(?:Show c|C)alls/)
    .first()
    .click();
  await expect(calls(page, 'fixture_thing.fine').first()).toBeVisible();
  await expect(calls(page, 'fixture_thing.other')).toHaveCount(0);
});
