import './plan.css';
import { GitCompareArrows } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { STEP_WORDS } from '../../../electron/common/changes/describe.ts';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { Loading, Placeholder } from '../../components/placeholder.tsx';
import { VariableValues } from '../../components/variable-values.tsx';
import { startPlan, useRun } from '../../stores/run.ts';
import { isMissing, useVariables } from '../../stores/variables.ts';
import { ApplyProgress } from './apply-progress.tsx';
import { OptionsPane } from './options-pane.tsx';
import { PlanChanges } from './plan-changes.tsx';

function Planning(): ReactNode {
  const steps = [...useRun((run) => run.steps).values()].flat();
  const running = steps.findLast(({ kind }) => kind === 'started');
  return (
    <Loading>
      {running ? `${running.id}: ${STEP_WORDS[running.step].running}…` : 'Asking the providers…'}
    </Loading>
  );
}

function MissingValues(): ReactNode {
  // Each stays in the form once it has its value, while another's is being corrected.
  const [variables] = useState(() => useVariables.getState().variables.filter(isMissing));
  return (
    <div className="pane stack">
      <header className="pane-head">
        <h1>{variables.length === 1 ? 'A variable needs a value' : 'Some variables need values'}</h1>
      </header>
      <VariableValues variables={variables} action="Continue" onDone={() => startPlan()} />
    </div>
  );
}

function Content(): ReactNode {
  const phase = useRun((run) => run.phase);
  const plan = useRun((run) => run.plan);
  const failure = useRun((run) => run.failure);
  if (phase === 'asking') return <MissingValues />;
  if (phase === 'planning') return <Planning />;
  if (plan)
    return phase === 'planned' ? <PlanChanges key={plan.id} plan={plan} /> : <ApplyProgress plan={plan} />;
  if (!failure) {
    return (
      <Placeholder
        icon={GitCompareArrows}
        title="No plan yet"
        text="A plan shows what would be created, changed or destroyed. It changes nothing by itself."
      />
    );
  }
  return (
    <div className="pane stack">
      <header className="pane-head">
        <h1>No plan could be made</h1>
      </header>
      <DiagnosticList diagnostics={failure} />
    </div>
  );
}

export function PlanScreen(): ReactNode {
  return (
    <>
      <div className="plan-pane">
        <Content />
      </div>
      <OptionsPane />
    </>
  );
}
