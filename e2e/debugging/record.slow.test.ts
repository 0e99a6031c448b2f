import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parseReattach } from '../../electron/common/attach/reattach.ts';
import { CallLog } from '../../electron/workbench/calls/call-log.ts';
import { RunRecorder } from '../../electron/workbench/debugging/run-recorder.ts';
import { fixturePluginDirs, fixtureWorkspace } from '../support/fixture.ts';
import { temporaryFolder } from '../support/folders.ts';
import { labEnv, pluginDir, terraformBinary, tofuBinary } from '../support/lab.ts';
import { tofu } from '../support/tofu.ts';
import { debugProvider } from './debugging.testing.ts';

const eventually = (look) => expect.poll(look, { timeout: 60_000 });

const APPLY = ['apply', '-auto-approve', '-no-color'];

async function recording({ folder, env }, binary = tofuBinary, pluginDirs = fixturePluginDirs) {
  const calls = new CallLog();
  const recorder = await RunRecorder.start({ folder, env, calls, pluginDirs });
  onTestFinished(() => recorder.close());
  // The providers get the fixture's variables from the recorder alone.
  const cliEnv = { ...labEnv(), TF_REATTACH_PROVIDERS: recorder.variable };
  return {
    calls,
    recorder,
    run: (args, more = {}) => tofu(folder, args, { binary, env: { ...cliEnv, ...more } }),
    begin: (args) => {
      const child = spawn(binary, args, { cwd: folder, env: cliEnv, stdio: 'ignore' });
      onTestFinished(() => void child.kill('SIGKILL'));
      return { child, exited: once(child, 'exit') };
    },
    addresses: (method) =>
      calls
        .summaries()
        .flatMap((call) => (call.method === method ? [call.address ?? ''] : []))
        .sort(),
  };
}

const instancesIn = (folder) =>
  Object.fromEntries(
    JSON.parse(fs.readFileSync(path.join(folder, 'terraform.tfstate'), 'utf8')).resources.map(
      ({ name, instances }) => [name, instances[0]],
    ),
  );

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

const HANGING = 'resource "fixture_thing" "a" {\n name = "a"\n on_create = "hang"\n}\n';

describe.each([
  ['OpenTofu', tofuBinary, 6],
  ['Terraform', terraformBinary, 5],
] as const)('%s', (_, binary, protocol) => {
  test('aliases get processes of their own, and a failing apply saves what it did', async () => {
    const workspace = fixtureWorkspace(
      `provider "fixture" { region = "north" }
       provider "fixture" {
         alias  = "south"
         region = "south"
       }
       resource "fixture_thing" "a" { name = "a" }
       resource "fixture_thing" "b" {
         provider  = fixture.south
         name      = "b"
         on_create = "error_with_state"
       }`,
      protocol,
    );
    const { calls, recorder, run, addresses } = await recording(workspace, binary);
    const { address: socket } = parseReattach(recorder.variable)[0]!;
    expect(fs.statSync(path.dirname(socket)).mode & 0o777).toBe(0o700);

    expect((await run(APPLY)).status).toBe(1);
    expect(instancesIn(workspace.folder)).toMatchObject({
      a: { attributes: { region: 'north' } },
      b: { status: 'tainted', attributes: { region: 'south' } },
    });
    expect(addresses('applyResourceChange')).toEqual(['fixture_thing.a', 'fixture_thing.b']);
    expect(addresses('configureProvider').map((address) => address.split(']')[1])).toEqual([
      '',
      '',
      '.south',
      '.south',
    ]);
    expect(calls.summaries().filter(({ errors }) => errors > 0)).toMatchObject([
      { address: 'fixture_thing.b' },
    ]);

    expect(new Set(calls.summaries().map(({ operation }) => operation.id)).size).toBe(1);
    await eventually(() => calls.processes().filter(({ pid }) => isAlive(pid))).toEqual([]);
    await recorder.close();
    expect(fs.existsSync(path.dirname(socket))).toBe(false);
  });

  test('Ctrl+C reaches the provider as Stop, and its answer the state', async () => {
    const workspace = fixtureWorkspace(HANGING, protocol);
    const { begin, addresses } = await recording(workspace, binary);
    const { child, exited } = begin(APPLY);
    await eventually(() => workspace.remote.ids()).toEqual(['a-1']);
    child.kill('SIGINT');
    expect((await exited)[0]).toBe(1);
    expect(addresses('stopProvider').length).toBeGreaterThan(0);
    expect(instancesIn(workspace.folder).a.status).toBe('tainted');
  });
});

test('ending the recording in the middle of an apply loses no object', async () => {
  const workspace = fixtureWorkspace(HANGING);
  const { begin, recorder } = await recording(workspace);
  const { exited } = begin(APPLY);
  await eventually(() => workspace.remote.ids()).toEqual(['a-1']);
  await Promise.all([recorder.close(), exited]);
  expect(instancesIn(workspace.folder).a.attributes.id).toBe('a-1');
});

test('a panic fails the call as it would without us, and is explained', async () => {
  const workspace = fixtureWorkspace('resource "fixture_thing" "a" {\n name = "a"\n on_plan = "crash"\n}\n');
  const { calls, run } = await recording(workspace);
  expect((await run(['plan', '-no-color'])).stderr).toContain('Plugin did not respond');
  const failed = calls.summaries().find(({ status }) => status === 'failed')!;
  expect(failed).toMatchObject({ method: 'planResourceChange', address: 'fixture_thing.a' });
  expect(calls.faults(failed.id)).toMatchObject([{ kind: 'panic' }]);
});

test('real providers run in the folder, with large messages and streams, and instances are named', async () => {
  const content = 'large '.repeat(900_000);
  const folder = temporaryFolder({
    'in.txt': content,
    'main.tf': `
      resource "local_sensitive_file" "copy" {
        content  = file("in.txt")
        filename = "out.txt"
      }
      resource "random_pet" "many" {
        count = 2
        lifecycle {
          action_trigger {
            events  = [after_create]
            actions = [action.local_command.greet]
          }
        }
      }
      resource "random_pet" "long" { length = 3 }
      action "local_command" "greet" {
        config {
          command   = "echo"
          arguments = ["streamed"]
        }
      }`,
  });
  const { run, addresses } = await recording({ folder, env: labEnv() }, terraformBinary, [pluginDir]);
  expect(await run(APPLY)).toMatchObject({ status: 0, stdout: expect.stringContaining('streamed') });
  expect(fs.readFileSync(path.join(folder, 'out.txt'), 'utf8') === content).toBe(true);
  expect((await run(['plan', '-target=random_pet.many', '-detailed-exitcode'])).status).toBe(0);
  expect(addresses('readResource')).toEqual(['random_pet.many[0]', 'random_pet.many[1]']);
});

test('an attached provider can be recorded, and outlives the recording', async () => {
  const random = await debugProvider('random');
  onTestFinished(random.stop);
  const folder = temporaryFolder({ 'main.tf': 'resource "random_pet" "a" {}\n' });
  const { run, recorder, addresses } = await recording(
    { folder, env: { ...labEnv(), ...random.env } },
    tofuBinary,
    [temporaryFolder()],
  );
  expect((await run(APPLY)).status).toBe(0);
  expect(addresses('applyResourceChange')).toEqual(['random_pet.a']);
  await recorder.close();
  expect(random.isRunning()).toBe(true);
});
