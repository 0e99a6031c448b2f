import type { ProviderBinary } from '../../catalog/binary.ts';
import type { LaunchProfiles } from '../../catalog/launch-profiles.ts';
import { loadSchema, type SchemaRequest } from '../../catalog/load-schema.ts';
import type { IndexedSchema } from '../../plugin/schema-index.ts';
import { startWorker } from '../../workspace/worker.ts';
import { unlessAborted } from '../abortable.ts';
import type { CompareCalls } from './compare.worker.ts';

export async function loadBoth(
  old: ProviderBinary,
  current: ProviderBinary,
  { profiles, ...request }: Omit<SchemaRequest, 'path'> & { readonly profiles?: LaunchProfiles },
): Promise<[IndexedSchema, IndexedSchema]> {
  const load = async ({ path, address, attached }: ProviderBinary): Promise<IndexedSchema> =>
    loadSchema({ ...request, path, attached, profile: await profiles?.of(address) });
  const loading = [load(old), load(current)] as const;
  // If one fails, the other must still get to end its provider.
  await Promise.allSettled(loading);
  return Promise.all(loading);
}

/** `compareSchemas` in a thread. Gives its result as JSON. */
export async function compareInThread(
  before: IndexedSchema,
  after: IndexedSchema,
  signal?: AbortSignal,
): Promise<string> {
  const worker = startWorker<CompareCalls>(import.meta.url, './compare.worker.ts');
  try {
    return await unlessAborted(worker.call('compare', before.bytes, after.bytes), signal);
  } finally {
    await worker.close();
  }
}
