import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { plainLine } from '../../electron/common/changes/plain-text.ts';
import { attributeStep } from '../../electron/common/values/path.ts';
import { OpenStateFile } from '../../electron/workbench/drift/open-state-file.ts';
import { SettingsFile } from '../../electron/workbench/session/settings.ts';
import { fixtureBinary, fixtureWorkspace } from '../support/fixture.ts';
import { temporaryFolder } from '../support/folders.ts';
import { labEnv, oldPluginDir, pluginDir, providerBinary } from '../support/lab.ts';
import { tofuInit, tofuOutput } from '../support/tofu.ts';
import { stateFile, stateText } from './drift.testing.ts';

async function open(file: string, pluginDirs?: string[], env = labEnv()) {
  const settings = new SettingsFile(env).current;
  const opened = await OpenStateFile.open(file, () => ({ env, pluginDirs, settings }));
  onTestFinished(() => opened.close());
  return opened;
}

const refresh = (opened: OpenStateFile, name: string) =>
  opened.refresh([{ name, text: '' }], () => undefined);

async function shown(opened: OpenStateFile, change: Parameters<OpenStateFile['setup']>[0], key: string) {
  const { linesId: planId } = await opened.setup(change);
  const source = opened.subjects(planId)!;
  return {
    text: (await source.lines({ key })).map(plainLine).join('\n').replace(/ +/g, ' '),
    search: (query: string) => source.searchChanges({ planId, query }),
    reveal: (name: string) => source.reveal({ subject: { key }, side: 'after', path: [attributeStep(name)] }),
  };
}

/** As random 3.1.0 and an old CLI wrote it: without a mark on the result. */
const oldPassword = (version: number) =>
  stateFile(
    stateText([
      {
        type: 'random_password',
        name: 'a',
        source: 'registry.opentofu.org/hashicorp/random',
        instances: [
          {
            schema_version: version,
            attributes: {
              id: 'none',
              length: 8,
              result: 'hunter22',
              number: true,
              keepers: { stage: 'blue' },
              override_special: '#%',
            },
            sensitive_attributes: [[{ type: 'get_attr', value: 'override_special' }]],
          },
        ],
      },
    ]),
  );

test('hides what no schema vouches for, until asked or until the provider is there', async () => {
  const key = 'random_password.a';
  const alone = await open(oldPassword(0), [temporaryFolder()]);
  const cautious = await shown(alone, { findsProviders: true }, key);
  expect(cautious.text).not.toMatch(/hunter22|blue|#%/);
  expect([await cautious.search('hunter22'), await cautious.search('password.a')]).toEqual([[], [key]]);
  expect(await cautious.reveal('result')).toMatchObject([{ after: { text: '"hunter22"' } }]);
  const asked = await shown(alone, { showsUnmarked: true }, key);
  expect(await asked.search('stage blue')).toEqual([key]);
  expect(asked.text).not.toContain('#%');
  expect((await refresh(alone, 'random')).failures).toMatchObject([
    { count: 1, diagnostics: [{ summary: expect.stringContaining('is not installed') }] },
  ]);

  const known = await shown(await open(oldPassword(0), [pluginDir]), { findsProviders: true }, key);
  expect(known.text).toContain('"blue"');
  expect(known.text).not.toMatch(/hunter22|#%/);
});

test('takes the newest version from either registry, without drift from its upgrade, and explains an older one', async () => {
  const upgraded = await open(oldPassword(0), [oldPluginDir, pluginDir]);
  expect((await refresh(upgraded, 'random')).counts).toMatchObject({ unchanged: 1 });

  const newer = await open(oldPassword(3), [oldPluginDir, pluginDir]);
  const [provider] = (await newer.setup({ findsProviders: true })).providers!;
  expect(provider).toMatchObject({ chosen: { path: providerBinary('random') }, problems: [] });
  await newer.providers.choose(provider!.address, providerBinary('random', '3.1.0'));
  expect((await newer.setup({ findsProviders: true })).providers).toMatchObject([
    { chosen: { version: '3.1.0' }, problems: [{ summary: 'The state is newer than this provider' }] },
  ]);
  expect((await refresh(newer, 'random')).findings).toMatchObject([
    { outcome: 'failed', diagnostics: [{ summary: 'Object written by a newer provider' }] },
  ]);
});

test('runs a provider beside the file only once it is chosen', async () => {
  const source = 'example.test/pwb/beside';
  const file = stateFile(
    stateText([{ type: 'beside_thing', name: 'a', source, instances: [{ attributes: {} }] }]),
  );
  const layout = path.dirname(fixtureBinary()).split(path.sep).slice(-2);
  const binary = path.join(
    path.dirname(file),
    '.terraform/providers',
    source,
    ...layout,
    'terraform-provider-beside',
  );
  const witness = path.join(temporaryFolder(), 'ran');
  fs.mkdirSync(path.dirname(binary), { recursive: true });
  fs.writeFileSync(binary, `#!/bin/sh\ntouch ${witness}\nexec ${fixtureBinary()}\n`, { mode: 0o755 });
  const opened = await open(file);
  expect((await refresh(opened, 'beside')).counts).toMatchObject({ failed: 1 });
  expect((await opened.setup()).providers).toMatchObject([
    { chosen: undefined, binaries: [{ isBeside: true }] },
  ]);
  expect(fs.existsSync(witness)).toBe(false);
  await opened.providers.choose(source, binary);
  expect((await opened.setup({ findsProviders: true })).providers?.[0]?.schema).toBeDefined();
});

async function applied(configuration: string) {
  const { folder, env, remote } = fixtureWorkspace(configuration);
  await tofuInit(folder, { env });
  await tofuOutput(folder, ['apply', '-auto-approve'], { env });
  return { remote, opened: await open(path.join(folder, 'terraform.tfstate'), undefined, env) };
}

test(
  'an error, a crash or a cancel fails only its own object, and never as vanished',
  { timeout: 90_000 },
  async () => {
    // The fixture rejects a read without the private bytes and the identity that it gave.
    const { opened, remote } = await applied(`
    resource "fixture_thing" "x" {
      for_each = toset(["changed", "crashes", "fails", "gone", "same"])
      name     = each.key
    }`);
    remote.change('changed-1', { value: 'drifted' });
    remote.change('crashes-1', { on_read: 'crash' });
    remote.change('fails-1', { on_read: 'error' });
    remote.remove('gone-1');
    const { findings, counts } = await refresh(opened, 'fixture');
    expect(findings.map(({ id, outcome }) => `${id} ${outcome}`)).toEqual([
      'fixture_thing.x["changed"] changed',
      'fixture_thing.x["crashes"] failed',
      'fixture_thing.x["fails"] failed',
      'fixture_thing.x["gone"] vanished',
    ]);
    expect(counts).toMatchObject({ unchanged: 1, unread: 0 });

    remote.change('crashes-1', { on_read: 'hang_forever' });
    const progress = vi.fn(({ unread }) => unread === 1 && opened.cancel());
    expect(await opened.refresh([{ name: 'fixture', text: '' }], progress)).toMatchObject({
      cancelled: true,
      counts: { changed: 1, vanished: 1, failed: 1, unchanged: 1, unread: 1 },
    });
  },
);

test('gives up on a type that keeps crashing its provider', { timeout: 90_000 }, async () => {
  const { opened, remote } = await applied(`
    resource "fixture_thing" "x" {
      count = 12
      name  = "t\${count.index}"
    }`);
  for (const id of remote.ids()) remote.change(id, { on_read: 'crash' });
  const { counts, findings } = await refresh(opened, 'fixture');
  expect(counts).toMatchObject({ failed: 12 });
  expect(findings.at(-1)?.diagnostics).toMatchObject([{ summary: 'The provider keeps crashing' }]);
});
