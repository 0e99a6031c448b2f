import os from 'node:os';
import path from 'node:path';
import { fail } from '../common/values/diagnostics.ts';
import { dataFolderOf } from '../language/config/data-folder.ts';
import type { ProviderBinary } from './binary.ts';
import { isFolder } from './files.ts';

/** A folder that may hold providers. */
export interface Place {
  readonly folder: string;
  readonly origin: ProviderBinary['origin'];
}

const listed = (paths: string | undefined): string[] => (paths ?? '').split(path.delimiter).filter(Boolean);

/** Where the CLIs look for providers unless they are configured otherwise. */
function implicitMirrors(env: NodeJS.ProcessEnv): string[] {
  const home = env.HOME || os.homedir();
  if (process.platform === 'win32') {
    const appData = env.APPDATA || path.join(home, 'AppData', 'Roaming');
    return ['terraform.d', 'HashiCorp/Terraform'].map((name) => path.join(appData, name, 'plugins'));
  }
  const dataHome = env.XDG_DATA_HOME || path.join(home, '.local', 'share');
  const shared =
    process.platform === 'darwin'
      ? [home, '/'].map((root) => path.join(root, 'Library/Application Support/io.terraform'))
      : [dataHome, ...listed(env.XDG_DATA_DIRS || '/usr/local/share:/usr/share')].map((root) =>
          path.join(root, 'terraform'),
        );
  const owners = [path.join(home, '.terraform.d'), path.join(dataHome, 'opentofu'), ...shared];
  return owners.map((owner) => path.join(owner, 'plugins'));
}

const placesOf = (origin: Place['origin'], folders: readonly string[]): Place[] =>
  [...new Set(folders.map((folder) => path.resolve(folder)))].map((folder) => ({ folder, origin }));

/** In order of preference. Most of them don't exist. */
export function usualPlaces(workspace: string, env: NodeJS.ProcessEnv): Place[] {
  return [
    ...placesOf('workspace', [path.join(dataFolderOf(workspace, env), 'providers')]),
    ...placesOf('mirror', listed(env.PWB_PLUGIN_PATH)),
    ...placesOf('workspace', [path.join(workspace, 'terraform.d', 'plugins')]),
    ...placesOf('mirror', [
      ...implicitMirrors(env),
      ...(env.TF_PLUGIN_CACHE_DIR ? [env.TF_PLUGIN_CACHE_DIR] : []),
    ]),
  ];
}

/** Folders that the user named, so each must exist. */
export async function namedPlaces(pluginDirs: readonly string[]): Promise<Place[]> {
  const places = placesOf('plugin-dir', pluginDirs);
  for (const { folder } of places) {
    if (!(await isFolder(folder))) fail('Plugin folder not found', `There is no folder ${folder}.`);
  }
  return places;
}
