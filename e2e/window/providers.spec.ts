import fs from 'node:fs';
import path from 'node:path';
import {
  BINARY,
  configuration,
  HASHICORP,
  lockFile,
  NAME,
  NIXPKGS,
  VERSION,
  wrappedAs,
  WRONG_HASH,
} from '../catalog/packages.testing.ts';
import { PLATFORM } from '../../electron/catalog/layouts.ts';
import { temporaryFolder } from '../support/folders.ts';
import { zipOf } from '../support/zips.ts';
import { expectAccessible } from './accessibility.ts';
import { answerDialogsWith, answerQuestions, button, goTo } from './launch.ts';
import { confirm, expect, read, test } from './window.testing.ts';

const bare = () => ({ env: { TF_CLI_CONFIG_FILE: '', XDG_DATA_DIRS: temporaryFolder() } });
const detailOf = (page) => page.getByRole('region', { name: 'Provider null' });

test('a near miss in an added folder is used, forgotten, and then replaces the address', async ({
  launch,
}) => {
  const { mirror, script } = wrappedAs(NIXPKGS);
  const instances = [{ schema_version: 0, attributes: { id: '1' } }];
  const resources = [
    { mode: 'managed', type: 'null_resource', name: 'a', provider: `provider["${HASHICORP}"]`, instances },
  ];
  const folder = temporaryFolder({
    'main.tf': configuration(),
    'terraform.tfstate': JSON.stringify({ version: 4, serial: 1, lineage: 'l', resources }),
  });
  const workbench = await launch([folder], bare());
  const { page } = workbench;
  await goTo(page, 'Providers');
  await expect(page.getByRole('region', { name: 'Looked in' })).toContainText('.terraform/providers');
  await answerDialogsWith(workbench, mirror);
  await button(page, 'Add a folder…').click();
  await expect(page.getByRole('region', { name: 'Came close' })).toContainText(script);
  await expectAccessible(page);

  await button(page, 'Use this binary…').click();
  await confirm(page, 'Use this binary');
  await expect(detailOf(page)).toContainText('It was chosen for this workspace');
  await expect(button(detailOf(page), 'Settings')).toBeVisible();
  await button(page, 'Forget this choice').click();

  await button(page, 'Replace the address…').click();
  await expect(page.getByRole('dialog')).toContainText('null_resource.a');
  await expectAccessible(page);
  await confirm(page, 'Replace');
  await expect(detailOf(page)).toContainText('It is the newest version found');
  expect(read(folder)).toBe(configuration(NIXPKGS));
  expect(read(folder, 'terraform.tfstate')).toContain(NIXPKGS);
  expect(fs.readdirSync(folder).join()).toMatch(/tfstate\.\d+\.backup/);
});

test("a folder's own package waits for trust, then for a decision on its hash, and trust can be withdrawn", async ({
  launch,
}) => {
  const { mirror: folder, hasRun } = wrappedAs(HASHICORP, '.terraform/providers/');
  fs.writeFileSync(path.join(folder, 'main.tf'), configuration());
  fs.writeFileSync(path.join(folder, '.terraform.lock.hcl'), lockFile(WRONG_HASH));
  const workbench = await launch([folder], bare());
  const { page } = workbench;
  const show = (name) =>
    page.getByRole('listbox', { name: 'Providers' }).getByText(name, { exact: true }).click();
  await goTo(page, 'Providers');
  await expect(detailOf(page)).toContainText('not trusted');
  await show('hashicorp/null');
  await button(page, 'Open alone').click();
  await expect(page.getByText('Trust the folder first')).toBeVisible();

  await answerQuestions(workbench, 'accept');
  await button(page, 'Trust folder…').click();
  await expect(button(page, 'Trust folder…')).toBeHidden();
  await button(page, 'Open alone').click();
  await expect(page.getByText('does not match the lock file').first()).toBeVisible();
  await show('null');
  const mismatch = page.getByRole('region', { name: 'Hash mismatch' });
  await expect(mismatch.getByRole('listitem')).toHaveText([/^h1:/, WRONG_HASH]);
  await expectAccessible(page);
  expect(hasRun()).toBe(false);
  await button(page, 'Add its hash to the lock file').click();
  await expect(detailOf(page)).toContainText('hash verified');
  await expect.poll(hasRun).toBe(true);

  await show('Folders and trust');
  await expectAccessible(page);
  await button(page, `Withdraw trust from ${folder}`).click();
  await expect(button(page, 'Trust folder…')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Trusted folders' })).toContainText('none yet');
});

test('without a workspace, a zip file in an implicit mirror is listed and opens', async ({
  launch,
  home,
}) => {
  const zip = path.join(
    home,
    '.terraform.d/plugins',
    HASHICORP,
    `terraform-provider-null_${VERSION}_${PLATFORM}.zip`,
  );
  fs.mkdirSync(path.dirname(zip), { recursive: true });
  fs.writeFileSync(zip, await zipOf({ [NAME]: fs.readFileSync(BINARY) }));
  const { page } = await launch([], bare());
  await button(page, /^Providers on this machine/).click();
  await expect(page.getByRole('region', { name: 'Packages' })).toContainText(
    `${VERSION}implicit mirror${PLATFORM} · zip file${zip}`,
  );
  await expectAccessible(page);
  await button(page, 'Open').click();
  await expect(page.getByRole('option', { name: 'null_resource' }).first()).toBeVisible();
});
