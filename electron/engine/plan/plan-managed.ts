import type { ActionReason } from '../../common/changes/plan.ts';
import { markedPaths, markPaths } from '../../common/values/marks.ts';
import type { Value } from '../../common/values/value.ts';
import { type ImportKey, importObject } from '../lifecycle/import.ts';
import type { LiveObject } from '../lifecycle/objects.ts';
import { type ObjectPlan, planObject } from '../lifecycle/plan-object.ts';
import type { ObjectSession } from '../lifecycle/session.ts';
import {
  checkPostconditions,
  checkPreconditions,
  instanceConfig,
  type ResourceInstance,
  validateWithProvider,
} from '../walk/resource-instances.ts';
import type { StateEntry } from './moves.ts';
import { inheritFromBlock, planDeletion, refuseProtected } from './plan-removal.ts';
import type { Planning } from './planning.ts';
import { isTriggered } from './triggers.ts';

export interface ManagedInstance {
  readonly session: ObjectSession;
  readonly instance: ResourceInstance;
  readonly entry: StateEntry | undefined;
  readonly importKey: ImportKey | undefined;
}

async function planConfigured(
  { session, instance }: ManagedInstance,
  config: Value,
  prior?: LiveObject,
  force?: ActionReason,
): Promise<ObjectPlan> {
  await validateWithProvider(session.walk, instance, session.process, config);
  return planObject(session, { prior, config, ignoreChanges: instance.node.resource.ignoreChanges, force });
}

/** State has no record of what is secret in it, so the configuration tells. */
async function imported(
  planning: Planning,
  { session, instance }: ManagedInstance,
  key: ImportKey,
  config: Value,
): Promise<LiveObject> {
  const object =
    planning.input.adopted?.get(instance.id)?.object ??
    (await planning.walk.step(instance.id, 'import', () => importObject(session, key)));
  return inheritFromBlock(planning, instance.node, {
    ...object,
    value: markPaths(object.value, markedPaths(config)),
  });
}

async function planChange(
  planning: Planning,
  managed: ManagedInstance,
  refreshed: LiveObject | undefined,
): Promise<Value> {
  const { walk, input } = planning;
  const { session, instance, entry } = managed;
  const { id, node } = instance;
  const importing = entry ? undefined : (input.adopted?.get(id)?.key ?? managed.importKey);
  const config = await instanceConfig(walk, instance);
  const prior = importing ? await imported(planning, managed, importing, config) : refreshed;

  const requested = input.replace.has(id) ? 'replace_by_request' : undefined;
  const triggered = (await isTriggered(planning, instance)) ? 'replace_by_triggers' : undefined;
  const { action, reason, after, planned, replacePaths, legacyTypeSystem } = await planConfigured(
    managed,
    config,
    prior,
    triggered ?? requested,
  );
  if (action === 'replace') refuseProtected(node, id);
  // With nothing left to destroy in the old order, the configuration's dependencies are the whole truth.
  if (prior)
    planning.keep(
      action === 'no-op' ? { ...prior, dependencies: input.dependencies.all(node.id) } : prior,
      node.provider,
    );

  const replacement = input.dependencies.createsBeforeDestroy(node)
    ? 'create-then-delete'
    : 'delete-then-create';
  const change = {
    action: action === 'replace' ? replacement : action,
    reason: triggered ?? reason,
    before: prior?.value,
    after,
    config,
    replacePaths,
    importing,
    legacyTypeSystem,
  } as const;
  planning.record(
    session,
    entry,
    change,
    change.action === 'delete-then-create' ? planned.private : undefined,
  );
  await checkPostconditions(walk, instance, after);
  return after;
}

/** Gives the value that references to the instance get, if there is one. */
export async function planManaged(planning: Planning, managed: ManagedInstance): Promise<Value | undefined> {
  const { walk, input } = planning;
  const { session, instance, entry } = managed;
  const { node, address, id } = instance;
  const found = entry && (await planning.refresh(session, entry));
  const prior = found && inheritFromBlock(planning, node, found);
  if (input.mode === 'normal') return planChange(planning, managed, prior);

  if (prior) planning.keep(prior, node.provider);
  if (input.mode === 'refresh-only') {
    await checkPreconditions(walk, instance);
    if (prior) await checkPostconditions(walk, instance, prior.value);
    return prior?.value;
  }
  if (!entry || !prior) {
    // What does not exist cannot be read about, but may still decide a count or a provider's settings.
    planning.notePending(address);
    return (await planConfigured(managed, await instanceConfig(walk, instance))).after;
  }
  if (input.selection.destroys(address)) {
    refuseProtected(node, id);
    await planDeletion(planning, session, entry, prior);
  }
  return prior.value;
}
