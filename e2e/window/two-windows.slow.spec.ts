import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { temporaryFolder } from '../support/folders.ts';
import { paste } from './import.testing.ts';
import { button, field, goTo, openBlock } from './launch.ts';
import { confirm, expect, plan, read, requiring, stateOf, test, withMirror } from './window.testing.ts';

const MAIN = `${requiring('local', 'random')}
resource "random_pet" "left" {
  prefix = "x"
}

resource "random_pet" "right" {
  prefix = "x"
}

resource "local_file" "held" {
  filename = "pipe"
  content  = "text"
}
`;
const TYPED = 'abcdefghijklmnopqrstuvwxyz';

test('two windows on one folder keep both their edits, and only one changes the state', async ({
  launch,
}) => {
  const folder = temporaryFolder({ 'main.tf': MAIN });
  const pipe = path.join(folder, 'pipe');
  const [{ page: left }, { page: right }] = await Promise.all([
    launch([folder], withMirror),
    launch([folder], withMirror),
  ]);
  await Promise.all([openBlock(left, 'random_pet.left'), openBlock(right, 'random_pet.right')]);
  await Promise.all(
    [left, right].map(async (page) => {
      await field(page, 'prefix').press('End');
      await page.keyboard.type(TYPED, { delay: 10 });
    }),
  );
  await expect.poll(() => read(folder)).toBe(MAIN.replaceAll('"x"', `"x${TYPED}"`));

  await goTo(right, 'Import');
  await paste(right, 'type,name,id\nrandom_integer,dice,"4,1,6"');
  await button(right, 'Add 1 to the list').click();
  await button(right, 'Check 1').click();
  await expect(button(right, 'Import 1…')).toBeEnabled();
  for (const page of [left, right]) {
    await plan(page);
    await expect(button(page, /^Apply/)).toBeVisible();
  }

  // Writing to a pipe waits until it is read.
  execFileSync('mkfifo', [pipe]);
  await button(left, /^Apply/).click();
  await expect(left.getByRole('region', { name: 'local_file.held' })).toContainText('creating…');
  const planned = await right.evaluate(() => window.workbench.call('rejoinPlan', undefined));
  const refusal = await right.evaluate(
    (planId) => window.workbench.call('apply', { planId, parallelism: 1 }),
    planned.result.id,
  );
  expect(refusal.failure[0].summary).toMatch(/locked|stale/);
  await goTo(right, 'Import');
  await button(right, 'Import 1…').click();
  await confirm(right, 'Import 1');
  await expect(right.getByRole('alert')).toContainText('The state is locked');

  await fs.promises.readFile(pipe);
  await expect(left.getByText('Apply complete')).toBeVisible();
  await confirm(right, 'Import 1');
  await expect(right.getByRole('alert')).toContainText('The import is stale');
  await expect(right.getByText('Stale plan')).toBeVisible();
  expect(Object.keys(stateOf(folder))).toEqual(['local_file.held', 'random_pet.left', 'random_pet.right']);
  expect(fs.readdirSync(folder).sort()).toEqual(['main.tf', 'pipe', 'terraform.tfstate']);
});
