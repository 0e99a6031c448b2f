import fs from 'node:fs';
import path from 'node:path';
import { temporaryFolder } from '../support/folders.ts';
import { oldPluginDir, providerBinary } from '../support/lab.ts';
import { expectAccessible } from './accessibility.ts';
import { answerDialogsWith, button, goTo, pick } from './launch.ts';
import { apply, confirm, expect, plan, requiring, test } from './window.testing.ts';

test('calls of random 3.1.0 are saved, opened without it, and replayed against 3.9.0', async ({ launch }) => {
  const folder = temporaryFolder({
    'main.tf': `${requiring('random')}resource "random_string" "s" {\n  length = 8\n}\n`,
  });
  const file = path.join(temporaryFolder(), 'old.pwbcalls');
  const first = await launch([`--plugin-dir=${oldPluginDir}`, folder]);
  await plan(first.page);
  await apply(first.page);
  await goTo(first.page, 'Calls');
  await first.app.evaluate(({ dialog }, filePath) => {
    dialog.showSaveDialog = () => Promise.resolve({ canceled: false, filePath });
  }, file);
  await pick(first.page, 'Recording', 'Save these calls…');
  await confirm(first.page, 'Save…');
  await expect(first.page.getByText(/^Saved \d+ calls in old.pwbcalls/)).toBeVisible();
  await first.app.close();
  fs.rmSync(folder, { recursive: true });

  const second = await launch([file]);
  const { page } = second;
  await expect(page.getByRole('heading', { name: 'old.pwbcalls' })).toBeVisible();
  await expect(page.getByText('ApplyResourceChange').last()).toBeVisible();
  await answerDialogsWith(second, providerBinary('random'));
  await pick(page, 'Recording', 'Replay against another build…');
  await confirm(page, 'Choose a binary…');
  await expect(page.getByRole('radio', { name: /random 3.9.0/ })).toBeChecked();
  await confirm(page, /^Replay \d+ calls/);
  const planned = page.getByRole('article', { name: 'PlanResourceChange random_string.s' }).first();
  await expect(planned).toContainText('plannedState.numericnothingtrue');
  await expect(page.getByText('Skipped 1 call: It changes remote objects.')).toBeVisible();
  await expectAccessible(page);
  await button(planned, 'Show the call').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(page.getByLabel('Call', { exact: true })).toContainText('random_string.s');
});
