import path from 'node:path';
import * as z from 'zod/mini';
import {
  formatProviderAddress,
  parseProviderAddress,
  type ProviderAddress,
  sameProvider,
  TERRAFORM_REGISTRY,
} from '../common/addresses/provider.ts';
import { fail } from '../common/values/diagnostics.ts';
import { checkDataFolder } from '../language/config/data-folder.ts';
import { isWithin } from '../workspace/files.ts';
import { createQueue } from '../workspace/queue.ts';
import { type Base, checkReach } from '../workspace/reach.ts';
import type { ProviderBinary } from './binary.ts';
import { PLATFORM, readPath } from './layouts.ts';
import { editingOwnFile, readOwnFile, writeOwnFile } from './own-file.ts';
import type { Sighting } from './scan.ts';

const optionalText = z.optional(z.string());
const FORMAT = {
  version: 1,
  shape: z.object({
    binaries: z.array(
      z.object({
        path: z.string(),
        address: z.string(),
        version: optionalText,
        preferred: z.optional(z.boolean()),
        acceptedHash: optionalText,
      }),
    ),
  }),
  advice: 'It records which provider binaries were opened here. Delete it and open them again.',
};

/** Its path may be a zip file's. */
export interface RememberedBinary extends ProviderBinary {
  /** It was picked over what the search found, and so comes before `--plugin-dir` too. */
  readonly preferred?: boolean;
  /** The user agreed to run the package with this hash, whatever the lock file says. */
  readonly acceptedHash?: string;
}

export const rememberedFile = (folder: string): string =>
  path.resolve(folder, '.terraform', 'provider-workbench.json');

/** The binaries that the user chose for this workspace. They may have gone since. */
export async function rememberedBinaries(folder: string): Promise<RememberedBinary[]> {
  const file = rememberedFile(folder);
  return ((await readOwnFile(file, FORMAT))?.binaries ?? []).map((entry) => {
    const address = parseProviderAddress(entry.address);
    if (!address?.host) fail(`${file} is damaged`, FORMAT.advice);
    return { ...entry, path: path.resolve(folder, entry.path), address, origin: 'remembered' };
  });
}

export function rememberedSighting({ path: file, address, version }: ProviderBinary): Sighting {
  return {
    path: file,
    type: address.type,
    owner: address,
    version,
    platform: PLATFORM,
    layout: readPath(file)?.layout ?? 'flat',
    place: { folder: path.dirname(file), origin: 'remembered', namedByWorkspace: true },
  };
}

// Several binaries dropped on the window at once must not overwrite each other's entries.
const inTurn = createQueue();

function update(
  { folder, reach }: Base,
  change: (known: RememberedBinary[]) => RememberedBinary[],
): Promise<void> {
  const edit = async (): Promise<void> => {
    const binaries = change(await rememberedBinaries(folder)).map((each) => ({
      // A binary inside the folder moves with it.
      path: isWithin(folder, each.path) ? path.relative(folder, each.path) : each.path,
      address: formatProviderAddress(each.address),
      version: each.version,
      preferred: each.preferred,
      acceptedHash: each.acceptedHash,
    }));
    await writeOwnFile(rememberedFile(folder), FORMAT, { binaries });
  };
  return inTurn(() => {
    const file = rememberedFile(folder);
    checkDataFolder(path.dirname(file), reach);
    checkReach(reach, file, { what: `The target of ${file}`, access: 'write' });
    return editingOwnFile(file, edit);
  });
}

/** Replaces the entry of the same address or path. A preferred binary may serve several addresses. */
export function rememberBinary(base: Base, binary: RememberedBinary): Promise<void> {
  if (binary.attached) return Promise.resolve();
  const address = { ...binary.address, host: binary.address.host || TERRAFORM_REGISTRY };
  const file = path.resolve(binary.archive ?? binary.path);
  return update(base, (known) => [
    ...known.filter(
      (other) => (binary.preferred || other.path !== file) && !sameProvider(other.address, address),
    ),
    { ...binary, address, path: file },
  ]);
}

export function forgetBinary(base: Base, address: ProviderAddress): Promise<void> {
  return update(base, (known) => known.filter((other) => !sameProvider(other.address, address)));
}
