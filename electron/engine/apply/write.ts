import { isReplace } from '../../common/changes/plan.ts';
import { DiagnosticError, fail, hasErrors } from '../../common/values/diagnostics.ts';
import { valuesEqual } from '../../common/values/equality.ts';
import { markedPaths } from '../../common/values/marks.ts';
import { formatPath } from '../../common/values/path.ts';
import type { Value } from '../../common/values/value.ts';
import type { RemoteObject } from '../../plugin/provider.ts';
import type { RemoteCall } from '../../state/model.ts';
import { applyPlan } from '../lifecycle/apply-object.ts';
import type { LiveObject } from '../lifecycle/objects.ts';
import { type ObjectPlan, planObject } from '../lifecycle/plan-object.ts';
import { readData } from '../lifecycle/read-data.ts';
import { type ObjectSession, openSession } from '../lifecycle/session.ts';
import { inconsistencies, remainingUnknowns } from '../objects/consistent.ts';
import { normalizeBlocks } from '../objects/normalize.ts';
import { reportViolations } from '../objects/violation.ts';
import type { PlannedStep } from '../plan/planning.ts';
import {
  checkPostconditions,
  instanceConfig,
  type ResourceInstance,
  validateWithProvider,
} from '../walk/resource-instances.ts';
import { type Applying, put } from './applying.ts';

const INCONSISTENT_PLAN = 'The final plan differs from the one that was approved';

interface Writing {
  readonly applying: Applying;
  readonly session: ObjectSession;
  readonly instance: ResourceInstance;
  readonly step: PlannedStep;
  readonly config: Value;
}

/** With its dependencies known, the object is planned again. That may fill in unknowns, and change nothing else. */
async function planAgain(
  { session, instance, step: { change }, config }: Writing,
  prior: LiveObject | undefined,
): Promise<ObjectPlan> {
  await validateWithProvider(session.walk, instance, session.process, config);
  const plan = await planObject(session, {
    prior,
    config,
    ignoreChanges: instance.node.resource.ignoreChanges,
  });
  if (plan.action === 'replace')
    fail(
      INCONSISTENT_PLAN,
      'An update was planned, but now the provider wants to replace the object. Plan again.',
    );
  const { block } = session.schema;
  const violations = inconsistencies(
    normalizeBlocks(block, change.after),
    normalizeBlocks(block, plan.after),
  );
  if (violations.length === 0) return plan;
  const blame =
    'Either something that the configuration reads changed after the plan, or this is a fault in the provider.';
  throw new DiagnosticError(
    reportViolations(
      INCONSISTENT_PLAN,
      violations,
      [change.after, plan.after].flatMap((value) => markedPaths(value)),
      blame,
    ),
  );
}

function objectFrom(
  { applying, session, instance: { node, address } }: Writing,
  prior: LiveObject | undefined,
  result: RemoteObject,
): LiveObject {
  const { dependencies } = applying.planned;
  return {
    ...result,
    identity: result.identity ?? prior?.identity,
    address,
    provider: session.provider.address,
    schema: session.schema,
    tainted: false,
    dependencies: dependencies.all(node.id),
    createBeforeDestroy: dependencies.createsBeforeDestroy(node),
    kept: prior?.kept,
  };
}

async function callProvider(
  writing: Writing,
  prior: LiveObject | undefined,
  plan: ObjectPlan,
): Promise<Value> {
  const { applying, session, step, config } = writing;
  const call: RemoteCall = { id: step.id, operation: prior ? 'update' : 'create' };
  await applying.announce(call);
  const { result, diagnostics } = await applyPlan(session, prior, config, plan);
  const failed = hasErrors(diagnostics);
  const made = result && objectFrom(writing, prior, result);
  // A creation that failed halfway leaves an object that is not to be trusted.
  const object =
    made && failed ? { ...made, tainted: !prior, dependencies: (prior ?? made).dependencies } : made;
  const old =
    object && step.change.action === 'create-then-delete' ? applying.planned.objects.get(step.id) : undefined;
  const deposed = old && applying.depose(old);
  await applying.store.commit(
    [deposed, object].flatMap((saved) => (saved ? put(saved, step.provider) : [])),
    call,
  );
  if (deposed) applying.deposed.set(step.id, deposed);
  session.accept({ diagnostics });
  return object?.value ?? plan.after;
}

async function writeManaged(writing: Writing): Promise<Value> {
  const { applying, step } = writing;
  const { walk, planned, store, counts } = applying;
  const creates = step.change.action === 'create' || isReplace(step.change.action);
  const prior = creates ? undefined : planned.objects.get(step.id);
  return walk.step(step.id, creates ? 'create' : 'update', async () => {
    const plan = await planAgain(writing, prior);
    let value = plan.after;
    // If nothing but its sensitivity changes, the provider has no part in it.
    if (prior && valuesEqual(prior.value, value))
      await store.commit([put(objectFrom(writing, prior, { ...prior, value }), step.provider)]);
    else value = await callProvider(writing, prior, plan);
    if (plan.action !== 'no-op') counts[creates ? 'added' : 'changed']++;
    return value;
  });
}

async function writeData({ applying, session, instance, step, config }: Writing): Promise<Value> {
  const object = await readData(session, instance, config);
  await applying.store.commit([put(object, step.provider)]);
  return object.value;
}

/** Creates, updates or reads one instance. Its result is durable when this resolves. */
export async function writeInstance(applying: Applying, step: PlannedStep): Promise<void> {
  const { walk, providers } = applying;
  const instance = applying.instances.get(step.block)?.get(step.id);
  if (!instance) fail(INCONSISTENT_PLAN, `The configuration no longer makes ${step.id}. Plan again.`);
  const session = await openSession(walk, providers, { ...instance, provider: step.provider });
  const config = await instanceConfig(walk, instance);
  const [open] = remainingUnknowns(config);
  if (open)
    fail(
      'Argument is still unknown',
      `${formatPath(open.path)} has no value although all that it refers to is applied.`,
      { path: open.path },
    );
  const value = await (step.change.action === 'read' ? writeData : writeManaged)({
    applying,
    session,
    instance,
    step,
    config,
  });
  applying.values.set(step.id, value);
  await checkPostconditions(walk, instance, value);
}
