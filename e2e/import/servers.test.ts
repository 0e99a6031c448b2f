import { expect, onTestFinished, test } from 'vitest';
import { capture } from '../../scripts/setup/commands.ts';
import { temporaryFolder } from '../support/folders.ts';
import { startPostgres, startVault } from '../support/servers.ts';
import { declare, importAndPlan, linesOf } from './repair.testing.ts';

test('Vault objects import as no change, and their secrets stay out of the configuration', async () => {
  const { env, stop } = await startVault();
  onTestFinished(stop);
  const objects = [
    [
      'vault_policy,reader',
      'sys/policies/acl/reader',
      { policy: 'path "apps/*" { capabilities = ["read"] }' },
    ],
    ['vault_mount,apps', 'sys/mounts/apps', { type: 'kv', description: 'Applications' }],
    ['vault_kv_secret,apps/shop', 'apps/shop', { password: 'correct-horse' }],
    ['vault_auth_backend,approle', 'sys/auth/approle', { type: 'approle' }],
    ['vault_approle_auth_backend_role,auth/approle/role/ci', 'auth/approle/role/ci', { token_ttl: 600 }],
    [
      'vault_token_auth_backend_role,auth/token/roles/ci',
      'auth/token/roles/ci',
      { allowed_policies: ['reader'] },
    ],
    ['vault_mount,transit', 'sys/mounts/transit', { type: 'transit' }],
    ['vault_transit_secret_backend_key,transit/keys/orders', 'transit/keys/orders', {}],
  ] as const;
  for (const [, place, body] of objects) {
    const request = { method: 'POST', headers: { 'X-Vault-Token': 'root' }, body: JSON.stringify(body) };
    expect((await fetch(`${env.VAULT_ADDR}/v1/${place}`, request)).ok, place).toBe(true);
  }

  const rows = ['type,id', ...objects.map(([row]) => row)].join('\n');
  const judged = await importAndPlan(temporaryFolder({ 'main.tf': declare('vault') }), rows, env);

  expect([judged.status, judged.imported, judged.changes], judged.output).toEqual([0, objects.length, []]);
  expect(linesOf(judged, 'vault_approle_auth_backend_role')).toContain('token_ttl = 600');
  expect(judged.text + judged.output).not.toContain('correct-horse');
});

test('PostgreSQL objects import as no change', async () => {
  const { env, stop } = await startPostgres();
  onTestFinished(stop);
  const objects = [
    ['postgresql_role,shop', "create role shop login password 'correct-horse' connection limit 5"],
    ['postgresql_role,readers', 'create role readers'],
    ['postgresql_database,orders', 'create database orders owner shop'],
    ['postgresql_schema,postgres.sales', 'create schema sales authorization shop'],
    [
      'postgresql_function,postgres.public.next(integer)',
      "create function next(n integer) returns integer language sql as 'select n + 1'",
    ],
  ] as const;
  const seeded = await capture(
    ['psql', '-v', 'ON_ERROR_STOP=1', ...objects.flatMap(([, sql]) => ['-c', sql])],
    { env },
  );
  expect(seeded.status, seeded.stderr).toBe(0);

  const rows = ['type,id', ...objects.map(([row]) => row)].join('\n');
  const judged = await importAndPlan(temporaryFolder({ 'main.tf': declare('postgresql') }), rows, env);

  expect([judged.status, judged.imported, judged.changes], judged.output).toEqual([0, objects.length, []]);
  expect(judged.text).toContain('connection_limit = 5');
  expect(judged.text).not.toContain('superuser');
});
