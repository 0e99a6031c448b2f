import {
  type CachedSchema,
  cachedSchemas,
  cacheFolder,
  cacheLimit,
  clearSchemaCache,
} from '../../catalog/cache-folder.ts';
import { countOf } from '../../common/changes/describe.ts';
import { binaryArgument } from '../binary-argument.ts';
import type { CommonOptions } from '../options.ts';
import { type Line, spaced, styled } from '../styled.ts';
import type { Terminal } from '../terminal.ts';

function sizeText(bytes: number): string {
  return bytes < 2 ** 20 ? `${Math.ceil(bytes / 2 ** 10)} kB` : `${Number((bytes / 2 ** 20).toFixed(1))} MB`;
}

function entryLine({ bytes, lastUsed, status, binary, file }: CachedSchema): Line {
  return [
    sizeText(bytes).padStart(9),
    styled(`  ${lastUsed.toISOString().slice(0, 10)}  `, 'dim'),
    binary ?? file,
    status === 'current' ? '' : styled(`  ${status}`, 'yellow'),
  ];
}

function entryJson({ file, bytes, lastUsed, status, binary, resourceTypes }: CachedSchema): object {
  return { file, bytes, last_used_at: lastUsed, status, binary, resource_types: resourceTypes };
}

export async function listCache({ out }: Terminal, { json }: { readonly json?: boolean }): Promise<number> {
  const [folder, limit, schemas] = [
    cacheFolder(process.env),
    cacheLimit(process.env),
    await cachedSchemas(process.env),
  ];
  const bytes = schemas.reduce((sum, entry) => sum + entry.bytes, 0);
  const total = `${countOf(schemas.length, 'schema')}, ${sizeText(bytes)} of ${sizeText(limit)}`;
  if (json)
    out.printJson(
      JSON.stringify({
        format_version: '1.0',
        folder,
        bytes,
        limit_bytes: limit,
        schemas: schemas.map(entryJson),
      }),
    );
  else
    out.print(spaced([[[styled(total, 'bold'), styled(`  in ${folder}`, 'dim')]], schemas.map(entryLine)]));
  return 0;
}

export async function clearCache(
  { out }: Terminal,
  given: string | undefined,
  { pluginDir }: CommonOptions,
): Promise<number> {
  // A path is taken as it is, since the binary may be gone.
  const binary = given !== undefined && pluginDir ? (await binaryArgument(given, pluginDir)).path : given;
  const { schemas, bytes } = await clearSchemaCache(process.env, binary);
  const nothing = binary === undefined ? 'The cache is empty.' : `The cache holds no schema of ${binary}.`;
  out.print([[schemas > 0 ? `Removed ${countOf(schemas, 'schema')}, ${sizeText(bytes)}.` : nothing]]);
  return 0;
}
