import { Check, Circle, CircleX, FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import { REHEARSAL_STEPS, type RehearsalStep } from '../../../electron/common/upgrades/rehearsal.ts';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { Placeholder, Spinner } from '../../components/placeholder.tsx';
import { RehearsalReport } from './rehearsal-report.tsx';
import { useUpgrade } from './upgrade-store.ts';

function Steps({ current, cancelling }: { current: RehearsalStep; cancelling: boolean }): ReactNode {
  const steps = Object.entries(REHEARSAL_STEPS);
  const reached = steps.findIndex(([step]) => step === current);
  return (
    <div className="placeholder">
      <h2 role="status">
        {cancelling ? 'Stopping the providers…' : `Rehearsing: step ${reached + 1} of ${steps.length}`}
      </h2>
      <ul className="rehearsal-steps">
        {steps.map(([step, words], index) => (
          <li
            key={step}
            className={index > reached ? 'row muted' : 'row'}
            aria-current={index === reached && 'step'}
          >
            {index < reached ? (
              <Check className="tone-create" />
            ) : index === reached ? (
              <Spinner />
            ) : (
              <Circle />
            )}
            {words}
          </li>
        ))}
      </ul>
    </div>
  );
}

export function RehearsalPane(): ReactNode {
  const {
    step,
    cancelling = false,
    value,
    failure,
    stale = false,
  } = useUpgrade(({ rehearsal }) => rehearsal) ?? {};
  if (step) return <Steps current={step} cancelling={cancelling} />;
  if (value) return <RehearsalReport key={value.id} rehearsal={value} stale={stale} />;
  if (failure) {
    return (
      <div className="upgrade-main">
        <div className="rehearsal-verdict">
          <CircleX className="tone-destroy" />
          <h2 className="grow">The rehearsal could not run</h2>
          <span className="muted">Nothing was written.</span>
        </div>
        <div className="rehearsal-failure">
          <DiagnosticList diagnostics={failure} />
        </div>
      </div>
    );
  }
  return (
    <Placeholder
      icon={FlaskConical}
      title="Try the new binary on a copy"
      text="Rehearse validates the workspace, upgrades its state in memory and plans. Like a plan, it configures the providers and reads your real objects. It writes nothing."
    />
  );
}
