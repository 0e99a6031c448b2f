import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { requiring, stateOf } from '../cli/cli.testing.ts';
import { fixtureBinary, fixturePluginDir, fixtureWorkspace } from '../support/fixture.ts';
import { temporaryFolder } from '../support/folders.ts';
import { oldPluginDir, providerBinary, tofuBinary } from '../support/lab.ts';
import { pwb } from '../support/pwb.ts';
import { tofuInit } from '../support/tofu.ts';

const CANARY = 'canary-9f3b7c1d';

/** The file's text, and all that its base64 holds. */
function everythingIn(file) {
  const text = fs.readFileSync(file, 'utf8');
  return (
    text + [...text.matchAll(/[\w+/]{8,}/g)].map(([run]) => Buffer.from(run, 'base64').toString()).join()
  );
}

async function replayed(folder, args, options?) {
  const { status, stdout, stderr } = await pwb(folder, ['replay', '--json', ...args], options);
  expect(stderr).toBe('');
  const { calls } = JSON.parse(stdout);
  const about = (method, address?) =>
    calls.filter((call) => call.method === method && (!address || call.address === address));
  return { status, stdout, calls, about };
}

test('a recording of random 3.1.0 is read without it, and replayed against both builds', async () => {
  const folder = temporaryFolder({
    'main.tf': `${requiring('random')}resource "random_pet" "a" {}\nresource "random_string" "s" {\n  length = 8\n}\n`,
  });
  const old = `--plugin-dir=${oldPluginDir}`;
  const applied = await pwb(folder, ['apply', '--auto-approve', old, '--record', 'apply.pwbcalls']);
  expect(applied.stderr).toMatch(/Recorded \d+ calls in apply.pwbcalls, with secrets masked/);
  await pwb(folder, ['plan', old, '--record', 'plan.pwbcalls']);
  const state = stateOf(folder);

  const listed = JSON.parse((await pwb(folder, ['calls', '--json', 'apply.pwbcalls'])).stdout).calls;
  const { id } = listed.find(
    ({ method, address }) => method === 'ApplyResourceChange' && address === 'random_pet.a',
  );
  expect(new Set(listed.map(({ operation }) => operation))).toEqual(new Set(['plan', 'apply']));
  const shown = await pwb(folder, ['calls', 'apply.pwbcalls', `--call=${id}`]);
  expect(shown.stdout).toMatch(/^planned_state = \{\n  id += unknown$/m);
  const [whole] = JSON.parse(
    (await pwb(folder, ['calls', '--json', 'apply.pwbcalls', `--call=${id}`])).stdout,
  ).calls;
  expect(whole.responses[0].new_state).toEqual(state.resources[0].instances[0].attributes);
  expect(listed.find(({ method }) => method === 'GetResourceIdentitySchemas').status).toBe('unsupported');

  const same = await replayed(folder, ['apply.pwbcalls', providerBinary('random', '3.1.0')]);
  expect(same.status).toBe(0);
  expect(same.about('PlanResourceChange').map(({ outcome }) => outcome)).toEqual(Array(4).fill('same'));
  expect(same.about('ApplyResourceChange').map(({ reason }) => reason)).toEqual(
    Array(2).fill('It changes remote objects.'),
  );

  // The objects are upgraded first, as a real run would do, so only true differences are left.
  const newer = await replayed(folder, ['plan.pwbcalls', providerBinary('random')]);
  expect(newer.status).toBe(2);
  expect(newer.about('ReadResource', 'random_string.s')[0].differences).toContainEqual({
    field: 'new_state.numeric',
    replayed: 'true',
  });
  expect(newer.about('PlanResourceChange', 'random_pet.a')[0].differences).toContainEqual({
    field: 'legacy_type_system',
    recorded: 'true',
    replayed: 'false',
  });
  expect(newer.calls.filter(({ reason }) => reason)).toEqual([]);
  const ignored = ['random_string.numeric', 'legacy_type_system', 'private', 'planned_private'].map(
    (name) => `--ignore=${name}`,
  );
  const text = await pwb(folder, ['replay', 'plan.pwbcalls', providerBinary('random'), ...ignored]);
  expect([text.status, text.stdout]).toEqual([0, expect.stringContaining('No answer differs: 0 different')]);
  expect(stateOf(folder)).toEqual(state);
});

test('a run of OpenTofu is recorded with its exit status, and without its variables’ secrets', async () => {
  const folder = temporaryFolder({
    'main.tf': `${requiring('random')}variable "k" {\n  sensitive = true\n}\nresource "random_pet" "a" {\n  keepers = { k = var.k }\n}\n`,
  });
  await tofuInit(folder);
  const command = [tofuBinary, 'plan', '-detailed-exitcode', '-var', `k=${CANARY}`];
  const env = { TF_LOG_PROVIDER: 'trace' };
  expect((await pwb(folder, ['record', 'run.pwbcalls', '--', ...command], { env })).status).toBe(2);
  expect(everythingIn(path.join(folder, 'run.pwbcalls'))).toContain('Served request');
  expect(everythingIn(path.join(folder, 'run.pwbcalls'))).not.toContain(CANARY);
  expect((await pwb(folder, ['calls', 'run.pwbcalls'])).stdout).toMatch(/PlanResourceChange +random_pet\.a/);
});

describe('changes', () => {
  const configuration = `
    provider "fixture" {
      token = "${CANARY}-token"
    }
    variable "hidden" {
      sensitive = true
      default   = "${CANARY}"
    }
    ephemeral "fixture_lease" "l" {
      name = "l"
    }
    resource "fixture_thing" "plain" {
      name = "plain"
    }
    resource "fixture_thing" "guarded" {
      name        = "guarded"
      value       = var.hidden
      password_wo = ephemeral.fixture_lease.l.token
    }`;

  async function recorded(...flags) {
    const { folder, env } = fixtureWorkspace(configuration);
    const args = ['apply', '--auto-approve', `--plugin-dir=${fixturePluginDir}`, '--record=r', ...flags];
    expect((await pwb(folder, args, { env })).status).toBe(0);
    return { ...fixtureWorkspace(''), file: path.join(folder, 'r') };
  }

  test('are sent only on request, and never with placeholders, also to the other protocol', async () => {
    const { folder, env, remote, file } = await recorded();
    expect(everythingIn(file)).not.toContain(CANARY);
    expect((await replayed(folder, [file, fixtureBinary(5)], { env })).status).toBe(0);
    expect(remote.calls('create', 'open')).toEqual([]);

    const { about } = await replayed(folder, [file, fixtureBinary(), '--send-changes'], { env });
    expect(remote.ids()).toEqual(['plain-1']);
    expect(about('ApplyResourceChange', 'fixture_thing.guarded')[0].reason).toMatch(
      /would write placeholders/,
    );
    expect([remote.calls('open').length, remote.calls('close').length]).toEqual([2, 2]);
  });

  test('are sent as they were if the secrets were kept, which are still not shown', async () => {
    const { folder, env, remote, file } = await recorded('--with-secrets');
    expect(fs.statSync(file).mode & 0o777).toBe(0o600);
    const { stdout, about } = await replayed(folder, [file, fixtureBinary(), '--send-changes'], { env });
    expect(remote.ids().sort()).toEqual(['guarded-1', 'plain-1']);
    const [{ id, outcome }] = about('ApplyResourceChange', 'fixture_thing.guarded');
    const shown = (await pwb(folder, ['calls', file, `--call=${id}`])).stdout;
    expect([outcome, shown]).toEqual(['same', expect.stringMatching(/value += \(sensitive\)/)]);
    expect(stdout + shown).not.toContain(CANARY);
  });
});

test('a file that is no recording is neither read nor overwritten', async () => {
  const folder = temporaryFolder({ 'main.tf': '# kept\n' });
  expect((await pwb(folder, ['calls', 'main.tf'])).stderr).toContain('main.tf is not a recording');
  expect((await pwb(folder, ['plan', '--record', 'main.tf'])).stderr).toContain(
    'exists, and is not a recording',
  );
  expect(fs.readFileSync(path.join(folder, 'main.tf'), 'utf8')).toBe('# kept\n');
});
