import fs from 'node:fs';
import path from 'node:path';
import { packageCommand, run } from '../setup/commands.ts';
import { installElectron } from '../setup/electron.ts';
import { buildApp } from './build.ts';

/** Makes the app as a folder in release/, around the runtime that set-up installed. */
export async function main(args: string[]): Promise<void> {
  const { folder } = await installElectron();
  const version = fs.readFileSync(path.join(folder, 'version'), 'utf8').trim();
  await buildApp();
  const runtime = [`--config.electronDist=${folder}`, `--config.electronVersion=${version}`];
  await run(packageCommand('electron-builder', 'electron-builder', '--dir', ...runtime, ...args));
}
