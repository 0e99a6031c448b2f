// What the user may decide about a provider that is missing, or that does not match the lock file.
import path from 'node:path';
import { identifyBinary, type ProviderBinary } from '../catalog/binary.ts';
import { satisfies } from '../catalog/constraints.ts';
import { isFile } from '../catalog/files.ts';
import { PLATFORM, readPath } from '../catalog/layouts.ts';
import { binaryOf } from '../catalog/locate.ts';
import { writeLockEntry } from '../catalog/lock-file.ts';
import { hashesOf } from '../catalog/packages.ts';
import {
  forgetBinary,
  rememberBinary,
  rememberedBinaries,
  rememberedSighting,
} from '../catalog/remembered.ts';
import { ownerRank, type ProviderRequest } from '../catalog/request.ts';
import type { Sighting } from '../catalog/scan.ts';
import { parseProviderAddress, sameProvider } from '../common/addresses/provider.ts';
import { DiagnosticError, fail } from '../common/values/diagnostics.ts';
import { couldMean } from './provider-requirements.ts';
import { type Surveyed, type SurveyOptions, surveyProviders } from './provider-survey.ts';

export interface Decision {
  /** A local name or an address. */
  readonly provider: string;
  /** An executable or a zip file. By default, the one that the search selects. */
  readonly path?: string;
  /** The hash that the user was shown. The decision is refused if the package has another by now. */
  readonly shownHash?: string;
}

interface Subject {
  readonly binary: ProviderBinary;
  readonly sighting: Sighting;
  readonly request: ProviderRequest;
  readonly provider: Surveyed;
}

/** By its local name or its address. */
export function providerCalled(name: string, all: readonly Surveyed[]): Surveyed {
  const written = parseProviderAddress(name);
  return (
    all.find(({ view }) => view.names.includes(name) || view.address === name) ??
    all.find(({ address }) => written && (sameProvider(written, address) || couldMean(written, address))) ??
    fail(
      `This workspace needs no provider ${name}`,
      all.length > 0 ? `It needs ${all.map(({ view }) => view.address).join(', ')}.` : '',
    )
  );
}

async function sightingAt(file: string, { resolution }: Surveyed): Promise<Sighting> {
  const known = [resolution.selection?.sighting, ...resolution.sightings].find((each) => each?.path === file);
  if (known) return known;
  if (!(await isFile(file))) fail('Provider not found', `There is no file ${file}.`);
  const sighting = rememberedSighting(await identifyBinary(file));
  return { ...sighting, platform: readPath(file)?.platform ?? PLATFORM };
}

async function subjectOf(decision: Decision, options: SurveyOptions): Promise<Subject> {
  const provider = providerCalled(decision.provider, await surveyProviders(options));
  const { request, selection, problems } = provider.resolution;
  if (provider.resolution.binary?.attached)
    fail(
      `${provider.view.address} is attached`,
      'No binary is chosen or locked for it until you detach from it.',
    );
  const sighting = decision.path
    ? await sightingAt(path.resolve(decision.path), provider)
    : selection?.sighting;
  if (!request || !sighting) throw new DiagnosticError(problems);
  const { version, platform } = sighting;
  if (platform !== PLATFORM)
    fail('Provider for another platform', `${sighting.path} is for ${platform}, and this is ${PLATFORM}.`);
  if (version && request.constraints && !satisfies(version, request.constraints)) {
    fail(
      'The version is not allowed',
      `${sighting.path} is version ${version}, but the configuration asks for "${request.constraints}".`,
    );
  }
  const binary = binaryOf(sighting, provider.address.host ? provider.address : request.choices[0]);
  if (options.mayRun?.(binary) === false)
    fail('The provider is not trusted', `${binary.path} comes with this folder. Trust the folder first.`);
  return { binary, sighting, request, provider };
}

function checkShown({ shownHash }: Decision, hash: string | undefined): void {
  if (shownHash !== undefined && shownHash !== hash)
    fail('The package has changed', `Its hash is no longer ${shownHash}. Look at it again.`);
}

/**
 * Runs this binary for the provider in this workspace only; the CLIs are not affected. A mismatch with the lock
 * file is accepted only if it is the one that the search reports, and so has been shown.
 */
export async function useBinary(decision: Decision, options: SurveyOptions): Promise<ProviderBinary> {
  const { binary, provider } = await subjectOf(decision, options);
  const { selection, verification } = provider.resolution;
  const isShown = selection?.sighting.path === binary.path;
  const [hash] = isShown ? (verification?.hashes ?? []) : [];
  checkShown(decision, hash);
  const acceptedHash = verification?.verdict === 'verified' ? undefined : hash;
  await rememberBinary(options, { ...binary, preferred: true, acceptedHash });
  return binary;
}

/** Records this package's version and hash in the lock file, where the CLIs honour them too. */
export async function lockBinary(
  decision: Decision,
  options: SurveyOptions,
): Promise<ProviderBinary & { hash: string }> {
  const { binary, sighting, request } = await subjectOf(decision, options);
  const version = binary.version ?? fail('Nothing to lock', `The name of ${binary.path} has no version.`);
  const hashes = await hashesOf(sighting, options.env ?? process.env);
  checkShown(decision, hashes[0]);
  const address = request.locked?.address ?? binary.address;
  await writeLockEntry(options, { address, version, constraints: request.constraints, hashes });
  return { ...binary, address, hash: hashes[0] };
}

/** Leaves the provider to the search again. Returns the paths that are no longer chosen. */
export async function forgetChoice(name: string, options: SurveyOptions): Promise<string[]> {
  const { request, selection, problems } = providerCalled(name, await surveyProviders(options)).resolution;
  if (!request) throw new DiagnosticError(problems);
  const chosen = (await rememberedBinaries(options.folder)).filter(
    ({ address, path: file }) =>
      address.type === request.address.type &&
      (ownerRank(request, address) >= 0 || file === selection?.sighting.path),
  );
  if (chosen.length === 0) fail(`No binary was chosen for ${name}`);
  for (const { address } of chosen) await forgetBinary(options, address);
  return chosen.map((binary) => binary.path);
}
