import fs from 'node:fs/promises';
import path from 'node:path';
import {
  parseProviderAddress,
  type ProviderAddress,
  TERRAFORM_REGISTRY,
} from '../common/addresses/provider.ts';
import type { Endpoint } from '../common/attach/reattach.ts';
import type { Origin } from '../common/contract/catalog.ts';
import { readFileName, readPath } from './layouts.ts';

export interface ProviderBinary {
  /** Absolute. Symbolic links are not resolved. */
  readonly path: string;
  readonly address: ProviderAddress;
  readonly version?: string;
  readonly origin: Origin;
  /** The zip file that it was unpacked from. */
  readonly archive?: string;
  /** The workspace, and not the user, decides what its path leads to. */
  readonly namedByWorkspace?: boolean;
  /** It is running already, and `path` is only where it listens. */
  readonly attached?: Endpoint;
}

export type BinaryIdentity = Pick<ProviderBinary, 'address' | 'version'>;

async function withRealPath(file: string): Promise<string[]> {
  // Whoever starts the binary says what is wrong with it.
  return [file, await fs.realpath(file).catch(() => file)];
}

/** What the folders around a binary say it is, if they are `HOST/NAMESPACE/TYPE/VERSION/OS_ARCH`. */
export async function identityFromLayout(file: string): Promise<BinaryIdentity | undefined> {
  const { owner, type, version } = (await withRealPath(file)).map(readPath).find((each) => each?.owner) ?? {};
  return owner && type ? { address: { ...owner, type }, version } : undefined;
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
