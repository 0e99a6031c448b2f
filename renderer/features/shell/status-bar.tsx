import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { countOf } from '../../../electron/common/changes/describe.ts';
import { hasErrors } from '../../../electron/common/values/diagnostics.ts';
import { RecordingStatus } from '../../components/debug-banners.tsx';
import { useDocuments } from '../../stores/documents.ts';
import { useDrafts } from '../../stores/drafts.ts';
import { toggleProblems } from '../../stores/navigation.ts';
import { useProblems } from '../../stores/problems.ts';
import { useFreshPlan, useRun } from '../../stores/run.ts';
import { useWorkspace } from '../../stores/workspace.ts';

function PlanStatus(): ReactNode {
  const phase = useRun((run) => run.phase);
  const plan = useFreshPlan();
  if (phase !== 'planned') return undefined;
  if (!plan) return <span className="tone-update">Stale plan</span>;
  return <span>Last plan at {new Date(plan.createdAt).toLocaleTimeString([], { timeStyle: 'short' })}</span>;
}

export function StatusBar(): ReactNode {
  const providers = useWorkspace((state) => state.providers);
  const saving = useDocuments((documents) => documents.saving);
  const hasConflict = useDocuments(({ conflicts }) => conflicts.length > 0);
  const drafts = useDrafts((state) => state.drafts.length);
  const problems = useProblems();
  const count = problems.length + drafts;
  const tone = drafts > 0 || hasErrors(problems) ? 'tone-destroy' : count > 0 ? 'tone-update' : '';
  return (
    <footer className="status-bar">
      <div className="status-providers">
        {providers === undefined && 'Starting providers…'}
        {providers?.map(({ name, version, protocol, status, attached }) => (
          <span key={name}>
            <span className={`dot ${status}`} role="img" aria-label={status} title={status} />
            {[
              [name, attached ? 'attached' : version].join(' ').trim(),
              protocol ? `protocol ${protocol}` : status === 'blocked' ? 'not trusted' : status,
            ]
              .filter(Boolean)
              .join(' · ')}
          </span>
        ))}
      </div>
      <Button className={tone} onPress={toggleProblems}>
        {count === 0 ? 'No problems' : countOf(count, 'problem')}
      </Button>
      <RecordingStatus />
      <PlanStatus />
      <span className="save-status">
        {drafts > 0 || hasConflict ? 'Not saved' : saving ? 'Saving' : 'Saved'}
      </span>
    </footer>
  );
}
