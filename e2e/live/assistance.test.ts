import { expect, test } from 'vitest';
import { formatPath } from '../../electron/common/values/path.ts';
import { listType, numberType, stringType } from '../../electron/common/values/type.ts';
import { completeReference } from '../../electron/workbench/live/completion.ts';
import { expressionValue } from '../../electron/workbench/live/expression-value.ts';
import { fixtureProject, openProject, thing } from '../engine/engine.testing.ts';
import { temporaryFolder } from '../support/folders.ts';
import { labEnv, pluginDir } from '../support/lab.ts';
import { goLive } from './live.testing.ts';

function workspace(files: Record<string, string>, cache = temporaryFolder()) {
  const folder = temporaryFolder(files);
  const opened = openProject({
    folder,
    env: { ...labEnv(), XDG_CACHE_HOME: cache },
    pluginDirs: [pluginDir],
  });
  const live = opened.project.goLive();
  const complete = async (block: string, prefix: string, more = {}) =>
    completeReference(await live.currentValues(), { block, prefix, ...more });
  return {
    ...opened,
    live,
    complete,
    texts: async (...args: Parameters<typeof complete>) => (await complete(...args)).map(({ text }) => text),
    valueOf: async (source: string, block = 'terraform_data.here') =>
      expressionValue(await live.currentValues(), { block, source }),
  };
}

const REFERENCES = {
  'main.tf': `
variable "size" { default = 2 }
variable "word" { default = "two" }
variable "open" { type = string }
variable "vault" {
  sensitive = true
  default   = { hidden_key = "hidden_value" }
}
locals {
  shape = { ports = [{ from = 80 }], "odd key" = true }
  later = terraform_data.here.id
}
resource "random_pet" "many" {
  count  = var.size
  prefix = "p\${count.index}"
}
resource "random_password" "keyed" {
  for_each = toset(["a", "b c"])
  length   = 12
}
resource "terraform_data" "here" {}
resource "terraform_data" "after" { input = local.later }
module "child" {
  source = "./child"
  given  = terraform_data.here.id
}`,
  'terraform.tfvars': 'open = "sesame"',
  'child/main.tf': 'variable "given" {}\noutput "echo" { value = var.given }\noutput "fixed" { value = "f" }',
};

test('completion reaches everything at depth, but nothing that would make a cycle or tell a secret', async () => {
  const { complete, texts } = workspace(REFERENCES);
  const here = 'terraform_data.here';

  expect(await texts(here, 'local.')).toEqual(
    expect.arrayContaining(['local.shape.ports[0].from', 'local.shape["odd key"]']),
  );
  expect(await texts(here, 'random_password.keyed["b c"].len')).toContain(
    'random_password.keyed["b c"].length',
  );
  expect((await complete(here, 'random_pet.many[1].pre'))[0]).toEqual({
    text: 'random_pet.many[1].prefix',
    kind: 'resource',
    type: 'string',
    value: '"p1"',
    sensitive: false,
    fits: true,
  });
  expect((await texts(here, '', { type: listType(stringType), argument: 'pet_ids' }))[0]).toBe(
    'random_pet.many[*].id',
  );
  expect((await texts(here, 'var.', { type: numberType })).slice(0, 1)).toEqual(['var.size']);
  expect(await texts(here, 'var.', { type: numberType })).not.toContain('var.word');
  expect(await texts(here, 'pth.mod')).toEqual(['path.module']);

  expect(await texts(here, 'terraform_data')).toEqual([]);
  expect(await texts(here, 'local.lat')).toEqual([]);
  expect(await texts(here, 'module.child')).toEqual(['module.child.fixed']);
  expect(await texts('locals', 'terraform_data.', { argument: 'later' })).not.toContain(
    'terraform_data.after',
  );
  expect(await texts('terraform_data.after', 'module.child.')).toEqual(
    ['module.child.fixed', 'module.child.echo'].sort(),
  );

  expect(await texts(here, 'count.')).toEqual([]);
  expect((await texts('random_pet.many', 'count.'))[0]).toBe('count.index');
  expect(await texts('random_pet.many', 'local.shape.ports[')).toContain(
    'local.shape.ports[count.index].from',
  );
  expect(await texts('random_password.keyed', 'each.')).toEqual(['each.key', 'each.value']);

  const secrets = [...(await complete(here, 'var.vault')), ...(await complete(here, 'var.vault.'))];
  expect(secrets).toMatchObject([{ text: 'var.vault', sensitive: true }]);
  expect(JSON.stringify(secrets)).not.toContain('hidden');
});

test('a current value comes from the files, then the plan, then the state', async () => {
  const { valueOf, project, stored, write } = workspace(REFERENCES);
  const known = (text: string) => ({ kind: 'known', text });

  expect(await valueOf('"${var.open}-${var.size + 1}"')).toEqual(known('"sesame-3"'));
  expect(await valueOf('random_pet.many[0].separator')).toEqual({ kind: 'unknown' });
  expect(await valueOf('"n${count.index}"', 'random_pet.many')).toEqual(known('"n0" · "n1"'));
  expect(await valueOf('upper(var.vault.hidden_key)')).toEqual({ kind: 'sensitive' });
  expect(await valueOf('[1, var.vault, local.later]')).toEqual(known('[1, (sensitive), (unknown)]'));
  expect(await valueOf('var.wrod')).toEqual({ kind: 'error', message: expect.stringContaining('"word"') });
  expect(await valueOf('1 +')).toMatchObject({ kind: 'error' });
  for (const source of [
    'tonumber(var.vault.hidden_key)',
    'var.vault.hidden_kye',
    'file(var.vault.hidden_key)',
    'local.shape[var.vault.hidden_key]',
  ])
    expect(JSON.stringify(await valueOf(source))).not.toMatch(/hidden_value|hidden_key/);

  const plan = await project.plan();
  expect(await valueOf('random_pet.many[0].separator')).toEqual(known('"-"'));
  expect(await valueOf('random_pet.many[0].id')).toEqual({ kind: 'unknown' });

  const withPrefix = (prefix: string) => write(REFERENCES['main.tf'].replace('"p$', `"${prefix}$`));
  withPrefix('edited');
  expect(await valueOf('[random_pet.many[0].prefix, random_pet.many[0].separator]')).toEqual(
    known('["edited0", "-"]'),
  );
  withPrefix('p');

  await project.apply(plan);
  const id = known(`"${stored('many')[0].attributes.id}"`);
  expect(await valueOf('random_pet.many[0].id')).toEqual(id);
  expect(await valueOf('random_password.keyed["a"].result')).toEqual({ kind: 'sensitive' });
  write(
    `${REFERENCES['main.tf'].replace('"many"', '"pets"')}\nmoved {\nfrom = random_pet.many\nto = random_pet.pets\n}`,
  );
  expect(await valueOf('random_pet.pets[0].id')).toEqual(id);
});

test('plans and validation reveal defaults, allowed values and replacement rules, which outlast the project', async () => {
  const configuration = (length: number, curve: string) =>
    `resource "random_string" "s" {\nlength = ${length}\nnumeric = false\n}\n` +
    `resource "tls_private_key" "k" {\nalgorithm = "ED25519"\necdsa_curve = "${curve}"\n}\n`;
  const cache = temporaryFolder();
  const { live, apply, write, project } = workspace({ 'main.tf': configuration(8, 'P1') }, cache);
  const text = { provider: 'random', kind: 'resource', type: 'random_string' } as const;
  const key = { provider: 'tls', kind: 'resource', type: 'tls_private_key' } as const;

  await live.validate();
  await live.probe({ type: key, names: ['algorithm'] });
  await live.probe({ type: key, names: ['rsa_bits'] });
  expect(Object.fromEntries(await live.observations(key))).toEqual({
    ecdsa_curve: { allowed: ['P224', 'P256', 'P384', 'P521'] },
    algorithm: { allowed: ['RSA', 'ECDSA', 'ED25519'] },
  });

  write(configuration(8, 'P256'));
  await apply();
  write(configuration(9, 'P256'));
  await live.preview({ address: 'random_string.s', replace: [] });
  const seen = await live.observations(text);
  expect(Object.fromEntries(seen)).toMatchObject({
    length: { forcesReplacement: true },
    special: { default: 'true' },
    min_upper: { default: '0' },
  });
  // It only mirrors `numeric`.
  expect(seen.get('number')).toBeUndefined();
  expect(seen.get('id')).toBeUndefined();

  await project.close();
  expect(await workspace({ 'main.tf': configuration(9, 'P256') }, cache).live.observations(text)).toEqual(
    seen,
  );
});

test('an edit has the provider validate the edited block only', async () => {
  const { project, remote, write } = fixtureProject(thing('a') + thing('b') + thing('c'));
  await project.goLive().validate();
  write(thing('a') + thing('b', 'on_validate = "error"') + thing('c'));
  const [problem] = await project.goLive().validate();
  expect(formatPath(problem.path)).toBe('on_validate');
  expect(
    remote
      .calls('validate')
      .map(({ name }) => name)
      .slice(3),
  ).toEqual(['b']);
});

test('a secret that a provider quotes in a preview is masked', async () => {
  const key = (algorithm: string) =>
    `variable "secret" {\nsensitive = true\ndefault = "hunter2"\n}\nresource "tls_private_key" "k" { algorithm = ${algorithm} }`;
  const { project, write } = workspace({ 'main.tf': key('"ED25519"') });
  await project.plan();
  write(key('upper(var.secret)'));
  expect(await goLive(project).view('tls_private_key.k')).toMatchObject({
    kind: 'invalid',
    problems: [{ detail: expect.stringContaining('got: "(sensitive)"') }],
  });
});

test('a secret that a provider quotes is masked in validation, in a plan and in an apply', async () => {
  const key = (algorithm: string) => `resource "tls_private_key" "k" { algorithm = ${algorithm} }\n`;
  const expectMasked = (diagnostics) =>
    expect(diagnostics).toMatchObject([{ detail: expect.stringContaining('got: "(sensitive)"') }]);
  const { project, write } = workspace({ 'main.tf': key('sensitive("hunter2")') });
  expectMasked(await project.validate());

  write(`variable "secret" {\nsensitive = true\ndefault = "hunter2"\n}\n${key('var.secret')}`);
  expectMasked(await project.plan().catch((error) => error.diagnostics));

  write(
    `resource "random_password" "p" {\nlength = 20\nspecial = false\n}\n${key('random_password.p.result')}`,
  );
  const shown = [];
  const onProgress = (event) => shown.push(...(event.diagnostics ?? []));
  expectMasked((await project.apply(await project.plan(), { onProgress })).diagnostics);
  expectMasked(shown);
});

test('a fault in a variables file is a problem before any plan', async () => {
  const folder = temporaryFolder({ 'main.tf': 'variable "a" {}\n', 'terraform.tfvars': 'a = [' });
  const { live } = goLive(openProject({ folder, env: labEnv() }).project);
  expect(await live.validate()).toMatchObject([{ range: { file: 'terraform.tfvars' } }]);
});
