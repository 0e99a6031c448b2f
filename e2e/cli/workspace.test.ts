import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { fixturePluginDir, fixtureWorkspace } from '../support/fixture.ts';
import { temporaryFolder } from '../support/folders.ts';
import { pluginDir } from '../support/lab.ts';
import { pwb } from '../support/pwb.ts';
import { expectNoChanges, tofu } from '../support/tofu.ts';
import { patiently, requiring, startOnTerminal, startPwb, stateOf } from './cli.testing.ts';

const simple = () => temporaryFolder({ 'main.tf': 'resource "terraform_data" "a" { input = "x" }\n' });
const namesInState = (folder) => stateOf(folder).resources.map(({ name }) => name);

test('plan, apply, replace and destroy', async () => {
  const folder = temporaryFolder({
    'main.tf': `${requiring('random')}
      resource "random_password" "db" { length = 24 }
      resource "random_pet" "name" {}
      output "name" { value = random_pet.name.id }
      output "password" {
        value     = random_password.db.result
        sensitive = true
      }`,
  });
  const run = (...args) =>
    pwb('/', [...args, folder, '--plugin-dir', pluginDir], { env: { PWB_PLUGIN_PATH: '' } });

  const planned = await run('plan', '--detailed-exitcode', '--target', 'random_pet.name');
  expect(planned.status).toBe(2);
  expect(planned.stdout).toMatch(
    /^\+ random_pet.name {2}created\n.*\+ id +\(known after apply\)\n.*Plan: 1 to create/s,
  );

  const applied = await run('apply', '--auto-approve', '--parallelism', '1');
  const { name, password } = stateOf(folder).outputs;
  expect(applied.status).toBe(0);
  expect(applied.stdout).toContain(
    `Apply complete: 2 added, 0 changed, 0 destroyed.\n\nOutputs\n  name      "${name.value}"\n  password  (sensitive)\n`,
  );
  expect(applied.stderr).toMatch(/✓ random_pet.name {2}created in/);
  expect(await run('plan', '--detailed-exitcode')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^No changes/),
  });
  await expectNoChanges(folder);

  const replacing = await run('plan', '--replace', 'random_password.db');
  expect(replacing).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('destroyed, then created, as requested'),
  });
  const destroyed = await run('apply', '--destroy', '--auto-approve');
  expect(destroyed.stdout).toContain('0 added, 0 changed, 2 destroyed');
  expect(namesInState(folder)).toEqual([]);
  for (const { stdout, stderr } of [applied, replacing, destroyed])
    expect(stdout + stderr).not.toContain(password.value);
});

test('an apply without changes still saves what it read', async () => {
  const folder = temporaryFolder({
    'main.tf': `${requiring('local')}data "local_file" "self" { filename = "main.tf" }`,
  });
  const { stdout } = await pwb(folder, ['apply', '--auto-approve']);
  expect(stdout).toMatch(/No changes.*Apply complete/s);
  expect(namesInState(folder)).toEqual(['self']);
});

test('of --var and --var-file, the later one wins', async () => {
  const folder = temporaryFolder({
    'main.tf': 'variable "a" {}\nvariable "b" {}\noutput "both" { value = "${var.a} ${var.b}" }',
    'my.tfvars': 'a = "file"\nb = "file"',
  });
  const { stdout } = await pwb(folder, [
    'plan',
    '--var',
    'a=flag',
    '--var-file',
    'my.tfvars',
    '--var',
    'b=x=y',
  ]);
  expect(stdout).toContain('+ both  "file x=y"');
});

test('validate --json locates a fault as OpenTofu does', async () => {
  const folder = temporaryFolder({
    'main.tf': '# é\nresource "terraform_data" "x" {\n  /* ü */ colour = 1\n}\n',
  });
  const [ours, theirs] = await Promise.all([
    pwb(folder, ['validate', '--json']),
    tofu(folder, ['validate', '-json']),
  ]);
  const { diagnostics, ...counts } = JSON.parse(theirs.stdout);
  const [{ severity, range, snippet }] = diagnostics;
  expect(ours.status).toBe(1);
  expect(JSON.parse(ours.stdout)).toMatchObject({ ...counts, diagnostics: [{ severity, range, snippet }] });
  expect(await pwb(simple(), ['validate'])).toEqual({
    status: 0,
    stdout: 'The configuration is valid.\n',
    stderr: '',
  });
});

describe('bad input', () => {
  const folder = temporaryFolder({ 'main.tf': 'resource "terraform_data" "x" {\n  input = 1 +* 2\n}\n' });

  test.each([
    [['plan'], '  2 │   input = 1 +* 2\n    │              ^\n'],
    [['plan', 'missing'], 'There is no folder'],
    [['plan', '--plugin-dir', 'missing'], 'Plugin folder not found'],
    [['plan', '--destroy', '--refresh-only'], 'cannot be used with'],
    [['plan', '--parallelism', '0'], 'a whole number'],
    [['plan', '--var', 'nameless'], 'NAME=VALUE'],
    [['apply'], '--auto-approve'],
    [['rehearse', '..'], "missing required argument 'binary'"],
    [['apply', '-var', 'a=1', '--auto-approve'], "unknown option '-var'"],
    [['providers', 'lock', 'random', '--json'], "unknown option '--json'"],
    [['schema', 'random@0.0.1', '--plugin-dir', pluginDir], '0.0.1'],
    [['plna\x1b'], "unknown command 'plna\\u001b'"],
  ])('%j', async (args, message) => {
    const { status, stdout, stderr } = await pwb(folder, args);
    expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
    expect(stderr).toContain(message);
    expect(stderr).not.toMatch(/\n\s+at /);
  });
});

test('--version and --help', async () => {
  expect((await pwb('/', ['--version'])).stdout).toBe(`${manifest.version}\n`);
  expect(await pwb('/', ['apply', '--help'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('--refresh-only'),
  });
});

test('an apply goes on when nobody reads its output', async () => {
  const folder = simple();
  const { child, ended } = startPwb(folder, ['apply', '--auto-approve']);
  child.stdout.destroy();
  child.stderr.destroy();
  expect((await ended).status).toBe(0);
  expect(namesInState(folder)).toEqual(['a']);
});

describe('on a terminal', () => {
  test.each([
    ['yes\n', 0, 'Apply complete'],
    ['y\n', 1, 'Apply cancelled'],
    ['\x04', 1, 'Apply cancelled'],
    ['\x03', 1, 'Apply cancelled'],
  ])('apply asks, and is answered %j', async (typed, status, message) => {
    const folder = simple();
    const { child, ended, output } = startOnTerminal(folder, ['apply']);
    await expect.poll(output, patiently).toContain('Type "yes"');
    child.stdin.write(typed);
    expect(await ended).toEqual({ status, output: expect.stringContaining(message) });
    const file = path.join(folder, 'terraform.tfstate');
    expect(fs.existsSync(file) && fs.readFileSync(file, 'utf8').includes('terraform_data')).toBe(
      status === 0,
    );
  });

  test('there is colour, unless NO_COLOR is set', async () => {
    const runs = ['', '1'].map((NO_COLOR) => startOnTerminal(simple(), ['plan'], { NO_COLOR }).ended);
    expect((await Promise.all(runs)).map(({ output }) => /\x1b\[\d+m/.test(output))).toEqual([true, false]);
  });
});

describe('interrupting an apply', () => {
  async function startSlowApply() {
    const folder = temporaryFolder({
      'main.tf': `${requiring('time')}
        resource "terraform_data" "first" {}
        resource "time_sleep" "slow" {
          create_duration = "10m"
          depends_on      = [terraform_data.first]
        }
        resource "terraform_data" "never" { depends_on = [time_sleep.slow] }`,
    });
    const running = startPwb(folder, ['apply', '--auto-approve']);
    await expect.poll(running.output, patiently).toContain('time_sleep.slow  creating');
    return { folder, ...running };
  }

  test.each(['SIGINT', 'SIGTERM', 'SIGHUP'] as const)(
    '%s stops it and saves what is finished',
    async (signal) => {
      const { folder, child, ended } = await startSlowApply();
      child.kill(signal);
      expect(await ended).toEqual({ status: 1, output: expect.stringContaining('Apply stopped: 1 added') });
      expect(namesInState(folder)).toEqual(['first']);
    },
  );

  test('a second Ctrl-C exits at once, and the next plan names what was in progress', async () => {
    const { folder, remote } = fixtureWorkspace(`
      resource "fixture_thing" "stuck" {
        name      = "stuck"
        on_create = "hang_forever"
      }`);
    const env = { FIXTURE_REMOTE: remote.folder, PWB_PLUGIN_PATH: fixturePluginDir };
    const { child, ended, output } = startOnTerminal(folder, ['apply', '--auto-approve'], env);
    await expect.poll(() => remote.ids(), patiently).toHaveLength(1);
    child.stdin.write('\x03');
    await expect.poll(output, patiently).toContain('Ctrl-C again');
    child.stdin.write('\x03');
    expect(await ended).toEqual({
      status: 1,
      output: expect.stringContaining('may exist without being in state'),
    });
    expect((await pwb(folder, ['plan'], { env })).stderr).toContain('fixture_thing.stuck');
  });
});
