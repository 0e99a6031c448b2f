import path from 'node:path';
import { parseProviderAddress, type ProviderAddress } from '../common/addresses/provider.ts';
import type { Layout } from '../common/contract/catalog.ts';
import { goPlatform, platformName } from '../plugin/process/platform.ts';
import { parseVersion } from './versions.ts';

/** As Go names it: `linux_amd64`. */
export const PLATFORM = platformName(goPlatform());

/** What a file's path says about the provider in it. */
export interface PathFacts {
  readonly type: string;
  /** Absent where the path names neither, as a flat binary's. */
  readonly owner?: Omit<ProviderAddress, 'type'>;
  readonly version?: string;
  readonly platform: string;
  readonly layout: Layout;
}

const FILE_NAME = /^terraform-provider-([^_.]+)(?:_v?(\d[^_]*))?(?:[_.].*)?$/i;
const SIDE_FILE = /SHA256SUMS|\.(?:json|sig|asc|sha256|txt|md|log|tar|gz|tgz)$/i;
const PLATFORM_NAME = /^(?:linux|darwin|windows|[a-z]+bsd|solaris|illumos|aix|plan9)_[a-z\d]+$/;
/** Tells a host from any other folder that happens to stand above a namespace. */
const HOST = /^(?:localhost|[^.].*[.:].+)$/;

export const isArchive = (file: string): boolean => /\.zip$/i.test(file);

/** Reads `terraform-provider-TYPE_vVERSION_x5`, in which everything after the type is optional. */
export function readFileName(name: string): { type: string; version?: string } | undefined {
  const [, type, version = ''] = FILE_NAME.exec(name.replace(/\.(?:exe|zip)$/i, '')) ?? [];
  return type === undefined || SIDE_FILE.test(name)
    ? undefined
    : { type: type.toLowerCase(), ...(parseVersion(version) && { version }) };
}

/** Takes the folders from the type's upwards. */
function ownerOf([type = '', namespace = '', host = '']: readonly string[]): PathFacts['owner'] {
  const address = HOST.test(host) ? parseProviderAddress(`${host}/${namespace}/${type}`) : undefined;
  return address && { host: address.host, namespace: address.namespace };
}

/** Undefined unless the file is named as a provider is. */
export function readPath(file: string): PathFacts | undefined {
  const [name = '', ...above] = file.split(path.sep).toReversed();
  const named = readFileName(name);
  if (!named) return undefined;
  const [parent = '', version = '', type = ''] = above;
  if (isArchive(name)) {
    const platform = name.slice(0, -'.zip'.length).split('_').slice(-2).join('_');
    return {
      ...named,
      owner: parent.toLowerCase() === named.type ? ownerOf(above) : undefined,
      platform: PLATFORM_NAME.test(platform) ? platform : PLATFORM,
      layout: 'packed',
    };
  }
  const platform = PLATFORM_NAME.test(parent) ? parent : undefined;
  return platform && parseVersion(version) && type.toLowerCase() === named.type
    ? { type: named.type, owner: ownerOf(above.slice(2)), version, platform, layout: 'unpacked' }
    : { ...named, platform: platform ?? PLATFORM, layout: 'flat' };
}
