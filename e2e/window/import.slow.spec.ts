import { fixturePluginDir, fixtureWorkspace } from '../support/fixture.ts';
import { temporaryFolder } from '../support/folders.ts';
import { startMoto } from '../support/moto.ts';
import { expectNoChanges } from '../support/tofu.ts';
import { expectAccessible } from './accessibility.ts';
import { chips, importReady, inspector, paste, rowOf, select } from './import.testing.ts';
import { button, field, goTo } from './launch.ts';
import { confirm, expect, read, requiring, stateOf, test, withMirror } from './window.testing.ts';

async function createVpc(url: string, cidr: string, name: string) {
  const response = await fetch(url, {
    method: 'POST',
    headers: { Authorization: 'AWS4-HMAC-SHA256 Credential=test/20250101/us-east-1/ec2/aws4_request' },
    body: new URLSearchParams({
      Action: 'CreateVpc',
      Version: '2016-11-15',
      CidrBlock: cidr,
      'TagSpecification.1.ResourceType': 'vpc',
      'TagSpecification.1.Tag.1.Key': 'Name',
      'TagSpecification.1.Tag.1.Value': name,
    }),
  });
  return /<vpcId>(.*?)<\/vpcId>/.exec(await response.text())![1];
}

test('lists objects and imports a selection, in which OpenTofu finds no changes', async ({ launch }) => {
  test.slow();
  const moto = await startMoto();
  try {
    await createVpc(moto.url, '10.1.0.0/16', 'Shop (EU)');
    await createVpc(moto.url, '10.2.0.0/16', 'Shop staging');
    const legacy = await createVpc(moto.url, '10.3.0.0/16', 'Legacy');
    const folder = temporaryFolder({ 'main.tf': requiring('aws') });
    const env = { AWS_ENDPOINT_URL: moto.url };
    const { page } = await launch([folder], { env: { ...withMirror.env, ...env } });
    // Starting this provider on a busy machine takes longer than any other step.
    page.setDefaultTimeout(100_000);
    await goTo(page, 'Import');
    await button(page, /^Discover/).click();
    await page.getByRole('combobox', { name: 'What to list' }).pressSequentially('aws_vpc');
    await page.getByRole('option', { name: 'aws_vpc', exact: true }).click();
    await button(page, 'List').click();
    await page.getByText('3 objects found').waitFor();
    await field(page, 'Filter objects').fill('shop');
    await field(page, 'Select all').check();
    await expectAccessible(page);
    await button(page, 'Add 2 to the list').click();

    await paste(page, 'aws_vpc gone vpc-00000000000000000');
    await button(page, 'Add 1 to the list').click();
    await button(page, 'Check 3').click();
    await expect(button(page, /^Plan/)).toBeDisabled();
    await button(page, 'Import 2…').waitFor();
    await expect(chips(page)).toHaveText(['2 clean', '1 not found']);
    await select(page, 'shop_eu');
    await expect(inspector(page)).toContainText('cidr_block = "10.1.0.0/16"');
    await importReady(page, 2);
    expect(Object.keys(stateOf(folder)).sort()).toEqual(['aws_vpc.shop_eu', 'aws_vpc.shop_staging']);
    expect(read(folder, 'imported.tf')).not.toContain('10.3.0.0');

    await page.getByRole('tab', { name: 'Discover' }).click();
    await expect(rowOf(page, 'already in state')).toHaveCount(2);
    await field(page, 'Filter objects').clear();
    await field(page, 'Select all').check();
    await expect(page.getByRole('row', { selected: true })).toHaveText([new RegExp(legacy)]);

    await page.getByRole('tab', { name: /^List/ }).click();
    await select(page, 'gone');
    await button(page, 'Settings of aws').click();
    await expect(field(page, 'Find an argument')).toBeFocused();
    await expect.poll(() => read(folder)).toContain('provider "aws"');
    await expectNoChanges(folder, { env });
  } finally {
    await moto.stop();
  }
});

test('stops a listing, cancels and retries a row, and opens one that stays out', async ({ launch }) => {
  const { folder, env, remote } = fixtureWorkspace(
    'variable "region" {}\nprovider "fixture" { region = var.region }\n',
  );
  remote.change('app-fine-1', { name: 'app-fine' });
  remote.change('app-stuck-1', { name: 'app-stuck', on_read: 'hang' });
  remote.change('app-odd-1', { name: 'app-odd' });
  remote.change('other-1', { name: 'other' });
  const { page } = await launch([folder], { env: { ...env, PWB_PLUGIN_PATH: fixturePluginDir } });
  await goTo(page, 'Import');
  await button(page, /^Discover/).click();
  await page.getByRole('combobox', { name: 'What to list' }).fill('fixture_thing');
  await page.keyboard.press('Tab');
  await field(page, 'prefix').fill('app');
  await field(page, 'on_list').fill('hang');
  expect(remote.calls('configure')).toEqual([]);
  await button(page, 'List').click();
  await field(page, 'Value of region').fill('north');
  await confirm(page, 'Continue');
  await expect(page.getByText('3 objects so far')).toBeVisible();
  await button(page, 'Stop').click();
  await expect(page.getByText('Stopped after 3 objects')).toBeVisible();
  await field(page, 'Select all').check();
  await button(page, 'Add 3 to the list').click();

  // No configuration is valid without this.
  remote.change('app-odd-1', { name: null });
  await button(page, 'Check 3').click();
  await expect(rowOf(page, 'app_fine')).toContainText('clean');
  await page.reload();
  await expect(button(page, /^Plan/)).toBeDisabled();
  await goTo(page, 'Import');
  await select(page, 'app_stuck');
  await button(page, 'Cancel this row').click();
  await expect(rowOf(page, 'app_stuck')).toContainText('cancelled');
  await expect(button(page, /^Plan/)).toBeEnabled();
  remote.change('app-stuck-1', { on_read: null });
  await button(page, 'Check this row').click();
  await expect(chips(page)).toHaveText(['2 clean', '1 invalid']);

  await select(page, 'app_odd');
  await button(page, 'Open in the form').click();
  await confirm(page, 'Write and open');
  await field(page, 'name').fill('mended');
  await expect.poll(() => read(folder, 'imported.tf')).toContain('"mended"');
  await goTo(page, 'Import');
  await importReady(page, 2);
  expect(Object.keys(stateOf(folder))).toEqual(['fixture_thing.app_fine', 'fixture_thing.app_stuck']);
  expect(remote.calls('create', 'update', 'delete')).toEqual([]);
});
