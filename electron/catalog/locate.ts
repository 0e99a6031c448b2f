import { formatProviderAddress, type ProviderAddress } from '../common/addresses/provider.ts';
import { fail } from '../common/values/diagnostics.ts';
import { identityFromLayout, type ProviderBinary } from './binary.ts';
import { satisfies } from './constraints.ts';
import { isFile } from './files.ts';
import { readLockFile } from './lock-file.ts';
import { failNotFound } from './not-found.ts';
import { namedPlaces, type Place, usualPlaces } from './places.ts';
import { rememberedBinaries } from './remembered.ts';
import { makeRequest, ownerRank, type ProviderRequest, versionFits } from './request.ts';
import { PLATFORM, scanPlace, type Sighting } from './scan.ts';
import { compareVersionTexts } from './versions.ts';

export interface WantedProvider {
  /** The host is empty if the source names none. */
  readonly address: ProviderAddress;
  readonly constraints: readonly string[];
}

export interface ProviderSearch {
  readonly folder: string;
  /** Searched in place of the usual folders. */
  readonly pluginDirs?: readonly string[];
  readonly env?: NodeJS.ProcessEnv;
}

async function bestIn(
  places: readonly Place[],
  request: ProviderRequest,
): Promise<ProviderBinary | undefined> {
  const { address, choices, anyOwner, constraints, locked } = request;
  if (locked && constraints && !satisfies(locked.version, constraints)) return undefined;
  const scans = places.map((place) => scanPlace(place, address.type, anyOwner ? undefined : choices));
  const rank = ({ owner }: Sighting): number => (owner ? ownerRank(request, owner) : choices.length + 1);
  // A flat binary only has the right type, so it yields to any that has the right address.
  const doubt = (sighting: Sighting): number => Math.max(rank(sighting), choices.length - 1);
  const [best] = (await Promise.all(scans))
    .flat()
    .filter((found) => !found.packed && found.platform === PLATFORM && rank(found) >= 0)
    .filter(({ version }) => versionFits(request, version))
    .sort((a, b) => doubt(a) - doubt(b) || compareVersionTexts(b.version, a.version) || rank(a) - rank(b));
  if (!best) return undefined;
  const { path, owner, version, origin } = best;
  return { path, address: { ...choices[0], ...owner }, ...(version !== undefined && { version }), origin };
}

/** The user chose this binary, so it is never passed over in silence. */
function chosen(binary: ProviderBinary, { constraints }: ProviderRequest): ProviderBinary {
  if (constraints && binary.version !== undefined && !satisfies(binary.version, constraints)) {
    fail(
      `The opened ${formatProviderAddress(binary.address)} has the wrong version`,
      `${binary.path} is version ${binary.version}, but the configuration asks for "${constraints}". Open a binary that matches, or change the constraint.`,
    );
  }
  return binary;
}

async function firstWhere<Item>(
  items: readonly Item[],
  test: (item: Item) => Promise<boolean>,
): Promise<Item | undefined> {
  for (const item of items) if (await test(item)) return item;
  return undefined;
}

/** Finds the binary to run for a provider. Rejects with `DiagnosticError`. */
export async function locateProvider(
  wanted: WantedProvider,
  search: ProviderSearch,
): Promise<ProviderBinary> {
  const { folder, pluginDirs = [], env = process.env } = search;
  const request = makeRequest(wanted.address, wanted.constraints, await readLockFile(folder));
  const named = await namedPlaces(pluginDirs);
  const inNamed = await bestIn(named, request);
  if (inNamed) return inNamed;

  const unlocked = makeRequest(wanted.address, wanted.constraints, []);
  const ofType = (await rememberedBinaries(folder)).filter(
    ({ address }) => address.type === wanted.address.type,
  );
  const remembered = await firstWhere(
    ofType.toReversed(),
    async ({ address, path }) => ownerRank(unlocked, address) >= 0 && (await isFile(path)),
  );
  if (remembered)
    return chosen({ ...remembered, address: request.locked?.address ?? remembered.address }, request);

  const usual = named.length > 0 ? [] : usualPlaces(folder, env);
  const inUsual = await bestIn(usual, request);
  if (inUsual) return inUsual;

  // Its address was only our guess, which the user may have corrected in the files since.
  const flat = await firstWhere(
    ofType,
    async ({ path }) => (await isFile(path)) && !(await identityFromLayout(path)),
  );
  if (flat) return chosen({ ...flat, address: request.choices[0] }, request);

  const { locked, constraints } = request;
  if (locked && constraints && !satisfies(locked.version, constraints)) {
    fail(
      `The locked version of ${formatProviderAddress(locked.address)} is no longer allowed`,
      `The configuration asks for "${constraints}". Delete this entry, or run "tofu init -upgrade".`,
      { range: locked.range },
    );
  }
  return failNotFound(request, [...named, ...usual], ofType);
}
