import { temporaryFolder } from '../support/folders.ts';
import { providerBinary, providerVersion } from '../support/lab.ts';
import { halfway, realRelease, startRegistry } from '../support/registry.ts';
import { tofuOutput } from '../support/tofu.ts';
import { expectAccessible } from './accessibility.ts';
import { answerQuestions, button, field, goTo, questionsAsked } from './launch.ts';
import { apply, confirm, expect, plan, read, scratchFolders, test } from './window.testing.ts';

test('providers are installed by version and for the example, through a cancellation and a failure', async ({
  launch,
  home,
}) => {
  const old = await realRelease('hashicorp/random', '3.1.0', providerBinary('random', '3.1.0'));
  const registry = await startRegistry([
    old,
    { ...old, version: '1.0.0', protocols: ['4.0'] },
    { ...old, version: '4.0.0-beta1' },
    ...(await Promise.all(
      ['local', 'random', 'tls'].map((type) => realRelease(`hashicorp/${type}`, providerVersion(type))),
    )),
  ]);
  try {
    const env = { ...registry.env, XDG_DATA_DIRS: temporaryFolder() };
    const workbench = await launch([], { env });
    const { page } = workbench;
    const dialog = page.getByRole('dialog');
    const version = (name: string) => dialog.getByRole('option', { name });

    await button(page, 'Install a provider…').click();
    await field(page, 'Source address').fill('hashicorp/random');
    expect(registry.requests).toEqual([]);
    await page.keyboard.press('Enter');
    await expect(version('3.9.0')).toHaveAttribute('aria-selected', 'true');
    await expect(version('1.0.0')).toBeDisabled();
    await expectAccessible(page);
    await page.keyboard.press('ArrowDown');
    const before = registry.requests.length;
    await confirm(page, 'Install 3.1.0');
    await expect(dialog).toContainText('The installation was cancelled');
    expect(await questionsAsked(workbench)).toEqual([
      expect.stringMatching(/^Install this provider\?\n.*\/hashicorp\/random\n/),
    ]);
    expect(registry.requests).toHaveLength(before);
    await answerQuestions(workbench, 'accept');
    await confirm(page, 'Try again');
    await expect(dialog).toContainText('signed with key');
    await confirm(page, 'Done');
    await expect(page.getByRole('region', { name: 'Packages' })).toContainText('3.1.0');

    // The example's own providers need no question.
    await answerQuestions(workbench, 'decline');
    registry.intercept = halfway(registry);
    await button(page, 'Back').click();
    await button(page, /^Try the example/).click();
    await expect(dialog.getByText(/downloading, 1\d\.\d of/)).toHaveCount(2);
    await expectAccessible(page);
    await confirm(page, 'Cancel');
    await expect(dialog).toContainText('The installation was cancelled');
    await confirm(page, 'Close');
    await expect(page.getByText('This workspace lacks the providers local and tls')).toBeVisible();

    registry.intercept = (_, response) => Boolean(response.writeHead(403).end());
    await button(page, 'Install').click();
    await expect(dialog.getByRole('alert')).toContainText('refused access');
    await expectAccessible(page);
    registry.intercept = undefined;
    await confirm(page, 'Try again');
    await confirm(page, 'Done');

    await goTo(page, 'Providers');
    await page
      .getByRole('listbox', { name: 'Providers' })
      .getByRole('option', { name: /random/ })
      .first()
      .click();
    await button(page, 'Update…').click();
    await expect(version('3.1.0')).toContainText('locked');
    await confirm(page, 'Switch to 3.9.0');
    await confirm(page, 'Done');
    await plan(page);
    await apply(page);
    const [folder = ''] = scratchFolders(home);
    expect(read(folder, '.terraform.lock.hcl')).toContain('version = "3.9.0"');
    expect(read(folder, 'certificate.pem')).toContain('BEGIN CERTIFICATE');
    await tofuOutput(folder, ['init', '-lockfile=readonly'], { env });
    await tofuOutput(folder, ['plan', '-detailed-exitcode'], { env });
  } finally {
    registry.close();
  }
});
