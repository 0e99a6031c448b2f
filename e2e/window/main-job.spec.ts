import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { temporaryFolder } from '../support/folders.ts';
import { providerBinary } from '../support/lab.ts';
import { expectNoChanges } from '../support/tofu.ts';
import { addType, answerDialogsWith, button, field, goTo, openBlock, pick } from './launch.ts';
import { apply, expect, plan, read, scratchFolders, stateOf, test } from './window.testing.ts';

test('opens, searches, adds, edits, plans, applies, replaces and destroys', async ({ launch, home }) => {
  const workbench = await launch([providerBinary('random')]);
  const { page } = workbench;
  await field(page, 'Search types').fill('pet');
  await page.getByText('random_pet', { exact: true }).click();
  await page.getByRole('button', { name: 'Add to workspace' }).click();
  await field(page, 'length').fill('3');
  await field(page, 'prefix').pressSequentially('first');
  await page.getByRole('button', { name: /^Plan/ }).click();
  await expect(page.getByText('known after apply')).toBeVisible();
  await expect(page.getByRole('button', { name: /^plan/i })).toHaveCount(1);
  await page.getByRole('button', { name: /^Apply/ }).click();
  await expect(page.getByText('Apply complete')).toBeVisible();

  const [folder] = scratchFolders(home);
  const first = stateOf(folder)['random_pet.main'].attributes.id;
  expect(first).toMatch(/^first(-[a-z]+){3}$/);
  await expect(page.getByText(`"${first}"`)).toBeVisible();
  expect(read(folder)).toContain('source = "registry.terraform.io/hashicorp/random"');
  expect(read(folder, '.gitignore')).toContain('terraform.tfstate*');
  await expectNoChanges(folder);

  await answerDialogsWith(workbench, providerBinary('local'));
  await pick(page, /^Workspace /, 'Add a provider binary…');
  await expect(page.getByRole('option', { name: 'local_file' }).first()).toBeVisible();
  await addType(page, 'local_file');
  await expect(field(page, 'filename')).toBeFocused();
  await field(page, 'filename').fill('pet.txt');
  await button(page, 'Use an expression for content').click();
  await field(page, 'content').pressSequentially('random_pet.main.id');
  await plan(page);
  await apply(page);
  expect(read(folder, 'pet.txt')).toBe(first);
  await expectNoChanges(folder);

  await openBlock(page, 'random_pet.main');
  await field(page, 'prefix').fill('second');
  await plan(page);
  const change = page.getByRole('region', { name: 'random_pet.main' });
  await expect(change).toContainText('because prefix changed');
  await expect(change).toContainText(/"first"\s*→\s*"second"\s*forces replacement/);
  await button(page, /^Apply/).click();
  await button(page.getByRole('dialog'), 'Cancel').click();
  expect(read(folder, 'pet.txt')).toBe(first);
  await apply(page, { destroys: true });
  expect(read(folder, 'pet.txt')).toMatch(/^second-/);
  await expectNoChanges(folder);

  for (const block of ['local_file.main', 'random_pet.main']) {
    await openBlock(page, block);
    await pick(page, 'Block actions', 'Delete block…');
    await button(page.getByRole('dialog'), 'Delete').click();
  }
  await plan(page);
  await expect(page.getByText('- 2 destroy')).toBeVisible();
  await apply(page, { destroys: true });
  expect(stateOf(folder)).toEqual({});
  expect(fs.existsSync(path.join(folder, 'pet.txt'))).toBe(false);
  await expectNoChanges(folder);
  await goTo(page, 'State');
  await expect(page.getByText('Nothing in state')).toBeVisible();
});

test('configures a protocol 6 provider in a form, and creates and updates an object', async ({ launch }) => {
  const objects = new Map<string, string>();
  const answer = async (request: http.IncomingMessage, response: http.ServerResponse) => {
    const body = await text(request);
    const location =
      request.method === 'POST' ? `${request.url}/${JSON.parse(body).id}` : String(request.url);
    if (body) objects.set(location, body);
    response.writeHead(objects.has(location) ? 200 : 404).end(objects.get(location));
  };
  const server = http.createServer((request, response) => void answer(request, response));
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const folder = temporaryFolder();
  // Relative paths, and the folder first.
  const { page } = await launch(['.', path.relative(folder, providerBinary('restapi'))], { cwd: folder });
  await expect(page.getByRole('contentinfo')).toContainText('protocol 6');

  await openBlock(page, 'restapi');
  await field(page, 'Find an argument').fill('uri');
  await button(page, 'Set uri').click();
  await page.keyboard.type(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  await addType(page, 'restapi_object');
  await field(page, 'path').fill('/things');
  await field(page, 'data').fill('{"id":"1","name":"${first}"}');
  await plan(page);
  await expect(page.getByText('known after apply').first()).toBeVisible();
  await apply(page);
  expect(JSON.parse(objects.get('/things/1')!)).toEqual({ id: '1', name: '${first}' });
  await expectNoChanges(folder);

  await openBlock(page, 'restapi_object.main');
  await field(page, 'data').fill('{"id":"1","name":"second"}');
  await plan(page);
  await expect(page.getByText('updated in place')).toBeVisible();
  await apply(page);
  expect(JSON.parse(objects.get('/things/1')!).name).toBe('second');
  await expectNoChanges(folder);
  server.close();
});
