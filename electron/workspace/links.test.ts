import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../e2e/support/folders.ts';
import { checkLink } from './links.ts';

function linked(name: string, target: string) {
  const root = temporaryFolder({ 'work/inside': '', [path.join('work', target)]: 'kept = 1\n' });
  const folder = path.join(root, 'work');
  fs.symlinkSync(target, path.join(folder, name));
  return { folder, target: path.join(folder, target) };
}

test.each([
  ['main.tf', 'inside'],
  ['main.tf', '../shared/providers.tf'],
  ['main.tf', '../backend.hcl'],
  ['a.auto.tfvars', '../shared.tfvars'],
  ['.gitignore', '../.gitignore'],
])('%s may lead to %s', async (name, target) => {
  await expect(checkLink(linked(name, target).folder, name)).resolves.toBeUndefined();
});

test.each([
  ['main.tf', '../.ssh/id_rsa'],
  ['main.tf', '../work-2/notes'],
  ['main.tf', '../secrets.tfvars'],
  ['main.tf.json', '../credentials.json'],
  ['terraform.tfvars', '../.profile'],
])('%s may not lead to %s', async (name, target) => {
  await expect(checkLink(linked(name, target).folder, name)).rejects.toThrow('a link out of the workspace');
});

test('a link is judged by where it ends, and must end somewhere', async () => {
  const { folder, target } = linked('step.tf', '../key');
  fs.symlinkSync('step.tf', path.join(folder, 'main.tf'));
  await expect(checkLink(folder, 'main.tf')).rejects.toThrow('a link out of the workspace');
  fs.rmSync(target);
  await expect(checkLink(folder, 'main.tf')).rejects.toThrow('a link to nothing');
});
