import path from 'node:path';
import { expect, test } from 'vitest';
import { type Files, load, loadClean } from './load.testing.ts';

const backend = (text: string) => ({ 'main.tf': `terraform {\n${text}\n}` });
const LOCAL = backend('backend "local" {\npath = "a/b.tfstate"\nworkspace_dir = "spaces"\n}');
const recorded = (record: unknown) => ({
  '.terraform/terraform.tfstate': JSON.stringify({ backend: record }),
});

test.each<[string, string, Files, NodeJS.ProcessEnv]>([
  ['terraform.tfstate', 'default', {}, {}],
  ['a/b.tfstate', 'default', LOCAL, {}],
  ['spaces/dev/terraform.tfstate', 'dev', LOCAL, { TF_WORKSPACE: 'dev' }],
  ['terraform.tfstate.d/qa/terraform.tfstate', 'qa', { '.terraform/environment': 'qa\r\n' }, {}],
  ['terraform.tfstate', 'default', { '.terraform/environment': 'qa' }, { TF_WORKSPACE: 'default' }],
  ['terraform.tfstate.d/x/terraform.tfstate', 'x', { 'data/environment': 'x' }, { TF_DATA_DIR: 'data' }],
  [
    'terraform.tfstate',
    'default',
    { ...backend('cloud {}'), 'override.tf': backend('backend "local" {}')['main.tf'] },
    {},
  ],
])('the state is in %s for the workspace %s', async (file, name, files, env) => {
  const { statePath, workspace, folder } = await loadClean(files, env);
  expect([statePath, workspace]).toEqual([path.join(folder, file), name]);
});

test.each<[string, Files, NodeJS.ProcessEnv?]>([
  ['Remote backends are not supported', backend('backend "s3" {}')],
  ['Remote backends are not supported', { 'a.tf.json': '{"terraform":{"backend":{"s3":{}}}}' }],
  ['Remote backends are not supported', recorded({ type: 's3' })],
  ['The cloud block is not supported', backend('cloud {}')],
  ['State encryption is not supported', backend('encryption {}')],
  ['State encryption is not supported', {}, { TF_ENCRYPTION: 'state {}' }],
  ['Invalid workspace name', {}, { TF_WORKSPACE: '../elsewhere' }],
  ['Backend configuration changed', { ...LOCAL, 'terraform.tfstate': '{}' }],
  ['Backend configuration changed', { ...recorded({ type: 'local', config: { path: 'old' } }), old: '{}' }],
  ['Unsupported argument', backend('backend "local" { paht = "a" }')],
  ['Missing block label', backend('backend {}')],
  ['Syntax error', backend('backend "s3" {\nbucket =\n}')],
  ['Unsupported file encoding', { 'main.tf': Buffer.from('\uFEFFlocals {}', 'utf16le') }],
])('the state is not trusted after: %s', async (summary, files, env) => {
  const { stateProblems, errors } = await load(files, env);
  expect(stateProblems).toMatchObject([{ summary }]);
  expect(errors).toEqual(stateProblems);
});

test('other errors leave the state trusted', async () => {
  const { stateProblems, summaries } = await load({
    ...LOCAL,
    'b.tf': 'resource "a_b" "c" {\nencryption {\n',
  });
  expect([summaries, stateProblems]).toEqual([['Unclosed block'], []]);
});
