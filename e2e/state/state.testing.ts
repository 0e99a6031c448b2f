import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { fixturePluginDir } from '../support/fixture.ts';
import { pwbPath } from '../support/pwb.ts';

export const stateIn = (folder) => path.join(folder, 'terraform.tfstate');

export const soon = { timeout: 60_000, interval: 20 };

/** A `fixture_thing` whose name is that of its block. Arguments are given as HCL. */
export function thing(name, args = {}, blocks = '') {
  const lines = Object.entries({ name: `"${name}"`, ...args }).map(([key, value]) => `  ${key} = ${value}\n`);
  return `resource "fixture_thing" "${name}" {\n${lines.join('')}${blocks}\n}\n`;
}

/** A running `pwb apply` in a fixture workspace. `launcher` is a command that ends by running its arguments. */
export function startApply({ folder, env }, launcher = []) {
  const [program, ...args] = [...launcher, process.execPath, pwbPath, 'apply', '.', '--auto-approve'];
  const child = spawn(program, [...args, '--plugin-dir', fixturePluginDir], {
    cwd: folder,
    env,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const ended = Promise.all([once(child, 'close'), text(child.stderr)]);
  return { child, ended: ended.then(([[status], stderr]) => ({ status, stderr })) };
}

/** The ids of the remote objects that a state holds. */
export const remoteIdsIn = ({ state }) =>
  [...state.objects.values()].map(({ attributes }) => String(attributes.json.get('id'))).sort();
