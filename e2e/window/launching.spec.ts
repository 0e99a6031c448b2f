import fs from 'node:fs';
import path from 'node:path';
import { VAULT_CONFIGURATION, vaultStandIn } from '../launch/launch.testing.ts';
import { fixtureWorkspace } from '../support/fixture.ts';
import { temporaryFolder } from '../support/folders.ts';
import { expectAccessible } from './accessibility.ts';
import { answerQuestions, ask, button, field, goTo, questionsAsked } from './launch.ts';
import { confirm, expect, plan, test, withMirror } from './window.testing.ts';

/** Keeps the window away from the developer's keychain. */
const NO_KEYCHAIN = '--password-store=basic';

const rowOf = (page, role: string) =>
  page.getByRole('row').filter({ hasText: role }).filter({ hasText: 'running' });

async function addVariable(page, position: number, name: string, value: string) {
  await button(page, 'Add a variable').click();
  await expect(field(page, `Name of variable ${position}`)).toBeFocused();
  await page.keyboard.insertText(name);
  await field(page, `Value of ${name}`).fill(value);
}

test('a profile is entered, used and changed, and its processes are seen and stopped', async ({
  launch,
  home,
}) => {
  const vault = await vaultStandIn();
  const stored = () =>
    fs.readFileSync(path.join(home, 'config/provider-workbench/launch-profiles.json'), 'utf8');
  const workbench = await launch(
    [NO_KEYCHAIN, temporaryFolder({ 'main.tf': VAULT_CONFIGURATION })],
    withMirror,
  );
  const { app, page } = workbench;
  const profile = page.getByRole('region', { name: 'Launch profile' });
  await goTo(page, 'Providers');
  await button(page, 'Edit the profile…').click();
  await addVariable(page, 1, 'VAULT_ADDR', vault.url);
  await addVariable(page, 2, 'VAULT_TOKEN', 'first-token');
  await addVariable(page, 3, 'PLUGIN_CLIENT_CERT', 'mine');
  await page.getByText('Debug', { exact: true }).click();
  await confirm(page, 'Save');
  await expect(page.getByRole('dialog')).toContainText('reserved for the handshake');
  await expect(page.getByRole('dialog')).toContainText('No system keychain is available');
  await expectAccessible(page);
  await button(page, 'Remove PLUGIN_CLIENT_CERT').click();
  await confirm(page, 'Save');
  await expect(page.getByRole('dialog')).toContainText('The profile was not saved');
  expect(stored).toThrow('ENOENT');
  expect(await questionsAsked(workbench)).toEqual([
    expect.stringContaining(`• VAULT_ADDR=${vault.url}\n• VAULT_TOKEN (secret)\n`),
  ]);
  await answerQuestions(workbench, 'accept');
  await confirm(page, 'Save');
  await expect(profile).toContainText('for this run only');
  expect(stored() + JSON.stringify(await ask(page, 'launchProfile', 'vault'))).not.toContain('first-token');

  await plan(page);
  await expect(button(page, /^Apply/)).toBeEnabled();
  expect(vault.requests.at(-1)?.['x-vault-token']).toBe('first-token');
  await goTo(page, 'Providers');
  await expect(rowOf(page, 'Live preview')).toContainText(/\d+ MB/);
  await expectAccessible(page);
  await button(rowOf(page, 'Live preview'), /^Log of/).click();
  await expect(field(page, 'Log lines')).toContainText('GET /v1/secret/read');
  await field(page, 'Filter the log').fill('TTL');
  await expect(field(page, 'Log lines')).not.toContainText('GET');
  await expectAccessible(page);
  await confirm(page, 'Close');

  await app.evaluate(
    ({ safeStorage }) =>
      void Object.assign(safeStorage, {
        isEncryptionAvailable: () => true,
        getSelectedStorageBackend: () => 'gnome_libsecret',
        encryptString: (text: string) => Buffer.from(text).reverse(),
        decryptString: (bytes: Buffer) => bytes.reverse().toString(),
      }),
  );
  await button(page, 'Edit the profile…').click();
  await field(page, 'Value of VAULT_TOKEN').fill('second-token');
  await confirm(page, 'Save');
  await expect(profile).toContainText('in the keychain');
  expect(stored()).not.toContain('second-token');
  await expect(rowOf(page, 'Live preview')).toBeHidden();
  await expect(button(page, /^Apply/)).toBeHidden();
  await plan(page);
  await expect(button(page, /^Apply/)).toBeEnabled();
  expect(vault.requests.at(-1)?.['x-vault-token']).toBe('second-token');
  vault.close();

  await goTo(page, 'Providers');
  await page.getByRole('option', { name: 'Running providers' }).click();
  await expect(rowOf(page, 'Live preview')).toBeVisible();
  await button(page, 'Restart all').click();
  await expect(rowOf(page, 'Live preview')).toBeHidden();
  await expect(page.getByText('Started all providers anew')).toBeVisible();
  const pid = Number(await rowOf(page, 'Validation').getByRole('cell').nth(3).textContent());
  await button(page, `Stop process ${pid}`).click();
  await expect(page.getByText('Stopped the process')).toBeVisible();
  expect(() => process.kill(pid, 0)).toThrow('ESRCH');
});

test("providers get the login shell's variables, and none is stopped during an apply", async ({
  launch,
  home,
}) => {
  const { folder, remote, env } = fixtureWorkspace(
    'resource "fixture_thing" "a" {\n  name = "a"\n  on_create = "hang"\n}',
  );
  const [go, exported] = [path.join(home, 'go'), `export FIXTURE_REMOTE='${remote.folder}'`];
  fs.writeFileSync(
    path.join(home, '.bash_profile'),
    `until [ -e '${go}' ]; do sleep 0.05; done\n${exported}`,
  );
  const { page } = await launch([folder], {
    env: { TF_CLI_CONFIG_FILE: env.TF_CLI_CONFIG_FILE, SHELL: '/bin/bash', TERM: '', PWB_SHELL_ENV: '' },
  });
  // The window does not wait for the shell.
  await expect(page.getByRole('dialog')).toContainText('Opening');
  fs.writeFileSync(go, '');
  await plan(page);
  await button(page, /^Apply/).click();
  await expect.poll(() => remote.calls('create')).toHaveLength(1);
  for (const [method, request] of [
    ['stopProviders'],
    ['restartProviders'],
    ['saveLaunchProfile', { provider: 'pwb/fixture', variables: [] }],
  ] as const)
    expect((await ask(page, method, request)).failure[0].summary).toBe('An operation is running');
});
