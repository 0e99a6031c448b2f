import { randomUUID } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod/mini';
import {
  formatProviderAddress,
  parseProviderAddress,
  sameProvider,
  TERRAFORM_REGISTRY,
} from '../common/addresses/provider.ts';
import { fail, messageOf } from '../common/values/diagnostics.ts';
import type { ProviderBinary } from './binary.ts';
import { readIfPresent } from './files.ts';

const FORMAT_VERSION = 1;

const Header = z.object({ formatVersion: z.number() });
const Content = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  binaries: z.array(z.object({ path: z.string(), address: z.string(), version: z.optional(z.string()) })),
});

export const rememberedFile = (folder: string): string =>
  path.resolve(folder, '.terraform', 'provider-workbench.json');

function damaged(file: string): never {
  fail(
    `${file} is damaged`,
    'It records which provider binaries were opened here. Delete it and open them again.',
  );
}

function parseContent(text: string, file: string): z.infer<typeof Content> {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    damaged(file);
  }
  const formatVersion = Header.safeParse(json).data?.formatVersion ?? FORMAT_VERSION;
  if (formatVersion > FORMAT_VERSION) {
    fail(
      `${file} is from a newer Provider Workbench`,
      `It has format ${formatVersion}, and this version reads format ${FORMAT_VERSION}. Upgrade, or delete the file and open the providers again.`,
    );
  }
  return Content.safeParse(json).data ?? damaged(file);
}

/** The binaries that the user opened in this workspace. They may have gone since. */
export async function rememberedBinaries(folder: string): Promise<ProviderBinary[]> {
  const file = rememberedFile(folder);
  const text = await readIfPresent(file);
  return (text === undefined ? [] : parseContent(text, file).binaries).map((entry) => {
    const address = parseProviderAddress(entry.address);
    if (!address?.host) damaged(file);
    return { ...entry, path: path.resolve(folder, entry.path), address, origin: 'remembered' };
  });
}

/** A binary inside the folder moves with it. */
function storedPath(folder: string, file: string): string {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] === '..' ? file : relative;
}

async function store(folder: string, binary: ProviderBinary): Promise<void> {
  const others = (await rememberedBinaries(folder)).filter(
    (other) => other.path !== path.resolve(binary.path) && !sameProvider(other.address, binary.address),
  );
  const binaries = [...others, binary].map((each) => ({
    path: storedPath(folder, path.resolve(each.path)),
    address: formatProviderAddress(each.address),
    version: each.version,
  }));
  const file = rememberedFile(folder);
  const draft = `${file}.${randomUUID()}`;
  try {
    await fs.mkdir(path.dirname(file), { recursive: true });
    await fs.writeFile(draft, `${JSON.stringify({ formatVersion: FORMAT_VERSION, binaries }, null, 2)}\n`);
    await fs.rename(draft, file);
  } catch (error) {
    await fs.rm(draft, { force: true }).catch(() => undefined);
    fail(`Cannot write ${file}`, messageOf(error));
  }
}

// Several binaries dropped on the window at once must not overwrite each other's entries.
let lastWrite: Promise<unknown> = Promise.resolve();

/** Replaces the entry of the same address or path. */
export function rememberBinary(folder: string, binary: ProviderBinary): Promise<void> {
  const address = { ...binary.address, host: binary.address.host || TERRAFORM_REGISTRY };
  const write = lastWrite.then(() => store(folder, { ...binary, address }));
  lastWrite = write.catch(() => undefined);
  return write;
}
