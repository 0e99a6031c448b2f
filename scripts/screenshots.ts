// Takes the pictures in docs/images from the built app, working on the bundled example. Run: npm run screenshots
import path from 'node:path';
import { temporaryFolder } from '../e2e/support/folders.ts';
import { pluginDir } from '../e2e/support/lab.ts';
import { button, field, goTo, launchWorkbench, openBlock } from '../e2e/window/launch.ts';
import { projectRoot } from './setup/locations.ts';

const SETTLE_MS = 800;

const { app, page } = await launchWorkbench([], {
  home: temporaryFolder(),
  env: { PWB_PLUGIN_PATH: pluginDir },
});

async function capture(name: string, colorScheme: 'light' | 'dark'): Promise<void> {
  await page.emulateMedia({ colorScheme });
  await page.mouse.move(0, 0);
  await page.waitForTimeout(SETTLE_MS);
  await page.screenshot({ path: path.join(projectRoot, 'docs', 'images', `${name}.png`) });
}

try {
  await page.setViewportSize({ width: 1440, height: 900 });
  await button(page, /^Try the example/).click();
  await button(page, /^Plan/).click();
  await button(page, /^Apply/).click();
  await page.getByText('Apply complete').waitFor();

  await openBlock(page, 'random_pet.host');
  await field(page, 'length').fill('3');
  await button(page, /^Plan/).click();
  await page.getByText('forces replacement').first().waitFor();
  await capture('plan', 'dark');

  await goTo(page, 'Calls');
  await page
    .getByRole('row')
    .filter({ hasText: /PlanResourceChange.*random_pet\.host/ })
    .nth(-2)
    .click();
  await capture('calls', 'light');

  await openBlock(page, 'tls_self_signed_cert.host');
  await capture('edit', 'light');

  await field(page, 'Search types').fill('key');
  await page.getByRole('option', { name: 'tls_private_key' }).first().click();
  await capture('schema', 'light');
} finally {
  await app.close();
}
