import fs from 'node:fs';
import path from 'node:path';
import { temporaryFolder } from '../support/folders.ts';
import { expectNoChanges, tofuInit, tofuOutput } from '../support/tofu.ts';
import { expectAccessible } from './accessibility.ts';
import { chips, importReady, inspector, paste, rowOf, select } from './import.testing.ts';
import { answerDialogsWith, button, field, goTo } from './launch.ts';
import { confirm, expect, plan, read, requiring, stateOf, test, withMirror } from './window.testing.ts';

const integer = (name: string, max: number) =>
  `resource "random_integer" "${name}" {\n  min = 1\n  max = ${max}\n}\n`;

test('imports pasted rows by their verdicts, one of them into an existing block', async ({ launch }) => {
  const main = requiring('random') + integer('dice', 6);
  const folder = temporaryFolder({ 'main.tf': main });
  const { page } = await launch([folder], withMirror);
  await plan(page);
  await expect(button(page, /^Apply/)).toBeVisible();
  await goTo(page, 'Import');
  await page.getByRole('tab', { name: 'Discover' }).click();
  await expect(page.getByText('random has no list resources')).toBeVisible();

  await page.getByRole('tab', { name: 'Paste' }).click();
  await expect(field(page, 'Rows to import')).toBeFocused();
  await paste(
    page,
    [
      'type,name,id',
      'random_integer,big,"9007199254740993,1,9223372036854775807"',
      'random_integer,again,"9007199254740993,1,9223372036854775807"',
      'random_integer,,"4,1,8"',
      'random_integer,broken,nonsense',
      'random_integer,unquoted,1,2,3',
      'random_password,db,correct-horse-battery',
    ].join('\n'),
  );
  await expect(rowOf(page, 'unclear')).toContainText(/^6.*Put quotes around an id/);
  await expect(rowOf(page, 'again')).toContainText('duplicate');
  await expectAccessible(page);
  await button(page, 'Add 5 to the list').click();
  await expect(page.getByText('Pasted text, row 6')).toBeVisible();

  await select(page, '4,1,8');
  await inspector(page).getByRole('button', { name: 'Show choices Existing block' }).click();
  await page.getByRole('option', { name: 'random_integer.dice' }).click();
  await field(page, 'Id').focus();
  await expect(rowOf(page, '4,1,8')).toContainText('random_integer.dice');
  await button(page, 'Check 5').click();
  await expect(chips(page)).toHaveText(['2 clean', '1 would replace', /^1 (failed|invalid)/, '1 duplicate']);
  await expect(rowOf(page, 'duplicate')).toContainText('random_integer.again');
  await expect(inspector(page).locator('.line', { hasText: 'forces replacement' })).toContainText(
    /max.*8.*6/,
  );
  await expectAccessible(page);

  await page.reload();
  await goTo(page, 'Import');
  await select(page, 'random_password');
  await expect(field(page, 'Generated configuration')).toContainText('length = 21');
  expect(await page.content()).not.toContain('correct-horse');
  await button(page, '1 would replace').click();
  await expect(page.getByRole('row')).toHaveCount(2);
  await select(page, 'dice');
  await button(page, '1 would replace').click();
  await field(page, 'Id').fill('4,1,6');
  await page.keyboard.press('Enter');
  await button(page, 'Check this row').click();
  await expect(rowOf(page, 'dice')).toContainText('clean');
  await button(page, 'Retry 1').click();
  await select(page, 'broken');
  await expect(inspector(page).getByRole('alert')).toContainText('Import Random Integer Error');

  await plan(page);
  await expect(button(page, /^Apply/)).toBeVisible();
  await goTo(page, 'Import');
  expect(fs.existsSync(path.join(folder, 'imported.tf'))).toBe(false);
  await importReady(page, 3);
  await expect(button(page, '3 imported')).toBeVisible();
  await expect(page.getByText('Stale plan')).toBeVisible();
  expect(read(folder)).toBe(main);
  expect(Object.keys(stateOf(folder)).sort()).toEqual([
    'random_integer.big',
    'random_integer.dice',
    'random_password.db',
  ]);
  await expectNoChanges(folder);
  await paste(page, 'random_integer 4');
  await expect(rowOf(page, 'random_integer')).toContainText('already in state');
  await goTo(page, 'Workspace');
  await expect(page.getByRole('option', { name: 'random_integer.big' })).toBeVisible();
});

test('takes files and a typed row, and writes only configuration with import blocks', async ({ launch }) => {
  const folder = temporaryFolder({ 'main.tf': requiring('random') });
  const given = temporaryFolder({
    'rows.json': JSON.stringify([{ type: 'random_integer', name: 'dropped', id: '2,1,9' }]),
    'open.csv': 'type,id\nrandom_integer,"3,1,9\n',
  });
  fs.writeFileSync(
    path.join(given, 'sheet.csv'),
    '\uFEFFID;Type;Name\r\n1,1,9;random_integer;chosen\r\n',
    'utf16le',
  );
  const workbench = await launch([folder], withMirror);
  const { page } = workbench;
  await goTo(page, 'Import');
  await answerDialogsWith(workbench, path.join(given, 'open.csv'));
  await button(page, /^Open a file/).click();
  await expect(page.getByText('Row 2 has a quote that is never closed')).toBeVisible();
  await answerDialogsWith(workbench, path.join(given, 'sheet.csv'));
  await button(page, 'Add a file…').click();
  await expect(rowOf(page, 'chosen')).toContainText('not checked');

  const cdp = await page.context().newCDPSession(page);
  const data = { items: [], files: [path.join(given, 'rows.json')], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await cdp.send('Input.dispatchDragEvent', { type, x: 400, y: 400, data });
  await expect(rowOf(page, 'dropped')).toBeVisible();

  await button(page, 'Add a row…').click();
  await page.keyboard.type('absent_integer');
  await page.getByRole('dialog').getByLabel('Id', { exact: true }).fill('5,1,9');
  await confirm(page, 'Add');
  await button(page, 'Check 3').click();
  await expect(button(inspector(page), 'Install hashicorp/absent…')).toBeVisible();
  await inspector(page).getByRole('combobox', { name: 'Type' }).selectText();
  await page.keyboard.type('random_integer', { delay: 20 });
  await expect(page.getByRole('option')).toHaveText(['random_integer']);
  await page.getByRole('option', { name: 'random_integer' }).click();
  await field(page, 'Id').focus();
  await button(page, 'Check 1').click();
  await expect(chips(page)).toHaveText(['3 clean']);
  await expect(page.getByRole('grid')).toBeFocused();
  await page.keyboard.press('Space');

  await button(page, 'Import 2…').click();
  await page.getByRole('dialog').getByText('Configuration with import blocks').click();
  await expect(field(page, 'Files').getByRole('listitem')).toHaveText([
    /imported\.tf.*2 resource blocks and 2 import blocks/,
  ]);
  await expectAccessible(page);
  await confirm(page, 'Write the configuration');
  await expect(chips(page)).toHaveText(['1 clean', '2 written']);
  expect(fs.existsSync(path.join(folder, 'terraform.tfstate'))).toBe(false);
  await tofuInit(folder);
  expect(await tofuOutput(folder, ['plan', '-no-color'])).toContain(
    '2 to import, 0 to add, 0 to change, 0 to destroy',
  );
});
