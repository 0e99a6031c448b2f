import { CircleCheck, SearchX, TriangleAlert } from 'lucide-react';
import { memo, type ReactNode, useMemo } from 'react';
import { searchWords } from '../../../electron/common/changes/plain-text.ts';
import type { ChangeView } from '../../../electron/common/contract/runs.ts';
import { Button } from '../../components/buttons.tsx';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { SearchedWords } from '../../components/line-values.tsx';
import { Placeholder } from '../../components/placeholder.tsx';
import { VirtualList } from '../../components/virtual-list.tsx';
import { useFreshPlan, usePlanOptions, useRun } from '../../stores/run.ts';
import { clearFilter, useBoard } from './board.ts';
import { ChangeCard, GroupCard, OutputsCard } from './change-card.tsx';
import { PlanHeader } from './plan-header.tsx';
import { listed, type Row, rowsOf } from './rows.ts';
import { hasStarted, type ShownPlan } from './shown-plan.ts';
import { type Statuses, statusesOf } from './status.ts';
import { APPLY_CANCELLED, describeDrift, describeNoChanges } from './words.ts';

const NAMED = 5;
const UNUSED: Statuses = new Map();

function NoChanges({ shown: { plan, stage } }: { shown: ShownPlan }): ReactNode {
  const isTargeted = usePlanOptions(({ targets }) => targets.length > 0) && stage === 'planned';

  return (
    <Placeholder icon={CircleCheck} title="No changes" text={describeNoChanges(plan.mode, isTargeted)} />
  );
}

function DriftNotice({ changes, isOpen }: { changes: readonly ChangeView[]; isOpen: boolean }): ReactNode {
  return (
    <div className="card card-head">
      <TriangleAlert className="tone-update" />
      <span>{describeDrift(changes)}</span>
      <code className="muted grow ellipsis">
        {changes
          .slice(0, NAMED)
          .map(({ address }) => address)
          .join(', ')}
      </code>
      <Button variant="link" onPress={() => useBoard.setState({ showsDrift: !isOpen })}>
        {isOpen ? 'Hide drift' : 'Show drift'}
      </Button>
    </div>
  );
}

/** Those of an apply that concern a change stand in its card, and the heading tells of a cancellation. */
function GeneralDiagnostics({ shown }: { shown: ShownPlan }): ReactNode {
  const { plan } = shown;
  const found = useRun(({ result }) => (hasStarted(shown) ? result?.diagnostics : plan.warnings));
  const carded = new Set<string | undefined>(
    hasStarted(shown) ? plan.changes.map(({ address }) => address) : [],
  );
  const general = found?.filter(
    ({ address, summary }) => !carded.has(address) && summary !== APPLY_CANCELLED,
  );
  return <DiagnosticList diagnostics={general} />;
}

const PlanRow = memo(function PlanRow({ shown, row }: { shown: ShownPlan; row: Row }): ReactNode {
  switch (row.kind) {
    case 'change':
      return (
        <div className={row.place}>
          <ChangeCard shown={shown} change={row.change} />
        </div>
      );
    case 'group':
      return <GroupCard group={row.group} changes={row.changes} />;
    case 'outputs':
      return <OutputsCard shown={shown} outputs={row.outputs} />;
    case 'drift':
      return <DriftNotice changes={row.changes} isOpen={row.isOpen} />;
    case 'diagnostics':
      return <GeneralDiagnostics shown={shown} />;
    case 'unchanged':
      return <NoChanges shown={shown} />;
    case 'no-match':
      return (
        <Placeholder icon={SearchX} title="Nothing matches" text="Sensitive values are never searched.">
          <Button onPress={clearFilter}>Clear the filter</Button>
        </Placeholder>
      );
  }
});

function useRows(shown: ShownPlan): Row[] {
  const facets = useBoard((board) => board.facets);
  const found = useBoard((board) => board.found);
  const flipped = useBoard((board) => board.flipped);
  const showsDrift =
    useBoard((board) => board.showsDrift) ?? (found !== undefined || shown.plan.changes.length === 0);
  // While an apply runs, its progress moves rows only under a filter.
  const statuses = useRun((run) =>
    shown.stage === 'applied' || facets.length > 0 ? statusesOf(shown, run) : UNUSED,
  );
  return useMemo(() => {
    const isFiltered = facets.length > 0 || found !== undefined;
    return rowsOf(shown, listed(shown, { facets, found }, statuses), { flipped, showsDrift, isFiltered });
  }, [shown, facets, found, flipped, showsDrift, statuses]);
}

export function PlanChanges({ shown }: { shown: ShownPlan }): ReactNode {
  const isStale = useFreshPlan() === undefined && shown.stage === 'planned';
  const rows = useRows(shown);
  const target = useBoard((board) => board.target);
  const query = useBoard(({ found }) => found?.query ?? '');
  const words = useMemo(() => searchWords(query), [query]);
  return (
    <>
      <PlanHeader shown={shown} isStale={isStale} />
      <SearchedWords value={words}>
        <VirtualList
          key={`${shown.stage} ${query}`}
          className={isStale ? 'plan-rows stale' : 'plan-rows'}
          label="Changes"
          rows={rows}
          target={target}
          estimatedHeight={shown.stage === 'applying' ? 45 : 180}
        >
          {(row) => <PlanRow shown={shown} row={row} />}
        </VirtualList>
      </SearchedWords>
    </>
  );
}
