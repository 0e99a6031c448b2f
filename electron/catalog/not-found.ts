import { formatProviderAddress } from '../common/addresses/provider.ts';
import { fail } from '../common/values/diagnostics.ts';
import type { ProviderBinary } from './binary.ts';
import { isFile } from './files.ts';
import { LOCK_FILE } from './lock-file.ts';
import type { Place } from './places.ts';
import { ownerRank, type ProviderRequest } from './request.ts';
import { PLATFORM, scanPlace, type Sighting } from './scan.ts';
import { compareVersionTexts } from './versions.ts';

const MAX_NEAR_MISSES = 8;

function shortcoming(request: ProviderRequest, { owner, version, platform, packed }: Sighting): string {
  if (owner && ownerRank(request, owner) < 0)
    return `it is ${owner.host}/${owner.namespace}/${request.address.type}`;
  if (packed) return 'it is a zip file: unpack it first';
  if (platform !== PLATFORM) return `it is for ${platform}, not ${PLATFORM}`;
  if (version === undefined) return 'its name has no version';
  return `it is ${version.includes('-') ? 'the prerelease' : 'version'} ${version}`;
}

function section(title: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : [[title, ...lines.map((line) => `  ${line}`)].join('\n')];
}

/** Says what was wanted, where we looked, and what came close. */
export async function failNotFound(
  request: ProviderRequest,
  places: readonly Place[],
  remembered: readonly ProviderBinary[],
): Promise<never> {
  const { address, constraints, locked } = request;
  const sightings = (await Promise.all(places.map((place) => scanPlace(place, address.type)))).flat();
  const opened = remembered.map(async (binary) => {
    const problem = (await isFile(binary.path))
      ? `as ${formatProviderAddress(binary.address)}`
      : 'but is gone';
    return `${binary.path} (was opened here ${problem})`;
  });
  const close = [
    ...(await Promise.all(opened)),
    ...sightings
      .sort((a, b) => compareVersionTexts(b.version, a.version))
      .map((sighting) => `${sighting.path} (${shortcoming(request, sighting)})`),
  ];
  const wanted = locked
    ? [
        `${LOCK_FILE} selects ${formatProviderAddress(locked.address)} ${locked.version}.${close.length > 0 ? ' Delete that entry to allow another.' : ''}`,
      ]
    : constraints
      ? [`Its version must match "${constraints}".`]
      : [];
  const paragraphs = [
    ...wanted,
    ...section(
      'Looked in:',
      places.map(({ folder }) => folder),
    ),
    ...section('Came close:', close.slice(0, MAX_NEAR_MISSES)),
    'Run "tofu init" or "terraform init" here, open its binary in this workspace, or name a folder that holds it with --plugin-dir.',
  ];
  fail(`Provider ${formatProviderAddress(address)} not found`, paragraphs.join('\n\n'));
}
