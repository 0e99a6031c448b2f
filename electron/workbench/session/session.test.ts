import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../../e2e/support/folders.ts';
import { attributeSchema, blockSchema, nestedSchema } from '../../common/schema/build.ts';
import { numberType, stringType, type Type } from '../../common/values/type.ts';
import { discardScratch } from './scratch.ts';
import { SettingsFile } from './settings.ts';
import { withSharedBlocks } from './shared-schema.ts';
import { mayRun } from './trust.ts';

test.each([
  [{ 'terraform.tfstate': '{"version":' }, 'cannot be read'],
  [{ 'terraform.tfstate.journal': '' }, 'terraform.tfstate.journal'],
  [{ 'terraform.tfstate.d/other/terraform.tfstate': '{}' }, 'terraform.tfstate.d'],
  [{ 'main.tf': 'terraform {\n  backend "local" { path = "x/y" }\n}\n' }, 'backend'],
])('a scratch workspace with %j is not discarded', async (files, reason) => {
  const folder = temporaryFolder(files);
  await expect(discardScratch(folder)).rejects.toThrow(reason);
  expect(fs.existsSync(folder)).toBe(true);
});

test('only what the user chose or installed runs without trust', () => {
  const [folder, outside] = [temporaryFolder({ inside: '' }), temporaryFolder({ program: '' })];
  fs.symlinkSync(path.join(folder, 'inside'), path.join(outside, 'link'));
  const runs = (file: string, origin: 'mirror' | 'remembered', settings = {}) =>
    mayRun({ path: file, origin, address: { host: 'h', namespace: 'n', type: 't' } }, folder, {
      ...new SettingsFile({}).current,
      ...settings,
    });
  const program = path.join(outside, 'program');
  expect(runs(program, 'mirror')).toBe(true);
  expect(runs(`${folder}-sibling/program`, 'mirror')).toBe(true);
  expect(runs(path.join(folder, 'inside'), 'mirror')).toBe(false);
  expect(runs(path.join(outside, 'link'), 'mirror')).toBe(false);
  expect(runs(program, 'remembered')).toBe(false);
  expect(runs(program, 'remembered', { openedBinaries: [program] })).toBe(true);
  expect(runs(program, 'remembered', { trustedFolders: [folder] })).toBe(true);
});

test.each([
  ['{"formatVersion":2,"later":true}', 'from a newer Provider Workbench'],
  ['not JSON', 'line 1, column 1'],
  ['{"formatVersion":1,"recent":[7]}', 'recent[0] is missing or not understood'],
])('settings stored as %s are kept, and still let the app work', async (stored, problem) => {
  const home = temporaryFolder({ 'provider-workbench/settings.json': stored });
  const settings = new SettingsFile({ XDG_CONFIG_HOME: home });
  await settings.update(() => ({ trustedFolders: ['/trusted'] }));
  expect((await settings.load()).trustedFolders).toEqual(['/trusted']);
  expect(fs.readFileSync(path.join(home, 'provider-workbench/settings.json'), 'utf8')).toBe(stored);
  expect(JSON.stringify(await settings.problems())).toContain(problem);
});

test('equal blocks become one object, and others stay apart', () => {
  const nested = (type: Type) =>
    nestedSchema(
      'list',
      blockSchema({}, { leaf: nestedSchema('single', blockSchema({ a: attributeSchema(type, {}) })) }),
    );
  const schema = blockSchema({}, { x: nested(stringType), y: nested(stringType), z: nested(numberType) });
  const shared = withSharedBlocks(schema);
  expect(shared).toEqual(schema);
  expect(shared.blocks.get('x')!.block).toBe(shared.blocks.get('y')!.block);
});

test('windows that change the settings at once lose none of the changes', async () => {
  const env = { XDG_CONFIG_HOME: temporaryFolder() };
  const folders = ['/a', '/b', '/c'];
  await Promise.all(
    folders.map((folder) =>
      new SettingsFile(env).update(({ trustedFolders }) => ({ trustedFolders: [...trustedFolders, folder] })),
    ),
  );
  expect((await new SettingsFile(env).load()).trustedFolders.toSorted()).toEqual(folders);
});
