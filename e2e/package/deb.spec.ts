import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { type Command, isRoot, runQuietly } from '../../scripts/setup/commands.ts';
import { projectRoot } from '../../scripts/setup/locations.ts';
import { temporaryFolder } from '../support/folders.ts';
import { labEnv, pluginDir, providerVersion, tofuBinary } from '../support/lab.ts';
import { realRelease, startRegistry } from '../support/registry.ts';
import { expectNoChanges, tofu, tofuInit } from '../support/tofu.ts';
import { button, field, goTo } from '../window/launch.ts';
import { apply, expect, plan, read, requiring, scratchFolders } from '../window/window.testing.ts';
import { npm, tarball } from './npm.testing.ts';
import { descendantsOf, stillRunning, test } from './running.testing.ts';

const root = temporaryFolder();
const installed = '/opt/provider-workbench/provider-workbench';
const app: Command = [path.join(root, installed), ...(isRoot() ? ['--no-sandbox'] : [])];
let deb: string;

test.describe.configure({ mode: 'serial' });

test.beforeAll(async () => {
  await tarball();
  const release = temporaryFolder();
  await npm(projectRoot, ['run', 'dist', '--', 'deb', '--no-build', '--config.deb.compression=gz'], {
    PWB_RELEASE_DIR: release,
    DPKG_DEB_COMPRESSOR_LEVEL: '1',
  });
  deb = path.join(
    release,
    fs.readdirSync(release).find((name) => name.endsWith('.deb'))!,
  );
  await runQuietly(['dpkg-deb', '--raw-extract', deb, root]);
});

test('the deb has a desktop entry, icons and licences', () => {
  expect(read(root, 'DEBIAN/control')).toMatch(/^Package: provider-workbench\n.*^Depends: libgtk/ms);
  expect(read(root, 'DEBIAN/postinst')).toContain(`'${installed}'`);
  expect(read(root, 'usr/share/applications/provider-workbench.desktop').split('\n')).toEqual(
    expect.arrayContaining(['Name=Provider Workbench', `Exec=${installed} %F`, 'Icon=provider-workbench']),
  );
  expect(fs.readdirSync(root, { recursive: true })).toEqual(
    expect.arrayContaining([
      'usr/share/icons/hicolor/48x48/apps/provider-workbench.png',
      'usr/share/icons/hicolor/512x512/apps/provider-workbench.png',
      'usr/share/doc/provider-workbench/copyright',
      'opt/provider-workbench/LICENSES.chromium.html',
      'opt/provider-workbench/resources/licenses/third-party-engine.md',
      'opt/provider-workbench/resources/licenses/third-party-window.md',
      'opt/provider-workbench/resources/app.asar.unpacked/node_modules/openpgp/LICENSE',
    ]),
  );
});

test('the fuses are set', async () => {
  const wire = await getCurrentFuseWire(app[0]);
  const fuses = Object.entries(wire).map(([index, state]) => [
    FuseV1Options[index],
    String.fromCharCode(state),
  ]);
  expect(Object.fromEntries(fuses)).toMatchObject({
    RunAsNode: '0',
    EnableNodeOptionsEnvironmentVariable: '0',
    EnableNodeCliInspectArguments: '0',
    GrantFileProtocolExtraPrivileges: '0',
    EnableEmbeddedAsarIntegrityValidation: '1',
    OnlyLoadAppFromAsar: '1',
  });
});

function processesWithProvider(pid: number) {
  const processes = descendantsOf(pid);
  expect(processes.map(({ command }) => command).join('\n')).toContain('terraform-provider-');
  return processes;
}

test('the example installs signed providers, plans and applies, and quitting leaves no process', async ({
  start,
  home,
}) => {
  const registry = await startRegistry(
    await Promise.all(
      ['local', 'random', 'tls'].map((type) => realRelease(`hashicorp/${type}`, providerVersion(type))),
    ),
  );
  try {
    const env = { ...registry.env, XDG_DATA_DIRS: temporaryFolder() };
    const running = await start(app, { env });
    const { page } = running;
    await button(page, /^Try the example/).click();
    const signatures = () => registry.requests.filter((request) => request.path.endsWith('.sig'));
    await expect.poll(signatures, { timeout: 60_000 }).toHaveLength(3);
    await expect(page.getByRole('dialog')).toBeHidden({ timeout: 60_000 });

    // The search runs in a worker thread, as installing does.
    await goTo(page, 'Schema');
    await field(page, 'Search types').fill('validity_period');
    await expect(page.getByText('tls_locally_signed_cert').first()).toBeVisible();

    await plan(page);
    await apply(page);
    const [folder] = scratchFolders(home);
    expect(read(folder, 'certificate.pem')).toContain('BEGIN CERTIFICATE');

    await plan(page);
    await expect(page.getByText('No changes')).toBeVisible();
    const processes = processesWithProvider(running.child.pid!);
    expect(await running.quit()).toBe(0);
    await expect.poll(() => stillRunning(processes)).toEqual([]);
    await expectNoChanges(folder, { env });
  } finally {
    registry.close();
  }
});

test('the app and OpenTofu lock each other out, and killing the app leaves no process', async ({ start }) => {
  const folder = temporaryFolder({
    'main.tf': `${requiring('time')}resource "time_sleep" "long" { create_duration = "10m" }\n`,
  });
  await tofuInit(folder);
  const { page, child } = await start([...app, `--plugin-dir=${pluginDir}`, folder]);
  const tofuPlan = () => tofu(folder, ['plan', '-input=false', '-no-color']);

  // It holds the lock while it waits for an answer.
  const asking = spawn(tofuBinary, ['apply', '-no-color'], { cwd: folder, env: labEnv() });
  let printed = '';
  asking.stdout.on('data', (chunk) => (printed += chunk));
  await expect.poll(() => printed).toContain('Enter a value');
  await plan(page);
  await expect(page.getByRole('alert')).toContainText('locked');
  asking.stdin.end('no\n');
  await once(asking, 'exit');

  await plan(page);
  await button(page, /^Apply/).click();
  await expect(page.getByRole('region', { name: 'time_sleep.long' })).toContainText('creating…');
  expect(await tofuPlan()).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Error acquiring the state lock'),
  });

  const processes = processesWithProvider(child.pid!);
  child.kill('SIGKILL');
  await expect.poll(() => stillRunning(processes)).toEqual([]);
  expect(await tofuPlan()).toMatchObject({ status: 0 });
});
