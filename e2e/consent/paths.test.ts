import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { installedFolder } from '../../electron/catalog/places.ts';
import { diagnosticsOf, ticketsOf } from '../../electron/common/values/diagnostics.ts';
import { temporaryFolder } from '../support/folders.ts';
import { labEnv, pluginDir, providerBinary } from '../support/lab.ts';
import { ALLOW, pageOn } from './page.testing.ts';

const SECRET = 'kept-from-the-page';
const OUTSIDE = 'Outside the workspace';
const STATE = JSON.stringify({
  version: 4,
  serial: 1,
  lineage: 'a',
  outputs: { secret: { type: 'string', value: SECRET } },
  resources: [
    {
      mode: 'managed',
      type: 'terraform_data',
      name: SECRET,
      provider: 'provider["terraform.io/builtin/terraform"]',
      instances: [{ schema_version: 0, attributes: { id: SECRET } }],
    },
  ],
});

/** A workspace, `work`, with a neighbour whose name starts like it. */
function tree(files: Record<string, string> = {}, links: Record<string, string> = {}) {
  const root = temporaryFolder({
    'work/main.tf': '',
    'work-not/key': SECRET,
    'work-not/other': 'other',
    'work-not/terraform.tfstate': STATE,
    'work-not/module/main.tf': `output "o" {\n  value = "${SECRET}"\n}\n`,
    ...files,
  });
  for (const [name, target] of Object.entries(links)) {
    fs.mkdirSync(path.dirname(path.join(root, 'work', name)), { recursive: true });
    fs.symlinkSync(path.join(root, 'work-not', target), path.join(root, 'work', name));
  }
  const outside = path.join(root, 'work-not');
  const listing = () =>
    fs
      .readdirSync(outside, { recursive: true })
      .map((name) => `${String(name)} ${fs.statSync(path.join(outside, String(name))).mtimeMs}`);
  return { folder: path.join(root, 'work'), outside, listing };
}

const output = (value: string) => `output "o" {\n  value = ${value}\n}\n`;
const backend = (settings: string) => `terraform {\n  backend "local" {\n    ${settings}\n  }\n}\n`;
const moduleAt = (source: string) => `module "m" {\n  source = ${source}\n}\n${output('module.m.o')}`;
const outputIn = (folder: string) =>
  JSON.parse(fs.readFileSync(path.join(folder, 'terraform.tfstate'), 'utf8')).outputs.o.value;

const WAYS_OUT: [string, string, Record<string, string>?, Record<string, string>?][] = [
  ['file', output('file("../work-not/key")')],
  ['the home folder', output('file("~/absent")')],
  ['filebase64', output('filebase64("../work-not/key")')],
  ['a hash', output('filesha256("../work-not/key")')],
  ['templatefile', output('templatefile("../work-not/key", {})')],
  ['a template that reads', output('templatefile("t", {})'), {}, { 'work/t': '${file("../work-not/key")}' }],
  ['fileexists of nothing', output('fileexists("../work-not/absent")')],
  ['fileset', output('fileset("../work-not", "*")')],
  ['fileset in no folder', output('fileset("../work-not/absent", "deeper/*")')],
  ['fileset with braces', output('fileset(".", "{x,..}/work-not/k*")')],
  ['fileset through a link', output('fileset(".", "**")'), { inner: '.' }],
  ['try, whose fallback would be a wrong plan', output('try(file("../work-not/key"), "fallback")')],
  ['can', output('can(file("../work-not/key"))')],
  ['a link to a file', output('file("inner")'), { inner: 'key' }],
  ['a link to a folder', output('file("inner/key")'), { inner: '.' }],
  ['a link to nothing', output('fileexists("inner")'), { inner: 'absent' }],
  ['a module', moduleAt('"../work-not/module"')],
  ['a module through a link', moduleAt('"./inner"'), { inner: 'module' }],
  ['a file in a module source', moduleAt('file("../work-not/key")')],
  [
    'an installed module',
    moduleAt('"a/b/c"'),
    {},
    {
      'work/.terraform/modules/modules.json': JSON.stringify({
        Modules: [{ Key: 'm', Source: 'a/b/c', Dir: '../work-not/module' }],
      }),
    },
  ],
  ['a backend', backend('path = "../work-not/terraform.tfstate"')],
  ['a backend that would be made', backend('path = "../work-not/new/made"')],
  [
    'a shared variables file',
    '',
    { 'a.auto.tfvars': 'a.tfvars' },
    { 'work-not/a.tfvars': `${SECRET.replaceAll('-', '_')} = 1` },
  ],
  [
    'a shared lock file',
    'resource "null_resource" "a" {}\n',
    { '.terraform.lock.hcl': 'lock.hcl' },
    { 'work-not/lock.hcl': '' },
  ],
  ['a shared file of a module', moduleAt('"./inner"'), { 'inner/main.tf': 'module/main.tf' }],
  ['a link for the state', '', { 'terraform.tfstate': 'terraform.tfstate' }],
  ['a link for the journal', '', { 'terraform.tfstate.journal': 'key' }],
  ['a link for .terraform', '', { '.terraform': '.' }],
  ['a link for the selected workspace', '', { '.terraform/environment': 'key' }],
  [
    'remote state',
    'data "terraform_remote_state" "s" {\n  backend = "local"\n  config = { path = "../work-not/terraform.tfstate" }\n}\n',
  ],
];

describe('what the page writes or a folder holds gets nowhere outside', () => {
  test.each(WAYS_OUT.map(([name, ...rest]) => ({ name, rest })))(
    'by $name',
    async ({ rest: [text, links, files] }) => {
      const { folder, listing } = tree(files, links);
      const before = listing();
      const page = await pageOn([folder]);
      await page.write(text);

      const problems = await page.planProblems();
      expect(problems).toContainEqual(expect.objectContaining({ summary: OUTSIDE, ticket: 0 }));
      expect(page.questions()).toHaveLength(1);
      const others = await Promise.all([
        page.session.workspace.checker.live.validate(),
        Promise.resolve(page.call.state(undefined)).catch(diagnosticsOf),
        page.call.variables(undefined),
        page.call.completeReference({ block: 'output.o', prefix: 'module.m.' }),
        Promise.resolve(page.call.editState({ kind: 'forget', id: `terraform_data.${SECRET}` })).catch(
          () => 0,
        ),
      ]);
      expect(JSON.stringify([problems, others])).not.toContain(SECRET);
      expect(listing()).toEqual(before);
    },
  );

  test.each([
    ['terraform.tfvars', ''],
    ['.terraform.lock.hcl', 'resource "null_resource" "a" {}\n'],
    ['module/main.tf', moduleAt('"./module"')],
  ])('by %s as a link to another kind of file', async (name, text) => {
    const page = await pageOn([tree({ 'work/main.tf': text }, { [name]: 'key' }).folder]);
    expect(await page.planProblems()).toContainEqual(
      expect.objectContaining({ summary: `${name} is a link out of the workspace` }),
    );
  });

  test('by links that lead deeper than a path may be long', async () => {
    const { folder, outside } = tree({ 'work/main.tf': output('file("b/key")') });
    const deep = Array.from({ length: 12 }, () => 'd'.repeat(250)).join('/');
    fs.mkdirSync(path.join(folder, deep), { recursive: true });
    fs.symlinkSync(deep, path.join(folder, 'a'));
    fs.mkdirSync(path.join(folder, 'a', deep), { recursive: true });
    fs.symlinkSync(outside, path.join(folder, 'a', deep, 'out'));
    fs.symlinkSync(`a/${deep}/out`, path.join(folder, 'b'));
    // The usual removal cannot name what lies that deep.
    onTestFinished(() => fs.rmSync(path.join(folder, 'a', 'd'.repeat(250)), { recursive: true }));
    const page = await pageOn([folder]);
    expect(await page.planProblems()).toMatchObject([{ summary: 'A link cannot be followed' }]);
    await page.write(output(`try(file("${'n'.repeat(300)}"), "no such name")`));
    expect(await page.planProblems()).toEqual([]);
  });

  test('by the lock file, in a rehearsal', async () => {
    const { folder } = tree(
      {
        'work/main.tf': 'resource "null_resource" "a" {}\n',
        'work-not/key': `${SECRET} = 1\n${SECRET} = 2\n`,
      },
      { '.terraform.lock.hcl': 'key' },
    );
    const page = await pageOn([folder], { pluginDirs: [pluginDir] });
    await page.call.binaryChoices(undefined);
    const binary = providerBinary('null');
    const view = JSON.stringify(await page.call.rehearseUpgrade({ old: binary, new: binary }));
    expect(view).toContain('a link out of the workspace');
    expect(view).not.toContain(SECRET);
  });

  test('by a draft: a try-out, a call sent by hand, or the settings for a state file', async () => {
    const { folder, outside } = tree({
      'work/main.tf': 'provider "tls" {}\n',
      'work-not/tls.tfstate': STATE.replace(
        'terraform.io/builtin/terraform',
        'registry.terraform.io/hashicorp/tls',
      ),
    });
    const views: unknown[] = [];
    const page = await pageOn([folder], { pluginDirs: [pluginDir], emit: (event) => views.push(event) });
    const key = `file("${outside}/key")`;

    await page.call.startTryout({
      reference: { provider: 'tls', kind: 'data', type: 'tls_certificate' },
      text: `content = ${key}`,
      configuration: { name: 'tls' },
      limit: 1,
      includesObjects: false,
    });
    await expect.poll(() => JSON.stringify(views)).toContain(OUTSIDE);

    const draft = await page.call.draftCall({
      provider: 'tls',
      method: 'readDataSource',
      typeName: 'tls_certificate',
    });
    const edited = { draft: draft.id, text: draft.text };
    const answers = [
      await page.call.checkCallDraft({
        ...edited,
        text: `type_name = "tls_certificate"\nconfig = { content = ${key} }`,
      }),
      await (async () => page.call.fillCallDraft({ ...edited, body: `content = ${key}` }))().catch(
        diagnosticsOf,
      ),
    ];

    page.user.choice = path.join(outside, 'tls.tfstate');
    await page.call.openStateFile((await page.call.chooseStateFile(undefined))!);
    await page.call.findStateProviders(undefined);
    answers.push(
      await page.call.checkStateSettings({ name: 'tls', text: 'proxy {\n  url = file("key")\n}' }),
    );
    for (const answer of answers) expect(JSON.stringify(answer)).toContain(OUTSIDE);
  });
});

test('what is inside needs no question, however it is spelt', async () => {
  const { folder } = tree({ 'work/a/key': 'mine', 'work/a/main.tf': output('file("${path.module}/key")') });
  fs.symlinkSync('a', path.join(folder, 'link'));
  const page = await pageOn([folder]);
  const reads = `[module.m.o, file("../work/link/key"), file("${folder}/a/key"), fileset("${folder}", "a/k*"), fileexists("no/file")]`;
  await page.write(
    `${backend('path = "terraform.tfstate"')}${moduleAt('"./link"').replace('module.m.o', reads)}`,
  );
  await page.apply();
  expect(outputIn(folder)).toEqual(['mine', 'mine', 'mine', ['a/key'], false]);
  expect(page.questions()).toEqual([]);
});

test('nor do the links to what was installed, to be read', async () => {
  const { folder } = tree({ 'work/a.txt': '', 'work/main.tf': output('fileset(".", "**/*.txt")') });
  const page = await pageOn([folder]);
  const installed = installedFolder(page.session.options.env);
  fs.mkdirSync(installed, { recursive: true });
  fs.symlinkSync(installed, path.join(folder, 'installed'));
  expect(await page.planProblems()).toEqual([]);
  await page.write(backend('path = "installed/made"'));
  expect(await page.planProblems()).toMatchObject([{ summary: OUTSIDE }]);
});

test('TF_DATA_DIR is the user’s own choice', async () => {
  const { folder, outside } = tree({ 'work-not/data/environment': 'staging', 'work/main.tf': output('1') });
  const env = { ...labEnv(), XDG_CONFIG_HOME: temporaryFolder(), TF_DATA_DIR: path.join(outside, 'data') };
  const page = await pageOn([folder], { env });
  await page.apply();
  expect(outputIn(path.join(folder, 'terraform.tfstate.d/staging'))).toBe(1);
});

test('a plan asks and goes on; the answer covers that path, that access and that workspace, and is kept', async () => {
  const { folder, outside } = tree({ 'second/main.tf': output('file("../work-not/key")') });
  const page = await pageOn([folder]);
  page.user.answer = ALLOW;
  await page.write(
    moduleAt('"../work-not/module"').replace(
      'module.m.o',
      '[module.m.o, file("../work-not/key"), fileexists("../work-not/terraform.tfstate")]',
    ),
  );
  await page.apply();
  expect(outputIn(folder)).toEqual([SECRET, SECRET, true]);
  expect(page.questions().join()).toMatch(`• Read everything in ${outside}/module\n`);

  const { env } = page.session.options;
  const later = await pageOn([folder], { env });
  expect(await later.planProblems()).toEqual([]);
  for (const text of [
    output('file("../work-not/other")'),
    backend('path = "../work-not/terraform.tfstate"'),
  ]) {
    await later.write(text);
    expect(await later.planProblems()).toMatchObject([{ summary: OUTSIDE }]);
  }
  expect(later.questions()[1]).toContain(`• Read and write ${outside}/terraform.tfstate\n`);
  const second = await pageOn([path.join(folder, '../second')], { env });
  expect(await second.planProblems()).toMatchObject([{ summary: OUTSIDE }]);
});

test('a state outside is planned and applied once it is allowed', async () => {
  const { folder, outside } = tree({
    'work/main.tf': backend('path = "../work-not/terraform.tfstate"') + output('2'),
  });
  const page = await pageOn([folder]);
  page.user.answer = ALLOW;
  expect(await page.apply()).toMatchObject({ isComplete: true });
  expect(outputIn(outside)).toBe(2);
  expect(fs.readdirSync(folder)).toEqual(['main.tf']);
});

test.each([
  [ALLOW, true],
  [undefined, false],
])('an apply waits for the answer about a path that only it knows: %j', async (answer, isComplete) => {
  const { folder } = tree({
    'work/main.tf': `resource "terraform_data" "a" {\n  input = "../work-not/key"\n}\n${output('file(terraform_data.a.output)')}`,
  });
  const page = await pageOn([folder]);
  page.user.answer = answer;
  expect(await page.apply()).toMatchObject({ isComplete });
  expect(page.questions()).toHaveLength(1);
  const state = fs.readFileSync(path.join(folder, 'terraform.tfstate'), 'utf8');
  expect([state.includes('terraform_data'), state.includes(SECRET)]).toEqual([true, isComplete]);
});

test('nothing is allowed unseen, unless the user takes the whole folder', async () => {
  const names = Array.from({ length: 10 }, (_, index) => `f${index}`);
  const text = names
    .map((name) => output(`fileexists("../work-not/${name}")`).replace('"o"', `"${name}"`))
    .join('');
  for (const [isChecked, counts, allowed] of [
    [false, [8, 2], 10],
    [true, [8], 1],
  ] as const) {
    const { folder, outside } = tree({ 'work/main.tf': text });
    const page = await pageOn([folder]);
    page.user.answer = { isChecked };
    await page.call.allowPaths(ticketsOf(await page.session.workspace.checker.live.validate()));
    expect(page.user.asked[0].checkbox).toBe(`Let it read everything in ${outside}`);
    expect(page.questions().map((asked) => asked.split('•').length - 1)).toEqual(counts);
    expect(page.session.settings.current.allowedPaths).toHaveLength(allowed);
    expect(await page.planProblems()).toEqual([]);
  }
});

test('a sensitive path stays from the page, and no path can reword the question', async () => {
  const { folder } = tree({
    'work/main.tf': output('nonsensitive(file(sensitive("../.keys/a\\n\\u202eb")))'),
  });
  const page = await pageOn([folder]);
  const problems = await page.planProblems();
  expect(problems).toMatchObject([{ summary: OUTSIDE }]);
  expect(JSON.stringify(problems)).not.toContain('.keys');
  expect(page.user.asked).toMatchObject([
    { detail: expect.stringContaining('/.keys/a\\n\\u202eb\n'), checkbox: undefined },
  ]);
});

test('files that are shared by links are asked about together as the folder opens, and saved through them', async () => {
  const { folder, outside } = tree(
    { 'work-not/a.tf': '', 'work-not/b.tf': '' },
    { 'a.tf': 'a.tf', 'b.tf': 'b.tf' },
  );
  const page = await pageOn([]);
  page.user.choice = folder;
  await page.call.choosePath('folder');
  await expect(page.call.open([folder])).rejects.toThrow(OUTSIDE);
  expect(page.questions()).toEqual([
    expect.stringContaining(`• Read and write ${outside}/a.tf\n• Read and write ${outside}/b.tf\n`),
  ]);

  page.user.answer = ALLOW;
  const [{ revision }] = (await page.call.open([folder]))!.files;
  await page.call.saveFile({ name: 'a.tf', text: output('1'), base: revision, revision: 'next' });
  expect(fs.readFileSync(path.join(outside, 'a.tf'), 'utf8')).toBe(output('1'));
  expect(await page.planProblems()).toEqual([]);
  expect(page.questions()).toHaveLength(1);
});
