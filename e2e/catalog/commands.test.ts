import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { PLATFORM } from '../../electron/catalog/layouts.ts';
import { temporaryFolder } from '../support/folders.ts';
import { pluginDir, terraformBinary } from '../support/lab.ts';
import { pwb } from '../support/pwb.ts';
import { tofuInit, tofuOutput } from '../support/tofu.ts';
import {
  configuration,
  HASHICORP,
  lockFile,
  NIXPKGS,
  VERSION,
  wrappedAs,
  WRONG_HASH,
} from './packages.testing.ts';

const read = (folder, name) => fs.readFileSync(path.join(folder, name), 'utf8');
const LOCK = '.terraform.lock.hcl';

async function succeeds(folder, args, options?) {
  const { status, stdout, stderr } = await pwb(folder, args, options);
  expect(status, stderr).toBe(0);
  return stdout;
}

test('an added folder is listed, with what came close, and its binary can stand in for another namespace', async () => {
  const { mirror, script, hasRun } = wrappedAs(NIXPKGS);
  const [folder, home] = [temporaryFolder({ 'main.tf': configuration() }), temporaryFolder()];
  const env = {
    HOME: home,
    XDG_CONFIG_HOME: home,
    XDG_DATA_DIRS: home,
    TF_CLI_CONFIG_FILE: '',
    PWB_PLUGIN_PATH: '',
  };
  await succeeds(home, ['providers', 'add-folder', mirror], { env });

  const listed = {
    address: NIXPKGS,
    type: 'null',
    version: VERSION,
    platform: PLATFORM,
    path: script,
    layout: 'unpacked',
    origin: 'added',
    passed_over: null,
  };
  expect(JSON.parse(await succeeds(home, ['providers', folder, '--json'], { env }))).toEqual({
    format_version: '1.0',
    platform: PLATFORM,
    providers: [listed],
    requirements: [
      {
        address: HASHICORP,
        names: ['null'],
        only_in_state: false,
        attached: null,
        constraints: '>= 1',
        locked: null,
        status: 'missing',
        selected: null,
        reason: null,
        verification: null,
        hashes: [],
        close: [{ ...listed, reason: `it is ${NIXPKGS}`, remedies: ['use', 'replace'] }],
        diagnostics: [
          {
            severity: 'error',
            summary: `Provider ${HASHICORP} not found`,
            detail: expect.stringContaining(`pwb providers use ${HASHICORP} --binary ${script}`),
          },
        ],
      },
    ],
    places: expect.arrayContaining([{ path: mirror, origin: 'added', exists: true, searched: true }]),
    cli_config_files: [],
    diagnostics: [],
  });

  await succeeds(folder, ['providers', 'use', 'null', '--binary', script], { env });
  expect(await succeeds(folder, ['providers'], { env })).toContain(`✓ ${HASHICORP} ${VERSION}`);
  expect(hasRun()).toBe(false);
  await succeeds(folder, ['apply', '.', '--auto-approve'], { env });
  expect(read(folder, 'terraform.tfstate')).toContain(HASHICORP);
});

test('a hash mismatch runs nothing until it is decided, and both CLIs accept the lock entry', async () => {
  const { mirror, hasRun } = wrappedAs(NIXPKGS);
  const constraints = `!=1.5, <= 9, ~>3, >=3.0,> 3.0.0-a, ~> ${VERSION}, =${VERSION}, >= 3, <9.0, ~> ${VERSION.replace(/\.\d+$/, '')}`;
  const folder = temporaryFolder({
    'main.tf': configuration(NIXPKGS, constraints),
    [LOCK]: lockFile(WRONG_HASH, NIXPKGS),
  });
  const flags = ['--plugin-dir', mirror];
  const refused = await pwb(folder, ['plan', '.', ...flags]);
  expect([refused.status, hasRun()]).toEqual([1, false]);

  await succeeds(folder, ['providers', 'use', 'null', ...flags]);
  await succeeds(folder, ['plan', '.', ...flags]);
  expect(read(folder, LOCK)).toBe(lockFile(WRONG_HASH, NIXPKGS));
  await succeeds(folder, ['providers', 'forget', 'null', ...flags]);

  await succeeds(folder, ['providers', 'lock', 'nixpkgs/null', ...flags]);
  const reference = temporaryFolder({ 'main.tf': read(folder, 'main.tf') });
  await tofuInit(reference, { pluginDirs: [mirror] });
  const [hash] = /h1:[^"]+/.exec(read(reference, LOCK))!;
  for (const shown of [hash, WRONG_HASH]) expect(refused.stderr).toContain(shown);
  expect(read(folder, LOCK)).toContain(WRONG_HASH);
  expect(read(reference, LOCK)).toContain(read(folder, LOCK).replace(`    "${WRONG_HASH}",\n`, ''));
  for (const binary of [undefined, terraformBinary])
    await tofuOutput(folder, ['init', '-lockfile=readonly', `-plugin-dir=${mirror}`], { binary });
});

test("replacing an address previews, backs up, and gives OpenTofu's state", async () => {
  const instance = (id, more = {}) => ({
    ...more,
    schema_version: 0,
    attributes: { id, triggers: null },
    sensitive_attributes: [],
  });
  const resource = (name, instances, provider = `provider["${NIXPKGS}"]`, more = {}) => ({
    ...more,
    mode: 'managed',
    type: 'null_resource',
    name,
    provider,
    instances,
  });
  const resources = [
    resource('a', [instance('1'), instance('2', { deposed: '00000001' })]),
    resource('empty', []),
    resource('other', [instance('3')], 'provider["example.test/acme/null"]'),
    resource('b', [instance('4', { index_key: 'k' })], `module.m.provider["${NIXPKGS}"].east`, {
      module: 'module.m',
    }),
  ];
  const state = JSON.stringify({
    version: 4,
    terraform_version: '1.11.5',
    serial: 3,
    lineage: 'l',
    outputs: {},
    resources,
    check_results: null,
  });
  const folder = temporaryFolder({ 'main.tf': configuration('nixpkgs/null'), 'terraform.tfstate': state });
  const reference = temporaryFolder({ 'terraform.tfstate': state });
  const replace = ['providers', 'replace', 'nixpkgs/null', 'hashicorp/null', '--plugin-dir', pluginDir];

  const unasked = await pwb(folder, replace);
  expect(unasked).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('module.m.null_resource.b["k"]'),
  });
  expect(read(folder, 'terraform.tfstate')).toBe(state);

  const [backup] = /terraform\.tfstate\.\d+\.backup/.exec(
    await succeeds(folder, [...replace, '--auto-approve']),
  )!;
  await tofuOutput(reference, ['state', 'replace-provider', '-auto-approve', NIXPKGS, HASHICORP]);
  expect(JSON.parse(read(folder, 'terraform.tfstate'))).toEqual(
    JSON.parse(read(reference, 'terraform.tfstate')),
  );
  expect([read(folder, backup), read(folder, 'main.tf')]).toEqual([state, configuration('hashicorp/null')]);
});
