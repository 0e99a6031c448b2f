import { realpath } from 'node:fs/promises';
import { relative } from 'node:path';
import type { ProviderAddress } from '../common/addresses/provider.ts';
import { attachmentsIn } from '../common/attach/reattach.ts';
import type { RequirementView } from '../common/contract/catalog.ts';
import {
  type Diagnostic,
  DiagnosticError,
  diagnosticsOf,
  errorDiagnostic,
} from '../common/values/diagnostics.ts';
import type { Base } from '../workspace/reach.ts';
import { attachedFor, unusedNamesakes } from './attached.ts';
import type { ProviderBinary } from './binary.ts';
import { type LockedProvider, readLockFileWithin } from './lock-file.ts';
import { notFound } from './not-found.ts';
import { executableOf } from './packages.ts';
import { placesFor, type ProviderSearch as Search } from './places.ts';
import { rememberedBinaries } from './remembered.ts';
import { makeRequest, type ProviderRequest, type WantedProvider } from './request.ts';
import { scanPlace, type Sighting } from './scan.ts';
import { type Candidates, select, type Selection } from './select.ts';
import { type Verification, verify } from './verify.ts';

export interface ProviderSearch extends Search, Base {
  readonly folder: string;
  /** Asked before a package is unpacked, hashed or started. The path may be a zip file's. */
  readonly mayRun?: (binary: ProviderBinary) => boolean;
}

/** What became of the search for one provider. Only a binary that is `found` may be started. */
export interface Resolution {
  readonly status: RequirementView['status'];
  readonly binary?: ProviderBinary;
  /** Absent if the lock file or the constraints cannot be read. */
  readonly request?: ProviderRequest;
  readonly selection?: Selection;
  readonly verification?: Verification;
  /** Every package of the type. */
  readonly sightings: readonly Sighting[];
  /** Errors unless it is found, and perhaps warnings. */
  readonly problems: readonly Diagnostic[];
}

export function binaryOf({ path, version, place }: Sighting, address: ProviderAddress): ProviderBinary {
  const { origin, namedByWorkspace } = place;
  return { path, address, ...(version !== undefined && { version }), origin, namedByWorkspace };
}

type Outcome = Omit<Resolution, 'sightings' | 'request'>;

async function prepare(
  selection: Selection,
  request: ProviderRequest,
  search: ProviderSearch,
): Promise<Outcome> {
  const { env = process.env, mayRun } = search;
  const found = binaryOf(selection.sighting, selection.address);
  if (mayRun?.(found) === false) {
    const detail = `${found.path} comes with this folder, and runs only once you trust the folder.`;
    const problems = [errorDiagnostic('The provider is not trusted', detail)];
    return { status: 'blocked', binary: found, selection, problems };
  }
  const verification = await verify(selection, request.locked, env);
  const path = await executableOf(found.path, env);
  return {
    status: verification.verdict === 'mismatch' ? 'mismatch' : 'found',
    binary: path === found.path ? found : { ...found, path, archive: found.path },
    selection,
    verification,
    problems: verification.problems,
  };
}

const failed = (error: unknown): Outcome => ({ status: 'missing', problems: diagnosticsOf(error) });

async function settle(
  request: ProviderRequest,
  candidates: Candidates,
  search: ProviderSearch,
): Promise<Outcome> {
  const selection = await select(request, candidates);
  if (!selection) return { status: 'missing', problems: [await notFound(request, candidates)] };
  return prepare(selection, request, search).catch((error: unknown) => ({ ...failed(error), selection }));
}

interface Surroundings extends Candidates {
  readonly locks: readonly LockedProvider[];
  readonly problems: readonly Diagnostic[];
}

/** A link from the workspace to a package that we installed stands for that package, which needs no trust. */
async function withoutOwnLinks(sightings: readonly Sighting[]): Promise<Sighting[]> {
  const installed = sightings.filter(({ place }) => place.origin === 'installed');
  const inPlace = ({ path, place }: Sighting): string => relative(place.folder, path);
  const resolved = sightings.map(async (found) => {
    const twin =
      found.place.origin === 'workspace' && installed.find((own) => inPlace(own) === inPlace(found));
    if (!twin) return found;
    const [one, other] = await Promise.all([found, twin].map(({ path }) => realpath(path).catch(() => path)));
    return one === other ? twin : found;
  });
  return [...new Set(await Promise.all(resolved))];
}

async function lookAround(types: readonly string[], search: ProviderSearch): Promise<Surroundings> {
  const [{ places, problems }, remembered, locks] = await Promise.all([
    placesFor(search),
    rememberedBinaries(search.folder),
    readLockFileWithin(search),
  ]);
  const scans = await Promise.all(places.map((place) => scanPlace(place, types)));
  const sightings = await withoutOwnLinks(scans.flatMap((scan) => scan.sightings));
  return { places, problems, remembered, locks, sightings };
}

/** Never rejects, and starts nothing. */
export type Finder = (wanted: WantedProvider) => Promise<Resolution>;

/** Looks through the places once, for all these providers. */
export function providerFinder(providers: readonly WantedProvider[], search: ProviderSearch): Finder {
  const types = [...new Set(providers.map(({ address }) => address.type))];
  let looking: Promise<Surroundings> | undefined;
  return async (wanted) => {
    try {
      const attachments = attachmentsIn(search.env ?? process.env);
      const attached = await attachedFor(wanted, attachments, search.folder);
      if (attached) return { status: 'found', ...attached, sightings: [], problems: [] };
      const all = await (looking ??= lookAround(types, search));

      const sightings = all.sightings.filter(({ type }) => type === wanted.address.type);
      const request = makeRequest(wanted, all.locks, ({ address, version }) =>
        sightings.some((found) => found.owner?.host === address.host && found.version === version),
      );
      const remembered = all.remembered.filter(({ address }) => address.type === wanted.address.type);
      const outcome = await settle(request, { places: all.places, sightings, remembered }, search).catch(
        failed,
      );
      const problems = [...outcome.problems, ...all.problems, ...unusedNamesakes(wanted, attachments)];
      return { ...outcome, request, sightings, problems };
    } catch (error) {
      return { ...failed(error), sightings: [] };
    }
  };
}

/** Finds the binary to run for a provider. Rejects with `DiagnosticError`. */
export async function locateProvider(
  wanted: WantedProvider,
  search: ProviderSearch,
): Promise<ProviderBinary> {
  const { status, binary, problems } = await providerFinder([wanted], search)(wanted);
  if (status !== 'found' || !binary) throw new DiagnosticError(problems);
  return binary;
}
