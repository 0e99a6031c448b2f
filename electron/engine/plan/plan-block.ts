import type { Value } from '../../common/values/value.ts';
import type { ProviderNode, ResourceNode } from '../graph/nodes.ts';
import type { ImportKey } from '../lifecycle/import.ts';
import { loadObject } from '../lifecycle/load.ts';
import { openSession } from '../lifecycle/session.ts';
import { storedValue } from '../lifecycle/stored-value.ts';
import { expandResource, publish, type ResourceInstance } from '../walk/resource-instances.ts';
import { importKeys } from './imports.ts';
import type { StateEntry } from './moves.ts';
import { segmentsOf } from './patterns.ts';
import { awaitsChanges, planData } from './plan-data.ts';
import { planManaged } from './plan-managed.ts';
import { planLeftover } from './plan-removal.ts';
import type { Planning } from './planning.ts';

async function planInstance(
  planning: Planning,
  instance: ResourceInstance,
  entry: StateEntry | undefined,
  importKey: ImportKey | undefined,
): Promise<Value | undefined> {
  const { walk, providers, input } = planning;
  const { node, address } = instance;
  const { mode } = node.resource;
  const session = await openSession(walk, providers, { ...instance, provider: node.provider });
  if (!input.selection.plans(address)) {
    return (
      entry &&
      (mode === 'managed'
        ? (await loadObject(session, entry.stored)).value
        : storedValue(entry.stored, node.schema))
    );
  }
  if (mode === 'managed') return planManaged(planning, { session, instance, entry, importKey });
  if (mode === 'data') return planData(planning, session, instance, entry);
  return planning.ephemerals.open(session, instance, awaitsChanges(planning, instance));
}

/** A data source that is no longer configured just leaves the state. */
export async function planLeftovers(
  planning: Planning,
  entries: readonly StateEntry[],
  providerOf: (entry: StateEntry) => ProviderNode,
  node?: ResourceNode,
): Promise<boolean> {
  const { walk, input } = planning;
  const outcomes = entries
    .filter(({ address }) => input.selection.plans(address))
    .map((entry) =>
      walk.report.attempt(node, entry.id, async () => {
        if (entry.address.mode === 'managed')
          await walk.inTurn(() => planLeftover(planning, entry, providerOf(entry), node));
        else planning.drop(entry);
      }),
    );
  return (await Promise.all(outcomes)).every(Boolean);
}

/** Plans every instance of a block, and every stored object of it that has no instance any more. */
export async function planBlock(planning: Planning, node: ResourceNode): Promise<boolean> {
  const { walk, input, values } = planning;
  const instances = await expandResource(walk, node);
  const imports = input.mode === 'normal' ? await importKeys(walk, node, instances) : undefined;
  const entries = new Map(planning.entriesByBlock.get(node.id)?.map((entry) => [entry.id, entry]));
  const ephemeralValues = new Map<string, Value>();

  const outcomes = instances.map((instance) => {
    const { id, address } = instance;
    const entry = entries.get(id);
    entries.delete(id);
    planning.declared.push(segmentsOf(address));
    return walk.report.attempt(node, id, async () => {
      const value = await walk.inTurn(() => planInstance(planning, instance, entry, imports?.get(id)));
      if (value) (address.mode === 'ephemeral' ? ephemeralValues : values).set(id, value);
    });
  });
  outcomes.push(planLeftovers(planning, [...entries.values()], () => node.provider, node));
  const succeeded = (await Promise.all(outcomes)).every(Boolean);
  publish(walk, node, instances, (id) => values.get(id) ?? ephemeralValues.get(id));
  return succeeded;
}
