// What Electron needs from a Linux system. Other platforms need nothing.
import fs from 'node:fs';
import path from 'node:path';
import { capture, type Command, findOnPath, isRoot, runQuietly, SetupError } from './commands.ts';
import type { ElectronRuntime } from './electron.ts';
import { toolsFolder } from './locations.ts';
import { withLock } from './lock.js';

// Debian 13 and Ubuntu 24.04 renamed some libraries, hence the alternatives.
const libraryPackages = [
  'libgtk-3-0t64 | libgtk-3-0',
  'libasound2t64 | libasound2',
  'libnss3',
  'libgbm1',
  'libxss1',
  'libxtst6',
  'fonts-dejavu-core',
];
const displayPackages = ['xvfb', 'xauth'];

function needsVirtualDisplay(): boolean {
  return process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY;
}

/** The same command, under a virtual display if there is no real one. */
export function withDisplay(command: Command): Command {
  if (!needsVirtualDisplay()) return command;
  return ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1920x1200x24', ...command];
}

export function requireRealDisplay(): void {
  if (needsVirtualDisplay()) {
    throw new SetupError('There is no display for the window: neither DISPLAY nor WAYLAND_DISPLAY is set.');
  }
}

async function missingLibraries(executable: string): Promise<string[]> {
  if (!findOnPath('ldd')) return [];
  const { stdout } = await capture(['ldd', executable]);
  return [...new Set(stdout.match(/\S+(?= => not found)/g))];
}

async function installPackages(missing: string[], packages: string[]): Promise<void> {
  const problem = `This system lacks ${missing.join(', ')}.`;
  const wanted = packages.join(', ');
  if (!findOnPath('apt-get')) {
    throw new SetupError(`${problem} Install your distribution's counterparts of Debian's ${wanted}.`);
  }
  if (!isRoot()) {
    throw new SetupError(`${problem} Run:\n\n  sudo apt-get update && sudo apt-get satisfy '${wanted}'\n`);
  }
  console.error(`${problem} Installing with apt-get`);
  await withLock(path.join(toolsFolder, 'apt.lock'), async () => {
    await runQuietly(['apt-get', 'update']);
    await runQuietly(['apt-get', 'satisfy', '--yes', '--no-install-recommends', wanted], {
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    });
  });
}

/** Chromium's sandbox needs unprivileged user namespaces, or else a helper that is setuid root. */
async function warnIfSandboxCannotStart(runtime: ElectronRuntime): Promise<void> {
  const helper = path.join(runtime.folder, 'chrome-sandbox');
  const { uid, mode } = fs.statSync(helper);
  const isSetuidRoot = uid === 0 && (mode & 0o4000) !== 0;
  if (isRoot() || isSetuidRoot || !findOnPath('unshare')) return;
  if ((await capture(['unshare', '--user', '--map-root-user', 'true'])).status === 0) return;
  const quoted = `'${helper.replaceAll("'", `'\\''`)}'`;
  console.error(
    "This system restricts user namespaces, so Electron's sandbox needs its helper to be setuid root. Run:\n\n" +
      `  sudo chown root ${quoted} && sudo chmod 4755 ${quoted}\n`,
  );
}

/** As root on Debian, installs what the runtime lacks. Anyone else is told the one command that does. */
export async function prepareSystem(
  runtime: ElectronRuntime,
  needs: { virtualDisplay: boolean },
): Promise<void> {
  if (process.platform !== 'linux') return;
  const libraries = await missingLibraries(runtime.executable);
  const wantsDisplay = needs.virtualDisplay && needsVirtualDisplay();
  const programs = wantsDisplay ? ['xvfb-run', 'xauth'].filter((program) => !findOnPath(program)) : [];
  const packages = [
    ...(libraries.length > 0 ? libraryPackages : []),
    ...(programs.length > 0 ? displayPackages : []),
  ];
  if (packages.length > 0) await installPackages([...libraries, ...programs], packages);
  await warnIfSandboxCannotStart(runtime);
}
