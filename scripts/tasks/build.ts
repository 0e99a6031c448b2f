import path from 'node:path';
import { type Command, optionally, packageCommand, run, SetupError } from '../setup/commands.ts';
import { installElectron } from '../setup/electron.ts';
import { checkoutCacheFolder } from '../setup/locations.ts';
import { withLock } from '../setup/lock.js';

async function buildInto(outputFolder: string, ...steps: Command[]): Promise<void> {
  await withLock(path.join(checkoutCacheFolder, `${outputFolder}.lock`), async () => {
    console.error(`Building ${outputFolder}/`);
    for (const step of steps) await run(step);
  });
}

/** The window: main process, preload script and renderer. */
export function buildApp(): Promise<void> {
  return buildInto('out', packageCommand('electron-vite', 'electron-vite', 'build', '--logLevel=warn'));
}

/** `pwb`, the library and its declarations. */
export function buildNode(): Promise<void> {
  return buildInto(
    'dist',
    packageCommand('vite', 'vite', 'build', '--config=vite.node.config.ts', '--logLevel=warn'),
    packageCommand('typescript', 'tsc', '--project', 'tsconfig.library.json'),
  );
}

/** Without a part, it also installs a runtime for `pwb open`. `package` is all that npm ships, and needs none. */
export async function main([part]: string[]): Promise<void> {
  if (part === 'app') return buildApp();
  if (part === 'node') return buildNode();
  if (part !== undefined && part !== 'package')
    throw new SetupError('Usage: npm run build [-- app | node | package]');
  await buildNode();
  await buildApp();
  if (part === 'package') return;
  await optionally('The build is complete, but `pwb open` has no runtime yet.', installElectron);
}
