import fs from 'node:fs';
import path from 'node:path';
import { debugProvider } from '../debugging/debugging.testing.ts';
import { temporaryFolder } from '../support/folders.ts';
import { providerBinary } from '../support/lab.ts';
import { expectAccessible } from './accessibility.ts';
import { addType, button, field, goTo } from './launch.ts';
import { apply, confirm, expect, plan, scratchFolders, stateOf, test, withMirror } from './window.testing.ts';

async function command(page, label) {
  await page.keyboard.press('Control+K');
  await page.keyboard.type(label);
  await page.getByRole('dialog').getByText(label).first().click();
}

test('attaches to a provider started with -debug, and never ends it', async ({ launch, home }) => {
  const [first, second] = [await debugProvider('random'), await debugProvider('random')];
  try {
    const { app, page } = await launch([], withMirror);
    const paste = async (text) => {
      await field(page, 'What the provider printed').fill(text);
      await confirm(page, 'Attach');
    };
    await expect(page.getByRole('heading').first()).toBeVisible();
    await command(page, 'Attach to a Provider');
    await paste('Provider started.');
    await expect(page.getByRole('alert')).toContainText('It names no provider');
    await expect(button(page.getByRole('dialog'), 'Attach')).toBeFocused();
    await expectAccessible(page);
    await paste(first.printed);
    await expect(page.getByText('random attached · protocol 5')).toBeVisible();
    await addType(page, 'random_pet');
    await plan(page);
    await apply(page);
    expect(Object.keys(stateOf(scratchFolders(home)[0]!))).toHaveLength(1);
    expect(first.isRunning()).toBe(true);

    await first.stop();
    await expect(page.getByText(/^The attached .*random is gone/)).toBeVisible();
    await button(page, 'Attach again…').click();
    await paste(second.printed);
    await expect(page.getByText(/random was attached anew.*No schema change/)).toBeVisible();
    await goTo(page, 'Providers');
    await expect(page.getByRole('region', { name: 'Attached to' })).toContainText(String(second.child.pid));
    await expectAccessible(page);
    await button(page, 'Detach').click();
    await expect(page.getByText('random 3.9.0 · protocol 5')).toBeVisible();
    await app.close();
    expect(second.isRunning()).toBe(true);
  } finally {
    await Promise.all([first.stop(), second.stop()]);
  }
});

test('restarts a local build when it is rebuilt, and shows how its schema changed', async ({ launch }) => {
  const binary = path.join(temporaryFolder(), 'terraform-provider-random');
  fs.copyFileSync(providerBinary('random', '3.1.0'), binary);
  const { page } = await launch([temporaryFolder({ 'main.tf': 'resource "random_pet" "a" {}\n' }), binary]);
  await plan(page);
  await expect(button(page, /^Apply/)).toBeEnabled();

  const build = fs.readFileSync(providerBinary('random'));
  fs.rmSync(binary);
  fs.writeFileSync(binary, build.subarray(0, 100_000), { mode: 0o755 });
  await expect(page.getByText(/random was rebuilt at .*, and does not start/)).toBeVisible();
  fs.appendFileSync(binary, build.subarray(100_000));
  await button(page, 'Show changes').click();
  await expect(page.getByRole('listbox', { name: 'Schema changes' })).toContainText('random_bytes');
  await expect(page.getByText('Stale plan').first()).toBeVisible();
  await expectAccessible(page);

  fs.writeFileSync(`${binary}.new`, build, { mode: 0o755 });
  fs.renameSync(`${binary}.new`, binary);
  await expect(page.getByText(/random was rebuilt and restarted.*\. No schema change/)).toBeVisible();
});
