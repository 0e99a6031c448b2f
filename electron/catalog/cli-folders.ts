// Where OpenTofu and Terraform keep a user's files on each system.
import { homeFolder, pathsOn, windowsAppData } from '../workspace/own-folders.ts';

/** The folders of a variable such as PATH. */
export const listedFolders = (list: string | undefined, platform = process.platform): string[] =>
  (list ?? '')
    .split(pathsOn(platform).delimiter)
    .map((folder) => (platform === 'win32' ? folder.replaceAll('"', '') : folder))
    .filter(Boolean);

/** Where the CLIs look for providers unless they are configured otherwise. */
export function implicitMirrors(env: NodeJS.ProcessEnv, platform = process.platform): string[] {
  const paths = pathsOn(platform);
  if (platform === 'win32') {
    const appData = windowsAppData('Roaming', env);
    return ['terraform.d', 'HashiCorp/Terraform'].map((name) => paths.join(appData, name, 'plugins'));
  }
  const home = homeFolder(env, platform);
  const dataHome = env.XDG_DATA_HOME || paths.join(home, '.local', 'share');
  const shared =
    platform === 'darwin'
      ? [home, '/'].map((root) => paths.join(root, 'Library/Application Support/io.terraform'))
      : [dataHome, ...listedFolders(env.XDG_DATA_DIRS || '/usr/local/share:/usr/share', platform)].map(
          (root) => paths.join(root, 'terraform'),
        );
  const owners = [paths.join(home, '.terraform.d'), paths.join(dataHome, 'opentofu'), ...shared];
  return owners.map((owner) => paths.join(owner, 'plugins'));
}

/** Of each list, the first that exists counts. The folders hold further `*.tfrc` files. */
export function cliConfigPlaces(
  env: NodeJS.ProcessEnv,
  platform = process.platform,
): { files: string[]; folders: string[] } {
  const paths = pathsOn(platform);
  const [base, dot, suffix] =
    platform === 'win32'
      ? [windowsAppData('Roaming', env), '', '.rc']
      : [homeFolder(env, platform), '.', 'rc'];
  const xdg = env.XDG_CONFIG_HOME ? [paths.join(env.XDG_CONFIG_HOME, 'opentofu')] : [];
  return {
    files: [
      ...['tofu', 'terraform'].map((cli) => paths.join(base, dot + cli + suffix)),
      ...xdg.map((folder) => paths.join(folder, 'tofurc')),
    ],
    folders: [paths.join(base, `${dot}terraform.d`), ...xdg],
  };
}

/** The usual way to ask for no configuration. */
export const isNullDevice = (file: string, platform = process.platform): boolean =>
  platform === 'win32' ? /(?:^|[\\/])nul[\\/]?$/i.test(file) : file === '/dev/null';
