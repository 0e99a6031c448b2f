import os from 'node:os';
import path from 'node:path';

const NAME = 'provider-workbench';
const PLACES = {
  config: { xdg: 'XDG_CONFIG_HOME', unix: '.config', mac: 'Application Support' },
  data: { xdg: 'XDG_DATA_HOME', unix: '.local/share', mac: 'Application Support' },
  cache: { xdg: 'XDG_CACHE_HOME', unix: '.cache', mac: 'Caches' },
} as const;

export const pathsOn = (platform: NodeJS.Platform): typeof path.posix =>
  platform === 'win32' ? path.win32 : path.posix;

/** Windows programs ignore the HOME that Git Bash sets. */
export const homeFolder = (env: NodeJS.ProcessEnv, platform = process.platform): string =>
  (platform === 'win32' ? env.USERPROFILE : env.HOME) || os.homedir();

/** What is in `Roaming` follows a Windows user from machine to machine. */
export const windowsAppData = (kind: 'Roaming' | 'Local', env: NodeJS.ProcessEnv): string =>
  (kind === 'Roaming' ? env.APPDATA : env.LOCALAPPDATA) ||
  path.win32.join(homeFolder(env, 'win32'), 'AppData', kind);

/** Where the app and `pwb` keep their settings, their data such as scratch workspaces, or their cache. */
export function ownFolder(
  kind: keyof typeof PLACES,
  env: NodeJS.ProcessEnv,
  platform = process.platform,
): string {
  const paths = pathsOn(platform);
  const { xdg, unix, mac } = PLACES[kind];
  const chosen = env[xdg];
  if (chosen && paths.isAbsolute(chosen)) return paths.join(chosen, NAME);
  if (platform !== 'win32')
    return paths.join(homeFolder(env, platform), platform === 'darwin' ? `Library/${mac}` : unix, NAME);
  // Providers are too large to roam.
  return kind === 'config'
    ? paths.join(windowsAppData('Roaming', env), NAME)
    : paths.join(windowsAppData('Local', env), NAME, kind);
}
