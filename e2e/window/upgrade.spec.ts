import fs from 'node:fs';
import path from 'node:path';
import { oldPluginDir, providerBinary } from '../support/lab.ts';
import { oldWorkspace, snapshotOf } from '../upgrades/upgrades.testing.ts';
import { expectAccessible } from './accessibility.ts';
import { answerDialogsWith, button, field, goTo, pick } from './launch.ts';
import { expect, plan, test } from './window.testing.ts';

test('compares two versions, and rehearses the upgrade without touching the folder or the plan', async ({
  launch,
}) => {
  const { folder, secrets } = await oldWorkspace();
  // Without them, the providers come from a mirror outside the folder, and need no trust.
  fs.rmSync(path.join(folder, '.terraform'), { recursive: true });
  fs.appendFileSync(path.join(folder, 'main.tf'), 'resource "random_pet" "pending" {}\n');
  const workbench = await launch([folder], { env: { PWB_PLUGIN_PATH: oldPluginDir } });
  const { page } = workbench;
  await plan(page);
  await expect(button(page, /^Apply/)).toBeEnabled();
  const before = snapshotOf(folder);

  await goTo(page, 'Upgrade');
  await expect(button(page, 'Old random 3.1.0')).toBeVisible();
  await expect(button(page, 'Rehearse')).toBeDisabled();
  const unpicked = { old: providerBinary('tls', '3.1.0'), new: providerBinary('null') };
  const refusal = await page.evaluate(
    (pair) => (globalThis as any).workbench.call('compareBinaries', pair),
    unpicked,
  );
  expect(refusal.failure[0].summary).toBe('Unknown binary');

  await answerDialogsWith(workbench, providerBinary('tls'));
  await pick(page, /^New/, 'Choose a file');
  await expect(button(page, 'Old tls 3.1.0')).toBeVisible();
  const changes = page.getByRole('listbox', { name: 'Schema changes' }).getByRole('option');
  await changes.filter({ hasText: /~ key_algorithm.*now read-only.*in 2 types/ }).click();
  const places = page.getByRole('listbox', { name: 'Where it changed' }).getByRole('option');
  await expect(places).toHaveText(['tls_cert_request', 'tls_self_signed_cert']);
  await expectAccessible(page);
  await button(page, 'Only types in use').click();
  await expect(places).toHaveText(['tls_cert_request']);
  await field(page, 'Filter schema changes').fill('pkcs8');
  await expect(changes).toHaveText([/private_key_pem_pkcs8 attribute added/]);

  await field(page, 'Filter schema changes').fill('nothing is called this');
  await button(page, 'Clear the filters').click();
  await expect(changes.first()).toContainText('in 2 types');

  await button(page, 'Rehearse').click();
  await expect(page.getByRole('heading', { name: 'The new binary reports 1 new error' })).toBeVisible();
  await expect(page.getByText('This upgrade is one-way')).toBeVisible();
  await expect(page.getByText('The lock file holds version 3.1.0')).toBeVisible();
  const key = page.getByRole('region', { name: 'state tls_private_key.key' });
  await expect(key).toContainText('schema version 0 → 1');
  await expect(key).toContainText('private_key_pem_pkcs8');
  await expectAccessible(page);
  expect(await page.locator('body').innerText()).not.toContain(secrets[1]);

  await answerDialogsWith(workbench, providerBinary('random'));
  await pick(page, /^New/, 'Choose a file');
  await expect(button(page, 'Old random 3.1.0')).toBeVisible();
  await button(page, 'Rehearse').click();
  await expect(page.getByRole('heading', { name: 'The new binary plans nothing new' })).toBeVisible();
  expect(snapshotOf(folder)).toEqual(before);
  await expect(button(page, /^Apply/)).toBeEnabled();
});
