// What must work wherever npm has installed the package.
import fs from 'node:fs';
import path from 'node:path';
import { capture, packageCommand } from '../../scripts/setup/commands.ts';
import { electronRuntime } from '../../scripts/setup/electron.ts';
import { pluginDir, providerBinary } from '../support/lab.ts';
import { button } from '../window/launch.ts';
import { expect, plan, requiring, stateOf } from '../window/window.testing.ts';
import { installedFrom } from './npm.testing.ts';
import { strangersEnv, test } from './running.testing.ts';

/** Should ours be missing, npx must not fetch some other package of that name. */
export const PWB = ['npx', '--no', '--', 'pwb'] as const;

const PROGRAM = `
  import { openProvider, openWorkspace, type Plan } from 'provider-workbench';

  const provider = await openProvider(${JSON.stringify(providerBinary('random'))});
  await provider.configureProvider();
  const { state } = await provider.importObject({ typeName: 'random_integer', id: '5,1,9' });
  await provider.close();
  const workspace = await openWorkspace('infra', { pluginDirs: [${JSON.stringify(pluginDir)}] });
  const plan: Plan = await workspace.plan({ mode: 'destroy' });
  await workspace.close();
  console.log(JSON.stringify([state.result, plan.changes[0]?.action]));
  // @ts-expect-error There is no such mode.
  export const mistake = () => workspace.plan({ mode: 'everything' });
`;

/** Returns a function that gives the folder, once the tests run. */
export function testInstallationFrom(source: () => Promise<string>): () => string {
  let cwd: string;
  test.describe.configure({ mode: 'serial' });
  test.beforeAll(async () => {
    cwd = await installedFrom(await source());
  });

  test('npx pwb apply works', async () => {
    const infra = path.join(cwd, 'infra');
    fs.mkdirSync(infra);
    fs.writeFileSync(path.join(infra, 'main.tf'), `${requiring('random')}resource "random_pet" "a" {}\n`);
    const apply = ['apply', 'infra', '--auto-approve', '--plugin-dir', pluginDir];
    expect(await capture([...PWB, ...apply], { cwd, env: strangersEnv() })).toMatchObject({ status: 0 });
    expect(stateOf(infra)['random_pet.a'].attributes.id).toMatch(/^[a-z]+-[a-z]+$/);
  });

  test('npx pwb open starts the window', async ({ start }) => {
    const env = { ELECTRON_OVERRIDE_DIST_PATH: electronRuntime().folder };
    const app = await start([...PWB, 'open', 'infra', '--plugin-dir', pluginDir, '--'], { cwd, env });
    await expect(button(app.page, 'Workspace infra')).toBeVisible();
    await plan(app.page);
    await expect(app.page.getByText('No changes')).toBeVisible();
    expect(await app.quit()).toBe(0);
  });

  test('the library imports with its types', async () => {
    fs.writeFileSync(path.join(cwd, 'main.mts'), PROGRAM);
    const tsc = packageCommand('typescript', 'tsc', '--strict', '--module', 'nodenext', 'main.mts');
    expect(await capture(tsc, { cwd })).toMatchObject({ status: 0, stdout: '' });
    expect(await capture([process.execPath, 'main.mjs'], { cwd, env: strangersEnv() })).toMatchObject({
      status: 0,
      stdout: '[5,"delete"]\n',
    });
  });
  return () => cwd;
}
