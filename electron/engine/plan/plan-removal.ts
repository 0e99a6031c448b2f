import { formatBlockAddress } from '../../common/addresses/resource.ts';
import type { ActionReason } from '../../common/changes/plan.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { compareText } from '../../common/values/text.ts';
import { allSites, type ModuleSite, type ProviderNode, type ResourceNode } from '../graph/nodes.ts';
import type { LiveObject } from '../lifecycle/objects.ts';
import { planDestruction } from '../lifecycle/plan-object.ts';
import { type ObjectSession, openSession } from '../lifecycle/session.ts';
import { instanceAt } from '../walk/instances.ts';
import type { StateEntry } from './moves.ts';
import { PatternIndex } from './pattern-index.ts';
import { ANY_KEY, anyInstanceOf, parsedSegments, type Segment, segmentsOf } from './patterns.ts';
import type { Planning } from './planning.ts';

const removals = new WeakMap<ModuleSite, PatternIndex<{ destroy: boolean; position: number }>>();

/** Whether a `removed` block says to leave the remote object alone. Of several that cover it, the last decides. */
function isForgotten(root: ModuleSite, { address }: StateEntry): boolean {
  const index =
    removals.get(root) ??
    new PatternIndex(
      allSites(root)
        .flatMap(({ module, path }) => module.removals.map((removal) => ({ ...removal, path })))
        .map(({ from, destroy, path }, position) => {
          const named = parsedSegments(from).map(({ name }): Segment => ({ name, key: ANY_KEY }));
          return [[...anyInstanceOf(path), ...named], { destroy, position }] as const;
        }),
    );
  removals.set(root, index);
  const [last] = index.around(segmentsOf(address)).sort((a, b) => b.position - a.position);
  return last?.destroy === false;
}

function removalReason(
  { walk }: Planning,
  { address, previousAddress }: StateEntry,
  node: ResourceNode | undefined,
): ActionReason {
  if (!node) {
    const moved = previousAddress && formatBlockAddress(previousAddress) !== formatBlockAddress(address);
    return moved ? 'delete_because_no_move_target' : 'delete_because_no_resource_config';
  }
  if (!instanceAt(walk.root, address.module)) return 'delete_because_no_module';
  const kind = node.resource.repetition?.kind;
  if (kind === 'count' && typeof address.key === 'number') return 'delete_because_count_index';
  if (kind === 'for_each' && typeof address.key === 'string') return 'delete_because_each_key';
  return kind === 'enabled' && address.key === undefined
    ? 'delete_because_enabled_false'
    : 'delete_because_wrong_repetition';
}

export function refuseProtected(node: ResourceNode | undefined, id: string): void {
  if (!node?.resource.preventDestroy) return;
  const detail = `${id} has "prevent_destroy" set, but the plan calls for destroying it. Remove the setting, or narrow the plan with a target.`;
  fail('Instance cannot be destroyed', detail);
}

/** An object is destroyed after everything that depended on it, whether by the old configuration or the new. */
export function inheritFromBlock(
  { input: { dependencies } }: Planning,
  node: ResourceNode,
  object: LiveObject,
): LiveObject {
  return {
    ...object,
    dependencies: [...new Set([...object.dependencies, ...dependencies.all(node.id)])].sort(compareText),
    createBeforeDestroy: dependencies.createsBeforeDestroy(node),
  };
}

export async function planDeletion(
  planning: Planning,
  session: ObjectSession,
  entry: StateEntry,
  object: LiveObject,
  reason?: ActionReason,
): Promise<void> {
  planning.record(
    session,
    entry,
    { action: 'delete', before: object.value, reason },
    await planDestruction(session, object),
  );
}

/** Plans for a stored object that the configuration has no instance for: an orphan, or a deposed one. */
export async function planLeftover(
  planning: Planning,
  entry: StateEntry,
  provider: ProviderNode,
  node?: ResourceNode,
): Promise<void> {
  const { walk, input } = planning;
  const { id, address, stored } = entry;
  const session = await openSession(walk, planning.providers, { id, address, provider, node });
  const object = await planning.refresh(session, entry);
  if (!object) return;
  planning.keep(object, provider);
  if (input.mode === 'refresh-only' || (input.mode === 'destroy' && !input.selection.destroys(address)))
    return;

  const reason =
    stored.deposed === undefined && input.mode === 'normal'
      ? removalReason(planning, entry, node)
      : undefined;
  // As in the CLIs, a destroy plan destroys all that the state still has, `removed` blocks or not.
  if (input.mode === 'normal' && isForgotten(walk.root.site, entry)) {
    planning.record(session, entry, { action: 'forget', before: object.value, reason });
    return;
  }
  if (stored.deposed === undefined) refuseProtected(node, id);
  await planDeletion(planning, session, entry, object, reason);
}
