import {
  formatProviderAddress,
  LEGACY_NAMESPACE,
  OPENTOFU_REGISTRY,
  type ProviderAddress,
  sameProvider,
  TERRAFORM_REGISTRY,
} from '../common/addresses/provider.ts';
import type { Module } from '../language/config/model.ts';

/** One provider that a workspace needs, however many ways its files spell it. */
export interface Requirement {
  /** The addresses to look for, the best first. */
  readonly candidates: readonly ProviderAddress[];
  readonly constraints: string[];
  /** The addresses in the configuration and the state that mean this provider. */
  readonly spellings: ProviderAddress[];
}

const modulesOf = (module: Module): Module[] => [
  module,
  ...[...module.calls.values()].flatMap((call) => modulesOf(call.module)),
];

/** A source without a host means one public registry to Terraform and the other to OpenTofu. */
function couldMean(hostless: ProviderAddress, { host, namespace, type }: ProviderAddress): boolean {
  const isPublic = host === TERRAFORM_REGISTRY || host === OPENTOFU_REGISTRY;
  return hostless.host === '' && isPublic && hostless.namespace === namespace && hostless.type === type;
}

export function requirementsOf(root: Module, stored: readonly ProviderAddress[]): Requirement[] {
  const declared = modulesOf(root).flatMap(({ requiredProviders }) => [...requiredProviders.values()]);
  const withHost = declared.map(({ address }) => address).filter(({ host }) => host !== '');
  const isDeclared = (address: ProviderAddress): boolean =>
    withHost.some((other) => sameProvider(address, other));
  const requirements = new Map<string, Requirement>();
  const require = (address: ProviderAddress, candidates: readonly ProviderAddress[]): Requirement => {
    const key = formatProviderAddress(candidates[0] ?? address);
    const requirement = requirements.get(key) ?? { candidates, constraints: [], spellings: [] };
    requirements.set(key, requirement);
    requirement.spellings.push(address);
    return requirement;
  };

  for (const { address, constraints } of declared) {
    // The host that the state uses is kept, so that the CLI which wrote it finds it unchanged.
    const settled = [...stored.filter((other) => !isDeclared(other)), ...withHost].find((other) =>
      couldMean(address, other),
    );
    require(address, settled
      ? isDeclared(settled)
        ? [settled]
        : [settled, address]
      : [address]).constraints.push(...constraints);
  }
  for (const address of stored) {
    const means = (written: ProviderAddress): boolean =>
      address.namespace === LEGACY_NAMESPACE ? written.type === address.type : couldMean(written, address);
    const known = [...requirements.values()].find(
      ({ spellings }) => !isDeclared(address) && spellings.some(means),
    );
    require(address, known?.candidates ?? [address]);
  }
  return [...requirements.values()];
}
