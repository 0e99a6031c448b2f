import {
  LEGACY_NAMESPACE,
  OPENTOFU_REGISTRY,
  type ProviderAddress,
  sameProvider,
  TERRAFORM_REGISTRY,
} from '../common/addresses/provider.ts';
import { parseConstraints, satisfies } from './constraints.ts';
import type { LockedProvider } from './lock-file.ts';
import { compareVersionTexts } from './versions.ts';

/** What a configuration asks for, narrowed by the lock file. */
export interface ProviderRequest {
  /** As it was asked for, perhaps without a host. */
  readonly address: ProviderAddress;
  /** The full addresses that would do, best first. */
  readonly choices: readonly [ProviderAddress, ...ProviderAddress[]];
  /** A legacy address names only a type, so any owner will do. */
  readonly anyOwner: boolean;
  readonly constraints: string;
  readonly locked?: LockedProvider;
}

/** Terraform's registry comes first, because both CLIs accept it in state. */
export function possibleAddresses({ host, namespace, type }: ProviderAddress): ProviderRequest['choices'] {
  const legacy = namespace === LEGACY_NAMESPACE;
  if (host && !legacy) return [{ host, namespace, type }];
  const at = (registry: string): ProviderAddress => ({
    host: registry,
    namespace: legacy ? 'hashicorp' : namespace,
    type,
  });
  return [at(TERRAFORM_REGISTRY), at(OPENTOFU_REGISTRY)];
}

export function makeRequest(
  address: ProviderAddress,
  constraintTexts: readonly string[],
  locks: readonly LockedProvider[],
): ProviderRequest {
  const constraints = [...new Set(constraintTexts.filter((text) => parseConstraints(text).length > 0))].join(
    ', ',
  );
  const choices = possibleAddresses(address);
  const anyOwner = address.namespace === LEGACY_NAMESPACE;
  const locked =
    choices.flatMap((choice) => locks.filter((lock) => sameProvider(lock.address, choice)))[0] ??
    locks.find((lock) => anyOwner && lock.address.type === address.type);
  return locked
    ? { address, choices: [locked.address], anyOwner: false, constraints, locked }
    : { address, choices, anyOwner, constraints };
}

/** A binary without a version does only where no version is asked for. */
export function versionFits({ constraints, locked }: ProviderRequest, version: string | undefined): boolean {
  if (version === undefined) return !locked && constraints === '';
  return locked ? compareVersionTexts(version, locked.version) === 0 : satisfies(version, constraints);
}

/** The position of an owner among the choices, or -1 if it won't do. */
export function ownerRank(
  { choices, anyOwner }: ProviderRequest,
  owner: Omit<ProviderAddress, 'type'>,
): number {
  const rank = choices.findIndex(
    ({ host, namespace }) => host === owner.host && namespace === owner.namespace,
  );
  return rank < 0 && anyOwner ? choices.length : rank;
}
