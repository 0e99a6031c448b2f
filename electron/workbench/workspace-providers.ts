import type { ProviderBinary } from '../catalog/binary.ts';
import { type Finder, providerFinder, type ProviderSearch } from '../catalog/locate.ts';
import { formatProviderAddress } from '../common/addresses/provider.ts';
import { type Diagnostic, DiagnosticError, diagnosticsOf, fail } from '../common/values/diagnostics.ts';
import { builtinProvider } from '../engine/builtin/terraform-provider.ts';
import type { AvailableProvider, ProviderLookup } from '../engine/providers.ts';
import type { Module } from '../language/config/model.ts';
import type { State } from '../state/model.ts';
import type { LoadedBinary, ProviderPool } from './provider-pool.ts';
import {
  isBuiltin,
  type Requirement,
  requirementsOf,
  storedProviders,
  wantedBy,
} from './provider-requirements.ts';

export interface ProviderOptions extends ProviderSearch {
  /** A binary to run in place of the one that the search would find. Constraints, the lock file and `mayRun` don't apply to it. */
  readonly substitute?: (requirement: Requirement) => ProviderBinary | undefined;
}

/** What became of the search for one provider. Unless it is available, its problems hold an error. */
export interface ResolvedProvider {
  readonly available?: AvailableProvider;
  readonly binary?: ProviderBinary;
  readonly loaded?: LoadedBinary;
  /** It was found, but may not run. */
  readonly blocked?: boolean;
  readonly problems: readonly Diagnostic[];
}

/** By each address as the configuration or the state spells it. */
export type ResolvedProviders = ReadonlyMap<string, ResolvedProvider>;

async function resolve(
  requirement: Requirement,
  find: Finder,
  pool: ProviderPool,
  options: ProviderOptions,
): Promise<ResolvedProvider> {
  if (isBuiltin(requirement)) return { available: builtinProvider(options), problems: [] };
  const substitute = options.substitute?.(requirement);
  const { status, binary, problems } = substitute
    ? { status: 'found', binary: substitute, problems: [] }
    : await find(wantedBy(requirement));
  if (status !== 'found' || !binary) return { binary, blocked: status === 'blocked', problems };
  try {
    const loaded = await pool.load(binary);
    return {
      binary,
      loaded,
      available: { ...loaded, address: binary.address, secrets: pool.secrets },
      problems,
    };
  } catch (error) {
    return { binary, problems: [...diagnosticsOf(error), ...problems] };
  }
}

/** Finds and starts every provider that the configuration or the state names. */
export async function resolveProviders(
  root: Module,
  state: State | undefined,
  pool: ProviderPool,
  options: ProviderOptions,
): Promise<ResolvedProviders> {
  const requirements = requirementsOf(root, storedProviders(state));
  const find = providerFinder(requirements.map(wantedBy), options);
  const found = await Promise.all(
    requirements.map(async (requirement) => {
      const resolved = await resolve(requirement, find, pool, options);
      return requirement.spellings.map((address) => [formatProviderAddress(address), resolved] as const);
    }),
  );
  return new Map(found.flat());
}

/** What is unusual about the providers that run, such as a development override. */
export function warningsOf(providers: ResolvedProviders): Diagnostic[] {
  return [
    ...new Set([...providers.values()].flatMap(({ available, problems }) => (available ? problems : []))),
  ];
}

/** A provider that is missing is a fault only where something uses it. */
export function lookupIn(providers: ResolvedProviders): ProviderLookup {
  return (address) => {
    const name = formatProviderAddress(address);
    const { available, problems } =
      providers.get(name) ?? fail('Unknown provider', `Nothing in the workspace requires ${name}.`);
    if (available) return available;
    throw new DiagnosticError(problems);
  };
}
