import type { Action, ActionReason } from '../../common/changes/plan.ts';
import { markSensitiveAttributes } from '../../common/schema/block-values.ts';
import { impliedType } from '../../common/schema/implied-type.ts';
import { DiagnosticError, fail } from '../../common/values/diagnostics.ts';
import { valuesEqual } from '../../common/values/equality.ts';
import { markedPaths, markPaths, unmark } from '../../common/values/marks.ts';
import type { Path } from '../../common/values/path.ts';
import { isNull, nullValue, type Value } from '../../common/values/value.ts';
import type { Resource } from '../../language/config/model.ts';
import type { PlanAnswer, RemoteObject } from '../../plugin/provider.ts';
import { ignorePaths, priorAsConfig } from '../objects/ignore-changes.ts';
import { proposedNewState } from '../objects/proposed.ts';
import { forcingPaths, writeOnlyPaths } from '../objects/replace-paths.ts';
import { sameSensitivity } from '../objects/sensitivity.ts';
import { planViolations } from '../objects/valid-plan.ts';
import { reportViolations } from '../objects/violation.ts';
import { type LiveObject, NO_PRIVATE, remarked, remoteOf } from './objects.ts';
import type { ObjectSession } from './session.ts';

export interface PlanSession extends Pick<ObjectSession, 'schema' | 'request' | 'options' | 'accept'> {
  readonly process: Pick<ObjectSession['process'], 'schema' | 'planResourceChange'>;
}

export interface ObjectPlan {
  readonly action: Extract<Action, 'no-op' | 'create' | 'update'> | 'replace';
  readonly reason?: ActionReason;
  /** With its marks. */
  readonly after: Value;
  /** As the provider gave it, to be handed back for applying. */
  readonly planned: RemoteObject;
  readonly replacePaths: readonly Path[];
  readonly legacyTypeSystem?: boolean;
}

export interface ObjectPlanRequest {
  readonly prior: LiveObject | undefined;
  /** With its marks, and already validated. */
  readonly config: Value;
  readonly ignoreChanges: Resource['ignoreChanges'];
  /** Replace the object even if nothing calls for it. */
  readonly force?: ActionReason;
}

async function askProvider(
  session: PlanSession,
  prior: RemoteObject,
  marked: Value,
  secret: readonly Path[],
): Promise<PlanAnswer> {
  const {
    process,
    request,
    options,
    schema: { block },
  } = session;
  const config = unmark(marked);
  const proposed = proposedNewState(block, prior.value, config);
  const answer = session.accept(
    await process.planResourceChange({ ...request, prior, config, proposed }, options),
  );
  const { value: planned } = answer.planned;
  // The legacy SDK breaks these rules routinely, with its defaults and its empty values for null.
  const excused = answer.legacyTypeSystem && planned.kind === 'object';
  const violations = excused ? [] : planViolations(block, { prior: prior.value, config, planned });
  if (violations.length === 0) return answer;
  const hidden = [config, planned].flatMap((value) => markedPaths(markSensitiveAttributes(block, value)));
  const writeOnly = writeOnlyPaths(block, config);
  throw new DiagnosticError(
    reportViolations('Provider produced an invalid plan', violations, [...secret, ...hidden, ...writeOnly]),
  );
}

async function planCreation(
  session: PlanSession,
  config: Value,
  privateBytes: Uint8Array,
): Promise<Pick<ObjectPlan, 'after' | 'planned'>> {
  const { block } = session.schema;
  const secret = markedPaths(config);
  const { planned } = await askProvider(
    session,
    { value: nullValue(impliedType(block)), private: privateBytes },
    config,
    secret,
  );
  return { planned, after: remarked(block, planned.value, secret) };
}

export async function planObject(
  session: PlanSession,
  { prior, config, ignoreChanges, force }: ObjectPlanRequest,
): Promise<ObjectPlan> {
  const { block } = session.schema;
  if (!prior || prior.tainted) {
    const creation = { ...(await planCreation(session, config, NO_PRIVATE)), replacePaths: [] };
    return prior
      ? { ...creation, action: 'replace', reason: 'replace_because_tainted' }
      : { ...creation, action: 'create' };
  }

  const remote = remoteOf(prior);
  const ignored = ignoreChanges === 'all' ? undefined : ignoreChanges.map(({ path }) => path);
  const effective = ignored ? ignorePaths(ignored, prior.value, config) : priorAsConfig(block, prior.value);
  const secret = markedPaths(effective);
  const answer = await askProvider(session, remote, effective, [...secret, ...markedPaths(prior.value)]);
  const { legacyTypeSystem } = answer;
  let { planned } = answer;
  // The legacy SDK can change an attribute although its configuration stayed the same.
  if (legacyTypeSystem)
    planned = {
      ...planned,
      value: ignored ? ignorePaths(ignored, remote.value, planned.value) : remote.value,
    };

  const after = remarked(block, planned.value, secret);
  const unchanged = valuesEqual(after, prior.value);
  const replacePaths = forcingPaths(block, answer.requiresReplace, remote.value, planned.value);
  if (force || replacePaths.length > 0) {
    // The new object owes nothing to the old one, so it is planned afresh and nothing is ignored.
    const creation = await planCreation(session, config, planned.private);
    return {
      ...creation,
      // What was secret in an ignored argument stays so for the length of the plan, as in the CLIs.
      after: markPaths(creation.after, secret),
      action: 'replace',
      reason: force ?? 'replace_because_cannot_update',
      replacePaths,
      legacyTypeSystem,
    };
  }
  return {
    action: unchanged && sameSensitivity(after, prior.value) ? 'no-op' : 'update',
    after,
    planned,
    replacePaths,
    legacyTypeSystem,
  };
}

/** The private bytes to destroy the object with. Only providers that ask for it get to plan a destruction. */
export async function planDestruction(session: PlanSession, prior: LiveObject): Promise<Uint8Array> {
  const { process, request, options, schema } = session;
  if (!process.schema.capabilities.planDestroy) return prior.private;
  const nothing = nullValue(impliedType(schema.block));
  const destroy = { ...request, prior: remoteOf(prior), config: nothing, proposed: nothing };
  const { planned } = session.accept(await process.planResourceChange(destroy, options));
  if (isNull(planned.value)) return planned.private;
  return fail(
    'Provider produced an invalid plan',
    'Asked to plan a destruction, it planned an object. This is a fault in the provider.',
  );
}
