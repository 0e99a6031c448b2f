import './planned-change.css';
import { Check, ChevronRight, Clock, CircleAlert, Radio } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from 'react-aria-components';
import { type ChangeKind, countOf } from '../../../electron/common/changes/describe.ts';
import type { PreviewedChange } from '../../../electron/common/contract/assistance.ts';
import type { Diagnostic } from '../../../electron/common/values/diagnostics.ts';
import { Badge, ChangeSymbol } from '../../components/badges.tsx';
import { DiagnosticItem } from '../../components/diagnostics.tsx';
import { DiffLines, SubjectLines } from '../../components/lines.tsx';
import { useDrafts } from '../../stores/drafts.ts';
import { type ReadyPreview, usePreview } from './use-preview.ts';

const INSTANCES_A_PAGE = 20;
const PROBLEMS_SHOWN = 5;
const NEVER_PLANNED = /^(?:var|provider|ephemeral|check)\./;

const KIND_WORDS: Readonly<Record<ChangeKind, string>> = {
  create: 'create',
  update: 'update in place',
  replace: 'replace',
  destroy: 'destroy',
  read: 'read during apply',
  import: 'import',
  move: 'move',
  forget: 'forget',
  unchanged: 'no change',
};

function Note({ icon, children }: { icon: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="preview-note">
      {icon}
      <div className="grow">{children}</div>
    </div>
  );
}

function Diff({ id, change }: { id: string; change: PreviewedChange }): ReactNode {
  const { key, kind, lines, explanation } = change;
  const plain = kind === 'create' || kind === 'destroy' || kind === 'read';
  return (
    <>
      {explanation && <p className="preview-reason">{explanation}</p>}
      {lines ? (
        <DiffLines subject={{ planId: id, key }} lines={lines} plain={plain} />
      ) : (
        <SubjectLines planId={id} keys={[key]} plain={plain} />
      )}
    </>
  );
}

interface ChangesProps {
  readonly address: string;
  readonly preview: ReadyPreview;
  /** A secret that was revealed is hidden again when this changes. */
  readonly edition: string | undefined;
}

function Instances({ address, preview: { id, changes }, edition }: ChangesProps): ReactNode {
  const [toggled, setToggled] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [limit, setLimit] = useState(INSTANCES_A_PAGE);
  const changing = changes.filter(({ kind }) => kind !== 'unchanged');
  const unchanged = changes.length - changing.length;
  return (
    <>
      {changing.slice(0, limit).map((change, index) => {
        const isOpen = toggled.get(change.key) ?? index === 0;
        return (
          <div key={change.key} className="preview-instance">
            <Button
              aria-expanded={isOpen}
              onPress={() => setToggled(new Map(toggled).set(change.key, !isOpen))}
            >
              <ChevronRight />
              <ChangeSymbol kind={change.kind} />
              <span className="mono grow">
                {change.address.slice(address.length).replace(/^[. ]/, '') || change.address}
              </span>
              <span className="muted">{KIND_WORDS[change.kind]}</span>
            </Button>
            {isOpen && <Diff key={edition} id={id} change={change} />}
          </div>
        );
      })}
      {changing.length > limit && (
        <Button className="preview-more" onPress={() => setLimit(limit + 5 * INSTANCES_A_PAGE)}>
          Show {Math.min(changing.length - limit, 5 * INSTANCES_A_PAGE)} more
        </Button>
      )}
      {unchanged > 0 && <div className="preview-more muted">{countOf(unchanged, 'unchanged instance')}</div>}
    </>
  );
}

function Changes(props: ChangesProps): ReactNode {
  const { address, preview, edition } = props;
  const [first, second] = preview.changes;
  if (!first && preview.notes.length > 0) return undefined;
  if (!first || first.kind === 'unchanged') {
    const nothing = address.startsWith('data.')
      ? 'Read by the last plan, with these arguments.'
      : 'It has no instances.';
    return <Note icon={<Check />}>{first ? 'A plan would leave it as it is.' : nothing}</Note>;
  }
  return (
    <div className="card preview-diff narrow-lines" role="group" aria-label="Previewed changes" tabIndex={0}>
      {second || first.address !== address ? (
        <Instances {...props} />
      ) : (
        <Diff key={edition} id={preview.id} change={first} />
      )}
    </div>
  );
}

function Kinds({ changes }: Pick<ReadyPreview, 'changes'>): ReactNode {
  const counts = new Map<ChangeKind, number>();
  for (const { kind } of changes) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  if (counts.size > 1) counts.delete('unchanged');
  return [...counts].map(([kind, count]) => (
    <Badge key={kind} tone={kind === 'unchanged' ? 'muted' : kind}>
      {changes.length === 1 || kind === 'unchanged' ? KIND_WORDS[kind] : `${count} to ${kind}`}
    </Badge>
  ));
}

/** One line until it is opened: most are mistakes of the moment, which their fields already show. */
function Obstacle({ problems }: { problems: readonly Diagnostic[] }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [first] = problems;
  if (!first) return <Note icon={<CircleAlert />}>It cannot be planned as it is written.</Note>;
  return (
    <>
      <Button className="preview-obstacle" aria-expanded={isOpen} onPress={() => setOpen(!isOpen)}>
        <CircleAlert />
        <span className="grow">Cannot plan: {first.summary}</span>
        <ChevronRight />
      </Button>
      {isOpen &&
        problems
          .slice(0, PROBLEMS_SHOWN)
          .map((problem, index) => <DiagnosticItem key={index} diagnostic={problem} />)}
    </>
  );
}

/** The editor lies below, so while someone types there the pane may grow but does not shrink back and forth. */
function holdHeight(pane: HTMLElement): () => void {
  const isTypingBelow = (): boolean => pane.matches(':has(~ :focus-within)');
  const hold = (): void => {
    pane.style.minHeight = isTypingBelow() ? `${pane.offsetHeight}px` : '';
  };
  const observer = new ResizeObserver(hold);
  observer.observe(pane);
  document.addEventListener('focusin', hold);
  return () => {
    observer.disconnect();
    document.removeEventListener('focusin', hold);
  };
}

function LivePreview({ address }: { address: string }): ReactNode {
  const { view, lastValid, edition } = usePreview(address);
  const hasDrafts = useDrafts(({ drafts }) => drafts.some(({ block }) => block === address));
  const isOutdated = lastValid !== undefined && (hasDrafts || view?.kind === 'invalid');
  // "A plan would leave it as it is" must not stand above "Cannot plan".
  const contradicts =
    view?.kind === 'invalid' && lastValid?.changes.every(({ kind }) => kind === 'unchanged');
  return (
    <section
      ref={holdHeight}
      className={isOutdated ? 'preview outdated' : 'preview'}
      aria-label="Preview"
      aria-busy={!view}
    >
      <header className="row">
        <h2 className="caption grow">{isOutdated ? 'Last valid preview' : 'Live preview'}</h2>
        <span className="preview-kinds" role="status">
          {view?.kind === 'waiting' ? (
            <Badge>waits for Plan</Badge>
          ) : (
            lastValid && <Kinds changes={lastValid.changes} />
          )}
        </span>
      </header>
      {!view && <Note icon={<Radio />}>Working it out…</Note>}
      {view?.kind === 'unplanned' && (
        <Note icon={<Radio />}>After the first plan, the diff shows here as you type.</Note>
      )}
      {lastValid && !contradicts && <Changes address={address} preview={lastValid} edition={edition} />}
      {(view?.kind === 'waiting' ? view.notes : lastValid?.notes)?.map((note) => (
        <Note key={note} icon={<Clock />}>
          {note}
        </Note>
      ))}
      {view?.kind === 'invalid' && <Obstacle problems={view.problems} />}
    </section>
  );
}

/** What a plan would do to a block as it is written now. Blocks that no plan changes have no preview. */
export function PlannedChange({ address }: { address: string }): ReactNode {
  // By its address alone, since a syntax error takes a block out of the outline for a while.
  const isPlanned = address.includes('.') && !NEVER_PLANNED.test(address);
  return isPlanned ? <LivePreview key={address} address={address} /> : undefined;
}
