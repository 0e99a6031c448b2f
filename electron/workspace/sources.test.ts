import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../e2e/support/folders.ts';
import { MAX_SOURCE_BYTES, readSources } from './sources.ts';

test('reads the files that OpenTofu reads, as they are', async () => {
  const names = [
    'a.tf',
    'a.tofu',
    'a.tf.json',
    'b.tf.json',
    'b.tofu.json',
    '.c.tf',
    'c.tf~',
    '#c.tf#',
    'd.tf/e.tf',
  ];
  const folder = temporaryFolder(Object.fromEntries(names.map((name) => [name, '\uFEFF# é\r\n'])));
  fs.symlinkSync('d.tf/e.tf', path.join(folder, 'link.tf'));
  fs.symlinkSync('nowhere', path.join(folder, '.#a.tf'));
  const sources = await readSources(folder);
  expect([...sources.keys()]).toEqual(['a.tf.json', 'a.tofu', 'b.tofu.json', 'link.tf']);
  expect(sources.get('link.tf')).toBe('\uFEFF# é\r\n');
});

test.each([
  ['UTF-16', Buffer.from('\uFEFFlocals {}', 'utf16le')],
  ['UTF-16', Buffer.from('\uFEFFlocals {}', 'utf16le').swap16()],
  ['UTF-16', Buffer.from('locals {}', 'utf16le')],
  ['Line 2 of main.tf is not valid UTF-8', Buffer.from('\n# café', 'latin1')],
  ['larger than 16 MiB', Buffer.alloc(MAX_SOURCE_BYTES + 1, ' ')],
])('refuses a file with: %s', async (message, bytes) => {
  await expect(readSources(temporaryFolder({ 'main.tf': bytes }))).rejects.toThrow(message);
});
