import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { temporaryFolder } from '../../e2e/support/folders.ts';
import { zipOf } from '../../e2e/support/zips.ts';
import { formatProviderAddress, parseProviderAddress } from '../common/addresses/provider.ts';
import { addFolder, removeFolder } from './added-folders.ts';
import { identifyBinary } from './binary.ts';
import { digestOf, folderHash, zipHash } from './hashes.ts';
import { listProviders } from './inventory.ts';
import { PLATFORM } from './layouts.ts';
import { providerFinder } from './locate.ts';
import { writeLockEntry } from './lock-file.ts';
import { rememberBinary } from './remembered.ts';

const TERRAFORM = 'registry.terraform.io/acme/thing';
const OPENTOFU = 'registry.opentofu.org/acme/thing';
const NAME = 'terraform-provider-thing_v1.0.0';
const unpacked = (address = TERRAFORM, version = '1.0.0') => `${address}/${version}/${PLATFORM}/${NAME}`;
const ZIP = `${TERRAFORM}/terraform-provider-thing_1.0.0_${PLATFORM}.zip`;

function machine(files = {}, extra = {}) {
  const home = temporaryFolder(files);
  const own = Object.fromEntries(
    ['CONFIG', 'CACHE', 'DATA'].map((kind) => [`XDG_${kind}_HOME`, `${home}/${kind}`]),
  );
  return { HOME: home, XDG_DATA_DIRS: home, ...own, ...extra };
}

function find(source, { folder = temporaryFolder(), env = machine(), storedHost, ...search }: any = {}) {
  const wanted = { address: parseProviderAddress(source)!, constraints: [], storedHost };
  return providerFinder([wanted], { folder, env, ...search })(wanted);
}

async function lockedTo(hashes, files = {}, address = TERRAFORM) {
  const folder = temporaryFolder(files);
  await writeLockEntry(
    { folder },
    {
      address: parseProviderAddress(address)!,
      version: '1.0.0',
      constraints: '',
      hashes,
    },
  );
  return folder;
}

const mirror = temporaryFolder({ [unpacked()]: 'program' });
const packed = temporaryFolder({ [ZIP]: await zipOf({ [NAME]: 'program' }) });
const H1 = await folderHash(path.dirname(path.join(mirror, unpacked())), {});
const ZH = await zipHash(path.join(packed, ZIP), {});

describe('hashes', () => {
  const flat = temporaryFolder({ [NAME]: 'program', 'terraform-provider-other': '', 'LICENSE.txt': '' });

  test.each([
    ['any one match is enough', mirror, ['h1:other', H1, 'zh:other'], 'verified'],
    ['no match', mirror, ['h1:other', ZH], 'mismatch'],
    ['a zip file by its own hash', packed, ['h1:other', ZH], 'verified'],
    ["a zip file by its content's", packed, [H1], 'verified'],
    ['a zip file by neither', packed, ['zh:other'], 'mismatch'],
    ['a flat binary', flat, [H1], 'verified'],
    ['a flat binary that differs', flat, ['h1:other'], 'mismatch'],
    ["zh: alone cannot verify a mirror's folder", mirror, [ZH], 'unverifiable'],
    ['an unknown scheme', mirror, ['h9:other'], 'unverifiable'],
  ])('%s', async (_, pluginDir, hashes, verdict) => {
    const found = await find(TERRAFORM, { folder: await lockedTo(hashes), pluginDirs: [pluginDir] });
    expect(found.verification?.verdict).toBe(verdict);
    expect(found.status).toBe(verdict === 'mismatch' ? 'mismatch' : 'found');
  });

  test('a copy in .terraform needs an h1: hash, and a good copy elsewhere does not hide that it lacks one', async () => {
    const folder = await lockedTo([ZH], { [`.terraform/providers/${unpacked()}`]: 'program' });
    const { status, problems } = await find(TERRAFORM, {
      folder,
      env: machine({}, { PWB_PLUGIN_PATH: packed }),
    });
    expect(status).toBe('mismatch');
    expect(problems[0].detail).toContain(H1);
    expect(problems[0].detail).toContain(ZH);
  });

  test('a binary opened by hand is checked if it claims the locked version, and accepted for one hash only', async () => {
    const folder = await lockedTo(['h1:other'], { [NAME]: 'program' });
    const binary = await identifyBinary(path.join(folder, NAME));
    await rememberBinary({ folder }, binary);
    expect((await find(TERRAFORM, { folder })).status).toBe('mismatch');
    await rememberBinary({ folder }, { ...binary, acceptedHash: H1 });
    expect(await find(TERRAFORM, { folder })).toMatchObject({
      status: 'found',
      problems: [{ severity: 'warning' }],
    });
    fs.writeFileSync(binary.path, 'changed');
    expect((await find(TERRAFORM, { folder })).status).toBe('mismatch');
  });

  test('a large file is recorded once, and read again after an edit that keeps its size and time', async () => {
    const env = machine({ large: Buffer.alloc(2 ** 21) });
    const file = path.join(env.HOME, 'large');
    fs.utimesSync(file, 1, 1);
    const { ctimeMs } = fs.statSync(file);
    const first = await digestOf(file, env);
    expect(await digestOf(file, env)).toBe(first);
    expect(fs.readdirSync(path.join(env.HOME, 'CACHE/provider-workbench/digests-v1'))).toHaveLength(1);
    fs.writeFileSync(file, Buffer.alloc(2 ** 21, 1));
    do fs.utimesSync(file, 1, 1);
    while (fs.statSync(file).ctimeMs === ctimeMs);
    expect(await digestOf(file, env)).not.toBe(first);
  });

  test('nothing is unpacked or hashed before it may run', async () => {
    const env = machine();
    const search = { folder: await lockedTo([H1]), env, pluginDirs: [packed], mayRun: () => false };
    expect((await find(TERRAFORM, search)).status).toBe('blocked');
    expect(fs.readdirSync(env.HOME)).toEqual([]);
  });
});

test.each([
  ['the lock file', OPENTOFU, undefined, OPENTOFU],
  ['the state', undefined, 'registry.opentofu.org', OPENTOFU],
  ['the state before the lock file', OPENTOFU, 'registry.terraform.io', TERRAFORM],
])(
  'a source without a host keeps that of %s, wherever the binary is',
  async (_, lockedAs, storedHost, address) => {
    const folder = lockedAs && (await lockedTo([H1], {}, lockedAs));
    const newer = temporaryFolder(lockedAs ? { [unpacked(TERRAFORM, '2.0.0')]: '' } : {});
    const { status, binary } = await find('acme/thing', { folder, storedHost, pluginDirs: [newer, mirror] });
    expect([status, formatProviderAddress(binary!.address), binary!.version]).toEqual([
      'found',
      address,
      '1.0.0',
    ]);
  },
);

test("of two CLIs' lock entries, the one for the package that is present counts", async () => {
  const folder = await lockedTo(['h1:other'], { [`.terraform/providers/${unpacked(OPENTOFU)}`]: 'program' });
  await writeLockEntry(
    { folder },
    {
      address: parseProviderAddress(OPENTOFU)!,
      version: '1.0.0',
      constraints: '',
      hashes: [H1],
    },
  );
  expect((await find('acme/thing', { folder })).verification?.verdict).toBe('verified');
});

describe('the CLI configuration', () => {
  const configured = (body) =>
    machine({ '.tofurc': `provider_installation {\n${body}\n}`, [`.terraform.d/plugins/${unpacked()}`]: '' });

  test('turns implicit mirrors off and filters its own, and a failure says so', async () => {
    const env = configured(`filesystem_mirror {\npath = "${mirror}"\nexclude = ["acme/*"]\n}`);
    const [{ detail }] = (await find(TERRAFORM, { env })).problems;
    expect(detail).toContain('include and exclude leave it out');
    expect(detail).toContain('turns implicit mirrors off');
  });

  test('a relative mirror starts at the workspace, which then decides what it holds', async () => {
    const env = configured(`filesystem_mirror { path = "../${path.basename(mirror)}" }`);
    expect((await find(TERRAFORM, { env })).binary).toMatchObject({
      origin: 'mirror',
      namedByWorkspace: true,
    });
  });

  test('an override ignores the lock file with a warning, and is never passed over in silence', async () => {
    const build = temporaryFolder({ 'terraform-provider-thing': '' });
    const env = configured(
      `dev_overrides { "acme/thing" = "${build}" }\nfilesystem_mirror { path = "${mirror}" }`,
    );
    const folder = await lockedTo([H1]);
    expect(await find(TERRAFORM, { folder, env })).toMatchObject({
      status: 'found',
      binary: { origin: 'dev-override' },
      problems: [{ severity: 'warning' }],
    });
    fs.rmSync(build, { recursive: true });
    expect((await find(TERRAFORM, { folder, env })).problems[0].summary).toContain('has no binary');
  });

  test('a broken one is reported beside what was found without it', async () => {
    expect(await find(TERRAFORM, { env: configured('direct {') })).toMatchObject({
      status: 'found',
      problems: [{ severity: 'warning', summary: 'Invalid CLI configuration' }],
    });
  });
});

describe('listing', () => {
  test('an added folder is searched until it is removed', async () => {
    const env = machine();
    await addFolder(packed, env);
    expect((await listProviders({ env })).packages).toMatchObject([
      { address: TERRAFORM, version: '1.0.0', layout: 'packed', origin: 'added' },
    ]);
    await removeFolder(packed, env);
    expect((await listProviders({ env })).packages).toEqual([]);
  });

  test('a web of links ends, and gives each address once', async () => {
    const folder = temporaryFolder({ [`deep/er/${unpacked()}`]: '' });
    fs.symlinkSync('registry.terraform.io', path.join(folder, 'deep/er/registry.opentofu.org'));
    const names = Array.from('abcdefghij');
    for (const name of names) fs.mkdirSync(path.join(folder, name));
    for (const from of names)
      for (const to of [...names, '..', 'gone'])
        fs.symlinkSync(`../${to}`, path.join(folder, from, `to${to}`));
    fs.symlinkSync('self', path.join(folder, 'self'));
    fs.symlinkSync('deep', path.join(folder, 'shortcut'));
    const { packages } = await listProviders({ pluginDirs: [folder] });
    expect(packages.map(({ address }) => address)).toEqual([OPENTOFU, TERRAFORM]);
  });
});
