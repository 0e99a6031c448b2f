import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryFolder } from '../support/folders.ts';
import { pwb, pwbEnv, pwbPath } from '../support/pwb.ts';
import { startVault } from '../support/servers.ts';
import { tofuInit, tofuOutput } from '../support/tofu.ts';
import { folderStamp, stateFile, stateText } from './drift.testing.ts';

const SOURCES = ['local', 'vault'].map(
  (type) => `${type} = { source = "registry.terraform.io/hashicorp/${type}" }`,
);
const REQUIRED = `terraform {\n  required_providers {\n${SOURCES.join('\n')}\n  }\n}\n`;

test(
  'finds the drift that a refresh-only plan finds, from the pulled state alone',
  { timeout: 120_000 },
  async () => {
    const vault = await startVault();
    onTestFinished(vault.stop);
    const address = vault.env.VAULT_ADDR;
    const body = `address = "${address}"\ntoken = "root"\nskip_child_token = true\n`;
    const providers = `provider "vault" {\n${body}}\nprovider "vault" {\nalias = "other"\n${body}}\n`;
    const files = temporaryFolder();
    const folder = temporaryFolder({
      'providers.tf': REQUIRED + providers,
      'main.tf': `
      resource "local_file" "note" {
        for_each = toset(["kept", "lost"])
        filename = "${files}/\${each.key}"
        content  = each.key
      }
      resource "vault_policy" "edited" {
        provider = vault.other
        name     = "edited"
        policy   = "# before"
      }
      resource "vault_generic_secret" "database" {
        path      = "secret/database"
        data_json = jsonencode({ password = "first-password" })
      }
      resource "terraform_data" "plain" { input = 1 }
      module "team" { source = "./team" }`,
      'team/main.tf': `${REQUIRED}provider "vault" {\n${body}}\nresource "vault_mount" "lost" {\npath = "lost"\ntype = "kv"\n}`,
    });
    await tofuInit(folder);
    await tofuOutput(folder, ['apply', '-auto-approve']);
    const file = stateFile(Buffer.from(`\uFEFF${await tofuOutput(folder, ['state', 'pull'])}`, 'utf16le'));
    const stamp = folderStamp(path.dirname(file));

    const send = (method: string, place: string, content?: object) =>
      fetch(`${address}/v1/${place}`, {
        method,
        headers: { 'X-Vault-Token': 'root' },
        body: JSON.stringify(content),
      });
    fs.rmSync(path.join(files, 'lost'));
    await send('PUT', 'sys/policies/acl/edited', { policy: '# after' });
    await send('DELETE', 'sys/mounts/lost');
    await send('PUT', 'secret/data/database', { data: { password: 'second-password' } });
    await tofuOutput(folder, ['plan', '-refresh-only', '-out=plan']);
    const expected = JSON.parse(await tofuOutput(folder, ['show', '-json', 'plan'])).resource_drift;

    fs.writeFileSync(path.join(folder, 'all.hcl'), `${providers}provider "module.team.vault" {\n${body}}\n`);
    const found = await pwb(folder, [
      'drift',
      file,
      '--settings',
      'all.hcl',
      '--json',
      '--detailed-exitcode',
    ]);
    expect(found.status, found.stderr).toBe(2);
    const { resource_drift: drift, counts } = JSON.parse(found.stdout);
    expect(drift).toEqual(expected);
    expect(counts).toEqual({ changed: 2, vanished: 2, failed: 0, unchanged: 2, unread: 0 });

    // The module's own configuration has no block here, which must not make its object vanish.
    const partial = await pwb(folder, ['drift', file, '--settings', 'providers.tf']);
    expect(partial.status).toBe(1);
    expect(partial.stderr).toContain('No settings for module.team.vault');
    expect(partial.stdout).toContain('"# before" → "# after"');
    expect(partial.stdout).toContain('Drift: 2 changed, 1 vanished, 1 failed, 2 unchanged.');
    expect(partial.stdout + partial.stderr).not.toContain('-password');
    expect(folderStamp(path.dirname(file))).toEqual(stamp);
  },
);

test('reads a pipe, and runs the providers in the folder that is named', () => {
  const id = createHash('sha1').update('kept').digest('hex');
  const instances = [{ attributes: { id, filename: 'note.txt', content: 'kept' } }];
  const input = stateText([{ type: 'local_file', name: 'note', source: 'hashicorp/local', instances }]);
  const cwd = temporaryFolder({ 'workspace/note.txt': 'kept' });
  const drift = (...args: string[]) =>
    spawnSync(process.execPath, [pwbPath, 'drift', '-', ...args], {
      cwd,
      input,
      env: pwbEnv(),
      encoding: 'utf8',
    });
  expect(drift('--dir', 'workspace').stdout).toBe('No drift: 1 unchanged.\n');
  expect(drift().stdout).toContain('Drift: 1 vanished.');
});

test('objects of an unknown mode count as not read, and ephemeral resources as nothing', () => {
  const drift = (mode: string) => {
    const instances = [{ attributes: {} }];
    const input = stateText([{ mode, type: 'local_file', name: 'a', source: 'hashicorp/local', instances }]);
    return spawnSync(process.execPath, [pwbPath, 'drift', '-'], { input, env: pwbEnv(), encoding: 'utf8' });
  };
  expect(drift('future')).toMatchObject({ status: 1, stdout: 'Incomplete: 1 not read.\n' });
  expect(drift('ephemeral')).toMatchObject({ status: 0, stdout: 'No drift: no objects.\n', stderr: '' });
});
