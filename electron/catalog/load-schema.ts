// A binary's schema without a workspace: from the cache, or else from a process that ends at once.
import { resolve } from 'node:path';
import type { Endpoint } from '../common/attach/reattach.ts';
import type { IndexedSchema } from '../plugin/schema-tables.ts';
import { startProvider } from '../plugin/start.ts';
import { cancellation } from '../plugin/waiting.ts';
import { NO_PROFILE, type Profile } from './profile.ts';
import { SchemaEntry, type SchemaUse } from './schema-entry.ts';
import { buildOf, type Launch } from './schema-key.ts';

export interface SchemaRequest extends Pick<Launch, 'path' | 'cwd'> {
  /** The process to ask, in place of starting `path`. Its schema is never cached. */
  readonly attached?: Endpoint;
  readonly profile?: Profile;
  /** The whole environment, which also says where the cache is. Ours by default. */
  readonly env?: NodeJS.ProcessEnv;
  /** With false, the cache is neither read nor written. */
  readonly cache?: boolean;
  readonly signal?: AbortSignal;
  readonly handshakeTimeoutMs?: number;
}

async function entryFor({
  path,
  env = process.env,
  cache,
  signal,
  cwd,
  profile,
  attached,
}: SchemaRequest): Promise<SchemaEntry> {
  if (signal?.aborted) throw cancellation(`Loading the schema of ${path}`, signal);
  return new SchemaEntry(
    { path: resolve(path), cwd, env, settings: profile?.settings },
    await buildOf(path),
    attached ? false : cache,
  );
}

async function askProvider(request: SchemaRequest, entry: SchemaEntry): Promise<IndexedSchema> {
  const { path, env = process.env, profile = NO_PROFILE } = request;
  const provider = await startProvider({ ...request, ...profile.start(path, env) });
  await Promise.all([provider.close(), entry.write(provider.schema)]);
  return provider.schema;
}

/** For a schema to keep, or to give to a worker. Leaves nothing running. Rejects with `DiagnosticError`. */
export async function loadSchema(request: SchemaRequest): Promise<IndexedSchema> {
  const entry = await entryFor(request);
  return (await entry.read()) ?? askProvider(request, entry);
}

/** For one look at a schema, which then costs only the types looked at. The schema must not outlive `use`. */
export async function withSchema<Result>(request: SchemaRequest, use: SchemaUse<Result>): Promise<Result> {
  const entry = await entryFor(request);
  const cached = await entry.use(use);
  if (cached) return cached.result;
  const schema = await askProvider(request, entry);
  return use(schema, schema.bytes.protocol);
}
