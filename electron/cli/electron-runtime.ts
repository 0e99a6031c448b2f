import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import * as z from 'zod/mini';
import { fail } from '../common/values/diagnostics.ts';

const Runtime = z.object({ executable: z.string(), flags: z.array(z.string()) });
export type ElectronRuntime = z.infer<typeof Runtime>;

const NO_SANDBOX = '--no-sandbox';

/** The runtime that the project's set-up installed. */
function notedRuntime(packageRoot: string): ElectronRuntime {
  const note = path.join(packageRoot, 'node_modules', '.cache', 'provider-workbench', 'electron.json');
  return Runtime.parse(JSON.parse(fs.readFileSync(note, 'utf8')));
}

/** Loaded by Node, the electron package gives the path of its executable, downloading it if need be. */
function packagedRuntime(packageRoot: string): ElectronRuntime {
  const executable: unknown = createRequire(path.join(packageRoot, 'package.json'))('electron');
  return Runtime.parse({ executable, flags: [] });
}

function installedRuntime(packageRoot: string): ElectronRuntime {
  for (const find of [notedRuntime, packagedRuntime]) {
    try {
      const runtime = find(packageRoot);
      if (fs.existsSync(runtime.executable)) return runtime;
    } catch {
      // Not installed in this way.
    }
  }
  fail(
    'The window needs Electron, and none was found',
    `Install the "electron" package beside provider-workbench, run "npm run setup" in a checkout, or set PWB_ELECTRON to an Electron executable.`,
  );
}

export function findElectron(packageRoot: string, env: NodeJS.ProcessEnv, isRoot: boolean): ElectronRuntime {
  const { executable, flags } = env.PWB_ELECTRON
    ? { executable: env.PWB_ELECTRON, flags: [] }
    : installedRuntime(packageRoot);
  // Chromium refuses to start its sandbox as root. Everyone else keeps it, whoever ran the set-up.
  return {
    executable,
    flags: [...(isRoot ? [NO_SANDBOX] : []), ...flags.filter((flag) => flag !== NO_SANDBOX)],
  };
}
