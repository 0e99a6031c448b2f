import type { ProviderBinary } from '../catalog/binary.ts';
import { locateProvider, type ProviderSearch } from '../catalog/locate.ts';
import {
  BUILTIN_PROVIDER,
  formatProviderAddress,
  LEGACY_NAMESPACE,
  type ProviderAddress,
} from '../common/addresses/provider.ts';
import {
  type Diagnostic,
  DiagnosticError,
  diagnosticsOf,
  errorDiagnostic,
  fail,
} from '../common/values/diagnostics.ts';
import { builtinProvider } from '../engine/builtin/terraform-provider.ts';
import type { AvailableProvider, ProviderLookup } from '../engine/providers.ts';
import type { Module } from '../language/config/model.ts';
import type { State } from '../state/model.ts';
import type { LoadedBinary, ProviderPool } from './provider-pool.ts';
import { type Requirement, requirementsOf } from './provider-requirements.ts';

export interface ProviderOptions extends ProviderSearch {
  /** Asked before a binary is started. */
  readonly mayRun?: (binary: ProviderBinary) => boolean;
}

/** What became of the search for one provider. Either it is available, or there are problems. */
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

async function locate(
  { candidates: [address, ...others], ...requirement }: Requirement,
  search: ProviderSearch,
): Promise<ProviderBinary> {
  try {
    return await locateProvider(
      { address: address ?? BUILTIN_PROVIDER, constraints: requirement.constraints },
      search,
    );
  } catch (error) {
    if (others.length === 0) throw error;
    return locate({ ...requirement, candidates: others }, search);
  }
}

async function resolve(
  requirement: Requirement,
  pool: ProviderPool,
  options: ProviderOptions,
): Promise<ResolvedProvider> {
  const isBuiltin = ({ host, namespace, type }: ProviderAddress): boolean =>
    type === BUILTIN_PROVIDER.type &&
    ((host === BUILTIN_PROVIDER.host && namespace === BUILTIN_PROVIDER.namespace) ||
      namespace === LEGACY_NAMESPACE);
  if (requirement.candidates.some(isBuiltin))
    return { available: builtinProvider(options.folder), problems: [] };
  let binary: ProviderBinary | undefined;
  try {
    binary = await locate(requirement, options);
    if (options.mayRun?.(binary) === false) {
      const detail = `${binary.path} comes with this folder, and runs only once you trust the folder.`;
      return { binary, blocked: true, problems: [errorDiagnostic('The provider is not trusted', detail)] };
    }
    const loaded = await pool.load(binary.path);
    return { binary, loaded, available: { ...loaded, address: binary.address }, problems: [] };
  } catch (error) {
    return { binary, problems: diagnosticsOf(error) };
  }
}

/** Finds and starts every provider that the configuration or the state names. */
export async function resolveProviders(
  root: Module,
  state: State | undefined,
  pool: ProviderPool,
  options: ProviderOptions,
): Promise<ResolvedProviders> {
  const stored = new Map<string, ProviderAddress>();
  for (const { provider } of state?.objects.values() ?? [])
    stored.set(formatProviderAddress(provider.provider), provider.provider);
  const found = await Promise.all(
    requirementsOf(root, [...stored.values()]).map(async (requirement) => {
      const resolved = await resolve(requirement, pool, options);
      return requirement.spellings.map((address) => [formatProviderAddress(address), resolved] as const);
    }),
  );
  return new Map(found.flat());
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
