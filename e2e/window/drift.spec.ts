import fs from 'node:fs';
import path from 'node:path';
import { folderStamp, stateFile, stateText } from '../drift/drift.testing.ts';
import { temporaryFolder } from '../support/folders.ts';
import { startVault } from '../support/servers.ts';
import { expectAccessible } from './accessibility.ts';
import { answerDialogsWith, button, field, goTo } from './launch.ts';
import { confirm, expect, test, withMirror } from './window.testing.ts';

const policy = (name: string) => ({ index_key: name, attributes: { id: name, name, policy: '# before' } });
const STATE = stateText(
  [
    {
      type: 'vault_policy',
      name: 'team',
      source: 'hashicorp/vault',
      alias: 'main',
      instances: ['edited', 'kept'].map(policy),
    },
    {
      type: 'vault_mount',
      name: 'lost',
      source: 'hashicorp/vault',
      alias: 'main',
      instances: [{ attributes: { id: 'lost', path: 'lost', type: 'kv' } }],
    },
    {
      module: 'module.network',
      type: 'absent_router',
      name: 'edge',
      source: 'example.test/pwb/absent',
      instances: [{ status: 'tainted', attributes: { zone: 'north-7', password: 'hunter22' } }],
    },
  ],
  { token: { value: 'hunter33', type: 'string', sensitive: true } },
);

test('browses a pulled state, gives its provider settings, and shows the drift', async ({ launch }) => {
  const vault = await startVault();
  try {
    const address = vault.env.VAULT_ADDR!;
    for (const [name, text] of Object.entries({ edited: '# after', kept: '# before' })) {
      const request = {
        method: 'PUT',
        headers: { 'X-Vault-Token': 'root' },
        body: JSON.stringify({ policy: text }),
      };
      await fetch(`${address}/v1/sys/policies/acl/${name}`, request);
    }
    const file = stateFile(Buffer.from(`\uFEFF${STATE}`, 'utf16le'));
    const stamp = folderStamp(path.dirname(file));
    const workbench = await launch([file], withMirror);
    const { page, app } = workbench;
    const tab = (name: RegExp) => page.getByRole('tab', { name }).click();

    const values = page.getByRole('region', { name: 'Stored values' });
    await expect(values).toContainText('"kv"');
    await field(page, 'Search addresses and values').fill('north-7');
    await expect(page.getByText('Nothing matches')).toBeVisible();
    await button(page, 'Show unmarked values').click();
    await expect(values).toContainText('"north-7"');
    await expect(values).not.toContainText('hunter22');
    await button(values, 'reveal').click();
    await expect(values).toContainText('hunter22');
    await expectAccessible(page);

    await tab(/Providers/);
    await expect(page.getByText('example.test/pwb/absent is not installed')).toBeVisible();
    await page.getByRole('option', { name: 'vault.main' }).click();
    const set = async (name: string, text: string) => {
      await field(page, 'Find an argument').fill(name);
      await page.keyboard.press('Enter');
      await expect(field(page, name)).toBeFocused();
      await page.keyboard.insertText(text);
    };
    await button(page, 'Refresh').click();
    await expect(page.getByRole('dialog')).toContainText('vault.main had a provider block of its own');
    await confirm(page, 'Cancel');
    await set('address', address);
    await set('token', 'root');
    await expect(field(page, 'token')).toHaveAttribute('type', 'password');
    await set('max_retries', 'few');
    await expect(button(page, 'Refresh')).toBeDisabled();
    await field(page, 'max_retries').fill('0');
    await expectAccessible(page);
    await page.getByText('Text', { exact: true }).click();
    await expect(field(page, 'Settings of vault.main as text')).toContainText(/token += ••••••••/);

    await button(page, 'Refresh').click();
    const card = (name: string) => page.getByRole('region', { name, exact: true });
    await expect(card('vault_policy.team["edited"]')).toContainText(/"# before"\s*→\s*"# after"/);
    await expect(card('vault_mount.lost')).toContainText('no longer exists');
    await expect(card('absent')).toContainText('1 object could not be read');
    await expectAccessible(page);
    await button(page, 'Copy as Markdown').click();
    await expect
      .poll(() => app.evaluate(({ clipboard }) => clipboard.readText()))
      .toContain('## Drift: 1 changed, 1 vanished, 1 failed, 1 unchanged');
    expect(folderStamp(path.dirname(file))).toEqual(stamp);

    // Beside a workspace, the State screen leads back to it.
    await answerDialogsWith(workbench, temporaryFolder());
    await page.keyboard.press('ControlOrMeta+Shift+O');
    await goTo(page, 'State');
    await button(page, 'Back to pulled.json').click();
    await expect(card('vault_policy.team["edited"]')).toContainText('"# after"');
    fs.writeFileSync(file, '{"format_version":"1.0","values":{}}');
    await button(page, 'Read the file again').click();
    await expect(page.getByText('This is the output of "show -json", not a state file')).toBeVisible();
    await button(page, 'Close file').click();
    await expect(page.getByText('Nothing in state')).toBeVisible();
  } finally {
    await vault.stop();
  }
});
