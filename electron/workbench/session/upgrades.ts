import { identifyBinary, type ProviderBinary } from '../../catalog/binary.ts';
import { listProviders } from '../../catalog/inventory.ts';
import { PLATFORM } from '../../catalog/layouts.ts';
import { executableOf } from '../../catalog/packages.ts';
import type { PackageView } from '../../common/contract/catalog.ts';
import type { Request } from '../../common/contract/requests.ts';
import type { BinaryChoice, RehearsalView } from '../../common/contract/upgrades.ts';
import type { EntryName } from '../../common/upgrades/schema-diff.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { compareInThread, loadBoth } from '../upgrades/compare-binaries.ts';
import { duringOperation } from '../calls/operations.ts';
import { rehearse } from '../upgrades/rehearse.ts';
import { entriesUsedIn } from '../upgrades/upgraded-provider.ts';
import type { OpenWorkspace } from './open-workspace.ts';

type Pair = Request<'compareBinaries'>;

interface Offer {
  readonly binary: ProviderBinary;
  readonly origin: BinaryChoice['origin'];
  /** Its local name, if the workspace uses it. */
  readonly name?: string;
}

async function offerOf({ path, type, version, origin, namedByWorkspace }: PackageView): Promise<Offer> {
  const { address } = await identifyBinary(path);
  return {
    binary: { path, address: { ...address, type }, version, origin, namedByWorkspace },
    origin: 'found',
  };
}

/** Comparing and rehearsing for one open workspace, with only those binaries that were found or that the user picked. */
export class Upgrades {
  readonly #workspace: OpenWorkspace;
  readonly #picked = new Map<string, Offer>();
  #listed = new Map<string, Offer>();
  #comparing = new AbortController();
  #rehearsing: AbortController | undefined;

  constructor(workspace: OpenWorkspace) {
    this.#workspace = workspace;
  }

  async choices(): Promise<BinaryChoice[]> {
    const providers = await this.#workspace.providers();
    // One that the lock file refuses, or that does not start, is not in use.
    const used = providers.flatMap(({ name, binary, schema, blocked }): Offer[] =>
      binary && (schema ?? blocked) ? [{ binary, name, origin: 'workspace' }] : [],
    );
    const picked = [...this.#picked.values()];
    const types = new Set(
      [...providers, ...picked.map(({ binary }) => binary)].map(({ address }) => address.type),
    );
    const { packages } = await listProviders(this.#workspace.options);
    const found = await Promise.all(
      packages.filter(({ type, platform }) => types.has(type) && platform === PLATFORM).map(offerOf),
    );
    const offers = new Map<string, Offer>();
    for (const offer of [...used, ...picked, ...found])
      if (!offers.has(offer.binary.path)) offers.set(offer.binary.path, offer);
    this.#listed = offers;
    return [...offers.values()].map((offer) => this.#choiceOf(offer));
  }

  /** For a path that the user has just given in a dialog. */
  async pick(path: string): Promise<BinaryChoice> {
    const offer: Offer = { binary: await identifyBinary(path), origin: 'picked' };
    this.#picked.set(offer.binary.path, offer);
    return this.#choiceOf(offer);
  }

  /** Ends the comparison before it. */
  async compare(pair: Pair): Promise<string> {
    const { folder, options, closing } = this.#workspace;
    this.#comparing.abort();
    this.#comparing = new AbortController();
    const signal = AbortSignal.any([closing, this.#comparing.signal]);
    const [old, current] = await this.#both(pair);
    const schemas = await loadBoth(old.binary, current.binary, {
      cwd: folder,
      env: options.env,
      profiles: options.profiles,
      signal,
    });
    return compareInThread(...schemas, signal);
  }

  async usedEntries(pair: Pair): Promise<EntryName[]> {
    const [old, current] = await this.#both(pair);
    await this.#workspace.reachEverything();
    return entriesUsedIn(this.#workspace.options, old.binary, old.name ?? current.name);
  }

  /** It is no operation of the workspace's: it has its own providers, and leaves planning and applying free. */
  async rehearse(pair: Pair): Promise<RehearsalView | undefined> {
    const workspace = this.#workspace;
    workspace.checkIdle();
    if (this.#rehearsing) fail('A rehearsal is running', 'Wait for it to end, or cancel it.');
    this.#rehearsing = new AbortController();
    const signal = AbortSignal.any([workspace.closing, this.#rehearsing.signal]);
    try {
      const [old, current] = await this.#both(pair);
      await workspace.documents.settled();
      await workspace.reachEverything();
      const { view, subjects } = await duringOperation('upgrade', () =>
        rehearse({
          ...workspace.options,
          oldBinary: old.binary,
          binary: current.binary,
          provider: old.name ?? current.name,
          signal,
          onStep: (step) => workspace.emit({ kind: 'rehearsal-step', step }),
        }),
      );
      return { ...view, id: workspace.subjects.hold('rehearsal', subjects) };
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    } finally {
      this.#rehearsing = undefined;
    }
  }

  cancelRehearsal(): void {
    this.#rehearsing?.abort();
  }

  #mayRun({ binary }: Offer): boolean {
    return this.#picked.has(binary.path) || this.#workspace.options.mayRun(binary);
  }

  #choiceOf(offer: Offer): BinaryChoice {
    const { path, address, version } = offer.binary;
    return { path, type: address.type, version, origin: offer.origin, blocked: !this.#mayRun(offer) };
  }

  /** A package that is still a zip file is unpacked into the cache. */
  async #runnable(path: string): Promise<Offer> {
    const offer =
      this.#listed.get(path) ?? this.#picked.get(path) ?? fail('Unknown binary', `Choose ${path} first.`);
    if (!this.#mayRun(offer))
      fail(
        'The provider is not trusted',
        `${path} comes with this folder, and runs only once you trust the folder.`,
      );
    return {
      ...offer,
      binary: { ...offer.binary, path: await executableOf(path, this.#workspace.options.env) },
    };
  }

  #both(pair: Pair): Promise<[Offer, Offer]> {
    return Promise.all([this.#runnable(pair.old), this.#runnable(pair.new)]);
  }
}
