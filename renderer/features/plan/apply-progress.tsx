import { Ban, CircleAlert, CircleCheck, CircleDashed, CircleSlash } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { countOf, formatDuration } from '../../../electron/common/changes/describe.ts';
import type { ChangeView } from '../../../electron/common/contract/runs.ts';
import { Button } from '../../components/buttons.tsx';
import { askFirst } from '../../components/confirmation.tsx';
import { Spinner } from '../../components/placeholder.tsx';
import { attempt } from '../../stores/failure.ts';
import { showNotice } from '../../stores/notices.ts';
import { cancelChange, cancelRun, useRun } from '../../stores/run.ts';
import type { Status } from './status.ts';

const TICK_MILLISECONDS = 1000;
const NAMED = 5;

export const STATUS_ICONS: Readonly<Record<Status, ReactNode>> = {
  waiting: <CircleDashed className="muted" />,
  running: <Spinner />,
  done: <CircleCheck className="tone-create" />,
  failed: <CircleAlert className="tone-destroy" />,
  cancelled: <Ban className="tone-update" />,
  skipped: <CircleSlash className="muted" />,
};

/** Counts the seconds. */
export function Elapsed({ since }: { since: number }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), TICK_MILLISECONDS);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(0, Math.round((now - since) / 1000));
  return (
    <span className="elapsed" role="timer">
      {seconds < 60 ? `${seconds} s` : formatDuration(seconds * 1000)}
    </span>
  );
}

function askToStop(address: string): void {
  askFirst({
    title: `${address} has already begun`,
    body: (
      <p>
        A provider cannot stop one call alone, only all of its calls. You can stop the whole apply: nothing
        more is started, the running calls are asked to end, and whatever they did is saved in the state.
      </p>
    ),
    action: 'Stop the whole apply',
    dismiss: 'Keep going',
    danger: true,
    // It may have ended while the question stood.
    run: () => useRun.getState().phase === 'applying' && cancelRun(),
  });
}

async function cancelOne(address: string, force = false): Promise<void> {
  const answer = await cancelChange(address, force);
  if (answer.outcome === 'cancelled') {
    const { length } = answer.skipped;
    return showNotice(
      `Cancelled ${address}${length > 0 ? `, and skipped ${countOf(length, 'change')} after it` : ''}`,
    );
  }
  if (answer.outcome === 'begun')
    return force ? showNotice(`${address} has already begun`) : askToStop(address);
  const { stranded } = answer;
  askFirst({
    title: `Leave ${countOf(stranded.length, 'object')} destroyed?`,
    body: (
      <p>
        The replacement of <code>{stranded.slice(0, NAMED).join(', ')}</code>
        {stranded.length > NAMED && ' and others'} has begun, and needs <code>{address}</code> to finish. If
        you cancel that, nothing takes the place of what was destroyed until the next apply.
      </p>
    ),
    action: 'Leave it out anyway',
    dismiss: 'Keep going',
    danger: true,
    run: () => cancelOne(address, true),
  });
}

export function CancelButton({ change, status }: { change: ChangeView; status: Status }): ReactNode {
  const stopping = useRun((run) => run.stopping);
  const { address, steps } = change;
  // A replacement waits between its two steps, when it can no longer be left out.
  const hasBegun = useRun((run) => run.steps.has(address)) || status === 'running';
  if (stopping || steps === 0 || (status !== 'waiting' && status !== 'running')) return undefined;
  const words = hasBegun ? 'Stop' : 'Cancel';
  return (
    <Button
      variant="link"
      aria-label={`${words} ${address}`}
      onPress={() => attempt(() => cancelOne(address))}
    >
      {hasBegun ? 'Stop…' : words}
    </Button>
  );
}
