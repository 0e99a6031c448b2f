import { markedPaths, unmark } from '../../common/values/marks.ts';
import { isWhollyKnown, type Value } from '../../common/values/value.ts';
import { openModuleId, type ResourceNode } from '../graph/nodes.ts';
import { type LiveObject, remarked } from '../lifecycle/objects.ts';
import { readData } from '../lifecycle/read-data.ts';
import type { ObjectSession } from '../lifecycle/session.ts';
import { storedValue } from '../lifecycle/stored-value.ts';
import { unreadValue } from '../objects/proposed.ts';
import { unlessWithheld } from '../walk/report.ts';
import { checkPostconditions, instanceConfig, type ResourceInstance } from '../walk/resource-instances.ts';
import type { StateEntry } from './moves.ts';
import type { Planning } from './planning.ts';

/** A module's `depends_on` reaches through a resource to all that it depends on. A block's own stops at it. */
function awaitedBlocks({ walk, input: { dependencies } }: Planning, node: ResourceNode): readonly string[] {
  const { awaited, nodes } = walk.setting.graph;
  const { preconditions, postconditions } = node.resource;
  if (preconditions.length + postconditions.length > 0) return dependencies.all(node.id);
  const inherited: string[] = [];
  for (let { site } = node; site.caller; site = site.caller.site)
    inherited.push(...(awaited.get(openModuleId(site)) ?? []));
  return [
    ...(awaited.get(node.id) ?? []).flatMap((id) =>
      nodes.get(id)?.kind === 'resource' ? id : dependencies.all(id),
    ),
    ...inherited.flatMap((id) => [id, ...dependencies.all(id)]),
  ];
}

/** Whether a managed resource that this data source or ephemeral resource waits for is about to change. */
export function awaitsChanges(planning: Planning, { node, module }: ResourceInstance): boolean {
  const { walk, pending } = planning;
  const { graph } = walk.setting;
  // In its own module, only its own instance of the module counts.
  return awaitedBlocks(planning, node).some((block) =>
    graph.nodes.get(block)?.site === node.site ? pending.get(block)?.has(module.id) : pending.has(block),
  );
}

export async function planData(
  planning: Planning,
  session: ObjectSession,
  instance: ResourceInstance,
  entry: StateEntry | undefined,
): Promise<Value> {
  const { walk, input } = planning;
  const { node } = instance;
  const { block } = node.schema;
  const config = await instanceConfig(walk, instance);
  const known = isWhollyKnown(config);
  const checking = node.resource.check !== undefined;
  const ready = known && !awaitsChanges(planning, instance);
  const read = (): Promise<LiveObject | undefined> =>
    readData(session, instance, config).catch(unlessWithheld);
  // A check whose data cannot be read only warns, and tries again at apply.
  const object = ready && (await (checking ? walk.report.tolerate(node, instance.id, read) : read()));
  if (object) {
    if (entry?.previousAddress) planning.drop(entry);
    planning.keep(object, node.provider);
    // A check is about how things stand after the apply, so its data is read again then.
    if (checking && input.mode === 'normal') {
      planning.record(session, undefined, {
        action: 'read',
        reason: 'read_because_check_nested',
        after: object.value,
      });
    }
    await checkPostconditions(walk, instance, object.value);
    return object.value;
  }
  const after = remarked(block, unreadValue(block, unmark(config)), markedPaths(config));
  if (input.mode !== 'normal')
    return (entry && !ready ? storedValue(entry.stored, node.schema) : undefined) ?? after;
  if (entry) planning.drop(entry);
  planning.record(session, entry, {
    action: 'read',
    reason: ready
      ? 'read_because_check_nested'
      : known
        ? 'read_because_dependency_pending'
        : 'read_because_config_unknown',
    after,
  });
  await checkPostconditions(walk, instance, after);
  return after;
}
