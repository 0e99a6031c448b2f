import { impliedType } from '../../common/schema/implied-type.ts';
import { type Diagnostic, errorDiagnostic, hasErrors } from '../../common/values/diagnostics.ts';
import { markedPaths, unmark } from '../../common/values/marks.ts';
import { isNull, isUnknown, nullValue, type Value } from '../../common/values/value.ts';
import { unknownsAsNull } from '../../common/values/walk.ts';
import type { RemoteObject } from '../../plugin/provider.ts';
import { inconsistencies, remainingUnknowns } from '../objects/consistent.ts';
import { normalizeBlocks } from '../objects/normalize.ts';
import { writeOnlyPaths } from '../objects/replace-paths.ts';
import { reportViolations } from '../objects/violation.ts';
import { type LiveObject, remarked } from './objects.ts';
import type { ObjectPlan } from './plan-object.ts';
import type { ObjectSession } from './session.ts';
import { storablePart } from './storable.ts';

/** What came back from a call that changes a remote object. It must be saved whatever the diagnostics say. */
export interface Outcome {
  /** With its marks and without unknowns. Absent if the provider described no object. */
  readonly result?: RemoteObject;
  readonly diagnostics: readonly Diagnostic[];
}

const INCONSISTENT = 'Provider produced an inconsistent result';

/** Rejects only if no answer came. The call gets no signal: abandoning it would lose its result. */
async function send(
  session: ObjectSession,
  prior: LiveObject | undefined,
  config: Value,
  planned: RemoteObject,
  marked: Value,
): Promise<Outcome & { legacy: boolean; raw: Value }> {
  const {
    process,
    request,
    id,
    schema: { block },
  } = session;
  const { secrets } = session.walk.report;
  if (prior) secrets.note(prior.value);
  const before = prior ? unmark(prior.value) : nullValue(impliedType(block));
  const answer = await process.applyResourceChange(
    { ...request, prior: before, planned, config: unmark(config) },
    { address: id },
  );
  const { diagnostics, result, legacyTypeSystem: legacy } = answer;
  if (isNull(result.value) || isUnknown(result.value)) return { diagnostics, legacy, raw: result.value };
  const { storable, problems } = storablePart(unknownsAsNull(result.value), impliedType(block));
  const value = remarked(block, normalizeBlocks(block, storable), markedPaths(marked));
  secrets.note(value);
  return {
    diagnostics: [...diagnostics, ...problems],
    legacy,
    raw: result.value,
    result: { ...result, value },
  };
}

export async function applyPlan(
  session: ObjectSession,
  prior: LiveObject | undefined,
  config: Value,
  plan: ObjectPlan,
): Promise<Outcome> {
  const { block } = session.schema;
  const { result, diagnostics, legacy, raw } = await send(session, prior, config, plan.planned, plan.after);
  if (hasErrors(diagnostics)) return { result, diagnostics };
  if (!result) {
    const detail =
      'It reported success, but described no object. This is a fault in the provider; the object may exist all the same.';
    return { diagnostics: [...diagnostics, errorDiagnostic(INCONSISTENT, detail)] };
  }
  let violations = remainingUnknowns(raw);
  if (violations.length === 0 && !legacy)
    violations = inconsistencies(normalizeBlocks(block, plan.planned.value), normalizeBlocks(block, raw));
  const secret =
    violations.length > 0
      ? [...markedPaths(plan.after), ...markedPaths(result.value), ...writeOnlyPaths(block, raw)]
      : [];
  return { result, diagnostics: [...diagnostics, ...reportViolations(INCONSISTENT, violations, secret)] };
}

export async function applyDestruction(
  session: ObjectSession,
  prior: LiveObject,
  privateBytes: Uint8Array,
): Promise<Outcome> {
  const nothing = nullValue(impliedType(session.schema.block));
  const planned = { value: nothing, private: privateBytes, identity: prior.identity };
  const { result, diagnostics } = await send(session, prior, nothing, planned, prior.value);
  if (!result || hasErrors(diagnostics)) return { result, diagnostics };
  const detail = 'It reported the object destroyed, but still described it. This is a fault in the provider.';
  return { result, diagnostics: [...diagnostics, errorDiagnostic(INCONSISTENT, detail)] };
}
