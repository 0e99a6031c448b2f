import { ChevronDown, ChevronRight, CircleAlert, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { methodTitle } from '../../../electron/common/calls/methods.ts';
import { countOf } from '../../../electron/common/changes/describe.ts';
import type { CallRow } from '../../../electron/common/contract/call-views.ts';
import { Badge } from '../../components/badges.tsx';
import { Spinner } from '../../components/placeholder.tsx';
import { type Group, hasPanicked, hasProblems } from './lines.ts';
import { Cell, type RowParts } from './row-list.tsx';
import { clockText, durationText, operationTitle, shortAddress, shortProvider, sizeText } from './words.ts';

export const CALL_COLUMNS = [
  ['call-id', '#'],
  ['call-method', 'Method'],
  ['call-address', 'Address'],
  ['call-provider', 'Provider'],
  ['call-outcome', 'Outcome'],
  ['call-size', 'Size'],
  ['call-time', 'Time'],
  ['call-waterfall', 'Waterfall'],
] as const;

function Tally({ count, severity }: { count: number; severity: 'error' | 'warning' }): ReactNode {
  if (count === 0) return undefined;
  const Icon = severity === 'error' ? CircleAlert : TriangleAlert;
  const words = countOf(count, severity);
  return (
    <span className={`tally ${severity}`} role="img" aria-label={words} title={words}>
      <Icon />
      {count}
    </span>
  );
}

function Outcome({ call }: { call: CallRow }): ReactNode {
  const { status, faults = 0, tolerated = 0, errors, warnings, events, failure } = call;
  if (status === 'running') return <Spinner />;
  if (status === 'unsupported') return <span className="muted">not offered</span>;
  return (
    <>
      {hasPanicked(call) && <Badge tone="destroy">panic</Badge>}
      {status === 'failed' && faults === 0 && (
        <Badge tone="destroy">{failure?.code.toLowerCase().replaceAll('_', ' ') ?? 'failed'}</Badge>
      )}
      <Tally count={errors} severity="error" />
      <Tally count={warnings} severity="warning" />
      {status !== 'failed' && faults > 0 && <Badge tone="destroy">{countOf(faults, 'fault')}</Badge>}
      {tolerated > 0 && <Badge tone="update">{tolerated} tolerated</Badge>}
      {!hasProblems(call) && <span className="muted">{events ? countOf(events, 'event') : 'ok'}</span>}
    </>
  );
}

const endOf = ({ end, isRunning }: Group, now: number): number => (isRunning ? Math.max(end, now) : end);

export function callParts(call: CallRow, group: Group, now: number): RowParts {
  const { id, method, address, typeName, provider, startedAt, status, requestBytes, responseBytes } = call;
  const duration = call.duration ?? Math.max(0, now - startedAt);
  const share = (ms: number): string => `${(100 * ms) / (endOf(group, now) - group.start || 1)}%`;
  const isBad = status === 'failed' || call.errors + (call.faults ?? 0) > 0;
  return {
    className: isBad ? 'bad' : status,
    cells: (
      <>
        <Cell className="call-id">{id}</Cell>
        <Cell className="call-method">{methodTitle(method)}</Cell>
        <Cell className="call-address" title={address}>
          <span className={address ? 'ellipsis' : 'ellipsis muted'}>
            {address ? shortAddress(address) : (typeName ?? provider)}
          </span>
          {call.isByHand && <Badge tone="accent">sent by hand</Badge>}
        </Cell>
        <Cell className="call-provider" title={provider}>
          {shortProvider(provider)}
        </Cell>
        <Cell className="call-outcome">
          <Outcome call={call} />
        </Cell>
        <Cell
          className="call-size"
          title={`${sizeText(requestBytes)} sent, ${sizeText(responseBytes)} received`}
        >
          {sizeText(requestBytes + responseBytes)}
        </Cell>
        <Cell className="call-time">{durationText(duration)}</Cell>
        <Cell className="call-waterfall" title={`Began after ${durationText(startedAt - group.start)}`}>
          <i style={{ left: share(startedAt - group.start), width: share(duration) }} />
        </Cell>
      </>
    ),
  };
}

export function groupParts(group: Group, isFolded: boolean, now: number): RowParts {
  const problems = group.calls.filter(hasProblems).length;
  const Chevron = isFolded ? ChevronRight : ChevronDown;
  return {
    className: 'call-group',
    cells: (
      <span role="gridcell" aria-expanded={!isFolded} aria-colspan={CALL_COLUMNS.length}>
        <Chevron />
        <strong className="ellipsis">{operationTitle(group.operation)}</strong>
        <span className="muted">
          {countOf(group.calls.length, 'call')}
          {problems > 0 && `, ${problems} with problems`} · {durationText(endOf(group, now) - group.start)}
        </span>
        <span className="muted group-clock">{clockText(group.start).slice(0, -4)}</span>
      </span>
    ),
  };
}
