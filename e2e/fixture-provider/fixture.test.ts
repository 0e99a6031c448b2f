// The CLIs are the judges of whether the fixture behaves like a provider.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { fixtureProtocols, fixtureWorkspace } from '../support/fixture.ts';
import { terraformBinary, tofuBinary } from '../support/lab.ts';
import { tofu, tofuInit, tofuOutput } from '../support/tofu.ts';

const APPLY = ['apply', '-auto-approve', '-no-color', '-input=false'];

async function initialised(configuration, protocol, binary = tofuBinary) {
  const workspace = fixtureWorkspace(configuration, protocol);
  const { folder, env } = workspace;
  await tofuInit(folder, { env, binary });
  return {
    ...workspace,
    run: (args, settings = {}) => tofuOutput(folder, args, { env: { ...env, ...settings }, binary }),
    tryApply: () => tofu(folder, APPLY, { env, binary }),
    stored: () => {
      const { resources } = JSON.parse(fs.readFileSync(path.join(folder, 'terraform.tfstate'), 'utf8'));
      return Object.fromEntries(resources.map(({ name, instances }) => [name, instances[0]]));
    },
  };
}

const nestedAttributes = (value) => `
  resource "fixture_nested" "nested" {
    name           = "nested"
    single         = { key = "s", password_wo = "hidden", inner = [{ key = "i" }] }
    list           = [{ key = "a" }, { key = "b", value = "${value}" }]
    set            = [{ key = "a" }, { key = "b", value = "${value}" }]
    map            = { a = { secret = "s" }, b = { value = "${value}" } }
    dynamic_single = { data = [1, "two"] }
  }`;

const everyShape = (protocol, value) => `
  terraform {
    provider_meta "fixture" { module_name = "root" }
  }
  provider "fixture" { region = "north" }
  ephemeral "fixture_lease" "lease" { name = "lease" }
  resource "fixture_thing" "thing" {
    name        = "thing"
    value       = provider::fixture::join("-", "v", "${value}")
    data        = provider::fixture::echo({ big = 9007199254740993 })
    password_wo = ephemeral.fixture_lease.lease.token
    on_create   = "print"
  }
  resource "fixture_thing" "replaced" {
    name    = "replaced"
    trigger = "${value}"
  }
  resource "fixture_versioned" "versioned" { name = "versioned" }
  data "fixture_lookup" "lookup" {
    name  = "thing"
    input = fixture_thing.thing.revision
  }
  resource "fixture_blocks" "blocks" {
    name = "blocks"
    rules { port = 80 }
    single { key = "s" }
    list {
      key = "a"
      inner { key = "i" }
    }
    list { value = "${value}" }
    set { key = "a" }
    set { value = "${value}" }
    map "a" { defaulted = "given" }
    limited {
      item {}
    }
    dynamic_single { data = true }
    dynamic_list { data = "text" }
    dynamic_list { data = [1] }
    dynamic_map "a" { data = { b = 1 } }
  }
  ${protocol === 6 ? nestedAttributes(value) : ''}`;

describe.concurrent.each(fixtureProtocols)('over protocol %i', (protocol) => {
  test('OpenTofu creates, upgrades, changes and destroys every shape', async () => {
    const { run, write, stored, remote } = await initialised(everyShape(protocol, 'one'), protocol);
    await run(APPLY, { FIXTURE_SCHEMA_VERSION: '0' });
    expect(stored().thing.attributes).toMatchObject({
      id: 'thing-1',
      result: 'result of v-one',
      region: 'north',
      meta: 'root',
      password_wo: null,
    });
    expect(remote.calls('create').find(({ name }) => name === 'thing').passwordDigest).toHaveLength(64);

    write(everyShape(protocol, 'two'));
    await run(APPLY);
    const { thing, replaced, versioned, lookup, blocks } = stored();
    expect(thing.attributes).toMatchObject({ id: 'thing-1', revision: 2, size: 1 });
    expect(replaced.attributes.id).toBe('replaced-2');
    expect(versioned.attributes.label_v1).toBe('label_v0-1, upgraded from 0');
    expect(lookup.attributes).toMatchObject({ found: true, value: 'v-two', output: { value: 2 } });
    expect(blocks.attributes.set.map(({ computed }) => computed).sort()).toEqual([
      'computed-1',
      'computed-2',
    ]);

    await run(['plan', '-detailed-exitcode']);
    await run([...APPLY, '-destroy'], { FIXTURE_PLAN_DESTROY: protocol === 6 ? '1' : '0' });
    expect(remote.ids()).toEqual([]);
    expect(remote.calls('close')).toHaveLength(remote.calls('open').length);
  });

  test('OpenTofu sees the faults that the switches ask for', async () => {
    const faults = ['error', 'error_with_state', 'inconsistent', 'unknown', 'warning'];
    const things = faults.map(
      (fault) => `resource "fixture_thing" "${fault}" {\nname = "${fault}"\non_create = "${fault}"\n}`,
    );
    const legacy = `resource "fixture_thing" "legacy" {\nname = "legacy"\nlegacy = true\non_create = "inconsistent"\n}`;
    const { tryApply, stored, remote } = await initialised([...things, legacy].join('\n'), protocol);
    const { status, stdout, stderr } = await tryApply();
    expect(status).toBe(1);
    expect(stdout).toContain('Fixture create warning');
    expect(stderr).toContain('Fixture create failed');
    expect(stderr).toContain('inconsistent result after apply');
    expect(stderr).toContain('invalid result object after apply');
    expect(Object.entries(stored()).map(([name, { status }]) => [name, status])).toEqual([
      ['error_with_state', 'tainted'],
      ['inconsistent', 'tainted'],
      ['legacy', undefined],
      ['unknown', 'tainted'],
      ['warning', undefined],
    ]);
    expect(remote.ids()).not.toContain('error-1');
  });
});

test.concurrent('Terraform imports by id and identity, moves across types, lists and invokes', async () => {
  const imports = `
    import {
      to = fixture_plain.moving
      id = "by-id"
    }
    import {
      to       = fixture_thing.found
      identity = { id = "by-identity" }
    }
    resource "fixture_plain" "moving" { name = "moving" }`;
  const lasting = `
    resource "fixture_thing" "found" { name = "found" }
    resource "fixture_versioned" "versioned" {
      name = "versioned"
      lifecycle {
        action_trigger {
          events  = [after_create]
          actions = [action.fixture_notify.hello]
        }
      }
    }
    action "fixture_notify" "hello" {
      config {
        name  = "hello"
        steps = 2
      }
    }`;
  const { run, write, stored, remote, folder } = await initialised(imports + lasting, 6, terraformBinary);
  remote.change('by-id', { name: 'moving' });
  remote.change('by-identity', { name: 'found' });
  expect(await run(APPLY, { FIXTURE_IDENTITY_VERSION: '0' })).toContain('step 2');

  write(`${lasting}
    resource "fixture_thing" "moved" { name = "moving" }
    moved {
      from = fixture_plain.moving
      to   = fixture_thing.moved
    }`);
  await run(APPLY);
  expect(stored().moved.identity).toEqual({ id: 'by-id' });
  expect(stored().versioned.identity).toEqual({ id_v1: 'versioned-1' });
  expect(remote.calls('create', 'update', 'delete').map(({ name }) => name)).toEqual(['versioned']);

  const query = `list "fixture_thing" "all" {\nprovider = fixture\nconfig { prefix = "fo" }\n}`;
  fs.writeFileSync(path.join(folder, 'all.tfquery.hcl'), query);
  expect(await run(['query', '-no-color'])).toContain('id=by-identity');
});
