import '../../components/change-list.css';
import './plan.css';
import { FileJson, GitCompareArrows } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { parseInstanceAddress } from '../../../electron/common/addresses/resource.ts';
import { STEP_WORDS } from '../../../electron/common/changes/describe.ts';
import { type Diagnostic, isError } from '../../../electron/common/values/diagnostics.ts';
import { Button } from '../../components/buttons.tsx';
import { DiagnosticItem } from '../../components/diagnostics.tsx';
import { FileBar } from '../../components/file-bar.tsx';
import { Loading, Placeholder } from '../../components/placeholder.tsx';
import { VariableValues } from '../../components/variable-values.tsx';
import { showCalls, showCallsOf } from '../../stores/calls.ts';
import { choosePlanFile, closePlanFile, usePlanFile } from '../../stores/plan-file.ts';
import { startPlan, useRun } from '../../stores/run.ts';
import { shortcutText } from '../../stores/shortcuts.ts';
import { isMissing, useVariables } from '../../stores/variables.ts';
import { PlanChanges } from './plan-changes.tsx';
import { PlanSide } from './plan-side.tsx';
import { type ShownPlan, useShownPlan } from './shown-plan.ts';
import { PLAN_SHORTCUT } from './words.ts';

/** Nothing else has calls of its own. */
const isObject = (address: string): boolean =>
  parseInstanceAddress(address) !== undefined &&
  !/(?:^|\.)(?:var|local|output|provider|check)\.[^.]+$/.test(address);

function Planning(): ReactNode {
  const steps = [...useRun((run) => run.steps).values()].flat();
  const running = steps.findLast(({ kind }) => kind === 'started');

  return (
    <div className="planning">
      <Loading>
        {running ? `${running.id}: ${STEP_WORDS[running.step].running}…` : 'Asking the providers…'}
      </Loading>
      <Button variant="link" onPress={() => showCalls('')}>
        Watch the calls
      </Button>
    </div>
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

function PlanFileBar(): ReactNode {
  const file = usePlanFile((state) => state.file);
  if (!file) return undefined;
  const made = new Date(file.plan.createdAt);
  const when = Number.isNaN(made.getTime())
    ? ''
    : ` · planned ${made.toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })}`;
  return <FileBar icon={FileJson} name={file.name} details={file.location + when} onClose={closePlanFile} />;
}

function Failure({ diagnostics }: { diagnostics: readonly Diagnostic[] }): ReactNode {
  return (
    <div className="diagnostics" role="alert">
      {diagnostics
        .toSorted((a, b) => Number(isError(b)) - Number(isError(a)))
        .map((diagnostic, index) => {
          const { address } = diagnostic;
          return (
            <DiagnosticItem key={index} diagnostic={diagnostic}>
              {address !== undefined && isObject(address) && (
                <Button variant="link" onPress={() => showCallsOf(address)}>
                  Calls
                </Button>
              )}
            </DiagnosticItem>
          );
        })}
    </div>
  );
}

function Content({ shown }: { shown: ShownPlan | undefined }): ReactNode {
  const phase = useRun((run) => run.phase);
  const failure = useRun((run) => run.failure);
  if (shown) return <PlanChanges key={shown.plan.id} shown={shown} />;
  if (phase === 'asking') return <MissingValues />;
  if (phase === 'planning') return <Planning />;
  if (!failure) {
    return (
      <Placeholder
        icon={GitCompareArrows}
        title="No plan yet"
        text={`Press Plan (${shortcutText(PLAN_SHORTCUT)}) to see what would be created, changed or destroyed. A plan changes nothing by itself.`}
      >
        <Button variant="link" onPress={choosePlanFile}>
          Open a plan made elsewhere…
        </Button>
      </Placeholder>
    );
  }
  return (
    <div className="pane stack">
      <header className="pane-head">
        <h1>No plan could be made</h1>
      </header>
      <Failure diagnostics={failure} />
    </div>
  );
}

export function PlanScreen(): ReactNode {
  const shown = useShownPlan();
  return (
    <>
      <div className="plan-pane">
        <PlanFileBar />
        <Content shown={shown} />
      </div>
      <PlanSide shown={shown} />
    </>
  );
}
