import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { PLATFORM } from '../../electron/catalog/layouts.ts';
import { rememberBinary } from '../../electron/catalog/remembered.ts';
import { surveyProviders } from '../../electron/workbench/provider-survey.ts';
import { temporaryFolder } from '../support/folders.ts';
import { cliConfig } from '../support/registry.ts';
import { lockOf, needing, setUp, small } from './install.testing.ts';

const source = 'acme/thing';

test('the newest version that fits and runs is taken, and the locked one stays until an update', async () => {
  const { registry, install, downloads } = await setUp([
    await small('1.9.0'),
    await small('1.10.0'),
    await small('1.11.0', { platform: 'plan9_arm' }),
    await small('1.12.0', { protocols: ['4.0', '7.0'] }),
    await small('1.13.0-rc1'),
    await small('2.0.0', { protocols: ['6.0'] }),
    { ...(await small('9.0.0')), version: '9.0.0/../../x' },
  ]);
  const folder = needing({ [source]: '~> 1.0' });
  expect(await install(folder)).toMatchObject({ stage: 'installed', version: '1.10.0', isLocked: true });
  expect(await install(folder, { source, constraint: '1.9.0' })).toMatchObject({ version: '1.9.0' });
  expect(await install(folder, { source })).toMatchObject({ stage: 'kept', version: '1.9.0' });
  expect(await install(folder, { upgrade: true })).toMatchObject({ stage: 'reused', version: '1.10.0' });
  expect(downloads()).toBe(2);
  for (const [constraint, said] of [
    ['2.0.0', 'matches "~> 1.0" and "2.0.0"'],
    ['1.11.0', `is not built for ${PLATFORM}`],
    ['1.12.0', 'speaks neither protocol 5 nor 6'],
    ['1.13.0-rc1', 'each constraint names it exactly'],
  ])
    expect((await install(folder, { source, constraint })).said).toContain(said);
  expect(await install(undefined, { source })).toMatchObject({ version: '2.0.0', isLocked: false });
  expect(await install(undefined, { source, constraint: '1.13.0-rc1' })).toMatchObject({
    stage: 'installed',
  });
  expect((await install(undefined, { source: 'acme/none' })).said).toContain('There is no provider');

  const outdated = needing({ [source]: '>= 2' });
  fs.writeFileSync(path.join(outdated, '.terraform.lock.hcl'), lockOf(folder));
  expect((await install(outdated)).said).toContain('pwb install --upgrade');
  expect(await install(outdated, { upgrade: true })).toMatchObject({ version: '2.0.0' });
  registry.releases.splice(0, Infinity, await small('1.9.0'));
  expect(await install(folder, { upgrade: true })).toMatchObject({ stage: 'kept', version: '1.10.0' });
});

test('include and exclude pick the mirror, and a folder keeps the host that it uses', async () => {
  const { registry, install } = await setUp([
    await small('1.0.0'),
    await small('1.0.0', { name: 'other/gadget' }),
  ]);
  const env = cliConfig(`provider_installation {
    network_mirror {
      url     = "${registry.mirrorUrl.slice(0, -1)}"
      include = ["registry.terraform.io/*/*"]
      exclude = ["acme/secret"]
    }
  }`);
  const folder = needing({ [source]: undefined });
  expect(await install(folder, {}, { env })).toMatchObject({ address: 'registry.terraform.io/acme/thing' });
  expect((await install(undefined, { source: 'acme/secret' }, { env })).said).toContain(
    'no direct or network_mirror',
  );

  const both = needing({ [source]: undefined, 'other/gadget': undefined });
  fs.writeFileSync(path.join(both, '.terraform.lock.hcl'), lockOf(folder));
  const everything = cliConfig(
    `provider_installation {\n network_mirror { url = "${registry.mirrorUrl}" }\n}`,
  );
  await install(both, {}, { env: everything });
  expect(lockOf(both).match(/registry\.\w+/g)).toEqual(['registry.terraform', 'registry.terraform']);

  const asked = registry.requests.length;
  const broken = { env: cliConfig('provider_installation {') };
  expect((await install(undefined, { source }, broken)).said).toContain('cli.tfrc');
  expect(registry.requests).toHaveLength(asked);
});

test('what was installed runs without trust, replaces a chosen binary, and is mended when damaged', async () => {
  const { env, install, store } = await setUp([await small('1.0.0')]);
  const folder = needing({ [source]: undefined });
  const chosen = path.join(temporaryFolder({ 'terraform-provider-thing': '' }), 'terraform-provider-thing');
  await rememberBinary(
    { folder },
    {
      path: chosen,
      address: { host: 'registry.opentofu.org', namespace: 'acme', type: 'thing' },
    },
  );
  expect(await install(folder)).toMatchObject({ stage: 'kept' });
  await install(folder, { source });
  const view = async () =>
    (await surveyProviders({ folder, env, mayRun: (binary) => !binary.namedByWorkspace }))[0]!.view;
  const { selected, ...rest } = await view();
  expect(rest).toMatchObject({ status: 'found', verdict: 'verified', close: [] });
  expect(selected?.path.startsWith(store)).toBe(true);

  fs.appendFileSync(selected!.path, 'damage');
  expect(await view()).toMatchObject({ status: 'mismatch' });
  expect(await install(folder)).toMatchObject({ stage: 'installed' });
  expect(await view()).toMatchObject({ verdict: 'verified' });
});

test('two installs at once both succeed, a crash leaves nothing for good, and no link in the folder is written through', async () => {
  const { install, store, stored } = await setUp([await small('1.0.0')]);
  const abandoned = path.join(store, '.unpacking-abandoned');
  fs.mkdirSync(abandoned, { recursive: true });
  fs.utimesSync(abandoned, 0, 0);
  const [plain, linked, elsewhere] = [
    needing({ [source]: undefined }),
    needing({ [source]: undefined }),
    temporaryFolder(),
  ];
  fs.symlinkSync(elsewhere, path.join(linked, '.terraform'));
  const [first, second] = await Promise.all([install(plain), install(linked)]);
  expect(first).toMatchObject({ isLocked: true, said: '' });
  expect(second).toMatchObject({ isLocked: true, said: expect.stringContaining('not linked') });
  expect(lockOf(plain)).toBe(lockOf(linked));
  expect(stored()).toEqual(['registry.opentofu.org']);
  expect(fs.readdirSync(elsewhere)).toEqual([]);
});
