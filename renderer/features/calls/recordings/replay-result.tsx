import { CircleCheck } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { Heading } from 'react-aria-components';
import { methodTitle } from '../../../../electron/common/calls/methods.ts';
import { countOf } from '../../../../electron/common/changes/describe.ts';
import {
  countOutcomes,
  type ReplayedCall,
  type ReplayReport,
  skipReasons,
} from '../../../../electron/common/recordings/report.ts';
import { Badge } from '../../../components/badges.tsx';
import { Breakable } from '../../../components/breakable.tsx';
import { Button } from '../../../components/buttons.tsx';
import { Placeholder } from '../../../components/placeholder.tsx';
import { VirtualList } from '../../../components/virtual-list.tsx';
import { showCall } from '../../../stores/calls.ts';
import { showDialog, useRecordings } from './store.ts';

function Differing({ call, method, address, typeName, reason, differences }: ReplayedCall): ReactNode {
  const show = (): void => {
    showDialog(undefined);
    showCall(call);
  };
  return (
    <article
      className="card replayed-call"
      aria-label={`${methodTitle(method)} ${address ?? typeName ?? ''}`}
    >
      <header>
        <span className="muted">#{call}</span>
        <strong>{methodTitle(method)}</strong>
        <span className="mono ellipsis grow">{address ?? typeName}</span>
        <Button variant="link" onPress={show}>
          Show the call
        </Button>
      </header>
      {reason && <p className="muted">{reason}</p>}
      {differences.map(({ field, recorded, replayed }, index) => (
        <div key={index} className="replay-difference mono">
          <span>
            <Breakable text={field} />
          </span>
          <span className={recorded === undefined ? 'muted' : 'recorded'}>{recorded ?? 'nothing'}</span>
          <span className={replayed === undefined ? 'muted' : 'replayed'}>{replayed ?? 'nothing'}</span>
        </div>
      ))}
    </article>
  );
}

export function ReplayResult({ report }: { report: ReplayReport }): ReactNode {
  const { provider, recordedBinary, binary, calls, cancelled } = report;
  const { same, differs, skipped } = countOutcomes(calls);
  const rows = useMemo(
    () =>
      calls.filter(({ outcome }) => outcome === 'differs').map((call) => ({ key: String(call.call), call })),
    [calls],
  );
  return (
    <div className="stack">
      <div className="row">
        <Heading slot="title">
          {cancelled ? 'Stopped replay' : 'Replay'} of {provider}
        </Heading>
        <Badge tone={differs > 0 ? 'update' : 'muted'}>{differs} different</Badge>
        <Badge tone="create">{same} the same</Badge>
        <Badge>{skipped} skipped</Badge>
      </div>
      {rows.length === 0 ? (
        <Placeholder
          icon={CircleCheck}
          title="No answer differs"
          text={`${binary} gave the same answer to ${countOf(same, 'call')}.`}
        />
      ) : (
        <div>
          <div className="replay-difference replay-columns muted">
            <span>Field</span>
            <span className="ellipsis">Recorded: {recordedBinary ?? provider}</span>
            <span className="ellipsis">Replayed: {binary}</span>
          </div>
          <VirtualList
            rows={rows}
            estimatedHeight={100}
            className="replayed-calls"
            label="Answers that differ"
          >
            {({ call }) => <Differing {...call} />}
          </VirtualList>
        </div>
      )}
      {[...skipReasons(calls)].map(([reason, count]) => (
        <p key={reason} className="muted">
          Skipped {countOf(count, 'call')}
          {count > 1 && ', each for this reason'}: {reason}
        </p>
      ))}
      <div className="dialog-buttons">
        <Button onPress={() => useRecordings.setState({ result: undefined })}>Replay again…</Button>
        <Button variant="primary" onPress={() => showDialog(undefined)} autoFocus>
          Close
        </Button>
      </div>
    </div>
  );
}
