import path from 'node:path';
import { capture, type Output } from '../../scripts/setup/commands.ts';
import { projectRoot } from '../../scripts/setup/locations.ts';
import { labEnv, pluginDir } from './lab.ts';

/** The built command line: `npm test` builds it, and so does `npm run build:node`. */
export const pwbPath = path.join(projectRoot, 'dist', 'pwb.js');

export interface PwbOptions {
  /** Laid over `pwbEnv()`. */
  env?: NodeJS.ProcessEnv;
}

/** `labEnv()`, with the current providers on the search path. */
export function pwbEnv(): Record<string, string> {
  return { ...labEnv(), PWB_PLUGIN_PATH: pluginDir };
}

/** Runs `pwb` in a folder, without a terminal. A failure is a `status`, not an exception. */
export function pwb(folder: string, args: readonly string[], options: PwbOptions = {}): Promise<Output> {
  return capture([process.execPath, pwbPath, ...args], { cwd: folder, env: { ...pwbEnv(), ...options.env } });
}
