import fs from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { planHasChanges } from '../../electron/common/changes/plan.ts';
import { openState } from '../../electron/state/store.ts';
import { actionsOf, filesHolding, thing } from '../engine/engine.testing.ts';
import { fixturePluginDirs } from '../support/fixture.ts';
import { temporaryFolder } from '../support/folders.ts';
import { expectNoChanges, tofuInit, tofuOutput } from '../support/tofu.ts';
import { importProject, row } from './session.testing.ts';

const SECRET = 'canary-"secret"';
const { open } = fs.promises;

test('writes what a person would, and the state that OpenTofu makes of the same import blocks', async () => {
  const { start, read, folder, env, state, changes } = importProject(
    'provider "fixture" {\n  alias = "west"\n}\n',
    {
      'network-0001': { name: 'Main Network', value: 'network-0002', tags: { Name: 'core' } },
      'network-0002': { name: '2nd', value: 'network-0001' },
      'database-0001': { name: 'db', secret: SECRET, value: `postgres://root:${SECRET}@db` },
      'service-0001': {
        name: 'app',
        value: JSON.stringify({
          net: ['network-0001', 'left-out-0001'],
          password: SECRET,
          user: '${aws:name}',
        }),
        tags: { script: 'one\n  %{two}\nthree\n', short: 'a-1' },
      },
      'left-out-0001': { name: 'left out' },
      'a-1': { name: 'a' },
    },
  );
  const rows = [
    ...['network-0001', 'network-0002', 'database-0001', 'service-0001', 'left-out-0001'].map((id) =>
      row(id),
    ),
    row('', { object: { kind: 'identity', json: '{"id":"a-1"}' }, provider: 'fixture.west' }),
  ];
  const { session, keys } = start(rows, { mode: 'config-only' });
  await session.check();
  expect(session.row(keys[3]!)?.text).toContain('fixture_thing.left_out.id');
  await session.select([keys[4]!], false);
  const reference = temporaryFolder({ 'main.tf': read('main.tf'), 'versions.tf': read('versions.tf') });
  fs.writeFileSync(path.join(reference, 'imported.tf'), (await session.preview()).files[0]!.text!);
  await session.setMode('state');
  await session.commit();

  expect(read('imported.tf')).toMatchInlineSnapshot(`
    "variable "thing_db_secret" {
      type      = string
      sensitive = true
    }

    variable "thing_db_value" {
      type      = string
      sensitive = true
    }

    variable "thing_app_value_password" {
      type      = string
      sensitive = true
    }

    resource "fixture_thing" "core" {
      name  = "Main Network"
      value = fixture_thing.thing_2nd.id

      tags = {
        Name = "core"
      }
    }

    resource "fixture_thing" "thing_2nd" {
      name  = "2nd"
      value = "network-0001"
    }

    resource "fixture_thing" "db" {
      name   = "db"
      secret = var.thing_db_secret
      value  = var.thing_db_value
    }

    resource "fixture_thing" "app" {
      name = "app"

      value = jsonencode({
        net      = [fixture_thing.core.id, "left-out-0001"]
        password = var.thing_app_value_password
        user     = "$\${aws:name}"
      })

      tags = {
        script = <<-EOT
          one
            %%{two}
          three
        EOT
        short  = "a-1"
      }
    }

    resource "fixture_thing" "a" {
      provider = fixture.west

      name = "a"
    }
    "
  `);
  expect(filesHolding(folder, 'canary').sort()).toEqual(['imported.auto.tfvars', 'terraform.tfstate']);
  expect(fs.statSync(path.join(folder, 'imported.auto.tfvars')).mode & 0o777).toBe(0o600);
  expect(read('.gitignore')).toBe('imported.auto.tfvars*\nterraform.tfstate*\n.terraform.tfstate*\n');
  expect(changes()).toEqual([]);

  const options = { env, pluginDirs: fixturePluginDirs };
  fs.writeFileSync(path.join(reference, 'imported.auto.tfvars'), read('imported.auto.tfvars'));
  await Promise.all([
    expectNoChanges(folder, options),
    tofuInit(reference, options).then(() => tofuOutput(reference, ['apply', '-auto-approve'], options)),
    tofuOutput(reference, ['fmt', '-check', '-diff']),
  ]);
  const essence = ({ resources }) =>
    resources.map(
      ({
        name,
        provider,
        instances: [{ sensitive_attributes, identity: _a, identity_schema_version: _b, ...rest }],
      }) => ({
        name,
        provider,
        ...rest,
        sensitive: sensitive_attributes.map((each) => JSON.stringify(each)).sort(),
      }),
    );
  expect(essence(state())).toEqual(
    essence(JSON.parse(fs.readFileSync(path.join(reference, 'terraform.tfstate'), 'utf8'))),
  );
  expect(state().resources[0].instances[0].identity).toEqual({ id: 'a-1' });
});

test('a row that crashes the provider, hangs or is wrong stops no other, and can be tried again', async () => {
  const good = ['a', 'b', 'c', 'd', 'e'];
  const { start, remote } = importProject('', {
    ...Object.fromEntries([...good, 'late'].map((id) => [id, {}])),
    crash: { on_read: 'crash' },
    hang: { on_read: 'hang_forever' },
  });
  const bad = [row('hang'), row('crash'), row('nothing'), row('a,b'), row('a', { type: 'fixture_thang' })];
  const twice = row('', { object: { kind: 'identity', json: '{"id":"a"}' } });
  const { session, keys, verdicts, problem } = start([...bad, ...good.map((id) => row(id)), twice]);
  const checking = session.check();
  await vi.waitFor(
    () => expect(session.rows().filter(({ status }) => /queued|running/.test(status))).toHaveLength(1),
    60_000,
  );
  await expect(session.commit()).rejects.toThrow('still being checked');
  session.cancel([keys[0]!]);
  await checking;
  expect(verdicts()).toEqual([
    'cancelled',
    'failed',
    'not-found',
    'invalid',
    'invalid',
    ...good.map((id) => `clean fixture_thing.${id}`),
    'duplicate fixture_thing.a',
  ]);
  expect(problem(1)).toContain('The provider crashed');
  expect(problem(3)).toContain('It stands for 2: "a", "b"');
  expect(problem(4)).toContain('Did you mean "fixture_thing"?');

  await session.commit();
  remote.change('crash', { on_read: null });
  session.replace(keys[2]!, row('late'));
  await session.check({ keys: keys.slice(1, 3) });
  expect((await session.commit()).files.map(({ name }) => name)).toEqual(['imported_2.tf']);
  expect(verdicts().slice(1, 3)).toEqual(['imported fixture_thing.crash', 'imported fixture_thing.late']);
  expect(verdicts().at(-1)).toBe('managed fixture_thing.a');
});

test('judges blocks that exist as they are written, together, and leaves them and other objects alone', async () => {
  const { start, apply, write, read, folder, project, stored, remote } = importProject(thing('old'), {
    'parent-0001': { name: 'parent' },
    child: { value: 'parent-0001' },
    other: { name: 'not this' },
    grandchild: { trigger: 'other' },
    n1: { value: 'before' },
    inner: {},
    'user-0001': { name: 'old', value: 'parent-0001' },
  });
  await apply();
  const before = stored('old');
  fs.mkdirSync(path.join(folder, 'part'));
  fs.writeFileSync(path.join(folder, 'part/main.tf'), read('versions.tf') + thing('inner'));
  const configuration = `${thing('old', 'value = "pending"')}${thing('parent')}${thing('wrong')}
    ${thing('child', 'value = sensitive(fixture_thing.parent.id)')}${thing('grandchild', 'trigger = fixture_thing.wrong.id')}
    resource "fixture_thing" "many" {
      count = 2
      name  = "n\${count.index}"
    }
    module "part" {
      source   = "./part"
      for_each = toset(["x"])
    }`;
  write(configuration);
  remote.change('old-1', { value: 'drifted' });
  const { session, verdicts, problem } = start([
    row('child', { name: 'child' }),
    row('parent-0001', { name: 'parent' }),
    row('other', { name: 'wrong' }),
    row('grandchild', { name: 'grandchild' }),
    row('n1', { address: 'fixture_thing.many[1]' }),
    row('inner', { address: 'module.part["x"].fixture_thing.inner' }),
    row('old-1'),
    row('user-0001', { name: 'old' }),
    row('inner', { name: 'many' }),
  ]);
  await session.check();
  expect(verdicts()).toEqual([
    'clean fixture_thing.child',
    'clean fixture_thing.parent',
    'replace fixture_thing.wrong',
    'replace fixture_thing.grandchild',
    'update fixture_thing.many[1]',
    'clean module.part["x"].fixture_thing.inner',
    'managed fixture_thing.old',
    'clean fixture_thing.old_2',
    'invalid',
  ]);
  expect(problem(8)).toContain('fixture_thing.many[0]');
  await session.commit();
  expect(read('main.tf')).toBe(configuration);
  expect(read('imported.tf')).toContain('value = fixture_thing.parent.id');
  expect(stored('old')).toEqual(before);
  for (const name of ['child', 'old_2'])
    expect(stored(name)[0].dependencies).toEqual(['fixture_thing.parent']);
  expect(actionsOf(await project.plan())).toMatchObject({
    'fixture_thing.child': 'no-op',
    'fixture_thing.many[1]': 'update',
    'fixture_thing.old_2': 'no-op',
    'module.part["x"].fixture_thing.inner': 'no-op',
  });
});

test('refuses when stale or locked, and a failure to save leaves import blocks that a rerun finds', async () => {
  const { start, write, files, stateFile, project, read } = importProject('', { a: {}, b: {} });
  const { session, keys, verdicts } = start([row('a'), row('b')]);
  await session.check();
  await session.select([keys[1]!], false);
  write('# edited\n');
  await expect(session.commit()).rejects.toThrow('main.tf changed');
  await session.check();
  const lock = await openState(stateFile, { operation: 'apply' });
  await expect(session.commit()).rejects.toThrow('locked');
  await lock.close();
  expect(files()).not.toContain('imported.tf');

  const failing = vi.spyOn(fs.promises, 'open').mockImplementation(async (file, ...rest) => {
    if (String(file).includes('tfstate') && files().includes('imported.tf'))
      throw Object.assign(new Error('disk full'), { code: 'ENOSPC' });
    return open(file, ...rest);
  });
  await expect(session.commit()).rejects.toThrow('the next apply finishes it');
  failing.mockRestore();
  expect((await project.plan()).changes).toMatchObject([{ action: 'no-op' }]);

  await session.check();
  expect(verdicts()[0]).toMatch(/(clean|managed) fixture_thing.a/);
  expect((await session.commit()).files).toEqual([]);
  expect(planHasChanges(await project.plan())).toBe(false);

  expect(await session.writeForEditing(keys[1]!)).toMatchObject({ address: 'fixture_thing.b' });
  expect(read('imported_2.tf')).toContain('import {\n  to = fixture_thing.b\n  id = "b"\n}\n\nresource');
});

test('keeps an object out of the state where it would stop a move, and knows its import block by identity', async () => {
  const counted = (name: string, count: number) =>
    `resource "fixture_thing" "${name}" {\n  count = ${count}\n  name = "x"\n}\n`;
  const part = (name: string) => `module "${name}" {\n  source = "./part"\n}\n`;
  const moved = (from: string, to: string) => `moved {\n  from = ${from}\n  to = ${to}\n}\n`;
  const { start, apply, write, read, folder, project } = importProject('', {
    a: { name: 'x' },
    b: { name: 'x' },
  });
  const writePart = (text: string) =>
    fs.writeFileSync(path.join(folder, 'part/main.tf'), read('versions.tf') + text);
  fs.mkdirSync(path.join(folder, 'part'));
  writePart(counted('inner', 1));
  write(counted('old', 1) + part('old'));
  await apply();
  writePart(counted('inner', 1) + counted('extra', 1));
  write(
    counted('new', 2) +
      part('new') +
      moved('fixture_thing.old', 'fixture_thing.new') +
      moved('module.old', 'module.new'),
  );
  const byIdentity = row('', { object: { kind: 'identity', json: '{"id":"a"}' } });
  const { session, verdicts, problem } = start([
    { ...byIdentity, address: 'fixture_thing.new[1]' },
    row('b', { address: 'module.new.fixture_thing.extra[0]' }),
  ]);
  await session.check();
  expect(verdicts()).toEqual(['invalid fixture_thing.new[1]', 'invalid module.new.fixture_thing.extra[0]']);
  expect(problem(1)).toContain('module.old.fixture_thing.inner[0] might not be moved');

  await session.setMode('config-only');
  await session.commit();
  expect(Object.values(actionsOf(await project.plan()))).toEqual(Array(4).fill('no-op'));
  const again = start([byIdentity], { mode: 'config-only' });
  await again.session.check();
  expect(again.verdicts()).toEqual(['written fixture_thing.new[1]']);
});
