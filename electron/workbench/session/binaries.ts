import os from 'node:os';
import { identifyBinary, type ProviderBinary } from '../../catalog/binary.ts';
import type { LaunchProfiles } from '../../catalog/launch-profiles.ts';
import { withSchema } from '../../catalog/load-schema.ts';
import { readLockFile } from '../../catalog/lock-file.ts';
import { executableOf } from '../../catalog/packages.ts';
import { rememberBinary, rememberedBinaries, rememberedSighting } from '../../catalog/remembered.ts';
import { verify } from '../../catalog/verify.ts';
import { type ProviderAddress, sameProvider } from '../../common/addresses/provider.ts';
import { freeName } from '../../common/forms/outline.ts';
import { type Requirement, requirementsOf, withRequirement } from '../../common/forms/requirements.ts';
import type { Documents } from '../../workspace/documents.ts';
import type { Base } from '../../workspace/reach.ts';

export interface TrialOptions {
  /** The workspace that it is for, whose lock file comes first. */
  readonly folder?: string;
  readonly env: NodeJS.ProcessEnv;
  readonly signal: AbortSignal;
  readonly profiles?: LaunchProfiles;
}

/** By type alone, since the binary takes the address of the workspace's entry. */
async function mayBreakLock(
  binary: ProviderBinary,
  folder: string,
  env: NodeJS.ProcessEnv,
): Promise<boolean> {
  const locks = await readLockFile(folder).catch(() => undefined);
  if (!locks) return true;
  const selection = { sighting: rememberedSighting(binary), address: binary.address, reason: '' };
  for (const locked of locks.filter(({ address }) => address.type === binary.address.type))
    if ((await verify(selection, locked, env)).verdict === 'mismatch') return true;
  return false;
}

/**
 * Runs a binary not seen before, so that one that is no working provider is refused before anything is written.
 * One that the lock file may refuse is not run: the workspace shows why, and waits for the user's decision.
 */
export async function tryBinary(
  given: string,
  { folder, env, signal, profiles }: TrialOptions,
): Promise<ProviderBinary> {
  const path = await executableOf(given, env);
  const binary = await identifyBinary(path);
  if (folder === undefined || !(await mayBreakLock(binary, folder, env))) {
    const profile = await profiles?.of(binary.address);
    await withSchema({ path, cwd: os.tmpdir(), env, profile, signal }, () => undefined);
  }
  signal.throwIfAborted();
  return binary;
}

const withHost = (address: ProviderAddress, { host }: ProviderAddress): ProviderAddress =>
  address.host ? address : { ...address, host };

function entryFor(
  requirements: readonly Requirement[],
  addresses: readonly ProviderAddress[],
): Requirement | undefined {
  const firstWhere = (
    fits: (entry: ProviderAddress, wanted: ProviderAddress) => boolean,
  ): Requirement | undefined =>
    addresses.flatMap((wanted) => requirements.filter(({ address }) => address && fits(address, wanted)))[0];
  return (
    firstWhere((entry, wanted) => sameProvider(withHost(entry, wanted), wanted)) ??
    firstWhere((entry, wanted) => entry.type === wanted.type)
  );
}

/** Makes the workspace use this binary: for the entry that it already has, or a new one. Returns the local name. */
export async function adoptBinary(base: Base, documents: Documents, binary: ProviderBinary): Promise<string> {
  // The user may have given this binary another address.
  const earlier = (await rememberedBinaries(base.folder)).filter(({ path }) => path === binary.path);
  let { address } = binary;
  let name = address.type;
  await documents.change((files) => {
    const requirements = requirementsOf(files);
    const entry = entryFor(requirements, [...earlier.map((known) => known.address), address]);
    name =
      entry?.name ??
      freeName(name, (candidate) => requirements.some((other) => other.name === candidate), '-');
    address = withHost(entry?.address ?? address, address);
    return entry ? undefined : withRequirement(files, name, address);
  });
  await rememberBinary(base, { ...binary, address });
  return name;
}
