import path from 'node:path';
import { readFileName } from './binary.ts';
import { isFile, namesIn } from './files.ts';
import type { Place } from './places.ts';
import { parseVersion } from './versions.ts';

const GO_NAMES = new Map([
  ['win32', 'windows'],
  ['sunos', 'solaris'],
  ['x64', 'amd64'],
  ['ia32', '386'],
]);

/** As Go names it: `linux_amd64`. */
export const PLATFORM = [process.platform, process.arch].map((name) => GO_NAMES.get(name) ?? name).join('_');

/** A file that holds a provider of the wanted type. */
export interface Sighting {
  readonly path: string;
  readonly origin: Place['origin'];
  /** Absent for a flat binary, whose path names neither. */
  readonly owner?: { readonly host: string; readonly namespace: string };
  readonly version?: string;
  readonly platform: string;
  readonly packed: boolean;
}

type NameTest = (name: string) => boolean;

const anyName: NameTest = () => true;
const isArchive: NameTest = (name) => /\.zip$/i.test(name);
const isSideFile: NameTest = (name) => /SHA256SUMS|\.(?:json|sig|sha256|txt|md|tar|gz|tgz)$/i.test(name);

/** The names along every path that passes one test per level. It opens no other folder. */
async function descend(folder: string, [test, ...deeper]: readonly NameTest[]): Promise<string[][]> {
  if (!test) return [[]];
  const below = (await namesIn(folder))
    .filter(test)
    .map(async (name) => (await descend(path.join(folder, name), deeper)).map((rest) => [name, ...rest]));
  return (await Promise.all(below)).flat();
}

/**
 * The providers of one type in a place. Given owners, only their folders are opened, for this platform;
 * without, the type is looked for under every host and namespace, with what cannot be run here too.
 */
export async function scanPlace(
  { folder, origin }: Place,
  type: string,
  owners?: readonly NonNullable<Sighting['owner']>[],
): Promise<Sighting[]> {
  const among = (names: readonly string[] | undefined): NameTest =>
    names ? (name) => names.includes(name.toLowerCase()) : anyName;
  const ofType: NameTest = (name) => readFileName(name)?.type === type && !isSideFile(name);
  const runnable: NameTest = (name) => ofType(name) && !isArchive(name);
  const toType = [
    among(owners?.map(({ host }) => host)),
    among(owners?.map((o) => o.namespace)),
    among([type]),
  ];
  const isVersion: NameTest = (name) => parseVersion(name) !== undefined;
  const layouts = await Promise.all([
    descend(folder, [...toType, isVersion, among(owners && [PLATFORM]), runnable]),
    descend(folder, [ofType]),
    descend(folder, [among([PLATFORM]), runnable]),
    owners ? [] : descend(folder, [...toType, (name) => ofType(name) && isArchive(name)]),
  ]);
  const sightings = layouts.flat().map(async (names): Promise<Sighting[]> => {
    const file = path.join(folder, ...names);
    const [host = '', namespace = '', ownType, version, platform] = names;
    const sighting = {
      path: file,
      origin,
      ...(ownType !== undefined && {
        owner: { host: host.toLowerCase(), namespace: namespace.toLowerCase() },
      }),
      version: platform === undefined ? readFileName(path.basename(file))?.version : version,
      platform: platform ?? PLATFORM,
      packed: isArchive(file),
    };
    return (await isFile(file)) ? [sighting] : [];
  });
  return (await Promise.all(sightings)).flat();
}
