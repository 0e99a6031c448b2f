import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openWorkspace } from '../../electron/index.ts';
import { filesHolding } from '../engine/engine.testing.ts';
import { fixturePluginDir, fixtureWorkspace } from '../support/fixture.ts';
import { temporaryFolder } from '../support/folders.ts';
import { labEnv, pluginDir } from '../support/lab.ts';
import { pwb, pwbPath } from '../support/pwb.ts';
import { expectNoChanges, tofuInit, tofuOutput } from '../support/tofu.ts';

const ROWS = `type,name,id
random_integer,big,"9007199254740993,1,9223372036854775807"
random_integer,,"5,1,10"
random_integer,,"5,1,20"
random_password,,canary-password
`;

test('imports into an empty folder, and is harmless the second time', async () => {
  const folder = temporaryFolder({
    'rows.csv': ROWS,
    'more.csv': `${ROWS}random_pet,p,x\nrandom_password,,another-passwor\n`,
  });
  expect((await pwb(folder, ['import', '--from', 'rows.csv'])).stderr).toContain('Import needs approval');
  const first = await pwb(folder, ['import', '--from', 'rows.csv', '--auto-approve']);
  expect(first).toMatchObject({ status: 0, stdout: expect.stringContaining('4 objects imported') });
  expect(first.stdout).not.toContain('canary');
  expect(fs.readFileSync(path.join(folder, 'imported.tf'), 'utf8')).toContain('max = 9223372036854775807');

  const again = await pwb(folder, ['import', '--from', 'more.csv', '--dry-run', '--json']);
  expect(again.status).toBe(1);
  expect(JSON.parse(again.stdout).rows.map(({ verdict }) => verdict)).toEqual([
    ...Array(4).fill('managed'),
    'invalid',
    'clean',
  ]);
  await expectNoChanges(folder);
});

test('the library writes import blocks only, keeps a secret id out of them, and adds a provider', async () => {
  const folder = temporaryFolder({
    'main.tf': 'terraform {\n  required_providers {}\n}\n',
    'imported.tf': '# mine\n',
  });
  const workspace = await openWorkspace(folder, { env: labEnv(), pluginDirs: [pluginDir] });
  onTestFinished(() => workspace.close());
  const rows = [{ type: 'random_password', id: 'canary-password' }];
  expect(await workspace.import(rows, { configOnly: true })).toMatchObject({
    rows: [{ verdict: 'clean', address: 'random_password.password' }],
    files: ['imported_2.tf', 'imported_2_override.tf', 'imported_2.auto.tfvars', '.gitignore'],
  });
  expect(filesHolding(folder, 'canary')).toEqual(['imported_2.auto.tfvars']);
  expect(await workspace.import(rows, { configOnly: true })).toMatchObject({
    rows: [{ verdict: 'written' }],
    files: [],
  });
  await tofuInit(folder);
  expect(await tofuOutput(folder, ['plan', '-no-color'])).toContain('1 to import, 0 to add, 0 to change');
});

test('imports with a provider whose source names no host, or is only implied', async () => {
  const declared =
    'terraform {\n  required_providers {\n    random = { source = "hashicorp/random" }\n  }\n}\n';
  for (const text of [declared, 'provider "random" {}\n']) {
    const folder = temporaryFolder({ 'main.tf': text });
    const workspace = await openWorkspace(folder, { env: labEnv(), pluginDirs: [pluginDir] });
    onTestFinished(() => workspace.close());
    expect(await workspace.import([{ type: 'random_integer', id: '1,1,3' }])).toMatchObject({
      rows: [{ verdict: 'clean' }],
      files: ['imported.tf'],
    });
    expect((await workspace.plan()).changes).toMatchObject([{ action: 'no-op' }]);
  }
});

test('gives up a silent row, and changes nothing when it is interrupted', async () => {
  const { folder, env, remote } = fixtureWorkspace('');
  remote.change('a', { name: 'a', size: 1 });
  remote.change('hang', { name: 'hang', on_read: 'hang_forever' });
  const start = (...flags: string[]) => {
    const args = [
      pwbPath,
      'import',
      folder,
      '--plugin-dir',
      fixturePluginDir,
      '--from',
      '-',
      '--auto-approve',
      ...flags,
    ];
    const child = spawn(process.execPath, args, { env, stdio: ['pipe', 'pipe', 'ignore'] });
    child.stdin.end('fixture_thing,a\nfixture_thing,hang\n');
    return {
      child,
      output: child.stdout.toArray().then((chunks) => chunks.join('')),
      exit: once(child, 'exit'),
    };
  };
  const interrupted = start();
  await vi.waitFor(() => expect(remote.calls('plan')).not.toEqual([]), 60_000);
  interrupted.child.kill('SIGINT');
  expect(await interrupted.exit).toEqual([1, null]);
  expect(fs.readdirSync(folder).sort()).toEqual(['main.tf', 'versions.tf']);

  const patient = start('--timeout', '2');
  expect(await patient.output).toMatch(/The provider took too long[^]*1 object imported\. 1 row stayed out/);
  expect(await patient.exit).toEqual([1, null]);
});
