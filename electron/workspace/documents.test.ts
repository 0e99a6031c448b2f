import fs from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { temporaryFolder } from '../../e2e/support/folders.ts';
import { Documents } from './documents.ts';
import { moveContents } from './folders.ts';

const edited = { name: 'main.tf', text: 'b = 2\n', revision: 'next' };

test('a save goes through a symbolic link and keeps the mode', async () => {
  const folder = temporaryFolder({ 'real/file': 'a = 1\n' });
  const [link, target] = [path.join(folder, 'main.tf'), path.join(folder, 'real/file')];
  fs.symlinkSync('real/file', link);
  fs.chmodSync(target, 0o660);
  const documents = new Documents({ folder });
  const [file] = await documents.read();
  await documents.save(edited, file!.revision);
  expect(fs.readlinkSync(link)).toBe('real/file');
  expect(fs.readFileSync(target, 'utf8')).toBe(edited.text);
  expect(fs.statSync(target).mode & 0o777).toBe(0o660);
  expect(fs.readdirSync(path.dirname(target))).toEqual(['file']);
});

test.each([
  ['changed', { 'main.tf': 'a = 1\n' }],
  ['created', {}],
])('a file that was %s outside is not overwritten, by this save or those behind it', async (_, files) => {
  const folder = temporaryFolder(files);
  const onChanged = vi.fn();
  const documents = new Documents({ folder }, onChanged);
  const [file] = await documents.read();
  onChanged.mockClear();
  fs.writeFileSync(path.join(folder, 'main.tf'), 'theirs = 1\n');
  await expect(documents.save(edited, file?.revision)).rejects.toThrow('changed outside');
  await expect(documents.save({ ...edited, revision: 'later' }, edited.revision)).rejects.toThrow(
    'changed outside',
  );
  expect(await documents.read()).toMatchObject([{ text: 'theirs = 1\n' }]);
  expect(onChanged).toHaveBeenCalledOnce();
});

test('a move keeps modes and links, and refuses a folder that has state of its own', async () => {
  const from = temporaryFolder({ 'main.tf': '', 'deep/secret': 's' });
  fs.chmodSync(path.join(from, 'deep/secret'), 0o600);
  fs.symlinkSync('deep/secret', path.join(from, 'link'));
  await expect(moveContents(from, temporaryFolder({ 'terraform.tfstate': '{}' }))).rejects.toThrow(
    'already holds',
  );
  await expect(moveContents(from, path.join(from, 'deep'))).rejects.toThrow('into itself');
  const to = temporaryFolder({ 'README.md': '' });
  await moveContents(from, to);
  expect(fs.existsSync(from)).toBe(false);
  expect(fs.readlinkSync(path.join(to, 'link'))).toBe('deep/secret');
  expect(fs.statSync(path.join(to, 'link')).mode & 0o777).toBe(0o600);
});
