import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { temporaryFolder } from '../../e2e/support/folders.ts';
import { formatProviderAddress, parseProviderAddress } from '../common/addresses/provider.ts';
import { identifyBinary } from './binary.ts';
import { locateProvider } from './locate.ts';
import { rememberBinary, rememberedBinaries, rememberedFile } from './remembered.ts';
import { PLATFORM } from './layouts.ts';

const TERRAFORM = 'registry.terraform.io/acme/thing';
const OPENTOFU = 'registry.opentofu.org/acme/thing';

const unpacked = (address, version, platform = PLATFORM) =>
  `${address}/${version}/${platform}/terraform-provider-thing_v${version}`;
const folderWith = (...files) => temporaryFolder(Object.fromEntries(files.map((file) => [file, ''])));
const locked = (address, version) =>
  temporaryFolder({
    '.terraform.lock.hcl': `provider "${address}" {\n  version = "${version}"\n  hashes = []\n}\n`,
  });
const named = ({ address, version }) => `${formatProviderAddress(address)} ${version}`;

function locate(source, { constraints = [], folder = temporaryFolder(), pluginDirs, env = {} }: any = {}) {
  const home = temporaryFolder();
  const search = { folder, pluginDirs, env: { HOME: home, XDG_DATA_DIRS: home, ...env } };
  return locateProvider({ address: parseProviderAddress(source)!, constraints }, search);
}

async function opened(file, folder = temporaryFolder()) {
  await rememberBinary({ folder }, await identifyBinary(path.join(folderWith(file), file)));
  return folder;
}

describe('identifying a binary', () => {
  test.each([
    [unpacked('Example.com:8443/Acme/thing', '1.2.3'), 'example.com:8443/acme/thing 1.2.3'],
    [unpacked('builds/acme/thing', '1.2.3'), 'registry.terraform.io/hashicorp/thing 1.2.3'],
    ['terraform-provider-google-beta_v5.0.0-rc1_x5', 'registry.terraform.io/hashicorp/google-beta 5.0.0-rc1'],
    ['terraform-provider-thing_v1.2.3.exe', 'registry.terraform.io/hashicorp/thing 1.2.3'],
    ['terraform-provider-thing', 'registry.terraform.io/hashicorp/thing undefined'],
    ['2 My_Build (copy).bin', 'registry.terraform.io/hashicorp/my-build-copy undefined'],
    ['☃', 'registry.terraform.io/hashicorp/provider undefined'],
  ])('%s', async (file, name) => {
    expect(named(await identifyBinary(file))).toBe(name);
  });

  test('tries the path as given, then the real one', async () => {
    const target = path.join(folderWith(unpacked(OPENTOFU, '1.0.0')), unpacked(OPENTOFU, '1.0.0'));
    for (const [link, name] of [
      ['link', `${OPENTOFU} 1.0.0`],
      [unpacked(TERRAFORM, '2.0.0'), `${TERRAFORM} 2.0.0`],
    ]) {
      const file = path.join(temporaryFolder(), link);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.symlinkSync(target, file);
      const binary = await identifyBinary(file);
      expect([named(binary), binary.path]).toEqual([name, file]);
    }
  });
});

describe('remembering', () => {
  test('replaces the entry of the same address or path, and loses none of several at once', async () => {
    const folder = temporaryFolder();
    const files = ['a', 'b', 'c_v1.0.0', 'c_v2.0.0'].map((name) => `/bin/terraform-provider-${name}`);
    const binaries = await Promise.all(files.map(identifyBinary));
    await Promise.all(binaries.map((binary) => rememberBinary({ folder }, binary)));
    await rememberBinary({ folder }, { ...binaries[0], address: parseProviderAddress(TERRAFORM)! });
    expect((await rememberedBinaries(folder)).map(named)).toEqual([
      'registry.terraform.io/hashicorp/b undefined',
      'registry.terraform.io/hashicorp/c 2.0.0',
      `${TERRAFORM} undefined`,
    ]);
  });

  test('a binary inside the folder moves with it', async () => {
    const [folder, moved] = [temporaryFolder(), path.join(temporaryFolder(), 'moved')];
    await rememberBinary({ folder }, await identifyBinary(path.join(folder, 'bin', 'thing')));
    fs.renameSync(folder, moved);
    expect(await rememberedBinaries(moved)).toMatchObject([{ path: path.join(moved, 'bin', 'thing') }]);
  });

  test.each([
    ['{"formatVersion": 2}', 'from a newer Provider Workbench'],
    ['{"formatVersion": 1, "binaries": [{"path": "x", "address": "a b"}]}', 'is damaged'],
    ['{"formatV', 'is damaged'],
    ['null', 'is damaged'],
  ])('%s is refused and left alone', async (content, message) => {
    const folder = temporaryFolder({ '.terraform/provider-workbench.json': content });
    await expect(rememberBinary({ folder }, await identifyBinary('x'))).rejects.toThrow(message);
    expect(fs.readFileSync(rememberedFile(folder), 'utf8')).toBe(content);
  });
});

describe('locating', () => {
  const mirror = folderWith(
    ...['1.9.0', '1.10.0', '2.0.0', '3.0.0-beta'].map((version) => unpacked(TERRAFORM, version)),
    unpacked(TERRAFORM, '4.0.0', 'plan9_arm'),
    `${TERRAFORM}/terraform-provider-thing_5.0.0_darwin_ppc.zip`,
    unpacked(OPENTOFU, '1.9.0'),
    unpacked('example.com/Other/thing', '7.0.0'),
  );
  const pluginDirs = [mirror];

  test.each([
    [TERRAFORM, [], `${TERRAFORM} 2.0.0`],
    [TERRAFORM, ['>= 1', '< 2'], `${TERRAFORM} 1.10.0`],
    [TERRAFORM, ['3.0.0-beta'], `${TERRAFORM} 3.0.0-beta`],
    [OPENTOFU, [], `${OPENTOFU} 1.9.0`],
    ['acme/thing', ['1.9.0'], `${TERRAFORM} 1.9.0`],
    ['example.com/other/thing', [], 'example.com/other/thing 7.0.0'],
    ['registry.terraform.io/-/thing', ['< 3'], `${TERRAFORM} 2.0.0`],
  ])('%s %j', async (source, constraints, name) => {
    expect(named(await locate(source, { constraints, pluginDirs }))).toBe(name);
  });

  test('the lock file decides version and host', async () => {
    expect(named(await locate('acme/thing', { folder: locked(OPENTOFU, '1.9.0'), pluginDirs }))).toBe(
      `${OPENTOFU} 1.9.0`,
    );
    await expect(locate(TERRAFORM, { folder: locked(TERRAFORM, '1.0.0'), pluginDirs })).rejects.toThrow(
      `.terraform.lock.hcl selects ${TERRAFORM} 1.0.0`,
    );
    await expect(
      locate(TERRAFORM, { folder: locked(TERRAFORM, '1.9.0'), constraints: ['>= 2'], pluginDirs }),
    ).rejects.toThrow(/lock.hcl:2:3: The locked version .* is no longer allowed/);
  });

  test('flat binaries match by type, and yield to the right address', async () => {
    const flat = folderWith(
      'terraform-provider-thing_v8.0.0_x5',
      `${PLATFORM}/terraform-provider-thing_v9.0.0`,
      'terraform-provider-things_v10.0.0',
    );
    expect(named(await locate(OPENTOFU, { pluginDirs: [flat] }))).toBe(`${OPENTOFU} 9.0.0`);
    expect(named(await locate(OPENTOFU, { pluginDirs: [flat, mirror] }))).toBe(`${OPENTOFU} 1.9.0`);
  });

  test('the usual places are searched, through symbolic links, unless plugin folders are named', async () => {
    const folder = temporaryFolder();
    fs.mkdirSync(path.join(folder, '.terraform'));
    fs.symlinkSync(mirror, path.join(folder, '.terraform', 'providers'));
    expect(await locate(TERRAFORM, { folder })).toMatchObject({ origin: 'workspace', version: '2.0.0' });
    const moved = { TF_DATA_DIR: path.join(folder, '.terraform') };
    expect(await locate(TERRAFORM, { env: moved })).toMatchObject({ origin: 'workspace' });
    for (const [origin, env] of Object.entries({
      'plugin-path': { PWB_PLUGIN_PATH: `/missing${path.delimiter}${mirror}` },
      'plugin-cache': { TF_PLUGIN_CACHE_DIR: mirror },
      'implicit-mirror': { HOME: folderWith(`.terraform.d/plugins/${unpacked(TERRAFORM, '2.0.0')}`) },
      nix: { NIX_TERRAFORM_PLUGIN_DIR: mirror },
    })) {
      expect(await locate(TERRAFORM, { env })).toMatchObject({ origin, version: '2.0.0' });
    }
    await expect(locate(TERRAFORM, { folder, pluginDirs: [temporaryFolder()] })).rejects.toThrow('not found');
    await expect(locate(TERRAFORM, { folder, pluginDirs: ['/missing'] })).rejects.toThrow(
      'There is no folder /missing',
    );
  });

  test('an opened binary comes before the usual places and the lock file, but after plugin folders', async () => {
    const folder = await opened(unpacked(TERRAFORM, '0.1.0'), locked(TERRAFORM, '1.9.0'));
    expect(await locate('acme/thing', { folder, env: { PWB_PLUGIN_PATH: mirror } })).toMatchObject({
      version: '0.1.0',
    });
    expect(await locate(TERRAFORM, { folder, pluginDirs })).toMatchObject({
      origin: 'plugin-dir',
      version: '1.9.0',
    });
    expect(await locate(TERRAFORM, { folder, pluginDirs: [temporaryFolder()] })).toMatchObject({
      origin: 'remembered',
    });
    await expect(locate(TERRAFORM, { folder, constraints: ['>= 1'] })).rejects.toThrow(
      'is version 0.1.0, but the configuration asks for ">= 1"',
    );
  });

  test('an opened binary whose path has no address follows a corrected source', async () => {
    expect(named(await locate(OPENTOFU, { folder: await opened('terraform-provider-thing') }))).toBe(
      `${OPENTOFU} undefined`,
    );
    await expect(locate(OPENTOFU, { folder: await opened(unpacked(TERRAFORM, '1.0.0')) })).rejects.toThrow(
      `was opened here as ${TERRAFORM}`,
    );
  });

  test('a failure says where we looked and what came close', async () => {
    const { message } = await locate(TERRAFORM, { constraints: ['>= 3'], pluginDirs }).catch(
      (error) => error,
    );
    expect(message).toContain(`Looked in:\n  ${mirror}\n`);
    for (const reason of [
      'version 2.0.0',
      'the prerelease 3.0.0-beta',
      'for plan9_arm',
      'for darwin_ppc',
      'example.com/other/thing',
    ]) {
      expect(message).toContain(`(it is ${reason}`);
    }
  });
});
