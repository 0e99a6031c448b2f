import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../e2e/support/folders.ts';
import { Buffers } from '../common/editing/buffers.ts';
import { Documents } from './documents.ts';

async function opened() {
  const folder = temporaryFolder({ 'a.tf': 'a = 1\nb = 1\n' });
  const documents = new Documents({ folder });
  const disk = {
    refusal: undefined as Error | undefined,
    read: () => documents.read(),
    save: ({ base, ...file }) =>
      disk.refusal ? Promise.reject(disk.refusal) : documents.save(file as any, base),
    newRevision: randomUUID,
  };
  const buffers = new Buffers(disk, { onLoaded: () => {}, onSettled: () => {} });
  await buffers.reload();
  const file = path.join(folder, 'a.tf');
  const type = () => [2, 3, 4].forEach((value) => buffers.write('a.tf', `a = ${value}\nb = 1\n`));
  return { buffers, documents, disk, file, type, onDisk: () => fs.readFileSync(file, 'utf8') };
}

test('a burst of edits lands, and a reload in its midst takes none back', async () => {
  const { buffers, type, onDisk } = await opened();
  const reloading = buffers.reload();
  type();
  await reloading;
  expect(await buffers.allSaved()).toBe(true);
  expect([onDisk(), buffers.texts.get('a.tf')]).toEqual(['a = 4\nb = 1\n', 'a = 4\nb = 1\n']);
});

test('edits in flight are merged with an outside edit to other lines', async () => {
  const { buffers, file, type, onDisk } = await opened();
  fs.writeFileSync(file, 'a = 1\nb = 9\n');
  type();
  expect(await buffers.allSaved()).toBe(true);
  expect(onDisk()).toBe('a = 4\nb = 9\n');
});

test.each([
  ['mine', 'a = 4\nb = 1\n'],
  ['theirs', 'a = 9\nb = 1\n'],
] as const)('a conflict holds both sides until %s is chosen', async (side, expected) => {
  const { buffers, file, type, onDisk } = await opened();
  fs.writeFileSync(file, 'a = 9\nb = 1\n');
  type();
  expect(await buffers.allSaved()).toBe(false);
  expect(buffers.conflicts).toEqual([{ name: 'a.tf', mine: 'a = 4\nb = 1\n', theirs: onDisk() }]);
  buffers.resolve('a.tf', side);
  expect(await buffers.allSaved()).toBe(true);
  expect([onDisk(), buffers.texts.get('a.tf')]).toEqual([expected, expected]);
});

test('an edit to a deleted file can restore it, and one that the disk refused can be tried again', async () => {
  const { buffers, disk, file, type, onDisk } = await opened();
  fs.rmSync(file);
  type();
  await buffers.allSaved();
  expect(buffers.conflicts).toMatchObject([{ theirs: undefined, failure: undefined }]);
  disk.refusal = new Error('The disk is full');
  buffers.resolve('a.tf', 'mine');
  expect(await buffers.allSaved()).toBe(false);
  expect(JSON.stringify(buffers.conflicts[0]!.failure)).toContain('The disk is full');
  disk.refusal = undefined;
  buffers.resolve('a.tf', 'mine');
  expect(await buffers.allSaved()).toBe(true);
  expect(onDisk()).toBe('a = 4\nb = 1\n');
});

test("only the workspace's own files are set aside", async () => {
  const { documents, file } = await opened();
  expect(await documents.setAside({ name: 'a.tf', text: 'x', id: '0123abcd' }, {})).toBe(
    'a.tf.conflict-0123abcd',
  );
  expect(fs.statSync(`${file}.conflict-0123abcd`).mode & 0o777).toBe(0o600);
  await expect(documents.setAside({ name: 'b.tf', text: '', id: '0123abcd' }, {})).rejects.toThrow(
    'not a file of',
  );
});

test('a copy that its folder cannot take is kept in our own', async () => {
  const [folder, data] = [temporaryFolder(), temporaryFolder()];
  fs.rmSync(folder, { recursive: true });
  const request = { name: 'main.tf', text: 'mine', id: '0123abcd' };
  const copy = await new Documents({ folder }).setAside(request, { XDG_DATA_HOME: data });
  expect([copy.startsWith(data), fs.readFileSync(copy, 'utf8')]).toEqual([true, 'mine']);
});
