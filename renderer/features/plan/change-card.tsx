import { Copy } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { countOf } from '../../../electron/common/changes/describe.ts';
import type { ChangeView } from '../../../electron/common/contract/runs.ts';
import { ChangeSymbol } from '../../components/badges.tsx';
import { Button, IconButton } from '../../components/buttons.tsx';
import { ChangeFrame, type ChangeFrameProps } from '../../components/change-frame.tsx';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { SubjectLines } from '../../components/lines.tsx';
import { showCallsOf } from '../../stores/calls.ts';
import { useDocuments } from '../../stores/documents.ts';
import { showBlock } from '../../stores/navigation.ts';
import { type Step, useRun } from '../../stores/run.ts';
import { CancelButton, Elapsed, STATUS_ICONS } from './apply-progress.tsx';
import { flip, groupKey, useBoard } from './board.ts';
import { copyChange } from './copy.ts';
import type { ShownPlan } from './shown-plan.ts';
import { describeProgress, statusesOf } from './status.ts';

const NO_STEPS: readonly Step[] = [];
const AFTERMATH = {
  absent: 'The state holds no such object now.',
  tainted: 'It is in the state as tainted, so the next plan replaces it.',
  sound: 'The state holds this of it now:',
};

interface CardProps extends Omit<ChangeFrameProps, 'onToggle'> {
  /** Under which it is folded and selected. */
  readonly id: string;
  /** Its block in the graph. */
  readonly node?: string;
}

const useIsOpen = (key: string, usually = true): boolean =>
  useBoard(({ startsOpen, flipped }) => (startsOpen && usually) !== flipped.has(key));

function Card({ id, node, ...frame }: CardProps): ReactNode {
  const isSelected = useBoard(({ selected }) => selected?.key === id);
  const wantsFocus = useBoard(({ target }) => target?.key === id && target.takesFocus);
  const toggle = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (!wantsFocus) return;
    toggle.current?.focus({ preventScroll: true });
    useBoard.setState({ target: undefined });
  }, [wantsFocus]);
  const select = (): void => {
    if (node !== undefined && !isSelected) useBoard.setState({ selected: { key: id, node } });
  };
  return (
    <ChangeFrame
      {...frame}
      {...{ isSelected }}
      toggleRef={toggle}
      onSelect={select}
      onToggle={() => flip(id)}
    />
  );
}

function EditButton({ shown, block }: { shown: ShownPlan; block: string | undefined }): ReactNode {
  const exists = useDocuments(({ outline }) => outline.some(({ key }) => key === block));
  if (block === undefined || !exists || shown.stage === 'file' || shown.stage === 'applying')
    return undefined;
  return (
    <Button variant="link" onPress={() => showBlock(block)}>
      Edit
    </Button>
  );
}

/** With the attributes that force a replacement set as code. */
function Explanation({ text }: { text: string }): ReactNode {
  const [, start, names] = /^(.*, because )(\S+) changed$/.exec(text) ?? [];
  if (names === undefined) return text;
  return (
    <>
      {start}
      <code>{names}</code> changed
    </>
  );
}

export function ChangeCard({ shown, change }: { shown: ShownPlan; change: ChangeView }): ReactNode {
  const { key, address, kind, explanation } = change;
  const status = useRun((run) => statusesOf(shown, run).get(key));
  const steps = useRun((run) => (status && run.steps.get(address)) ?? NO_STEPS);
  const result = useRun((run) => run.result);
  const wasTouched = status === 'done' || status === 'failed' || steps.length > 0;
  const isReal = shown.stage === 'applied' && wasTouched && shown.linesId !== shown.plan.id;
  const isOpen = useIsOpen(key, !status || isReal || status === 'failed');
  const stored = result?.applied?.stored.get(address);
  const running = steps.find((step) => step.kind === 'started');
  const problems = result
    ? result.diagnostics.filter((diagnostic) => status && diagnostic.address === address)
    : steps.flatMap((step) => (step.kind === 'failed' ? step.diagnostics : []));
  return (
    <Card
      id={key}
      title={address}
      node={change.node}
      isOpen={isOpen}
      mark={<ChangeSymbol kind={kind} />}
      note={status ? describeProgress(change, steps, status) : <Explanation text={explanation} />}
      end={
        <>
          {running && <Elapsed since={running.at} />}
          {shown.stage !== 'applying' && (
            <IconButton
              className="icon-button on-demand"
              icon={Copy}
              label="Copy this change as Markdown"
              onPress={() => copyChange(shown, change)}
            />
          )}
          {shown.stage !== 'file' && (shown.stage !== 'applying' || status === 'failed') && (
            <Button variant="link" onPress={() => showCallsOf(address)}>
              Calls
            </Button>
          )}
          <EditButton shown={shown} block={change.block} />
          {status && <CancelButton change={change} status={status} />}
          {status && STATUS_ICONS[status]}
        </>
      }
    >
      <DiagnosticList diagnostics={problems} />
      {status && !isReal && <p className="card-caption">Planned to be {explanation}</p>}
      {isReal && status !== 'done' && <p className="card-caption">{AFTERMATH[stored ?? 'absent']}</p>}
      {!(isReal && kind === 'create' && !stored) && (
        <SubjectLines
          planId={isReal ? shown.linesId : shown.plan.id}
          keys={[key]}
          plain={kind === 'create' || kind === 'destroy' || kind === 'read'}
        />
      )}
    </Card>
  );
}

export function GroupCard({ group, changes }: { group: string; changes: readonly ChangeView[] }): ReactNode {
  const id = groupKey(group);
  const isOpen = useBoard(({ flipped }) => !flipped.has(id));
  const counts = [...Map.groupBy(changes, ({ kind }) => kind)].map(
    ([kind, { length }]) => `${length} to ${kind}`,
  );
  const note = `${countOf(changes.length, 'instance')}: ${counts.join(', ')}`;
  return <Card id={id} title={group} node={changes[0]?.node} isOpen={isOpen} note={note} />;
}

export function OutputsCard({ shown, outputs }: { shown: ShownPlan; outputs: readonly string[] }): ReactNode {
  const isOpen = useIsOpen('outputs');
  const note = shown.stage !== 'applied' && countOf(outputs.length, 'change');
  return (
    <Card id="outputs" title="Outputs" isOpen={isOpen} note={note}>
      <SubjectLines planId={shown.linesId} keys={outputs} plain />
    </Card>
  );
}
