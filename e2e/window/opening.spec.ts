import fs from 'node:fs';
import path from 'node:path';
import { temporaryFolder } from '../support/folders.ts';
import { providerBinary } from '../support/lab.ts';
import {
  addType,
  answerDialogsWith,
  answerQuestions,
  button,
  field,
  goTo,
  pick,
  questionsAsked,
} from './launch.ts';
import { results, toggleFilter } from './schema.testing.ts';
import {
  apply,
  confirm,
  expect,
  plan,
  read,
  requiring,
  scratchFolders,
  test,
  withMirror,
} from './window.testing.ts';

function script(body: string, folder = temporaryFolder(), name = 'terraform-provider-odd') {
  const file = path.join(folder, name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return file;
}

test('a scratch workspace survives a restart, is kept while it holds objects, and moves with its state', async ({
  launch,
  home,
}) => {
  const first = await launch([providerBinary('random')]);
  await addType(first.page, 'random_uuid');
  await plan(first.page);
  await apply(first.page);
  await goTo(first.page, 'Providers');
  await button(first.page, 'Change source…').click();
  await field(first.page, 'Source address').fill('example.test/acme/random');
  await confirm(first.page, 'Change');
  await expect(first.page.getByRole('region', { name: 'Provider random' })).toContainText(
    'example.test/acme/random',
  );
  await first.app.close();
  const [scratch] = scratchFolders(home);
  const state = read(scratch, 'terraform.tfstate');
  expect(state).toContain('example.test/acme/random');

  const workbench = await launch();
  const { page } = workbench;
  await expect(page.getByRole('region', { name: 'Scratch workspaces' })).toContainText('1 object');
  await button(page, 'Discard random').click();
  await confirm(page, 'Discard');
  await expect(page.getByRole('dialog')).toContainText('It still holds 1 object');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  await button(page, /^Reopen terraform-provider-random/).click();
  await plan(page);
  await expect(page.getByText('No changes')).toBeVisible();
  expect(scratchFolders(home)).toEqual([scratch]);
  expect(read(scratch).match(/source =.*/g)).toEqual(['source = "example.test/acme/random"']);

  const occupied = temporaryFolder({ 'main.tf': '# theirs\n' });
  await answerDialogsWith(workbench, occupied);
  await pick(page, /^Workspace /, 'Move to a folder…');
  await expect(page.getByRole('alert')).toContainText('already holds main.tf');
  expect(read(occupied)).toBe('# theirs\n');

  const destination = temporaryFolder();
  await answerDialogsWith(workbench, destination);
  await pick(page, /^Workspace /, 'Move to a folder…');
  await expect(button(page, `Workspace ${path.basename(destination)}`)).toBeVisible();
  expect(scratchFolders(home)).toEqual([]);
  expect(read(destination, 'terraform.tfstate')).toBe(state);
  await plan(page);
  await expect(page.getByText('No changes')).toBeVisible();
});

test('the example asks no server for providers that are on the machine, and can be discarded', async ({
  launch,
  home,
}) => {
  const { page } = await launch([], withMirror);
  await button(page, /^Try the example/).click();
  await plan(page);
  await expect(page.getByText('known after apply').first()).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();
  await pick(page, /^Workspace /, 'Close workspace');
  await button(page, 'Discard example').click();
  await confirm(page, 'Discard');
  await expect(button(page, 'Reopen example')).toBeHidden();
  await expect.poll(() => scratchFolders(home)).toEqual([]);
});

test('a bad binary is named for what it is, and leaves nothing behind', async ({ launch, home }) => {
  const workbench = await launch([path.join(temporaryFolder(), 'absent')]);
  const { page } = workbench;
  await expect(page.getByRole('alert')).toContainText('absent cannot be opened');
  const open = async (file: string) => {
    await answerDialogsWith(workbench, file);
    await button(page, /^Open a provider binary/).click();
  };
  const withoutRunBit = script('exit 0');
  fs.chmodSync(withoutRunBit, 0o644);
  const forWindows = path.join(
    temporaryFolder({ provider: Buffer.from(`MZ${'\0'.repeat(200)}`) }),
    'provider',
  );
  fs.chmodSync(forWindows, 0o755);
  const cases: [string, RegExp][] = [
    [withoutRunBit, /chmod/],
    [script('echo hello'), /not a provider|no provider/i],
    [forWindows, /built for windows/i],
    [providerBinary('null', '1.0.0'), /protocol 4/i],
    [script('echo "panic: out of cheese" >&2; exit 2'), /out of cheese/],
  ];
  for (const [file, message] of cases) {
    await open(file);
    await expect(page.getByRole('alert')).toContainText(message);
    expect(await page.locator('.backdrop').count()).toBe(0);
  }

  const pidFile = path.join(temporaryFolder(), 'pid');
  await open(script(`echo $$ > '${pidFile}'; exec sleep 100`));
  await expect.poll(() => fs.existsSync(pidFile)).toBe(true);
  await confirm(page, 'Cancel');
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(() => process.kill(Number(fs.readFileSync(pidFile, 'utf8')), 0)).toThrow('ESRCH');
  expect(scratchFolders(home)).toEqual([]);
  expect(fs.existsSync(path.join(home, 'config/provider-workbench/settings.json'))).toBe(false);

  const cdp = await page.context().newCDPSession(page);
  const data = { items: [], files: [providerBinary('null')], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await cdp.send('Input.dispatchDragEvent', { type, x: 50, y: 50, data });
  await expect(page.getByRole('option', { name: 'null_resource' })).toBeVisible();
});

test('a program inside the folder runs only once the folder is trusted', async ({ launch }) => {
  const folder = temporaryFolder({ 'main.tf': `${requiring('null')}resource "null_resource" "a" {}\n` });
  const marker = path.join(temporaryFolder(), 'ran');
  const inMirror = providerBinary('null').split(path.sep).slice(-6);
  script(
    `touch '${marker}'; exec '${providerBinary('null')}'`,
    folder,
    path.join('.terraform', 'providers', ...inMirror),
  );
  const workbench = await launch([folder]);
  const { page } = workbench;
  await expect(button(page, 'Trust folder…')).toBeVisible();
  await expect(button(page, '1 problem')).toBeVisible();
  await expect(page.getByRole('tabpanel')).toHaveText(
    /^The provider is not trustedWithout its schema[^.]*\.Details$/,
  );
  await button(page, 'Trust folder…').click();
  await expect
    .poll(() => questionsAsked(workbench))
    .toEqual([expect.stringContaining(`• ${folder}/.terraform/providers/`)]);
  await plan(page);
  await expect(page.getByText('No plan could be made')).toBeVisible();
  expect(fs.existsSync(marker)).toBe(false);
  await answerQuestions(workbench, 'accept');
  await button(page, 'Trust folder…').click();
  await expect(button(page, 'Trust folder…')).toBeHidden();
  await plan(page);
  await expect(page.getByText('known after apply')).toBeVisible();
  expect(fs.existsSync(marker)).toBe(true);
});

test('a folder with a syntax error opens, and takes the binary and a data source once it is mended', async ({
  launch,
}) => {
  const broken = 'output "a" {\n  value = = 1\n}\n';
  const folder = temporaryFolder({ 'main.tf': broken, 'note.txt': 'hello' });
  const workbench = await launch([folder, providerBinary('local')]);
  const { page } = workbench;
  await expect(page.getByRole('alert')).toContainText(/was not added.*main\.tf:2:11/s);
  expect(read(folder)).toBe(broken);

  fs.writeFileSync(path.join(folder, 'main.tf'), broken.replace('= 1', 'data.local_file.main.content'));
  await answerDialogsWith(workbench, providerBinary('local'));
  await pick(page, /^Workspace /, 'Add a provider binary…');
  await toggleFilter(page, 'Kinds', 'Data sources');
  await expect(results(page).filter({ hasText: /^local_file/ })).toHaveCount(1);
  await results(page).getByText('local_file', { exact: true }).click();
  await button(page, 'Add to workspace').click();
  await field(page, 'filename').fill('note.txt');
  await plan(page);
  await expect(page.getByRole('region', { name: 'Outputs' })).toContainText('"hello"');
});

test('what macOS hands over from the Dock is opened, and a corrupt state counts as a problem', async ({
  launch,
}) => {
  const { app, page } = await launch([]);
  const folder = temporaryFolder({ 'main.tf': 'variable "from_the_dock" {}\n', 'terraform.tfstate': '{' });
  await app.evaluate(
    (electron, file) => electron.app.emit('open-file', { preventDefault() {} }, file),
    folder,
  );
  await expect(page.getByRole('option')).toContainText(['from_the_dock']);
  await button(page, '1 problem').click();
  await expect(page.getByRole('region', { name: 'Problems' })).toContainText('The state file is corrupt');

  // Having no configuration is no further problem.
  fs.writeFileSync(path.join(folder, 'main.tf'), 'output "a" {\n  value = var.absent\n}\n');
  await expect(button(page, '2 problems')).toBeVisible();
  fs.rmSync(path.join(folder, 'main.tf'));
  await expect(button(page, '1 problem')).toBeVisible();
});
