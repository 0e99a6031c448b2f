import { Check, ChevronDown, Play, RefreshCw, SlidersHorizontal, Square, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { CHANGE_SYMBOLS, countOf } from '../../../electron/common/changes/describe.ts';
import type { PlanView } from '../../../electron/common/contract/runs.ts';
import { ActionMenu } from '../../components/action-menu.tsx';
import { applyOrAsk } from '../../components/ask-to-apply.tsx';
import { Button, IconButton } from '../../components/buttons.tsx';
import { useNavigation } from '../../stores/navigation.ts';
import { usePlanFile } from '../../stores/plan-file.ts';
import {
  cancelRun,
  isBusy,
  type PlanOptions,
  showPlanOptions,
  startPlan,
  useFreshPlan,
  usePlanOptions,
  useRun,
} from '../../stores/run.ts';

function planLabel({ mode, replace, targets }: PlanOptions, again: boolean): string {
  const what =
    mode === 'destroy'
      ? 'destroy'
      : mode === 'refresh-only'
        ? 'refresh'
        : replace.length > 0
          ? 'replacement'
          : '';
  const scope = targets.length > 0 ? `(${countOf(targets.length, 'target')})` : '';
  return ['Plan', what, again && 'again', scope].filter(Boolean).join(' ');
}

function applyLabel({ mode, changes, outputs }: PlanView): string {
  return mode === 'refresh-only'
    ? 'Apply refresh'
    : `Apply ${countOf(changes.length || outputs.length, 'change')}`;
}

function Counts({ plan }: { plan: PlanView }): ReactNode {
  return (
    <span className="run-counts">
      {plan.counts
        .filter(({ kind }) => kind !== 'unchanged')
        .map(({ kind, count }) => (
          <span key={kind} className={`tone-${kind}`} title={`${count} to ${kind}`}>
            {CHANGE_SYMBOLS[kind]}
            {count}
          </span>
        ))}
    </span>
  );
}

export function RunButtons(): ReactNode {
  const busy = useRun(isBusy);
  const stopping = useRun((run) => run.stopping);
  const options = usePlanOptions();
  const fresh = useFreshPlan();
  // Beside a plan file, Apply would seem to be about that.
  const plan = usePlanFile(({ file }) => (file ? undefined : fresh));
  const seesPlan = useNavigation(({ screen }) => screen === 'plan');
  const canApply = plan?.hasChanges === true;
  const variant = canApply || busy ? 'plain' : 'primary';
  return (
    <div className="run-buttons">
      {plan && !seesPlan && <Counts plan={plan} />}
      {busy && (
        <Button icon={Square} onPress={cancelRun} isDisabled={stopping}>
          {stopping ? 'Stopping…' : 'Cancel'}
        </Button>
      )}
      <div className="split-button">
        <Button
          variant={variant}
          icon={plan ? RefreshCw : Play}
          onPress={() => startPlan()}
          isDisabled={busy}
        >
          {planLabel(options, plan !== undefined)}
        </Button>
        <ActionMenu
          actions={[
            { label: 'Plan all changes', icon: Play, run: () => startPlan({}) },
            { label: 'Plan a refresh only', icon: RefreshCw, run: () => startPlan({ mode: 'refresh-only' }) },
            {
              label: 'Plan to destroy everything',
              icon: Trash2,
              danger: true,
              run: () => startPlan({ mode: 'destroy' }),
            },
            { label: 'Targets and other options…', icon: SlidersHorizontal, run: showPlanOptions },
          ]}
        >
          <IconButton
            className={`button ${variant}`}
            icon={ChevronDown}
            label="More modes"
            isDisabled={busy}
          />
        </ActionMenu>
      </div>
      {canApply && (
        <Button variant="primary" icon={Check} isDisabled={busy} onPress={() => applyOrAsk(plan)}>
          {applyLabel(plan)}
        </Button>
      )}
    </div>
  );
}
