// The schema cache as a whole: its place, its size limit, listing and clearing.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import { fail, messageOf } from '../common/values/diagnostics.ts';
import { renamePatiently } from '../state/rename.ts';
import { ownFolder } from '../workspace/own-folders.ts';
import { namesIn } from './files.ts';
import { SchemaFile } from './schema-file.ts';
import { buildOf } from './schema-key.ts';

const MEGABYTE = 2 ** 20;
const DEFAULT_LIMIT_MB = 1024;
const OUR_FILE = /^[\da-f]{32}\.(?:schema|[\da-f-]{36}\.tmp)$/;
/** A draft this old was left by a writer that was killed. */
const ABANDONED_MS = 60 * 60 * 1000;

interface CacheFile {
  readonly file: string;
  readonly bytes: number;
  readonly lastUsed: Date;
}

export interface CachedSchema extends CacheFile {
  /** `outdated`: the binary has changed or is gone. */
  readonly status: 'current' | 'outdated' | 'damaged';
  readonly binary?: string;
  readonly resourceTypes?: number;
}

export const cacheFolder = (env: NodeJS.ProcessEnv): string => path.join(ownFolder('cache', env), 'schemas');

export const entryFile = (env: NodeJS.ProcessEnv, key: string): string =>
  path.join(cacheFolder(env), `${key}.schema`);

/** In bytes. */
export function cacheLimit({ PWB_CACHE_LIMIT_MB: given = '' }: NodeJS.ProcessEnv): number {
  return (/^\d+(?:\.\d+)?$/.test(given) ? Number(given) : DEFAULT_LIMIT_MB) * MEGABYTE;
}

const isDraft = ({ file }: CacheFile): boolean => file.endsWith('.tmp');

/** The most recently used come first. */
async function cacheFiles(env: NodeJS.ProcessEnv): Promise<CacheFile[]> {
  const folder = cacheFolder(env);
  const found = (await namesIn(folder))
    .filter((name) => OUR_FILE.test(name))
    .map(async (name) => {
      const file = path.join(folder, name);
      const stats = await fs.stat(file).catch(() => undefined);
      return stats ? [{ file, bytes: stats.size, lastUsed: stats.mtime }] : [];
    });
  return (await Promise.all(found)).flat().sort((a, b) => b.lastUsed.getTime() - a.lastUsed.getTime());
}

async function evict(env: NodeJS.ProcessEnv, newest: string, room: number): Promise<void> {
  let used = 0;
  for (const entry of await cacheFiles(env)) {
    if (entry.file === newest) continue;
    const goes = isDraft(entry)
      ? Date.now() - entry.lastUsed.getTime() > ABANDONED_MS
      : (used += entry.bytes) > room;
    if (goes) await fs.rm(entry.file, { force: true });
  }
}

/** Readers and other writers see a whole entry or none. A crash can tear one, which its checksums then show. */
export async function writeEntry(
  env: NodeJS.ProcessEnv,
  key: string,
  pieces: readonly Uint8Array[],
): Promise<void> {
  const file = entryFile(env, key);
  const room = cacheLimit(env) - pieces.reduce((sum, piece) => sum + piece.length, 0);
  const draft = path.join(cacheFolder(env), `${key}.${randomUUID()}.tmp`);
  try {
    if (room < 0) throw new RangeError('The schema is larger than the cache.');
    await fs.mkdir(cacheFolder(env), { recursive: true, mode: 0o700 });
    await fs.writeFile(draft, pieces, { flag: 'wx', mode: 0o600 });
    await renamePatiently(draft, file);
  } catch (error) {
    // What the entry held before is known to be wrong.
    await Promise.allSettled([draft, file].map((each) => fs.rm(each, { force: true, recursive: true })));
    throw error;
  }
  await evict(env, file, room);
}

async function describe(entry: CacheFile): Promise<CachedSchema> {
  const opened = await SchemaFile.open(entry.file);
  if (!opened) return { ...entry, status: 'damaged' };
  await opened.close();
  const { binary, stamp, layout } = opened.header;
  const status = (await buildOf(binary)).stamp === stamp ? 'current' : 'outdated';
  return { ...entry, status, binary, resourceTypes: layout.resource.length };
}

export async function cachedSchemas(env: NodeJS.ProcessEnv): Promise<CachedSchema[]> {
  const described: CachedSchema[] = [];
  for (const entry of await cacheFiles(env)) if (!isDraft(entry)) described.push(await describe(entry));
  return described;
}

/** Removes every entry, or those of one binary, and says how much that was. Rejects with `DiagnosticError`. */
export async function clearSchemaCache(
  env: NodeJS.ProcessEnv,
  binary?: string,
): Promise<{ schemas: number; bytes: number }> {
  const only = binary === undefined ? undefined : (await buildOf(path.resolve(binary))).realPath;
  const entries = only
    ? (await cachedSchemas(env)).filter((entry) => entry.binary === only)
    : await cacheFiles(env);
  await Promise.all(entries.map(({ file }) => fs.rm(file, { force: true, recursive: true }))).catch(
    (error: unknown) => fail('Cannot clear the schema cache', messageOf(error)),
  );
  return {
    schemas: entries.filter((entry) => !isDraft(entry)).length,
    bytes: entries.reduce((sum, { bytes }) => sum + bytes, 0),
  };
}
