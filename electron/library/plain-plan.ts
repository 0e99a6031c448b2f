import { formatAddress } from '../common/addresses/resource.ts';
import * as inner from '../common/changes/plan.ts';
import { containsMark, markedPaths } from '../common/values/marks.ts';
import { formatPath, stepSelector } from '../common/values/path.ts';
import { plainDiagnostics } from './outcomes.ts';
import { toAttributes, toPlain } from './to-plain.ts';
import type { OutputChange, Plan, ResourceChange } from './workspace-types.ts';

export function plainChange({
  before,
  after,
  deposed,
  previousAddress,
  ...change
}: inner.ResourceChange): ResourceChange {
  const secrets = new Map(
    [...markedPaths(before), ...markedPaths(after)].map((path) => [formatPath(path), path]),
  );
  return {
    address: formatAddress(change.address),
    ...(deposed !== undefined && { deposed }),
    ...(previousAddress && { previousAddress: formatAddress(previousAddress) }),
    importing: change.importing !== undefined,
    action: change.action,
    before: toAttributes(before),
    after: toAttributes(after),
    sensitivePaths: Array.from(secrets.values(), (path) => path.map(stepSelector)),
    replacePaths: change.replacePaths.map((path) => path.map(stepSelector)),
  };
}

function plainOutput({ name, action, before, after }: inner.OutputChange): OutputChange {
  const sensitive = containsMark(before) || containsMark(after);
  return { name, action, before: toPlain(before), after: toPlain(after), sensitive };
}

export function plainPlan(plan: inner.Plan): Plan {
  return {
    hasChanges: inner.planHasChanges(plan),
    changes: plan.changes.map(plainChange),
    drift: plan.drift.map(plainChange),
    outputChanges: plan.outputs.map(plainOutput),
    diagnostics: plainDiagnostics(plan.warnings),
  };
}
