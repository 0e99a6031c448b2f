import path from 'node:path';
import type { ProviderAddress } from '../common/addresses/provider.ts';
import type { Origin } from '../common/contract/catalog.ts';
import { type Diagnostic, diagnosticsOf, fail } from '../common/values/diagnostics.ts';
import { dataFolderOf } from '../language/config/data-folder.ts';
import { homeFolder, ownFolder } from '../workspace/own-folders.ts';
import { addedFolders } from './added-folders.ts';
import { type AddressFilter, readCliConfig } from './cli-config.ts';
import { implicitMirrors, listedFolders } from './cli-folders.ts';
import { isFolder, passesThrough } from './files.ts';

/** A folder that may hold providers. */
export interface Place {
  readonly folder: string;
  readonly origin: Origin;
  /** The workspace, and not the user, decides what this path leads to. */
  readonly namedByWorkspace?: boolean;
  readonly filter?: AddressFilter;
  /** The provider whose `dev_overrides` folder this is. */
  readonly overrides?: ProviderAddress;
  /** An implicit mirror, where the CLI configuration has a `provider_installation` block. */
  readonly turnedOff?: boolean;
}

export interface ProviderSearch {
  /** The workspace. */
  readonly folder?: string;
  /** Searched in place of the usual folders. */
  readonly pluginDirs?: readonly string[];
  readonly env?: NodeJS.ProcessEnv;
}

export interface Places {
  /** In order of preference. Most of them don't exist. */
  readonly places: readonly Place[];
  readonly cliConfigFiles: readonly string[];
  /** Warnings of settings that could not be read. */
  readonly problems: readonly Diagnostic[];
}

/** A mirror of ours, in the unpacked layout, for providers that belong to no one workspace. */
export const installedFolder = (env: NodeJS.ProcessEnv): string =>
  path.join(ownFolder('data', env), 'providers');

const placesOf = (origin: Origin, folders: readonly string[]): Place[] =>
  [...new Set(folders.map((folder) => path.resolve(folder)))].map((folder) => ({ folder, origin }));

async function usualPlaces(workspace: string | undefined, env: NodeJS.ProcessEnv): Promise<Places> {
  const config = await readCliConfig(env);
  const problems = [...config.problems];
  const added = await addedFolders(env).catch((error: unknown) => {
    problems.push(...diagnosticsOf(error));
    return [];
  });
  const own = (origin: Origin, ...names: string[]): Place[] =>
    workspace ? [{ folder: path.resolve(workspace, ...names), origin, namedByWorkspace: true }] : [];
  const configured = (origin: Origin, written: string, files: readonly string[]): Place[] =>
    !path.isAbsolute(written) || files.some((file) => workspace && passesThrough(workspace, file))
      ? own(origin, written)
      : placesOf(origin, [written]);
  const data = dataFolderOf(workspace ?? '', env);
  const places = [
    ...config.devOverrides.flatMap(({ address, path: written, file }) =>
      configured('dev-override', written, [file]).map((place) => ({ ...place, overrides: address })),
    ),
    ...own('workspace', data, 'providers'),
    ...own('workspace-plugins', data, 'plugins'),
    ...placesOf('plugin-path', listedFolders(env.PWB_PLUGIN_PATH)),
    ...placesOf('added', added),
    ...placesOf('installed', [installedFolder(env)]),
    ...(config.methods ?? []).flatMap((filter) =>
      filter.kind === 'filesystem_mirror'
        ? configured('mirror', filter.path, [filter.file]).map((place) => ({ ...place, filter }))
        : [],
    ),
    ...[
      ...own('implicit-mirror', 'terraform.d', 'plugins'),
      ...placesOf('implicit-mirror', implicitMirrors(env)),
    ].map((place) => ({ ...place, turnedOff: config.methods !== undefined })),
    ...placesOf('nix', [
      ...listedFolders(env.NIX_TERRAFORM_PLUGIN_DIR),
      path.join(homeFolder(env), '.nix-profile', 'libexec', 'terraform-providers'),
    ]),
    ...(config.pluginCacheDir ? configured('plugin-cache', config.pluginCacheDir, config.files) : []),
  ];
  return {
    places,
    cliConfigFiles: config.files,
    problems: problems.map((problem) => ({ ...problem, severity: 'warning' })),
  };
}

/** Folders that the user named, so each must exist. */
export async function namedPlaces(pluginDirs: readonly string[]): Promise<Place[]> {
  const places = placesOf('plugin-dir', pluginDirs);
  for (const { folder } of places) {
    if (!(await isFolder(folder))) fail('Plugin folder not found', `There is no folder ${folder}.`);
  }
  return places;
}

export async function placesFor({
  folder,
  pluginDirs = [],
  env = process.env,
}: ProviderSearch): Promise<Places> {
  if (pluginDirs.length === 0) return usualPlaces(folder, env);
  return { places: await namedPlaces(pluginDirs), cliConfigFiles: [], problems: [] };
}
