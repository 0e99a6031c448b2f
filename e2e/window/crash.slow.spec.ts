import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { chromium, type ElectronApplication, type Page } from '@playwright/test';
import { temporaryFolder } from '../support/folders.ts';
import { button, field, goTo, openBlock } from './launch.ts';
import { expect, plan, read, requiring, stateOf, test, withMirror } from './window.testing.ts';

/** Kills the page's process as the system would. Resolves when it has loaded again, unless told not to wait. */
const kill = (
  app: ElectronApplication,
  until: 'did-finish-load' | 'render-process-gone' = 'did-finish-load',
) =>
  app.evaluate(({ BrowserWindow }, event) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    process.kill(webContents.getOSProcessId(), 'SIGKILL');
    return new Promise<void>((resolve) => webContents.once(event, () => resolve()));
  }, until);

/** Playwright gives up on a page that has crashed, so the new one needs a connection of its own. */
async function pageOf(app: ElectronApplication): Promise<Page> {
  const [port] = read(
    await app.evaluate((electron) => electron.app.getPath('userData')),
    'DevToolsActivePort',
  ).split('\n');
  return (await chromium.connectOverCDP(`http://127.0.0.1:${port}`)).contexts()[0].pages()[0];
}

async function crash(app: ElectronApplication): Promise<Page> {
  await kill(app);
  return pageOf(app);
}

test('a crash loses no edit, whether it is saved, unfinished or in conflict', async ({ launch }) => {
  const folder = temporaryFolder({
    'main.tf': `${requiring('random')}resource "random_pet" "a" {\n  length = 2\n  prefix = "a"\n}\n`,
  });
  const { app, page: first } = await launch([folder], withMirror);
  await openBlock(first, 'random_pet.a');
  await field(first, 'length').fill('3x');
  await field(first, 'prefix').fill('just typed');
  let page = await crash(app);
  await expect(field(page, 'prefix')).toHaveValue('just typed');
  await expect(field(page, 'length')).toHaveValue('3x');
  expect(read(folder)).toContain('"just typed"');

  // The page never hears that this save was refused.
  const mine = read(folder).replace('just typed', 'mine');
  await page.evaluate(
    (text) => window.workbench.call('saveFile', { name: 'main.tf', text, base: 'old', revision: 'new' }),
    mine,
  );
  await kill(app);
  page = await crash(app);
  await button(page.getByRole('alertdialog'), 'Keep my version').click();
  await expect.poll(() => read(folder)).toBe(mine);
});

test('an apply outlives crashes, and a page that keeps crashing is reloaded only on request', async ({
  launch,
}) => {
  const folder = temporaryFolder({
    'main.tf': `${requiring('local', 'time')}
resource "time_static" "first" {}
resource "local_file" "held" {
  filename = "pipe"
  content  = time_static.first.id
}
resource "time_static" "last" { depends_on = [local_file.held] }
resource "time_static" "unwanted" { depends_on = [local_file.held] }
`,
  });
  const { app, page: first } = await launch([folder], withMirror);
  // Writing to a pipe waits until it is read.
  execFileSync('mkfifo', [path.join(folder, 'pipe')]);
  const change = (name: string) => page.getByRole('region', { name });
  await plan(first);
  await button(first, /^Apply/).waitFor();
  let page = await crash(app);
  await button(page, 'Apply 4 changes').click();
  await expect(change('local_file.held')).toContainText('creating…');
  await button(page, 'Cancel time_static.unwanted').click();
  await expect(change('time_static.unwanted')).toContainText('cancelled');

  page = await crash(app);
  await expect(change('time_static.first')).toContainText('created in');
  await expect(change('local_file.held')).toContainText('creating…');
  await expect(change('time_static.unwanted')).toContainText('cancelled');
  await fs.promises.readFile(path.join(folder, 'pipe'));
  await expect(change('time_static.last')).toContainText('created in');
  await expect(page.getByRole('heading', { name: 'Applied in part' })).toBeVisible();
  expect(Object.keys(stateOf(folder))).toEqual(['local_file.held', 'time_static.first', 'time_static.last']);

  const question = await app.evaluateHandle(({ dialog }) => {
    const asked = { message: '' };
    dialog.showMessageBox = (_window, { message }) =>
      new Promise((resolve) =>
        Object.assign(asked, { message, answer: (response) => resolve({ response }) }),
      );
    return asked;
  });
  page = await crash(app);
  await goTo(page, 'Plan');
  await expect(page.getByRole('heading', { name: 'Applied in part' })).toBeVisible();
  await kill(app, 'render-process-gone');
  await expect.poll(() => question.evaluate(({ message }) => message)).toBe('The window keeps crashing');
  const exited = once(app.process(), 'exit');
  await question.evaluate(({ answer }) => void setTimeout(() => answer(1)));
  expect(await exited).toEqual([0, null]);
});
