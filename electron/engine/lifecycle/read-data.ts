import { fail } from '../../common/values/diagnostics.ts';
import { markedPaths, unmark } from '../../common/values/marks.ts';
import { isNull, type Value } from '../../common/values/value.ts';
import { askingIfRefused } from '../../workspace/reach.ts';
import { type ResourceInstance, validateWithProvider } from '../walk/resource-instances.ts';
import { requireKnown } from './load.ts';
import { type LiveObject, NO_PRIVATE, remarked } from './objects.ts';
import type { ObjectSession } from './session.ts';

export async function readData(
  session: ObjectSession,
  instance: ResourceInstance,
  config: Value,
): Promise<LiveObject> {
  const { walk, id, process, request, options, address, schema, provider } = session;
  await validateWithProvider(walk, instance, process, config);
  // A plan that is refused a remote state can be made again, but an apply would be left half done.
  const reach = walk.phase === 'apply' ? walk.setting.reach : undefined;
  const { value } = await walk.step(id, 'read', () =>
    askingIfRefused(reach, async () =>
      session.accept(await process.readDataSource({ ...request, config: unmark(config) }, options)),
    ),
  );
  if (isNull(value))
    fail(
      'Provider produced a null object',
      'The data source gave neither a result nor an error. This is a fault in the provider.',
    );
  requireKnown('Provider produced an invalid object', value);
  return {
    address,
    provider: provider.address,
    schema,
    value: remarked(schema.block, value, markedPaths(config)),
    private: NO_PRIVATE,
    tainted: false,
    dependencies: [],
    createBeforeDestroy: false,
  };
}
