import {
  ChevronRight,
  CircleAlert,
  CircleCheck,
  CircleHelp,
  type LucideIcon,
  TriangleAlert,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from 'react-aria-components';
import { countOf } from '../../../electron/common/changes/describe.ts';
import type { RehearsalView } from '../../../electron/common/contract/upgrades.ts';
import {
  type ComparedProblems,
  describeObject,
  describeVerdict,
  isNoteworthy,
  isOneWay,
  PLAN_WORDS,
  PROBLEM_TITLES,
  type Verdict,
  verdictOf,
} from '../../../electron/common/upgrades/rehearsal.ts';
import { warningsOf } from '../../../electron/common/upgrades/warnings.ts';
import type { Diagnostic } from '../../../electron/common/values/diagnostics.ts';
import { Badge, ChangeSymbol, type Tone } from '../../components/badges.tsx';
import { DiagnosticItem } from '../../components/diagnostics.tsx';
import { SubjectLines } from '../../components/lines.tsx';
import { VirtualList } from '../../components/virtual-list.tsx';

const VERDICTS: Readonly<Record<Verdict, readonly [LucideIcon, Tone]>> = {
  breaks: [CircleAlert, 'destroy'],
  inconclusive: [CircleHelp, 'update'],
  changes: [TriangleAlert, 'update'],
  clean: [CircleCheck, 'create'],
};

interface Card {
  readonly key: string;
  readonly address: string;
  readonly words: string;
  readonly mark?: ReactNode;
  readonly badge?: ReactNode;
  readonly remark?: string;
  readonly hasLines: boolean;
  readonly startsOpen: boolean;
}

type Row = { readonly key: string } & (
  | { readonly heading: string }
  | { readonly text: string }
  | { readonly problem: Diagnostic; readonly label?: string; readonly isNew?: boolean }
  | { readonly card: Card }
);

function problemRows(key: string, problems: ComparedProblems): Row[] {
  return PROBLEM_TITLES.flatMap(([which, label]) =>
    problems[which].map((problem, index) => ({
      key: `${key} ${which} ${index}`,
      problem,
      label,
      isNew: which === 'introduced',
    })),
  );
}

function section(heading: string, rows: readonly Row[], whenEmpty: string): Row[] {
  return [
    { key: heading, heading },
    ...(rows.length > 0 ? rows : [{ key: `no ${heading}`, text: whenEmpty }]),
  ];
}

function rowsOf(rehearsal: RehearsalView): Row[] {
  const { validation, state, plan } = rehearsal;
  const noteworthy = state.objects.filter(isNoteworthy);
  const objects = noteworthy.flatMap((object): Row[] => {
    const { key, address, oneWay, outcome, problems } = object;
    const badge = oneWay && <Badge tone="update">one-way</Badge>;
    const hasLines = outcome === 'changed';
    const card = {
      key,
      address,
      words: describeObject(object),
      badge,
      remark: oneWay,
      hasLines,
      startsOpen: true,
    };
    return [{ key, card }, ...problemRows(key, problems)];
  });
  const others = state.objects.length - noteworthy.length;
  const unchanged = others > 0 ? [{ key: 'unchanged', text: `${countOf(others, 'object')} unchanged.` }] : [];
  const changes = plan.changes.map(({ key, address, kind, explanation, existing }): Row => {
    const badge = existing && <Badge>the old binary plans this too</Badge>;
    const mark = <ChangeSymbol kind={kind} />;
    return {
      key,
      card: { key, address, words: explanation, mark, badge, hasLines: true, startsOpen: !existing },
    };
  });
  return [
    ...warningsOf(rehearsal).map((problem, index) => ({ key: `warning ${index}`, problem })),
    ...section('Validation', problemRows('validation', validation), 'No problems.'),
    ...section(
      'State, before and after',
      [...problemRows('state', state.problems), ...objects, ...unchanged],
      'The state has no object of this provider.',
    ),
    ...section('Plan', [...problemRows('plan', plan.problems), ...changes], PLAN_WORDS[plan.outcome]),
  ];
}

function ObjectCard({
  id,
  card,
  isOpen,
  onToggle,
}: {
  id: string;
  card: Card;
  isOpen: boolean;
  onToggle: () => void;
}): ReactNode {
  const { key, address, words, mark, badge, remark, hasLines } = card;
  return (
    <section className="card" aria-label={key}>
      <header className="card-head">
        {hasLines && (
          <Button
            className="icon-button"
            aria-label={`Details of ${key}`}
            aria-expanded={isOpen}
            onPress={onToggle}
          >
            <ChevronRight className="chevron" />
          </Button>
        )}
        {mark}
        <span className="card-title">{address}</span>
        <span className="muted grow">{words}</span>
        {badge}
      </header>
      {remark && isOpen && <p className="rehearsal-remark">{remark}</p>}
      {hasLines && isOpen && <SubjectLines planId={id} keys={[key]} plain={false} />}
    </section>
  );
}

export function RehearsalReport({
  rehearsal,
  stale,
}: {
  rehearsal: RehearsalView;
  stale: boolean;
}): ReactNode {
  const [rows] = useState(() => rowsOf(rehearsal));
  const [opened, setOpened] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [Icon, tone] = VERDICTS[verdictOf(rehearsal)];
  const draw = (row: Row): ReactNode => {
    if ('heading' in row) return <h3 className="rehearsal-heading">{row.heading}</h3>;
    if ('text' in row) return <p className="muted">{row.text}</p>;
    if ('problem' in row) {
      return (
        <div className={row.isNew === false ? 'old-problem' : undefined}>
          <DiagnosticItem diagnostic={row.problem}>
            {row.label && <Badge tone={row.isNew ? 'accent' : 'muted'}>{row.label}</Badge>}
          </DiagnosticItem>
        </div>
      );
    }
    const isOpen = opened.get(row.key) ?? row.card.startsOpen;
    const toggle = (): void => setOpened(new Map(opened).set(row.key, !isOpen));
    return <ObjectCard id={rehearsal.id} card={row.card} isOpen={isOpen} onToggle={toggle} />;
  };
  return (
    <div className="upgrade-main">
      <div className="rehearsal-verdict" role="status">
        <Icon className={stale ? 'muted' : `tone-${tone}`} />
        <h2 className={stale ? 'muted' : undefined}>{describeVerdict(rehearsal)}</h2>
        {stale && <Badge tone="update">stale</Badge>}
        {isOneWay(rehearsal) && <Badge tone="update">one-way</Badge>}
        <span className="grow" />
        {stale ? (
          <span className="tone-update">The workspace has changed since. Rehearse again.</span>
        ) : (
          <span className="muted">Nothing was written.</span>
        )}
      </div>
      <VirtualList rows={rows} estimatedHeight={70} className="rehearsal-rows">
        {draw}
      </VirtualList>
    </div>
  );
}
