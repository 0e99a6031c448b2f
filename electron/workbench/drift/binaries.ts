// Which binaries could serve a provider that a state names.
import os from 'node:os';
import { listProviders } from '../../catalog/inventory.ts';
import { readLockFile } from '../../catalog/lock-file.ts';
import { compareVersionTexts } from '../../catalog/versions.ts';
import {
  formatProviderAddress,
  isPublicRegistry,
  LEGACY_NAMESPACE,
  parseProviderAddress,
  type ProviderAddress,
} from '../../common/addresses/provider.ts';
import type { PackageView } from '../../common/contract/catalog.ts';
import type { StateBinary } from '../../common/contract/drift.ts';
import { isWithin } from '../../workspace/files.ts';
import type { Settings } from '../session/settings.ts';
import { mayRun } from '../session/trust.ts';

export interface BinarySearch {
  /** The real path of the state file's folder. */
  readonly folder: string;
  readonly env: NodeJS.ProcessEnv;
  readonly pluginDirs?: readonly string[];
  /** What the user has trusted. */
  readonly settings: Settings;
}

/** Both public registries serve the same providers, and a legacy address names no owner. */
function serves(found: ProviderAddress | undefined, wanted: ProviderAddress): boolean {
  if (found?.type !== wanted.type) return false;
  if (wanted.namespace === LEGACY_NAMESPACE) return found.namespace === 'hashicorp';
  const isSameHost = found.host === wanted.host || [found.host, wanted.host].every(isPublicRegistry);
  return isSameHost && found.namespace === wanted.namespace;
}

function isBeside(found: PackageView, { folder, env, settings }: BinarySearch): boolean {
  // What the user has installed in the home folder did not come with a file that was saved there.
  const isUsersOwn = found.origin === 'plugin-dir' || isWithin(folder, env.HOME || os.homedir());
  const comesWithFolder = found.namedByWorkspace === true || found.origin === 'remembered';
  return (comesWithFolder || !isUsersOwn) && !mayRun(found, folder, settings);
}

/** Best first: a development override, the version in a lock file beside the state, or else the newest release. */
export async function binaryLister(
  search: BinarySearch,
): Promise<(wanted: ProviderAddress) => StateBinary[]> {
  const [{ packages }, locks] = await Promise.all([
    listProviders(search),
    readLockFile(search.folder).catch(() => []),
  ]);
  return (wanted) => {
    const locked = locks.find(({ address }) => serves(address, wanted))?.version;
    const doubt = ({ origin, address, version }: PackageView): number =>
      origin === 'dev-override'
        ? 0
        : !address
          ? 4
          : locked && version === locked
            ? 1
            : version?.includes('-')
              ? 3
              : 2;
    const isOtherHost = ({ address }: PackageView): number =>
      Number(address !== formatProviderAddress(wanted));
    return packages
      .filter(
        ({ address, type, passedOver }) =>
          !passedOver && (address ? serves(parseProviderAddress(address), wanted) : type === wanted.type),
      )
      .sort(
        (a, b) =>
          doubt(a) - doubt(b) || compareVersionTexts(b.version, a.version) || isOtherHost(a) - isOtherHost(b),
      )
      .map((found) => ({ path: found.path, version: found.version, isBeside: isBeside(found, search) }));
  };
}

/** What to install for a provider. */
export const sourceOf = ({ namespace, type, host }: ProviderAddress): string =>
  namespace === LEGACY_NAMESPACE
    ? `hashicorp/${type}`
    : formatProviderAddress({ namespace, type, host: isPublicRegistry(host) ? '' : host });
