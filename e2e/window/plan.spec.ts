import fs from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { fixturePluginDir, fixtureWorkspace } from '../support/fixture.ts';
import { changeSample, SAMPLE_SECRET, sampleWorkspace } from '../support/sample-plan.ts';
import { temporaryFolder } from '../support/folders.ts';
import { expectAccessible } from './accessibility.ts';
import { answerDialogsWith, button, field, goTo } from './launch.ts';
import { apply, confirm, expect, plan, stateOf, test, withMirror } from './window.testing.ts';

const card = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
const node = (page: Page, block: string) => page.locator(`[data-node="${block}"]`);
const cards = (page: Page) => card(page, 'Changes').getByRole('region');

test('explains a plan, links it with its graph, and shows what the apply made of it', async ({ launch }) => {
  const folder = sampleWorkspace();
  const { app, page } = await launch([folder], withMirror);
  await plan(page);
  await apply(page);
  changeSample(folder);
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(button(page, 'Show drift')).toBeVisible();
  await expect(node(page, 'terraform_data.worker')).toHaveAccessibleName(/2 to create/);

  await node(page, 'terraform_data.policy').click();
  await expect(card(page, 'terraform_data.policy')).toBeInViewport();
  await expect(card(page, 'terraform_data.policy')).toContainText(
    /JSON.*Action.*s3:ListBucket.*s3:PutObject/,
  );
  await button(page, '± 1 replace').click();
  await expect(cards(page)).toHaveText([/because length changed.*forces replacement/]);
  await cards(page).click();
  await expect(node(page, 'random_pet.name')).toHaveAttribute('aria-current', 'true');
  await expectAccessible(page);
  await node(page, 'random_pet.name').press('ArrowDown');
  await expect(node(page, 'module.app.terraform_data.near')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(card(page, 'module.app.terraform_data.near')).toBeInViewport();

  await field(page, 'Filter changes').fill(SAMPLE_SECRET);
  await expect(page.getByText('Nothing matches')).toBeVisible();
  await field(page, 'Filter changes').fill('9007199254740993');
  await expect(cards(page)).toHaveText([/terraform_data.firewall.*port\s*80\s*→\s*8080/]);
  await button(page, 'Copy as Markdown').click();
  await expect(page.getByText('Copied 1 change as Markdown')).toBeVisible();
  const copied = await app.evaluate(({ clipboard }) => clipboard.readText());
  expect(copied).toContain('(showing 1 of 12 changes)');
  expect(copied).toContain('secret = (sensitive) → (sensitive)');
  await button(cards(page), 'reveal').nth(1).click();
  await expect(cards(page)).toContainText(SAMPLE_SECRET);

  await apply(page, { destroys: true });
  await expect(button(page, '12 done')).toBeVisible();
  const { id } = stateOf(folder)['random_pet.name'].attributes;
  await expect(card(page, 'Outputs')).toContainText(`→"${id}"`);
  await node(page, 'random_pet.name').click();
  await expect(card(page, 'random_pet.name')).toContainText(`"${id}"filled in`);
  await goTo(page, 'State');
  await expect(button(page, 'Forget')).toBeVisible();
  await expectAccessible(page);
});

test('cancels one change of a running apply, and marks what failed or was skipped', async ({ launch }) => {
  const thing = (name: string, line: string) =>
    `resource "fixture_thing" "${name}" {\nname = "${name}"\n${line}\n}\n`;
  const { folder, env, remote } = fixtureWorkspace(
    thing('a', 'on_create = "hang"') +
      thing('b', 'value = fixture_thing.a.id') +
      thing('c', 'value = fixture_thing.b.id') +
      thing('d', 'on_create = "error"') +
      thing('e', ''),
  );
  const { page } = await launch([folder], { env: { ...env, PWB_PLUGIN_PATH: fixturePluginDir } });
  await plan(page);
  await expect(button(page, /^Apply/)).toBeVisible();
  await page.keyboard.press('ControlOrMeta+Shift+Enter');
  await confirm(page, 'Apply');
  await expect(node(page, 'fixture_thing.a')).toHaveAccessibleName(/running$/);
  await expect(card(page, 'fixture_thing.a').getByRole('timer')).toHaveText(/\d+ s/);
  await expect(card(page, 'fixture_thing.d').getByRole('alert')).toBeVisible();
  await expect(card(page, 'fixture_thing.e')).toContainText('created in');
  await button(page, 'Cancel fixture_thing.b').click();
  await expect(card(page, 'fixture_thing.b')).toContainText('cancelled');
  await expect(node(page, 'fixture_thing.c')).toHaveAccessibleName(/skipped$/);
  await expectAccessible(page);

  await button(page, 'Stop fixture_thing.a').click();
  await confirm(page, 'Keep going');
  await expect(page.getByRole('heading', { name: 'Applying' })).toBeVisible();
  await button(page, 'Stop fixture_thing.a').click();
  await confirm(page, 'Stop the whole apply');
  await expect(page.getByRole('heading', { name: 'Apply cancelled' })).toBeVisible();
  await expect(page.getByText('Apply cancelled')).toHaveCount(1);
  await expect(card(page, 'fixture_thing.a')).toContainText(/as tainted.*"a-1"/);
  expect(remote.ids()).toEqual(['a-1', 'e-1']);
  expect(Object.keys(stateOf(folder))).toEqual(['fixture_thing.a', 'fixture_thing.e']);
});

test('opens a plan file without a workspace, and says what is wrong with another', async ({ launch }) => {
  const change = {
    actions: ['update'],
    before: { key: 'old' },
    after: { key: 'new' },
    after_sensitive: { key: true },
  };
  const json = JSON.stringify({
    format_version: '1.2',
    resource_changes: [{ address: 'cloud_key.main', change }],
  });
  const folder = temporaryFolder({ 'plan.json': Buffer.from(`\ufeff${json}`, 'utf16le') });
  const workbench = await launch([path.join(folder, 'plan.json')]);
  const { page } = workbench;
  await expect(page.getByText('read-only')).toBeVisible();
  await expect(node(page, 'cloud_key.main')).toBeVisible();
  await button(card(page, 'cloud_key.main'), 'reveal').last().click();
  await expect(card(page, 'cloud_key.main')).toContainText('"new"');
  await expect(button(page, /^Apply/)).toBeHidden();
  await expectAccessible(page);

  fs.writeFileSync(path.join(folder, 'cut.json'), json.slice(0, 60));
  await answerDialogsWith(workbench, path.join(folder, 'cut.json'));
  await page.keyboard.press('ControlOrMeta+Alt+O');
  await expect(page.getByRole('alert')).toContainText('not complete, valid JSON');
  await button(page, 'Close file').click();
  await expect(page.getByText('read-only')).toBeHidden();
});
