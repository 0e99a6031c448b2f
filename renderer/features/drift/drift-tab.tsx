import { ChevronsDownUp, ChevronsUpDown, CircleCheck, Copy, Funnel, Radar, SearchX } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { ProgressBar, ToggleButton } from 'react-aria-components';
import { countOf } from '../../../electron/common/changes/describe.ts';
import type {
  ConfigurationFailure,
  DriftCounts,
  DriftFinding,
  DriftOutcome,
  DriftView,
} from '../../../electron/common/contract/drift.ts';
import { countedOutcomes, driftTitle, FINDINGS } from '../../../electron/common/drift-words.ts';
import { type Diagnostic, warningDiagnostic } from '../../../electron/common/values/diagnostics.ts';
import { Badge } from '../../components/badges.tsx';
import { Button, IconButton } from '../../components/buttons.tsx';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { SearchedWords } from '../../components/line-values.tsx';
import { Placeholder, Spinner } from '../../components/placeholder.tsx';
import { SearchBox } from '../../components/search-box.tsx';
import { VirtualList } from '../../components/virtual-list.tsx';
import { useStateFile } from '../../stores/state-file.ts';
import { FailureCard, FindingCard, type Fold, OUTCOME_TONES } from './cards.tsx';
import { copyDrift } from './copy.ts';
import { useFound } from './use-found.ts';

const CANCELLED = warningDiagnostic('The refresh was cancelled', 'This is what it had found by then.');

type Row = { readonly key: string } & (
  | { readonly kind: 'warnings'; readonly warnings: readonly Diagnostic[] }
  | { readonly kind: 'failure'; readonly failure: ConfigurationFailure }
  | { readonly kind: 'finding'; readonly finding: DriftFinding }
  | { readonly kind: 'clean' | 'no-match' }
);

interface Folds {
  /** Absent until all are expanded or collapsed. */
  readonly allOpen?: boolean;
  readonly flipped: ReadonlySet<string>;
}

const showProviders = (): void => useStateFile.setState({ tab: 'providers' });

function NothingRead({ drift: { counts, cancelled } }: { drift: DriftView }): ReactNode {
  const title = 'No object was read';
  if (cancelled) return <Placeholder icon={Radar} title={title} />;
  if (counts.unread === 0)
    return <Placeholder icon={Radar} title={title} text="This state has no resources." />;
  return (
    <Placeholder icon={Radar} title={title} text="Every provider configuration was left out.">
      <Button variant="link" onPress={showProviders}>
        Choose what to refresh
      </Button>
    </Placeholder>
  );
}

function Report({ drift }: { drift: DriftView }): ReactNode {
  const { counts } = drift;
  const [query, setQuery] = useState('');
  const [facets, setFacets] = useState<ReadonlySet<string>>(new Set());
  const [{ allOpen, flipped }, setFolds] = useState<Folds>({ flipped: new Set() });
  const startsOpen = allOpen ?? true;
  const { keys, words } = useFound(drift.id, query);
  const { findings, rows } = useMemo(() => {
    const passes = (outcome: DriftOutcome): boolean => facets.size === 0 || facets.has(outcome);
    const passing = drift.findings.filter(({ id, outcome }) => passes(outcome) && (keys?.has(id) ?? true));
    const cards: Row[] = [
      ...(passes('failed') && !keys ? drift.failures : []).map((failure): Row => ({
        key: `provider ${failure.name}`,
        kind: 'failure',
        failure,
      })),
      ...passing.map((finding): Row => ({ key: finding.id, kind: 'finding', finding })),
    ];
    const warnings = [...(drift.cancelled ? [CANCELLED] : []), ...drift.warnings];
    const nothing: Row = { key: 'nothing', kind: keys || facets.size > 0 ? 'no-match' : 'clean' };
    const all: Row[] = [
      { key: 'warnings', kind: 'warnings', warnings },
      ...(cards.length > 0 ? cards : [nothing]),
    ];
    return { findings: passing, rows: all };
  }, [drift, facets, keys]);

  const clearFilter = (): void => {
    setQuery('');
    setFacets(new Set());
  };
  const draw = (row: Row): ReactNode => {
    // What a vanished object was is seldom the question.
    const usually = row.kind !== 'finding' || row.finding.outcome !== 'vanished' || words.length > 0;
    const fold: Fold = {
      isOpen: (allOpen ?? usually) !== flipped.has(row.key),
      onToggle: () => setFolds({ allOpen, flipped: flipped.symmetricDifference(new Set([row.key])) }),
    };
    switch (row.kind) {
      case 'warnings':
        return <DiagnosticList diagnostics={row.warnings} />;
      case 'failure':
        return <FailureCard failure={row.failure} {...fold} />;
      case 'finding':
        return <FindingCard drift={drift} finding={row.finding} {...fold} />;
      case 'no-match':
        return (
          <Placeholder icon={SearchX} title="Nothing matches" text="Sensitive values are never searched.">
            <Button onPress={clearFilter}>Clear the filter</Button>
          </Placeholder>
        );
      case 'clean':
        return counts.unchanged === 0 ? (
          <NothingRead drift={drift} />
        ) : (
          <Placeholder
            icon={CircleCheck}
            title={counts.unread > 0 ? 'No drift in what was read' : 'The state matches what exists'}
            text={`${countOf(counts.unchanged, 'object')} read.`}
          />
        );
    }
  };
  return (
    <div className="plan-pane">
      <div className="plan-head plan-bar">
        <div className="plan-chips">
          <div role="status">
            <h1>{driftTitle(counts)}</h1>
          </div>
          {countedOutcomes(counts).map(([outcome, count]) =>
            outcome in FINDINGS ? (
              <ToggleButton
                key={outcome}
                className={`badge tone-${OUTCOME_TONES[outcome]}`}
                isSelected={facets.has(outcome)}
                onChange={() => setFacets(facets.symmetricDifference(new Set([outcome])))}
              >
                {count}
              </ToggleButton>
            ) : (
              <Badge key={outcome}>{count}</Badge>
            ),
          )}
          <span className="help">
            at {new Date(drift.createdAt).toLocaleTimeString([], { timeStyle: 'short' })}
          </span>
        </div>
        <div className="plan-tools">
          {drift.findings.length + drift.failures.length > 0 && (
            <>
              <SearchBox label="Filter drift" icon={Funnel} value={query} onChange={setQuery} />
              <IconButton
                icon={startsOpen ? ChevronsDownUp : ChevronsUpDown}
                label={startsOpen ? 'Collapse all' : 'Expand all'}
                onPress={() => setFolds({ allOpen: !startsOpen, flipped: new Set() })}
              />
            </>
          )}
          <IconButton icon={Copy} label="Copy as Markdown" onPress={() => copyDrift(drift, findings)} />
        </div>
      </div>
      <SearchedWords value={words}>
        <VirtualList className="plan-rows" label="Findings" rows={rows} estimatedHeight={120}>
          {draw}
        </VirtualList>
      </SearchedWords>
    </div>
  );
}

function Progress({ counts, isStopping }: { counts?: DriftCounts; isStopping?: boolean }): ReactNode {
  const total = counts ? Object.values(counts).reduce((sum, count) => sum + count) : 0;
  const done = total - (counts?.unread ?? 0);
  return (
    <div className="pane stack">
      <header className="plan-chips drift-progress">
        <Spinner />
        <h1>{isStopping ? 'Cancelling' : 'Refreshing'}</h1>
        {counts &&
          countedOutcomes({ ...counts, unread: 0 }).map(([outcome, count]) => (
            <Badge key={outcome} tone={OUTCOME_TONES[outcome]}>
              {count}
            </Badge>
          ))}
        <span className="grow" />
        <span className="muted">
          {counts ? `${done.toLocaleString('en')} of ${total.toLocaleString('en')}` : 'Asking the providers…'}
        </span>
      </header>
      <ProgressBar className="progress" aria-label="Objects read" value={done} maxValue={total || 1}>
        {({ percentage }) => <div style={{ width: `${percentage}%` }} />}
      </ProgressBar>
    </div>
  );
}

export function DriftTab(): ReactNode {
  const drift = useStateFile((state) => state.drift);
  const progress = useStateFile((state) => state.progress);
  if (progress) return <Progress {...progress} />;
  if (drift) return <Report key={drift.id} drift={drift} />;
  return (
    <Placeholder
      icon={Radar}
      title="Not refreshed yet"
      text="Refresh reads every object from its provider, and shows what differs from this file. It changes neither."
    >
      <Button variant="link" onPress={showProviders}>
        Give the providers their settings
      </Button>
    </Placeholder>
  );
}
