import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { temporaryFolder } from '../../../e2e/support/folders.ts';
import { path as pathArgument } from '../../common/contract/arguments.ts';
import type { Handlers } from '../../common/contract/contract.ts';
import { PATH_USES, takesPaths, textArguments } from '../../common/contract/path-arguments.ts';
import { type Method, requests } from '../../common/contract/requests.ts';
import { checkedLink, type Desktop, granting } from './desktop.ts';
import { PathGrants } from './grants.ts';

const methods = Object.keys(requests) as Method[];

function guarded() {
  const grants = new PathGrants();
  const handlers = Object.fromEntries(methods.map((method) => [method, () => 'done']));
  return { grants, handlers: grants.guard(handlers as unknown as Handlers) };
}

test('every call that takes a path says what it does with it', () => {
  expect(methods.filter(takesPaths).sort()).toEqual(Object.keys(PATH_USES).sort());
});

test('no argument that is named like a path is plain text', () => {
  const suspects = methods.flatMap((method) =>
    textArguments(requests[method])
      .filter(({ isPath }) => !isPath)
      .map(({ route }) => [method, ...route.filter((key) => key !== '*')].join('.'))
      .filter((name) =>
        /(?:\b(?:path|file|folder|dir|binary)|Path|File|Folder|Dir|Directory|Binary)s?$/.test(name),
      ),
  );
  expect(suspects).toEqual([]);
});

test('a path is found however it is wrapped, or else the schema is refused', () => {
  const schema = z.union([
    z.int(),
    z.strictObject({ a: z.array(pathArgument.max(9).optional()).readonly() }),
  ]);
  expect(textArguments(schema)).toEqual([{ route: ['a', '*'], isPath: true }]);
  expect(() => textArguments(z.record(z.string(), pathArgument))).toThrow('could hide');
});

test('a grant covers one path and one use', async () => {
  const root = temporaryFolder({ 'a/program': '', 'ab/main.tf': '', 'plan.json': '' });
  const [folder, plan] = [path.join(root, 'a'), path.join(root, 'plan.json')];
  fs.symlinkSync(folder, path.join(root, 'link'));
  const { grants, handlers } = guarded();
  void grants.grant('open', folder);
  void grants.grant('read', plan);
  expect(await handlers.open([folder])).toBe('done');
  expect(await handlers.isPlanFile(folder)).toBe('done');
  expect(await handlers.openPlanFile(plan)).toBe('done');
  expect(await handlers.addImportFile({})).toBe('done');
  for (const other of [root, `${folder}b`, `${folder}/..`, `${folder}/program`, `${root}/link`, 'a', plan])
    await expect(handlers.open([folder, other])).rejects.toThrow('was not opened by you');
  await expect(handlers.moveScratch(folder)).rejects.toThrow('was not opened by you');
  await expect(handlers.addImportFile({ path: `${folder}/program` })).rejects.toThrow(
    'was not opened by you',
  );
});

test('a link that has been pointed elsewhere loses its grant', async () => {
  const root = temporaryFolder({ chosen: '', other: '' });
  const link = path.join(root, 'link');
  fs.symlinkSync('chosen', link);
  const { grants, handlers } = guarded();
  await grants.grant('open', link);
  expect(await handlers.addProvider(link)).toBe('done');
  fs.rmSync(link);
  fs.symlinkSync('other', link);
  await expect(handlers.addProvider(link)).rejects.toThrow('has changed since you chose it');
});

test('a dialog grants only what it asked for', async () => {
  const { grants, handlers } = guarded();
  const file = path.join(temporaryFolder({ file: '' }), 'file');
  const desktop = granting({ choosePath: () => Promise.resolve(file) } as unknown as Desktop, grants);
  await desktop.choosePath({ kind: 'save', title: '' });
  await expect(handlers.openRecording(file)).rejects.toThrow('was not opened by you');
  await desktop.choosePath({ kind: 'file', title: '' });
  expect(await handlers.openRecording(file)).toBe('done');
  await expect(handlers.addProvider(file)).rejects.toThrow('was not opened by you');
  await desktop.choosePath({ kind: 'file', title: '', grants: 'open' });
  expect(await handlers.addProvider(file)).toBe('done');
});

test('only plain https links are opened', () => {
  expect(checkedLink(' HTTPS://example.test/a b').href).toBe('https://example.test/a%20b');
  const schemes = ['http://a.test', 'file:///a', 'javascript:1', 'smb://a.test', 'blob:https://a.test/1'];
  for (const link of [...schemes, '//a.test', '--help', 'https://registry.test@a.test'])
    expect(() => checkedLink(link)).toThrow('opened');
});
