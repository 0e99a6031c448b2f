import fs from 'node:fs/promises';
import path from 'node:path';
import {
  parseProviderAddress,
  type ProviderAddress,
  TERRAFORM_REGISTRY,
} from '../common/addresses/provider.ts';
import { parseVersion } from './versions.ts';

export interface ProviderBinary {
  /** Absolute. Symbolic links are not resolved. */
  readonly path: string;
  readonly address: ProviderAddress;
  readonly version?: string;
  /** `workspace` stands for a binary inside the workspace folder. */
  readonly origin: 'opened' | 'remembered' | 'plugin-dir' | 'workspace' | 'mirror';
}

export type BinaryIdentity = Pick<ProviderBinary, 'address' | 'version'>;

const FILE_NAME = /^terraform-provider-([^_.]+)(?:_v?(\d[^_]*))?(?:[_.].*)?$/i;
const PLATFORM = /^[a-z\d]+_[a-z\d]+$/;
/** Tells a host from any other folder that happens to stand five levels up. */
const HOST = /^(?:localhost|[^.].*[.:].+)$/;

/** Reads `terraform-provider-TYPE_vVERSION_x5`, in which everything after the type is optional. */
export function readFileName(name: string): { type: string; version?: string } | undefined {
  const [, type, version = ''] = FILE_NAME.exec(name.replace(/\.exe$/i, '')) ?? [];
  return type === undefined
    ? undefined
    : { type: type.toLowerCase(), ...(parseVersion(version) && { version }) };
}

function readUnpackedPath(file: string): BinaryIdentity | undefined {
  const [, platform = '', version = '', type, namespace, host = ''] = file.split(path.sep).toReversed();
  const fits = PLATFORM.test(platform) && parseVersion(version) && HOST.test(host);
  const address = fits ? parseProviderAddress(`${host}/${namespace}/${type}`) : undefined;
  return address && { address, version };
}

async function withRealPath(file: string): Promise<string[]> {
  // Whoever starts the binary says what is wrong with it.
  return [file, await fs.realpath(file).catch(() => file)];
}

/** What the folders around a binary say it is, if they are `HOST/NAMESPACE/TYPE/VERSION/OS_ARCH`. */
export async function identityFromLayout(file: string): Promise<BinaryIdentity | undefined> {
  return (await withRealPath(file)).map(readUnpackedPath).find(Boolean);
}

function validType(name: string): string {
  const words = name.toLowerCase().match(/[a-z\d]+/g) ?? [];
  // The CLIs refuse a type that starts with "terraform-", and a local name that starts with a digit.
  return words.join('-').replace(/^(?:terraform-|[\d-])+/, '') || 'provider';
}

async function identityFromName(file: string): Promise<BinaryIdentity> {
  const named = (await withRealPath(file)).map((each) => readFileName(path.basename(each))).find(Boolean);
  const address = parseProviderAddress(`${TERRAFORM_REGISTRY}/hashicorp/${named?.type ?? ''}`) ?? {
    host: TERRAFORM_REGISTRY,
    namespace: 'hashicorp',
    type: validType(named?.type ?? path.parse(file).name),
  };
  return { address, ...(named?.version !== undefined && { version: named.version }) };
}

/** Names a binary from its path alone, without running it. */
export async function identifyBinary(given: string): Promise<ProviderBinary> {
  const file = path.resolve(given);
  const identity = (await identityFromLayout(file)) ?? (await identityFromName(file));
  return { path: file, ...identity, origin: 'opened' };
}
