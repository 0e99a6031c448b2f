import fs from 'node:fs';
import path from 'node:path';
import { parseReattach, reattachJson } from '../../electron/common/attach/reattach.ts';
import { temporaryFolder } from '../support/folders.ts';
import { oldPluginDir, providerBinary } from '../support/lab.ts';
import { tofuOutput } from '../support/tofu.ts';
import { expectAccessible } from './accessibility.ts';
import { answerDialogsWith, button, field, goTo, pick } from './launch.ts';
import { confirm, expect, requiring, stateOf, test } from './window.testing.ts';

test('a tofu apply with random 3.1.0 is recorded, saved, opened without it, and replayed against 3.9.0', async ({
  launch,
}) => {
  const folder = temporaryFolder({
    'main.tf': `${requiring('random')}variable "key" { sensitive = true }\nresource "random_string" "s" {\n  length = 8\n  keepers = { key = var.key }\n}\n`,
  });
  const file = path.join(temporaryFolder(), 'old.pwbcalls');
  const first = await launch([`--plugin-dir=${oldPluginDir}`, folder]);
  await goTo(first.page, 'Calls');
  await button(first.page, 'Record a run').click();
  await confirm(first.page, 'Start recording');
  const entries = parseReattach(await field(first.page, 'Line for the terminal').innerText());
  await expectAccessible(first.page);
  await confirm(first.page, 'Show calls');
  const env = { TF_REATTACH_PROVIDERS: reattachJson(entries), TF_VAR_key: 'canary-of-the-terminal' };
  await tofuOutput(folder, ['apply', '-auto-approve'], { env });
  expect(stateOf(folder)['random_string.s'].attributes.keepers.key).toBe(env.TF_VAR_key);

  const row = (text: RegExp) => first.page.getByRole('row').filter({ hasText: text });
  await expect(row(/GetResourceIdentitySchemas/).first()).toContainText('not offered');
  await button(first.page, 'Only problems').click();
  await expect(row(/PlanResourceChange/).first()).toContainText('tolerated');
  await expect(row(/GetResourceIdentitySchemas/)).toHaveCount(0);
  await button(first.page, 'Only problems').click();
  await row(/ApplyResourceChange.*random_string\.s/).click();
  await expect(first.page.getByText('keepers').first()).toBeVisible();
  expect(await first.page.content()).not.toContain(env.TF_VAR_key);
  await first.app.evaluate(({ dialog }, filePath) => {
    dialog.showSaveDialog = () => Promise.resolve({ canceled: false, filePath });
  }, file);
  await pick(first.page, 'Recordings', 'Save these calls…');
  await confirm(first.page, 'Save…');
  await expect(first.page.getByText(/^Saved \d+ calls in old.pwbcalls/)).toBeVisible();
  await first.app.close();
  expect(fs.existsSync(path.dirname(entries[0]!.address))).toBe(false);
  fs.rmSync(folder, { recursive: true });

  const second = await launch([file]);
  const { page } = second;
  await expect(page.getByRole('heading', { name: 'old.pwbcalls' })).toBeVisible();
  await expect(page.getByText('ApplyResourceChange').last()).toBeVisible();
  await answerDialogsWith(second, providerBinary('random'));
  await pick(page, 'Recordings', 'Replay against another build…');
  await confirm(page, 'Choose a binary…');
  await expect(page.getByRole('radio', { name: /random 3.9.0/ })).toBeChecked();
  await confirm(page, /^Replay \d+ calls/);
  const planned = page.getByRole('article', { name: 'PlanResourceChange random_string.s' }).first();
  await expect(planned).toContainText('planned_state.numericnothingtrue');
  await expect(page.getByText('Skipped 1 call: It changes remote objects.')).toBeVisible();
  await expectAccessible(page);
  await button(planned, 'Show the call').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(page.getByLabel('Call', { exact: true })).toContainText('random_string.s');
});
