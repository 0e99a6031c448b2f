import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import * as z from 'zod/mini';
import { fail } from '../common/values/diagnostics.ts';

const Runtime = z.object({ executable: z.string(), flags: z.array(z.string()) });
export type ElectronRuntime = z.infer<typeof Runtime>;

const NO_SANDBOX = '--no-sandbox';

const OTHERWISE = 'Or set PWB_ELECTRON to the executable of Electron 41 or later.';

/** The runtime that set-up installed, if this is a checkout. */
function notedRuntime(packageRoot: string): ElectronRuntime | undefined {
  const note = path.join(packageRoot, 'node_modules', '.cache', 'provider-workbench', 'electron.json');
  try {
    const runtime = Runtime.parse(JSON.parse(fs.readFileSync(note, 'utf8')));
    return fs.existsSync(runtime.executable) ? runtime : undefined;
  } catch {
    return undefined;
  }
}

/** Loaded by Node, the electron package gives the path of its executable, downloading it if need be. */
function peerRuntime(packageRoot: string): ElectronRuntime {
  const load = createRequire(path.join(packageRoot, 'package.json'));
  try {
    load.resolve('electron');
  } catch {
    fail(
      'The window needs Electron, and none was found',
      `Install the "electron" package beside provider-workbench. ${OTHERWISE}`,
    );
  }
  try {
    return Runtime.parse({ executable: load('electron') as unknown, flags: [] });
  } catch {
    fail(
      'Electron could not be downloaded',
      `It comes from GitHub, unless ELECTRON_MIRROR names a mirror. Try again when that can be reached. ${OTHERWISE}`,
    );
  }
}

export function findElectron(packageRoot: string, env: NodeJS.ProcessEnv, isRoot: boolean): ElectronRuntime {
  const { executable, flags } = env.PWB_ELECTRON
    ? { executable: env.PWB_ELECTRON, flags: [] }
    : (notedRuntime(packageRoot) ?? peerRuntime(packageRoot));
  // Chromium refuses to start its sandbox as root. Everyone else keeps it, whoever ran the set-up.
  return {
    executable,
    flags: [...(isRoot ? [NO_SANDBOX] : []), ...flags.filter((flag) => flag !== NO_SANDBOX)],
  };
}
