// The providers of a state file: which binary each one is, and their processes while there is work for them.
import os from 'node:os';
import { identifyBinary } from '../../catalog/binary.ts';
import { executableOf } from '../../catalog/packages.ts';
import {
  BUILTIN_PROVIDER,
  formatProviderAddress,
  LEGACY_NAMESPACE,
  type ProviderAddress,
  sameProvider,
} from '../../common/addresses/provider.ts';
import { countOf } from '../../common/changes/describe.ts';
import type { StateBinary } from '../../common/contract/drift.ts';
import type { ProviderSchema } from '../../common/schema/schema.ts';
import {
  type Diagnostic,
  DiagnosticError,
  diagnosticsOf,
  errorDiagnostic,
  fail,
  warningDiagnostic,
} from '../../common/values/diagnostics.ts';
import { builtinProvider, builtinSchema } from '../../engine/builtin/terraform-provider.ts';
import type { AvailableProvider } from '../../engine/providers.ts';
import type { StoredObject } from '../../state/model.ts';
import type { Base } from '../../workspace/reach.ts';
import { duringOperation } from '../calls/operations.ts';
import { type LaunchOptions, ProviderPool } from '../provider-pool.ts';
import { binaryLister, type BinarySearch, sourceOf } from './binaries.ts';
import type { Configuration } from './configurations.ts';
import { type DriftReport, type ProviderHost, refreshAll, type RefreshOptions } from './refresh.ts';

const NAMED_TYPES = 4;

export interface StateProvider {
  readonly address: ProviderAddress;
  readonly configurations: readonly Configuration[];
  readonly binaries: readonly StateBinary[];
  readonly chosen?: StateBinary;
  /** Absent unless it can run, and then `problems` holds an error. */
  readonly schema?: ProviderSchema;
  readonly problems: readonly Diagnostic[];
}

export type StateProviderOptions = BinarySearch & LaunchOptions & Base;

export const isBuiltin = (address: ProviderAddress): boolean =>
  sameProvider(address, BUILTIN_PROVIDER) ||
  (address.namespace === LEGACY_NAMESPACE && address.type === 'terraform');

function notFound(address: ProviderAddress, [beside]: readonly StateBinary[]): Diagnostic {
  const name = formatProviderAddress(address);
  return beside
    ? errorDiagnostic(
        `${name} was found only beside the state file`,
        `${beside.path} does not run unasked. Choose it in the window, or name the workspace with --dir.`,
      )
    : errorDiagnostic(
        `${name} is not installed`,
        `Install it in the window or with "pwb install ${sourceOf(address)}", choose its binary, or name a folder that holds it with --plugin-dir.`,
      );
}

/** Says beforehand which objects this version of the provider cannot read. */
function misfits(configurations: readonly Configuration[], { types }: ProviderSchema): Diagnostic[] {
  const objects = configurations.flatMap((configuration) => configuration.objects);
  const warning = (
    summary: string,
    advice: string,
    fails: (object: StoredObject) => boolean,
  ): Diagnostic[] => {
    const failing = objects.filter(fails);
    const names = [...new Set(failing.map(({ address }) => address.type))];
    const listed = names.slice(0, NAMED_TYPES).join(', ') + (names.length > NAMED_TYPES ? ' and more' : '');
    const detail = `It cannot read ${countOf(failing.length, 'object')}: ${listed}. ${advice}`;
    return failing.length > 0 ? [warningDiagnostic(summary, detail)] : [];
  };
  return [
    ...warning(
      'The state is newer than this provider',
      'Use the version that wrote the state, or a later one.',
      ({ address, schemaVersion }) => schemaVersion > (types.resource.get(address.type)?.version ?? Infinity),
    ),
    ...warning(
      'This version lacks some types of the state',
      'They were added after it, or have been removed.',
      ({ address }) => !types.resource.has(address.type),
    ),
  ];
}

export class StateProviders {
  readonly #configurations: readonly Configuration[];
  readonly #options: () => StateProviderOptions;
  /** The user's choices, by provider. */
  readonly #choices: Map<string, StateBinary>;
  readonly #pools = new Set<ProviderPool>();
  #found: ReadonlyMap<string, StateProvider> | undefined;
  #isClosed = false;

  constructor(
    configurations: readonly Configuration[],
    options: () => StateProviderOptions,
    earlier?: StateProviders,
  ) {
    this.#configurations = configurations;
    this.#options = options;
    this.#choices = new Map(earlier && earlier.#choices);
  }

  /** Undefined until `find` has ended. */
  get all(): readonly StateProvider[] | undefined {
    return this.#found && [...this.#found.values()];
  }

  of(address: ProviderAddress): StateProvider | undefined {
    return this.#found?.get(formatProviderAddress(address));
  }

  /** Looks through the machine, and loads the schemas. It configures nothing. */
  async find(): Promise<void> {
    const list = await binaryLister(this.#options());
    const addresses = new Map(
      this.#configurations.map(({ address: { provider } }) => [formatProviderAddress(provider), provider]),
    );
    // Away from the file's folder, where a wrapper script might find other programs.
    const found = await this.#withPool(os.tmpdir(), (pool) =>
      Promise.all(
        [...addresses].map(
          async ([name, address]) => [name, await this.#resolve(address, list(address), pool)] as const,
        ),
      ),
    );
    this.#found = new Map(found);
  }

  /** The path, if it is that of one of the provider's binaries. */
  listed(provider: string, path: string): string {
    const isListed = this.#found?.get(provider)?.binaries.some((binary) => binary.path === path);
    return isListed ? path : fail(`${path} is not among the binaries of ${provider}`);
  }

  /** Takes effect with the next `find`. */
  async choose(provider: string, path: string): Promise<void> {
    const { binaries } = this.#found?.get(provider) ?? fail(`The state has no provider ${provider}`);
    const listed = binaries.find((binary) => binary.path === path);
    const version = listed ? listed.version : (await identifyBinary(path)).version;
    this.#choices.set(provider, listed ?? { path, version, isBeside: false });
  }

  /** Relative paths start at `folder`. */
  refresh(folder: string, options: RefreshOptions): Promise<DriftReport> {
    return this.#withPool(folder, (pool) => {
      const providerOf = async ({ address: { provider } }: Configuration): Promise<AvailableProvider> => {
        if (isBuiltin(provider)) return builtinProvider({ folder, reach: this.#options().reach });
        const { chosen, schema, problems = [] } = this.of(provider) ?? {};
        if (!chosen || !schema) throw new DiagnosticError(problems);
        return this.#load(provider, chosen, pool);
      };
      const host: ProviderHost = { providerOf, secrets: pool.secrets };
      return duringOperation('drift', () => refreshAll(this.#configurations, host, options));
    });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#pools].map((pool) => pool.close()));
  }

  async #load(
    address: ProviderAddress,
    { path }: StateBinary,
    pool: ProviderPool,
  ): Promise<AvailableProvider> {
    return {
      ...(await pool.load({ address, path: await executableOf(path, this.#options().env) })),
      address,
    };
  }

  async #resolve(
    address: ProviderAddress,
    listed: StateBinary[],
    pool: ProviderPool,
  ): Promise<StateProvider> {
    const configurations = this.#configurations.filter((each) =>
      sameProvider(each.address.provider, address),
    );
    if (isBuiltin(address))
      return { address, configurations, binaries: [], schema: builtinSchema, problems: [] };
    const chosen =
      this.#choices.get(formatProviderAddress(address)) ?? listed.find(({ isBeside }) => !isBeside);
    const binaries =
      !chosen || listed.some(({ path }) => path === chosen.path) ? listed : [chosen, ...listed];
    const provider = { address, configurations, binaries, chosen };
    if (!chosen) return { ...provider, problems: [notFound(address, binaries)] };
    try {
      const { schema } = await this.#load(address, chosen, pool);
      return { ...provider, schema, problems: misfits(configurations, schema) };
    } catch (error) {
      return { ...provider, problems: diagnosticsOf(error) };
    }
  }

  async #withPool<Result>(folder: string, work: (pool: ProviderPool) => Promise<Result>): Promise<Result> {
    if (this.#isClosed) fail('The state file was closed');
    const pool = new ProviderPool({ ...this.#options(), folder });
    this.#pools.add(pool);
    try {
      return await work(pool);
    } finally {
      await pool.close();
      this.#pools.delete(pool);
    }
  }
}
