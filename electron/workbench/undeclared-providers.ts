import { providerFinder } from '../catalog/locate.ts';
import {
  formatProviderAddress,
  isPublicRegistry,
  LEGACY_NAMESPACE,
  parseProviderAddress,
  type ProviderAddress,
} from '../common/addresses/provider.ts';
import { fail } from '../common/values/diagnostics.ts';
import type { Module } from '../language/config/model.ts';
import { impliedRequirement } from '../language/config/providers.ts';
import type { State } from '../state/model.ts';
import { startOfFile } from '../workspace/sources.ts';
import type { ProviderPool } from './provider-pool.ts';
import { modulesOf, storedProviders } from './provider-requirements.ts';
import type { UndeclaredProvider } from './workspace-access.ts';
import { type ProviderOptions, resolveProviders } from './workspace-providers.ts';

/** The two public registries count as one, under the first spelling. */
function distinct(addresses: readonly ProviderAddress[]): ProviderAddress[] {
  const nameOf = (address: ProviderAddress): string =>
    formatProviderAddress(isPublicRegistry(address.host) ? { ...address, host: '' } : address);
  return [...new Map(addresses.toReversed().map((address) => [nameOf(address), address])).values()];
}

/** The provider of that name that the workspace uses elsewhere, or else the CLIs' default, or else the one that is installed. */
async function sourceFor(
  implied: ProviderAddress,
  root: Module,
  state: State,
  options: ProviderOptions,
): Promise<ProviderAddress> {
  const { type } = implied;
  const declared = modulesOf(root).flatMap(({ requiredProviders }) => [...requiredProviders.values()]);
  const used = [...declared.map(({ address }) => address), ...storedProviders(state)].filter(
    (address) => address.type === type && address.namespace !== LEGACY_NAMESPACE,
  );
  const wanted = { address: implied, constraints: [] };
  const found = used.length === 0 ? await providerFinder([wanted], options)(wanted) : undefined;
  // With its host, either CLI takes the very provider that was used.
  if (found?.binary) return found.binary.address;
  const installed = (found?.sightings ?? []).flatMap(({ owner }) => (owner ? [{ ...owner, type }] : []));
  const [source = implied, ...others] = distinct([...used, ...installed]);
  if (others.length === 0) return source;
  return fail(
    'Ambiguous provider',
    `"${type}" could be ${[source, ...others].map(formatProviderAddress).join(' or ')}. Name one in required_providers.`,
  );
}

export async function findUndeclared(
  name: string,
  root: Module,
  state: State,
  pool: ProviderPool,
  options: ProviderOptions,
): Promise<UndeclaredProvider> {
  if (parseProviderAddress(name)?.type !== name)
    fail('Unknown provider', `"${name}" is not a provider's name.`);
  const implied = impliedRequirement(name, startOfFile(''));
  const source = await sourceFor(implied.address, root, state, options);
  const requiredProviders = new Map([...root.requiredProviders, [name, { ...implied, address: source }]]);
  const all = await resolveProviders({ ...root, requiredProviders }, state, pool, options);
  return { source, resolved: all.get(formatProviderAddress(source)) ?? { problems: [] } };
}
