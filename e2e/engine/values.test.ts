// Values and state that other provider clients have got wrong, on real providers.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { diffChange } from '../../electron/common/changes/diff.ts';
import { printValue } from '../../electron/common/syntax/print.ts';
import { attributeOf, typeOf } from '../../electron/common/values/value.ts';
import { temporaryFolder } from '../support/folders.ts';
import { labEnv, oldPluginDir, pluginDir } from '../support/lab.ts';
import { expectNoChanges } from '../support/tofu.ts';
import { actionsOf, openProject } from './engine.testing.ts';

function workspace(providers: string[], text: string) {
  const required = providers.map(
    (type) => `${type} = { source = "registry.terraform.io/hashicorp/${type}" }`,
  );
  const folder = temporaryFolder({
    'versions.tf': `terraform {\nrequired_providers {\n${required.join('\n')}\n}\n}`,
    'main.tf': text,
  });
  const using = (mirror: string) => openProject({ folder, env: labEnv(), pluginDirs: [mirror] });
  return { folder, using, ...using(pluginDir) };
}

test('an integer beyond a double keeps every digit in the diff and the state, and after reopening', async () => {
  const { project, stateFile, using, folder } = workspace(
    ['random'],
    'import {\nto = random_integer.n\nid = "9007199254740993,1,9223372036854775807"\n}\n' +
      'resource "random_integer" "n" {\nmin = 1\nmax = 9223372036854775807\n}',
  );
  const plan = await project.plan();
  expect(JSON.stringify(diffChange(plan.changes[0]))).toContain('9223372036854775807');
  await project.apply(plan);
  expect(fs.readFileSync(stateFile, 'utf8')).toMatch(/"result": ?9007199254740993\b/);
  const [{ value }] = (await using(pluginDir).project.inspectState()).objects;
  expect(printValue(attributeOf(value, 'result'))).toBe('9007199254740993');
  await expectNoChanges(folder);
});

test('an unknown is its own kind of value, and only where it is', async () => {
  const { project } = workspace(
    ['random', 'null'],
    'resource "random_integer" "n" {\nmin = 1\nmax = 2\n}\nresource "null_resource" "t" {\ntriggers = { known = "yes", open = random_integer.n.result }\n}',
  );
  const triggers = attributeOf((await project.plan()).changes[0].after, 'triggers');
  expect(['known', 'open'].map((key) => attributeOf(triggers, key).kind)).toEqual(['string', 'unknown']);
});

test('an empty map is not null', async () => {
  const { apply, project, write } = workspace(['null'], 'resource "null_resource" "t" { triggers = {} }');
  await apply();
  write('resource "null_resource" "t" {}');
  const [{ before, after, action }] = (await project.plan()).changes;
  expect([attributeOf(before, 'triggers').kind, attributeOf(after, 'triggers').kind]).toEqual([
    'map',
    'null',
  ]);
  expect(action).not.toBe('no-op');
});

test('state of an old provider is upgraded, and the way back is refused', async () => {
  const { using, project, apply, stored, folder } = workspace(
    ['random'],
    'resource "random_password" "p" { length = 9 }',
  );
  await using(oldPluginDir).apply();
  const [old] = stored('p');
  expect(actionsOf(await project.plan())).toEqual({ 'random_password.p': 'no-op' });
  await apply();
  expect(stored('p')[0].schema_version).toBeGreaterThan(old.schema_version);
  expect(stored('p')[0].attributes).toMatchObject({
    result: old.attributes.result,
    bcrypt_hash: expect.any(String),
  });
  await expect(using(oldPluginDir).project.plan()).rejects.toThrow('State cannot be downgraded');
  await expectNoChanges(folder);
});

test('a dynamic value keeps its own type, and an unset one is a bare null', async () => {
  const manifest = JSON.stringify('apiVersion: v1\nkind: List\nmetadata: {name: n}\nmixed: [1, two, true]\n');
  const { apply, stored } = workspace(
    ['kubernetes'],
    `output "mixed" { value = provider::kubernetes::manifest_decode(${manifest}).mixed }\nresource "terraform_data" "unset" {}`,
  );
  const mixed = (await apply()).outputs.get('mixed');
  expect(typeOf(mixed)).toEqual({
    kind: 'tuple',
    elements: [{ kind: 'number' }, { kind: 'string' }, { kind: 'bool' }],
  });
  expect(stored('unset')[0].attributes.input).toBeNull();
});
