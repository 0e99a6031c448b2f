import { ChevronsDownUp, ChevronsUpDown, Copy, Funnel } from 'lucide-react';
import type { ReactNode } from 'react';
import { ProgressBar, ToggleButton } from 'react-aria-components';
import {
  CHANGE_SYMBOLS,
  describeApplyCounts,
  formatDuration,
} from '../../../electron/common/changes/describe.ts';
import { hasErrors, warningDiagnostic } from '../../../electron/common/values/diagnostics.ts';
import { Badge, type Tone } from '../../components/badges.tsx';
import { IconButton } from '../../components/buttons.tsx';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { SearchBox } from '../../components/search-box.tsx';
import { useRun } from '../../stores/run.ts';
import { Elapsed, STATUS_ICONS } from './apply-progress.tsx';
import { type Facet, openAll, search, toggleFacet, useBoard } from './board.ts';
import { copyPlan } from './copy.ts';
import { hasStarted, type ShownPlan } from './shown-plan.ts';
import { type Status, STATUSES, useStatuses } from './status.ts';
import { titleOf } from './words.ts';

const STALE = warningDiagnostic(
  'This plan is stale',
  'The workspace has changed since it was made, so it cannot be applied.',
);

const STATUS_TONES: Readonly<Record<Status, Tone>> = {
  failed: 'destroy',
  running: 'accent',
  waiting: 'muted',
  cancelled: 'update',
  skipped: 'muted',
  done: 'create',
};

function Chip({ facet, tone, children }: { facet: Facet; tone: Tone; children: string }): ReactNode {
  const isSelected = useBoard(({ facets }) => facets.includes(facet));
  return (
    <ToggleButton
      className={`badge tone-${tone}`}
      isSelected={isSelected}
      onChange={() => toggleFacet(facet)}
    >
      {children}
    </ToggleButton>
  );
}

function KindChips({ shown }: { shown: ShownPlan }): ReactNode {
  return shown.plan.counts.map(({ kind, count }) =>
    kind === 'unchanged' ? (
      <Badge key={kind}>{count} unchanged</Badge>
    ) : (
      <Chip key={kind} facet={kind} tone={kind}>{`${CHANGE_SYMBOLS[kind]} ${count} ${kind}`}</Chip>
    ),
  );
}

function StatusChips({ shown }: { shown: ShownPlan }): ReactNode {
  const groups = Map.groupBy(useStatuses(shown).values(), (status) => status);
  const facets = useBoard((board) => board.facets);
  return STATUSES.filter((status) => groups.has(status) || facets.includes(status)).map((status) => (
    <Chip
      key={status}
      facet={status}
      tone={STATUS_TONES[status]}
    >{`${groups.get(status)?.length ?? 0} ${status}`}</Chip>
  ));
}

function Outcome({ shown }: { shown: ShownPlan }): ReactNode {
  const run = useRun();
  const { result, stopping, startedAt = 0, endedAt = 0 } = run;
  const statuses = [...useStatuses(shown).values()];
  const settled = statuses.filter((status) => status !== 'waiting' && status !== 'running').length;
  const failed = result && !result.cancelled && hasErrors(result.diagnostics);
  return (
    <>
      <header className="pane-head outcome">
        {STATUS_ICONS[!result ? 'running' : result.isComplete ? 'done' : failed ? 'failed' : 'cancelled']}
        <div role="status">
          <h1>{titleOf(shown, run)}</h1>
        </div>
        <span className="muted grow">
          {result
            ? describeApplyCounts(result.counts)
            : stopping
              ? 'Waiting for the providers, to save what they have done'
              : `${settled} of ${statuses.length}`}
        </span>
        {result ? (
          <span className="elapsed">{formatDuration(endedAt - startedAt)}</span>
        ) : (
          <Elapsed since={startedAt} />
        )}
      </header>
      {result && !result.isComplete && !failed && (
        <p className="muted">What had finished is saved in the state. Plan again to see what is left.</p>
      )}
      {!result && (
        <ProgressBar
          className="progress"
          aria-label="Objects done"
          value={settled}
          maxValue={statuses.length || 1}
        >
          {({ percentage }) => <div style={{ width: `${percentage}%` }} />}
        </ProgressBar>
      )}
    </>
  );
}

function Tools({ shown }: { shown: ShownPlan }): ReactNode {
  const query = useBoard((board) => board.query);
  const startsOpen = useBoard((board) => board.startsOpen);
  return (
    <div className="plan-tools">
      <SearchBox label="Filter changes" icon={Funnel} value={query} onChange={search} />
      {shown.stage !== 'applying' && (
        <>
          <IconButton
            icon={startsOpen ? ChevronsDownUp : ChevronsUpDown}
            label={startsOpen ? 'Collapse all' : 'Expand all'}
            onPress={() => openAll(!startsOpen)}
          />
          <IconButton icon={Copy} label="Copy as Markdown" onPress={() => copyPlan(shown)} />
        </>
      )}
    </div>
  );
}

export function PlanHeader({ shown, isStale }: { shown: ShownPlan; isStale: boolean }): ReactNode {
  const title = useRun((run) => titleOf(shown, run));
  const failure = useRun((run) => (shown.stage === 'planned' ? run.failure : undefined));
  const isStarted = hasStarted(shown);
  return (
    <div className="plan-head stack">
      {isStarted && <Outcome shown={shown} />}
      <div className="plan-bar">
        <div className="plan-chips">
          {!isStarted && <h1>{title}</h1>}
          {isStarted ? <StatusChips shown={shown} /> : <KindChips shown={shown} />}
        </div>
        {(shown.plan.hasChanges || shown.plan.drift.length > 0) && <Tools shown={shown} />}
      </div>
      <DiagnosticList diagnostics={isStale ? [STALE] : failure} />
    </div>
  );
}
