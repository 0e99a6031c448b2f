import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url));

function userCacheFolder(): string {
  if (process.env.XDG_CACHE_HOME) return process.env.XDG_CACHE_HOME;
  if (process.platform === 'darwin') return path.join(os.homedir(), 'Library', 'Caches');
  return process.env.LOCALAPPDATA ?? path.join(os.homedir(), '.cache');
}

/** Shared by every checkout. Read once, so a test may move XDG_CACHE_HOME and still find its tools. */
export const toolsFolder = path.resolve(
  process.env.PWB_TOOLS_DIR || path.join(userCacheFolder(), 'provider-workbench-tools'),
);

/** What set-up remembers about this checkout. It goes away with the dependencies it describes. */
export const checkoutCacheFolder = path.join(projectRoot, 'node_modules', '.cache', 'provider-workbench');
