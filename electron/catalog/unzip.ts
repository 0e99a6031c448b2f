import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { crc32 } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { fail, messageOf } from '../common/values/diagnostics.ts';
import { renamePatiently } from '../state/rename.ts';
import { isWithin } from '../workspace/files.ts';
import { isFolder } from './files.ts';

export interface UnzipOptions {
  readonly signal?: AbortSignal;
  /** Gets the complete folder before it takes its name. Rejecting leaves the destination as it was. */
  readonly check?: (unpacked: string) => Promise<unknown>;
  /** Replaces a destination that exists. Otherwise that one is kept, as when two runs unpack the same file. */
  readonly replace?: boolean;
}

/** The largest provider unpacks to about one GiB. */
const MAX_BYTES = 8 * 1024 ** 3;
const MAX_ENTRIES = 10_000;
const MAX_LINK_BYTES = 4096;

const modeOf = (entry: Entry): number => entry.externalFileAttributes >>> 16;
const isLink = (entry: Entry): boolean => (modeOf(entry) & 0o170000) === 0o120000;

/** yauzl refuses absolute names and names with "..". */
function entriesOf(zip: ZipFile): Promise<Entry[]> {
  if (zip.entryCount > MAX_ENTRIES) throw new Error(`It has more than ${MAX_ENTRIES} entries.`);
  const entries: Entry[] = [];
  return new Promise((resolve, reject) => {
    zip.on('error', reject).on('end', () => resolve(entries));
    zip.on('entry', (entry: Entry) => {
      entries.push(entry);
      zip.readEntry();
    });
    zip.readEntry();
  });
}

async function* contentOf(zip: ZipFile, entry: Entry): AsyncGenerator<Buffer> {
  let checksum = 0;
  for await (const chunk of await promisify<Entry, Readable>(zip.openReadStream.bind(zip))(entry)) {
    checksum = crc32(chunk as Buffer, checksum);
    yield chunk as Buffer;
  }
  if (checksum !== entry.crc32) throw new Error(`${entry.fileName} is damaged: its checksum is wrong.`);
}

async function extract(zip: ZipFile, root: string, signal: AbortSignal | undefined): Promise<void> {
  const entries = await entriesOf(zip);
  if (entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0) > MAX_BYTES)
    throw new Error(`It would unpack to more than ${MAX_BYTES / 1024 ** 3} GiB.`);
  const placeOf = (entry: Entry): string => path.join(root, entry.fileName);
  for (const entry of entries) {
    const isDirectory = entry.fileName.endsWith('/');
    await fs.mkdir(isDirectory ? placeOf(entry) : path.dirname(placeOf(entry)), { recursive: true });
    if (isDirectory || isLink(entry)) continue;
    // Archives made on Windows carry no modes.
    const runs = (modeOf(entry) & 0o111) !== 0 || entry.fileName.startsWith('terraform-provider-');
    const file = createWriteStream(placeOf(entry), { flags: 'wx', mode: runs ? 0o755 : 0o644, flush: true });
    await pipeline(contentOf(zip, entry), file, { signal });
  }
  // Links come after every file and folder, so that nothing is written through one.
  const links = entries.filter(isLink);
  const escapes = (entry: Entry): Error =>
    new Error(`The link ${entry.fileName} does not lead to a file inside the archive.`);
  for (const entry of links) {
    if (entry.uncompressedSize > MAX_LINK_BYTES) throw escapes(entry);
    const target = await text(contentOf(zip, entry));
    if (path.isAbsolute(target)) throw escapes(entry);
    await fs.symlink(target, placeOf(entry));
  }
  for (const entry of links) {
    const target = await fs.realpath(placeOf(entry)).catch(() => undefined);
    if (!target || !isWithin(root, target) || (await isFolder(target))) throw escapes(entry);
  }
}

async function unpack(archive: string, draft: string, signal: AbortSignal | undefined): Promise<void> {
  await fs.mkdir(draft, { recursive: true });
  const open = promisify<string, yauzl.Options, ZipFile>(yauzl.open);
  const zip = await open(archive, { lazyEntries: true, autoClose: false });
  try {
    await extract(zip, await fs.realpath(draft), signal);
  } finally {
    zip.close();
  }
}

/** Streams a zip file into a folder, which appears whole or not at all. Rejects with `DiagnosticError`. */
export async function unzip(archive: string, destination: string, options: UnzipOptions = {}): Promise<void> {
  const draft = path.join(path.dirname(destination), `.unpacking-${randomUUID()}`);
  const replaced = `${draft}-replaced`;
  const refuse = (error: unknown): never => {
    options.signal?.throwIfAborted();
    return fail(`Cannot unpack ${archive}`, messageOf(error));
  };
  try {
    await unpack(archive, draft, options.signal).catch(refuse);
    await options.check?.(draft);
    if (options.replace) await fs.rename(destination, replaced).catch(() => undefined);
    await renamePatiently(draft, destination).catch(async (error: unknown) => {
      if (options.replace) await fs.rename(replaced, destination).catch(() => undefined);
      if (options.replace || !(await isFolder(destination))) refuse(error);
    });
  } finally {
    for (const folder of [draft, replaced])
      await fs.rm(folder, { recursive: true, force: true }).catch(() => undefined);
  }
}
