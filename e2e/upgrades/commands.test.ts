import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { oldPluginDir, pluginDir, providerBinary } from '../support/lab.ts';
import { pwb } from '../support/pwb.ts';
import { oldWorkspace, snapshotOf } from './upgrades.testing.ts';

let folder: string;
let secrets: string[];
beforeAll(async () => {
  ({ folder, secrets } = await oldWorkspace());
});

const tls = [providerBinary('tls', '3.1.0'), providerBinary('tls')];
const summaries = (diagnostics) => diagnostics.map(({ summary }) => summary);

async function rehearsed(...args: string[]) {
  const before = snapshotOf(folder);
  const result = await pwb(folder, ['rehearse', ...args], { env: { PWB_PLUGIN_PATH: '' } });
  expect(snapshotOf(folder)).toEqual(before);
  for (const secret of secrets) {
    expect(result.stdout).not.toContain(secret);
    expect(result.stdout).not.toContain(JSON.stringify(secret).slice(1, -1).replaceAll('<', '\\u003c'));
  }
  return result;
}

test('schema-diff lists the breaking changes first, and folds those that repeat', async () => {
  const mirrors = ['--plugin-dir', oldPluginDir, '--plugin-dir', pluginDir];
  const { status, stdout } = await pwb(folder, [
    'schema-diff',
    'hashicorp/tls@3.1.0',
    'hashicorp/tls',
    ...mirrors,
  ]);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /Breaking[^]*key_algorithm {2}attribute now read-only {2}in 2 types[^]*Compatible[^]*proxy {2}block added/,
  );
});

test("schema-diff --json, limited to a workspace's types", async () => {
  const json = JSON.parse(
    (await pwb(folder, ['schema-diff', ...tls, '--json', '--dir', '.', '--no-cache'])).stdout,
  );
  expect(json).toMatchObject({
    format_version: '1.0',
    old: { provider: 'registry.terraform.io/hashicorp/tls', version: '3.1.0', path: tls[0] },
    counts: { breaking: 1 },
  });
  expect(json.changes[0]).toEqual({
    impact: 'breaking',
    change: 'now_read_only',
    subject: 'attribute',
    name: 'key_algorithm',
    note: 'It cannot be set.',
    places: [{ kind: 'resource', type: 'tls_cert_request', count: 1, paths: [['key_algorithm']] }],
  });
  const types = new Set(json.changes.flatMap(({ places }) => places.map(({ type, kind }) => type ?? kind)));
  expect(types).toEqual(new Set(['provider', 'tls_cert_request', 'tls_private_key']));
});

test('a rehearsal that finds a new error still shows the state, and what pins the old version', async () => {
  const { status, stdout } = await rehearsed('.', tls[1], '--json');
  const json = JSON.parse(stdout);
  expect(status).toBe(1);
  expect(json).toMatchObject({
    verdict: 'breaks',
    one_way: true,
    old: { version: '3.1.0' },
    plan: { outcome: 'skipped' },
  });
  expect(json.validation.problems.introduced).toMatchObject([
    { severity: 'error', address: 'tls_cert_request.request' },
  ]);
  expect(summaries(json.notices)).toEqual([
    expect.stringContaining('The version constraint does not allow'),
    'The lock file holds version 3.1.0',
  ]);
  expect(json.state.objects.map(({ address }) => address)).toEqual([
    'tls_cert_request.request',
    'tls_private_key.key',
  ]);
  expect(json.state.objects[1]).toMatchObject({
    outcome: 'changed',
    one_way: true,
    schema_version_before: 0,
    schema_version_after: 1,
    after: { private_key_pem: null, public_key_fingerprint_sha256: expect.any(String) },
    after_sensitive: { private_key_pem: true },
  });
});

test('a harmless upgrade plans nothing new, but is one-way', async () => {
  const { status, stdout } = await rehearsed(providerBinary('random'));
  expect(stdout).toMatch(/random_password\.db {2}stored differently · schema version 0 → 3/);
  expect(stdout).toMatch(/bcrypt_hash +\(sensitive\)/);
  expect(stdout).toContain('The new binary plans nothing new. The step is one-way. Nothing was written.');
  expect(status).toBe(0);
});

test('an error that the old binary reports too is not blamed on the new one', async () => {
  const extra = path.join(folder, 'extra.tf');
  fs.writeFileSync(extra, 'resource "random_id" "broken" {}\n');
  const json = JSON.parse(
    (await rehearsed(providerBinary('random'), '--json').finally(() => fs.rmSync(extra))).stdout,
  );
  expect(json.verdict).toBe('inconclusive');
  expect(json.validation.problems).toMatchObject({
    introduced: [],
    existing: [{ address: 'random_id.broken' }],
  });
  expect(json.state.objects[0].outcome).toBe('changed');
});

test('files that cannot be parsed configure no provider, yet the state is decoded', async () => {
  const extra = path.join(folder, 'extra.tf');
  fs.writeFileSync(extra, 'provider "random" {\n');
  const { stdout } = await rehearsed(providerBinary('random')).finally(() => fs.rmSync(extra));
  expect(stdout).toMatch(/Already there:[^]*random_password\.db .* schema version 0 → 3 · not refreshed/);
});

test('--old names the binary to compare with', async () => {
  const { stdout } = await rehearsed(tls[1], '--old', tls[1], '--json');
  expect(JSON.parse(stdout)).toMatchObject({ verdict: 'inconclusive', old: { path: tls[1] } });
});

test('a binary of another provider, or none at all, is refused', async () => {
  expect(await rehearsed(providerBinary('null'))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('The workspace has no provider "null"'),
  });
  expect(await rehearsed('missing', '--provider', 'tls')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('missing'),
  });
});
