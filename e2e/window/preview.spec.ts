import { fixturePluginDir, fixtureWorkspace } from '../support/fixture.ts';
import { expectAccessible } from './accessibility.ts';
import { button, field, openBlock } from './launch.ts';
import { apply, expect, plan, read, test } from './window.testing.ts';

const CONFIGURATION = `provider "fixture" {
  region = "north"
}

resource "fixture_thing" "web" {
  name   = "web"
  value  = "one"
  secret = "first-secret"
}

resource "fixture_thing" "workers" {
  for_each = toset(["a", "b", "c"])
  name     = each.key
  value    = each.key == "c" ? "fixed" : fixture_thing.web.value
}
`;

test('the diff follows the typing, keeps the last valid one, and waits for Plan where it must', async ({
  launch,
}) => {
  const { folder, remote } = fixtureWorkspace(CONFIGURATION);
  const { page } = await launch([folder], {
    env: { PWB_PLUGIN_PATH: fixturePluginDir, FIXTURE_REMOTE: remote.folder },
  });
  const preview = page.getByRole('region', { name: 'Preview' });

  await openBlock(page, 'fixture_thing.web');
  await expect(preview).toContainText('After the first plan');
  await plan(page);
  await apply(page);
  const remoteCalls = () => remote.calls('configure', 'read', 'create', 'update', 'delete').length;
  const before = remoteCalls();

  await openBlock(page, 'fixture_thing.web');
  await expect(preview).toContainText('no change');
  await field(page, 'value').fill('two');
  await expect(preview).toContainText('update in place');
  await expect(preview).toContainText(/"one"\s*→\s*"two"/);
  await field(page, 'name').fill('site');
  await expect(preview).toContainText('because name changed');
  await expect(preview).not.toContainText('first-secret');
  await expectAccessible(page);

  await field(page, 'name').fill('web');
  await expect(preview).toContainText('update in place');
  await field(page, 'name').fill('');
  await expect(preview.getByRole('heading')).toHaveText('Last valid preview');
  await expect(preview).toContainText('"two"');
  await field(page, 'name').fill('web');
  await expect(preview.getByRole('heading')).toHaveText('Live preview');
  await expect.poll(() => read(folder)).toContain(CONFIGURATION.replace('"one"', '"two"'));

  await openBlock(page, 'fixture_thing.workers');
  await expect(preview).toContainText('2 to update');
  await expect(preview).toContainText('1 unchanged instance');
  await button(preview, /\["b"\]/).click();
  await expect(preview.getByText('"two"', { exact: true })).toHaveCount(2);
  await expectAccessible(page);

  await openBlock(page, 'fixture');
  await field(page, 'region').fill('south');
  await openBlock(page, 'fixture_thing.web');
  await expect(preview).toContainText('The settings of provider.fixture have changed');
  expect(remoteCalls()).toBe(before);
});
