import { objectId } from '../../common/addresses/resource.ts';
import { hasErrors } from '../../common/values/diagnostics.ts';
import type { RemoteCall, StateEdit } from '../../state/model.ts';
import { applyDestruction } from '../lifecycle/apply-object.ts';
import { planDestruction } from '../lifecycle/plan-object.ts';
import { openSession } from '../lifecycle/session.ts';
import type { PlannedStep } from '../plan/planning.ts';
import { type Applying, put } from './applying.ts';

/** Destroys or forgets one object. The outcome is durable when this resolves. */
export async function removeObject(applying: Applying, step: PlannedStep): Promise<void> {
  const { walk, planned, providers, store, counts } = applying;
  const {
    id,
    block,
    provider,
    change: { action },
  } = step;
  const object = (action === 'create-then-delete' ? applying.deposed : planned.objects).get(id);
  if (!object) throw new Error(`There is no object to remove for ${id}`);
  const { address, deposed } = object;
  const removal: StateEdit = { kind: 'remove', address, deposed };
  if (action === 'forget') {
    await walk.step(id, 'forget', () => store.commit([removal]));
    counts.forgotten++;
    return;
  }

  const node = walk.setting.graph.nodes.get(block);
  const session = await openSession(walk, providers, {
    id,
    address,
    provider,
    node: node?.kind === 'resource' ? node : undefined,
  });
  await walk.step(id, 'delete', async () => {
    const call: RemoteCall = { id: objectId(address, deposed), operation: 'delete' };
    const privateBytes = step.private ?? (await planDestruction(session, object));
    await applying.announce(call);
    const { result, diagnostics } = await applyDestruction(session, object, privateBytes);
    const remains = result
      ? [put({ ...object, ...result, identity: result.identity ?? object.identity }, provider)]
      : [];
    await store.commit(hasErrors(diagnostics) ? remains : [removal], call);
    session.accept({ diagnostics });
  });
  counts.destroyed++;
}
