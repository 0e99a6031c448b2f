import { Activity, Check, Copy, RefreshCw, X, Zap } from 'lucide-react';
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { RESULT_KEY, type TryoutStep, type TryoutView } from '../../../electron/common/contract/tryouts.ts';
import type { TryoutKind } from '../../../electron/common/tryouts/kinds.ts';
import { formatDuration } from '../../../electron/common/changes/describe.ts';
import { withoutDraftPlace } from '../../../electron/common/forms/draft-body.ts';
import { ActionMenu } from '../../components/action-menu.tsx';
import { Badge, type Tone } from '../../components/badges.tsx';
import { Button, IconButton } from '../../components/buttons.tsx';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { SubjectLines } from '../../components/lines.tsx';
import { Spinner } from '../../components/placeholder.tsx';
import { call } from '../../stores/bridge.ts';
import { attempt } from '../../stores/failure.ts';
import { askToInvoke, canCopyResult, canInvoke, copyResult, showCallsOfTryout } from './actions.tsx';
import { FoundObjects, Messages } from './items.tsx';
import { setChoice, type Tried } from './store.ts';
import { clockTime, formatWait } from './times.ts';

const EXPECTATIONS: Readonly<Record<TryoutKind, string>> = {
  function: 'The function’s result shows here. Arguments may refer to the workspace’s variables and objects.',
  data: 'What the data source reads shows here. Nothing is written to state.',
  ephemeral: 'Its values and its lease show here. It is closed at the latest when you leave the workspace.',
  list: 'Objects show here as the provider finds them. Nothing is imported.',
  action: 'Planning changes nothing. You are asked before the action is invoked.',
};

const TONES: Readonly<Record<TryoutView['status'], Tone>> = {
  running: 'accent',
  stopping: 'update',
  open: 'accent',
  planned: 'accent',
  done: 'create',
  stopped: 'muted',
  failed: 'destroy',
};

function statusWord({ status, steps, reference: { kind } }: TryoutView): string {
  if (status === 'done' && kind === 'ephemeral') return 'closed';
  return status === 'stopped' && kind === 'action' && steps.at(-1)?.name !== 'Invoke'
    ? 'not invoked'
    : status;
}

function Steps({ steps }: { steps: readonly TryoutStep[] }): ReactNode {
  if (steps.length === 0) return undefined;
  return (
    <ol className="tryout-steps" aria-label="Steps">
      {steps.map(({ name, startedAt, duration, hasFailed }, index) => (
        <li key={index} className="row">
          {duration === undefined ? (
            <Spinner />
          ) : hasFailed ? (
            <X className="tone-destroy" role="img" aria-hidden={false} aria-label="Failed" />
          ) : (
            <Check className="tone-create" />
          )}
          <span className="grow">{name}</span>
          <span>{duration !== undefined && formatDuration(duration)}</span>
          <span className="muted step-clock">{clockTime(startedAt)}</span>
        </li>
      ))}
    </ol>
  );
}

function LeaseTime({ renewAt }: { renewAt: number }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  if (renewAt <= now) return <span className="tone-update">Renewal was due at {clockTime(renewAt)}.</span>;
  return `Renewal is due at ${clockTime(renewAt)}, in ${formatWait(renewAt - now)}.`;
}

/** It stays during a renewal, and its buttons with it. */
function Lease({ view: { id, status, renewAt } }: { view: TryoutView }): ReactNode {
  const send = (method: 'renewTryout' | 'closeTryout'): unknown =>
    status === 'open' && attempt(() => call(method, id));
  return (
    <div className="card card-body stack" role="group" aria-label="Lease">
      <p>
        {renewAt === undefined ? (
          'The provider asks for no renewal.'
        ) : (
          <LeaseTime key={renewAt} renewAt={renewAt} />
        )}
      </p>
      <div className="row">
        <Button icon={RefreshCw} onPress={() => send('renewTryout')}>
          Renew
        </Button>
        <Button icon={X} onPress={() => send('closeTryout')}>
          Close
        </Button>
      </div>
    </div>
  );
}

function Planned({ tried, id }: { tried: Tried; id: string }): ReactNode {
  return (
    <div className="card card-body stack">
      <p>
        {tried.isCurrent
          ? 'The provider accepts these arguments. Nothing has been invoked.'
          : 'Validate and plan again before you invoke it.'}
      </p>
      <div className="row">
        <Button
          variant="primary"
          icon={Zap}
          isDisabled={!canInvoke(tried)}
          onPress={() => askToInvoke(tried)}
        >
          Invoke…
        </Button>
        <Button onPress={() => attempt(() => call('closeTryout', id))}>Discard</Button>
      </div>
    </div>
  );
}

function Tools({ tried, view }: { tried: Tried; view: TryoutView }): ReactNode {
  const copy = (format: 'hcl' | 'json'): unknown => attempt(() => copyResult(tried, format));
  return (
    <>
      <span role="status">
        <Badge tone={TONES[view.status]}>{statusWord(view)}</Badge>
      </span>
      <span className="grow" />
      <ActionMenu
        actions={[
          { label: 'Copy as HCL', run: () => copy('hcl') },
          { label: 'Copy as JSON', run: () => copy('json') },
        ]}
      >
        <IconButton icon={Copy} label="Copy the result" isDisabled={!canCopyResult(tried)} />
      </ActionMenu>
      <IconButton icon={Activity} label="Show its calls" onPress={() => showCallsOfTryout(view)} />
    </>
  );
}

export function ResultPane({ tried }: { tried: Tried }): ReactNode {
  const { outcome, reference } = tried;
  const heading = useRef<HTMLHeadingElement>(null);
  const status = outcome?.view.status;
  // Buttons go as the try-out moves on, and the keyboard must not lose its place with them.
  useLayoutEffect(() => {
    if (status && document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  }, [status]);
  const head = (
    <header className="row tryout-result-head">
      <h2 ref={heading} className="caption" tabIndex={-1}>
        Result
      </h2>
      {outcome && <Tools tried={tried} view={outcome.view} />}
    </header>
  );
  if (!outcome) {
    return (
      <>
        {head}
        <p className="muted">{EXPECTATIONS[reference.kind]}</p>
      </>
    );
  }
  const { view } = outcome;
  const last = view.steps.at(-1);

  return (
    <>
      {head}
      <Steps steps={view.steps} />
      {!tried.isCurrent && <p className="muted">The form has changed since.</p>}
      <DiagnosticList diagnostics={view.problems.map(withoutDraftPlace)} />
      {view.status === 'failed' && last?.name === 'Configure' && tried.name !== undefined && (
        <Button onPress={() => setChoice(reference.provider, { name: undefined })}>
          Give settings just for try-outs
        </Button>
      )}
      {(view.status === 'open' || (view.status === 'running' && last?.name === 'Renew')) && (
        <Lease view={view} />
      )}
      {view.status === 'planned' && <Planned tried={tried} id={view.id} />}
      {reference.kind === 'action' && <Messages outcome={outcome} />}
      {reference.kind === 'list' && <FoundObjects key={view.id} outcome={outcome} />}
      {view.hasResult && reference.kind === 'action' && <h3 className="caption">Planned arguments</h3>}
      {view.hasResult && (
        <div className="card">
          <SubjectLines planId={view.id} keys={[RESULT_KEY]} plain />
        </div>
      )}
    </>
  );
}
