import fs from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { PATH_USES } from '../../electron/common/contract/path-arguments.ts';
import { temporaryFolder } from '../support/folders.ts';
import { expectAccessible } from './accessibility.ts';
import {
  answerDialogsWith,
  answerQuestions,
  ask,
  button,
  goTo,
  openBlock,
  questionsAsked,
} from './launch.ts';
import { expect, plan, read, requiring, test } from './window.testing.ts';

const failureOf = async (page: Page, method: string, request?: unknown) =>
  (await ask(page, method, request)).failure?.[0].summary;

/** The calls whose argument is more than the path. */
const requestsWith = (file: string): Record<string, unknown> => ({
  open: [file],
  grantDropped: [file],
  isImportFile: { path: file, isExpected: true },
  addImportFile: { path: file },
  withdrawPath: { from: file, path: file },
  decideProvider: { decision: 'use', provider: 'null', path: file },
  chooseStateBinary: { provider: 'null', path: file },
  compareBinaries: { old: file, new: file },
  usedEntries: { old: file, new: file },
  rehearseUpgrade: { old: file, new: file },
  replay: { provider: 'null', binary: file, sendsChanges: false },
});

const LOCK = `provider "registry.terraform.io/hashicorp/null" {
  version = "1.0.0"
  hashes  = ["h1:AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA="]
}
`;

test('the page names no path but those that the user gave, and the lock file comes before a first run', async ({
  launch,
}) => {
  const outside = temporaryFolder({ 'main.tf': '', profile: '# mine\n' });
  const [program, trace] = [path.join(outside, 'terraform-provider-null_v1.0.0'), path.join(outside, 'ran')];
  fs.writeFileSync(program, `#!/bin/sh\n: > '${trace}'\n`, { mode: 0o755 });
  const before = fs.readdirSync(outside);
  const folder = temporaryFolder({ 'main.tf': requiring('null'), '.terraform.lock.hcl': LOCK });
  const workbench = await launch([folder]);
  const { page } = workbench;
  await expect(button(page, /^Plan/)).toBeVisible();

  await page.evaluate((file) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([], file));
    window.dispatchEvent(new DragEvent('drop', { dataTransfer }));
  }, program);
  for (const file of [outside, program, `${folder}/../${path.basename(outside)}`])
    for (const [method, use] of Object.entries(PATH_USES)) {
      const failure = await failureOf(page, method, requestsWith(file)[method] ?? file);
      if (use === 'listed') expect(failure, method).toMatch(/^(?!Invalid arguments)/);
      else
        expect(failure, method).toBe(use === 'granting' ? 'Unknown method' : `${file} was not opened by you`);
    }

  const profile = path.join(outside, 'profile');
  for (const name of [profile, path.relative(folder, profile), path.relative(folder, `${outside}/main.tf`)]) {
    const failures = [
      await failureOf(page, 'saveFile', { name, text: '', revision: 'r' }),
      await failureOf(page, 'setAside', { name, text: '', id: '00000000' }),
    ];
    expect(failures).toEqual(Array(2).fill(`${name} is not a file of this workspace`));
  }
  fs.symlinkSync(profile, path.join(folder, 'secrets.auto.tfvars'));
  expect(await failureOf(page, 'saveSecret', { name: 'a', source: '1' })).toContain(
    'a link out of the workspace',
  );
  fs.rmSync(path.join(folder, 'secrets.auto.tfvars'));
  expect(read(outside, 'profile')).toBe('# mine\n');

  await answerDialogsWith(workbench, program);
  await ask(page, 'choosePath', 'binary');
  expect(await failureOf(page, 'addProvider', program)).toBeUndefined();
  expect(await failureOf(page, 'open', [folder, program])).toBeUndefined();
  await goTo(page, 'Providers');
  await expect(page.getByText('hash mismatch').first()).toBeVisible();
  expect(fs.readdirSync(outside)).toEqual(before);
});

test('a file outside the folder reaches the page only while the user allows it', async ({ launch }) => {
  const file = path.join(temporaryFolder({ key: 'not for the page' }), 'key');
  const root = temporaryFolder({
    'work/main.tf': `resource "terraform_data" "a" {\n  input = file("${file}")\n}\n`,
    'module/main.tf': 'variable "size" {\n  default = 1\n}\n',
  });
  const folder = path.join(root, 'work');
  const workbench = await launch([folder]);
  const { page } = workbench;
  const value = async () =>
    JSON.stringify(
      await ask(page, 'expressionValue', { block: 'terraform_data.a', source: `file("${file}")` }),
    );

  await plan(page);
  await expect(page.getByText('No plan could be made')).toBeVisible();
  expect(await questionsAsked(workbench)).toEqual([expect.stringContaining(`• Read ${file}\n`)]);
  expect(await value()).not.toContain('not for the page');

  await answerQuestions(workbench, 'accept');
  await button(page, 'Allow…').click();
  await expect.poll(value).toContain('not for the page');
  await plan(page);
  await expect(page.getByText('not for the page')).toBeVisible();
  expect(await questionsAsked(workbench)).toHaveLength(1);

  await goTo(page, 'Providers');
  await page.getByRole('option', { name: 'Folders and trust' }).click();
  await expectAccessible(page);
  await button(page, `Withdraw ${file} from ${folder}`).click();
  await expect(page.getByRole('region', { name: 'Allowed paths' })).toContainText('none yet');
  expect(await value()).not.toContain('not for the page');

  // The form of a module gains its fields as soon as the module may be read.
  fs.writeFileSync(path.join(folder, 'main.tf'), 'module "shared" {\n  source = "../module"\n}\n');
  await openBlock(page, 'shared');
  await button(page, 'Allow…').first().click();
  await expect(page.getByText('size', { exact: true })).toBeVisible();
});
