import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../e2e/support/folders.ts';
import { Documents } from './documents.ts';
import { ignoreInGit } from './folders.ts';
import { checkLink } from './links.ts';

function linked(name: string, target: string) {
  const root = temporaryFolder({ 'work/inside': '', [path.join('work', target)]: 'kept = 1\n' });
  const folder = path.join(root, 'work');
  fs.symlinkSync(target, path.join(folder, name));
  return { folder, target: path.join(folder, target) };
}

test.each([
  ['main.tf', 'inside'],
  ['main.tf', '../common/providers.tf'],
  ['main.tf', '../backend.hcl'],
  ['a.auto.tfvars', '../common.tfvars'],
  ['.gitignore', '../.gitignore'],
])('%s may lead to %s', async (name, target) => {
  await expect(checkLink(linked(name, target), name)).resolves.toBeUndefined();
});

test.each([
  ['main.tf', '../.ssh/id_rsa'],
  ['main.tf', '../work-2/notes'],
  ['main.tf', '../secrets.tfvars'],
  ['main.tf.json', '../credentials.json'],
  ['terraform.tfvars', '../.profile'],
])('%s may not lead to %s', async (name, target) => {
  await expect(checkLink(linked(name, target), name)).rejects.toThrow('a link out of the workspace');
});

test('a link is judged by where it ends, and must end somewhere', async () => {
  const { folder, target } = linked('step.tf', '../key');
  fs.symlinkSync('step.tf', path.join(folder, 'main.tf'));
  await expect(checkLink({ folder }, 'main.tf')).rejects.toThrow('a link out of the workspace');
  fs.rmSync(target);
  await expect(checkLink({ folder }, 'main.tf')).rejects.toThrow('a link to nothing');
});

test('nothing is read or written through such a link', async () => {
  const { folder, target } = linked('main.tf', '../profile');
  for (const name of ['.gitignore', 'main.tf.conflict-00000000'])
    fs.symlinkSync(target, path.join(folder, name));
  const documents = new Documents({ folder });
  const file = { name: 'main.tf', text: 'changed', revision: 'a' };
  await expect(documents.read()).rejects.toThrow('a link out of the workspace');
  await expect(documents.save(file, undefined)).rejects.toThrow('a link out of the workspace');
  await expect(ignoreInGit({ folder }, 'a.tfvars')).rejects.toThrow('a link out of the workspace');
  const copy = await documents.setAside({ ...file, id: '00000000' }, { XDG_DATA_HOME: temporaryFolder() });
  expect(fs.readFileSync(copy, 'utf8')).toBe('changed');
  expect(fs.readFileSync(target, 'utf8')).toBe('kept = 1\n');
});
