// One state file, shared with the real CLIs.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { stringValue } from '../../electron/common/values/value.ts';
import { put, session, storedJson } from '../../electron/state/samples.testing.ts';
import { openState, peekState } from '../../electron/state/store.ts';
import { temporaryFolder } from '../support/folders.ts';
import { labEnv, terraformBinary, tofuBinary } from '../support/lab.ts';
import { tofu, tofuInit, tofuOutput } from '../support/tofu.ts';
import { soon, stateIn } from './state.testing.ts';

const files = {
  'main.tf': `
    resource "terraform_data" "rich" {
      input = {
        big  = 9007199254740993
        text = "<é>\\u2028😀"
        list = [sensitive(1)]
        map  = tomap({ "a.b" = sensitive("secret") })
      }
      lifecycle {
        create_before_destroy = true
        postcondition {
          condition     = self.id != ""
          error_message = "It has no id."
        }
      }
    }
    module "child" {
      source     = "./child"
      for_each   = toset(["quote \\" and $\${brace}", "0"])
      depends_on = [terraform_data.rich]
    }
    output "mixed" {
      value     = { none = null, set = toset([0.1, 2]), empty = [], nested = tolist([{ a = true }]) }
      sensitive = true
    }`,
  'child/main.tf': 'resource "terraform_data" "counted" { count = 2 }',
};

describe.concurrent.each([
  ['OpenTofu', tofuBinary],
  ['Terraform', terraformBinary],
])('%s', (_, binary) => {
  const run = (folder, ...args) => tofuOutput(folder, args, { binary });

  test('and we read each other, and lose nothing', async () => {
    const folder = temporaryFolder(files);
    const state = stateIn(folder);
    await tofuInit(folder, { binary });
    await run(folder, 'apply', '-auto-approve');
    const theirs = storedJson(state);
    const shown = await run(folder, 'show', '-json');

    const extra = {
      kind: 'put-output',
      name: 'extra',
      output: { value: stringValue('x'), sensitive: false },
    };
    await session(state, [extra]);
    const { objects, outputs } = (await session(state, [{ kind: 'remove-output', name: 'extra' }])).state;
    expect(storedJson(state)).toEqual({ ...theirs, serial: theirs.serial + 2 });
    expect([...objects.keys()].sort()).toEqual(
      (await run(folder, 'state', 'list')).trim().split('\n').sort(),
    );

    // Now from our model alone, with nothing of their text left.
    fs.rmSync(state);
    await session(state, [
      ...Array.from(objects.values(), (object) => ({ kind: 'put', object })),
      ...Array.from(outputs, ([name, output]) => ({ kind: 'put-output', name, output })),
    ]);
    const valuesOf = (json) => JSON.parse(json).values;
    expect(valuesOf(await run(folder, 'show', '-json'))).toEqual(valuesOf(shown));
    await run(folder, 'plan', '-detailed-exitcode');
  });

  test('is kept out by our lock, and told who holds it', async () => {
    const folder = temporaryFolder({ 'main.tf': 'output "a" { value = 1 }' });
    const state = stateIn(folder);
    await session(state, [put('a')]);
    const store = await openState(state, { operation: 'apply' });
    await store.commit([put('b')]);
    await vi.waitFor(() => expect(storedJson(state).serial).toBe(2), soon);
    await peekState(state);
    const { status, stderr } = await tofu(folder, ['plan', '-no-color'], { binary });
    await store.close();
    expect(status).toBe(1);
    expect(stderr).toContain('Error acquiring the state lock');
    expect(stderr).toContain(`Provider Workbench, process ${process.pid}`);
    expect(await run(folder, 'state', 'rm', 'terraform_data.b')).toContain('Successfully removed 1');
  });

  test('keeps us out with its lock, and we say who holds it', async () => {
    const folder = temporaryFolder({ 'main.tf': 'resource "terraform_data" "a" {}' });
    const state = stateIn(folder);
    const cli = spawn(binary, ['apply'], { cwd: folder, env: labEnv() });
    const ended = once(cli, 'close');
    let output = '';
    cli.stdout.on('data', (chunk) => (output += chunk));
    try {
      await vi.waitFor(() => expect(output).toContain('Enter a value'), soon);
      for (const operation of ['plan', 'apply']) {
        await expect(session(state, [], operation)).rejects.toThrow(
          /locked.*held by \S+@\S+ for apply since/,
        );
      }
    } finally {
      cli.stdin.end('yes\n');
      await ended;
    }
    expect((await session(state)).state.objects.size).toBe(1);
  });
});

test('state that OpenTofu has encrypted is refused by name', async () => {
  const folder = temporaryFolder({
    'main.tf': `
      terraform {
        encryption {
          key_provider "pbkdf2" "key" {
            passphrase = "a passphrase for this test"
            iterations = 200000
          }
          method "aes_gcm" "method" { keys = key_provider.pbkdf2.key }
          state { method = method.aes_gcm.method }
        }
      }
      resource "terraform_data" "a" {}`,
  });
  await tofuOutput(folder, ['apply', '-auto-approve']);
  await expect(session(stateIn(folder))).rejects.toThrow('The state is encrypted');
});
