import fs from 'node:fs';
import path from 'node:path';
import { capture, type Command, findOnPath, packageCommand, run, SetupError } from '../setup/commands.ts';
import { installElectron } from '../setup/electron.ts';
import { projectRoot } from '../setup/locations.ts';
import { buildApp } from './build.ts';

const NO_BUILD = '--no-build';
const LINUX_PACKAGES = ['deb', 'AppImage'];
const DOWNLOAD_FAILURE =
  /\b(ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ECONNRESET|ENETUNREACH|ETIMEDOUT)\b|fetch failed|Response code \d{3}|tunneling socket/;

const builder = (...args: string[]): Command =>
  packageCommand('electron-builder', 'electron-builder', '--publish=never', ...args);

const env = {
  // electron-builder would ask the registry for a newer version of itself.
  NO_UPDATE_NOTIFIER: '1',
  // electron-builder would download fpm to make the deb.
  ...(findOnPath('dpkg-deb') && { CUSTOM_FPM_PATH: path.join(projectRoot, 'scripts', 'make-deb.js') }),
  ...process.env,
};

/** False if the tools for this kind of package cannot be downloaded. */
async function makePackage(kind: string, folder: string, settings: string[]): Promise<boolean> {
  console.error(`Making the ${kind}`);
  const command = builder(`--prepackaged=${folder}`, '--linux', kind, ...settings);
  const { status, stdout, stderr } = await capture(command, { cwd: projectRoot, env });
  if (status === 0) return true;
  const cause = DOWNLOAD_FAILURE.exec(stdout + stderr)?.[0];
  if (!cause) throw new SetupError(`The ${kind} could not be made:\n${stdout}${stderr}`);
  console.error(
    `No ${kind} was made: electron-builder could not download its tools for that (${cause}). ` +
      'They are on GitHub, unless ELECTRON_BUILDER_BINARIES_MIRROR names a mirror.',
  );
  return false;
}

/** One step a package, so that one whose tools cannot be had does not stop the others. */
async function distributeForLinux(named: string[], settings: string[], output: string): Promise<void> {
  const runtime = await installElectron();
  const version = fs.readFileSync(path.join(runtime.folder, 'version'), 'utf8').trim();
  const all = [
    `--config.electronDist=${runtime.folder}`,
    `--config.electronVersion=${version}`,
    // It names the folder in /opt, and Chromium cannot start its setuid sandbox from a path with a space.
    '--config.productName=provider-workbench',
    ...settings,
  ];
  await run(builder('--dir', ...all), { env });
  const folder = path.join(
    output,
    process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`,
  );
  // Electron's demonstration, which electron-builder removes only from a runtime that it downloaded itself.
  fs.rmSync(path.join(folder, 'resources', 'default_app.asar'), { force: true });

  const missing: string[] = [];
  for (const kind of named.length > 0 ? named : LINUX_PACKAGES)
    if (kind !== 'dir' && !(await makePackage(kind, folder, all))) missing.push(kind);
  if (missing.some((kind) => named.includes(kind))) throw new SetupError(`Not made: ${missing.join(', ')}.`);
}

/** Arguments: kinds of package, by default all of this system's; `--no-build`; electron-builder's own, as `--name=value`. */
export async function main(args: string[]): Promise<void> {
  const named = args.filter((arg) => !arg.startsWith('-'));
  const settings = args.filter((arg) => arg.startsWith('-') && arg !== NO_BUILD);
  const output = path.resolve(projectRoot, process.env.PWB_RELEASE_DIR || 'release');
  settings.push(`--config.directories.output=${output}`);
  const isLinux = process.platform === 'linux';
  const foreign = named.find((kind) => isLinux && kind !== 'dir' && !LINUX_PACKAGES.includes(kind));
  if (foreign) {
    throw new SetupError(
      `Linux makes dir, deb and AppImage, not ${foreign}. The dmg is made on macOS, and nsis on Windows.`,
    );
  }
  if (!args.includes(NO_BUILD)) await buildApp();
  if (isLinux) await distributeForLinux(named, settings, output);
  else await run(builder(process.platform === 'darwin' ? '--mac' : '--win', ...named, ...settings), { env });
  console.error(`The results are in ${output}`);
}
