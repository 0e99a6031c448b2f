import { countOf } from '../../../electron/common/changes/describe.ts';
import type { PlanMode } from '../../../electron/common/changes/plan.ts';
import type { ChangeView } from '../../../electron/common/contract/runs.ts';
import { hasErrors } from '../../../electron/common/values/diagnostics.ts';
import type { Run } from '../../stores/run.ts';
import { hasStarted, type ShownPlan } from './shown-plan.ts';

const TITLES = { normal: 'Plan', destroy: 'Destroy plan', 'refresh-only': 'Refresh-only plan' };

const NOTHING_TO_DO = {
  normal: 'Everything matches the configuration.',
  destroy: 'There is nothing to destroy.',
  'refresh-only': 'The state matches what exists.',
};

/** Also the summary of the error that such an apply ends with. */
export const APPLY_CANCELLED = 'Apply cancelled';

export function titleOf(shown: ShownPlan, { result, stopping }: Run): string {
  if (!hasStarted(shown)) return TITLES[shown.plan.mode];
  if (!result) return stopping ? 'Stopping' : 'Applying';
  if (result.isComplete) return 'Apply complete';
  if (result.cancelled) return APPLY_CANCELLED;
  return hasErrors(result.diagnostics) ? 'Apply failed' : 'Applied in part';
}

export const describeNoChanges = (mode: PlanMode, isTargeted: boolean): string =>
  isTargeted ? 'The targets need none. Nothing else was looked at.' : NOTHING_TO_DO[mode];

/** A refresh-only plan lists its moves with the drift, though nothing outside caused them. */
export function describeDrift(drift: readonly Pick<ChangeView, 'kind'>[]): string {
  const moved = drift.filter(({ kind }) => kind === 'move').length;
  const changed = drift.length - moved;
  return [
    changed > 0 && `${countOf(changed, 'object')} changed outside this workspace`,
    moved > 0 && `${countOf(moved, 'object')} moved`,
  ]
    .filter(Boolean)
    .join(', ');
}

export const PLAN_SHORTCUT = 'CmdOrCtrl+Enter';
