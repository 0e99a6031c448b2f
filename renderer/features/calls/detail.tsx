import { Copy, Ghost, Maximize2, Minimize2, PencilLine, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { create } from 'zustand';
import { methodTitle } from '../../../electron/common/calls/methods.ts';
import type { CallDetail, Grid } from '../../../electron/common/contract/call-views.ts';
import { ActionMenu } from '../../components/action-menu.tsx';
import { Badge } from '../../components/badges.tsx';
import { Button, IconButton } from '../../components/buttons.tsx';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { Loading, Placeholder } from '../../components/placeholder.tsx';
import { Segments } from '../../components/segments.tsx';
import { call } from '../../stores/bridge.ts';
import { useCallsPlace } from '../../stores/calls.ts';
import { CallLink } from './call-link.tsx';
import { resend } from './compose/store.tsx';
import { problemCount, Problems } from './faults.tsx';
import type { Folding } from './grid-rows.ts';
import { CallLogs } from './log-lines.tsx';
import { copyCall, selectCall, setFilter, sourceId, useFeed } from './store.ts';
import { useLatest } from './use-latest.ts';
import { Reveal, ValueGrid } from './value-grid.tsx';
import { clockText, durationText, sizeText } from './words.ts';

type Part = 'problems' | 'original' | 'stages' | 'request' | 'response' | 'logs';

/** A call's last log lines, and the stack of a panic, come a little after its end. */
const AFTERMATH_MS = 3000;
const FOLDINGS = [
  ['none', 'All'],
  ['empty', 'Not null'],
  ['same', 'Changed'],
] as const;

/** These stay from one call to the next, so that calls can be read in turn. */
const useReading = create<{ part?: Part; folding: Folding }>(() => ({ folding: 'empty' }));

function partsOf(detail: CallDetail): (readonly [Part, string])[] {
  const { original, stages, logCount, summary } = detail;
  const problems = problemCount(detail);
  const parts = [
    problems > 0 && (['problems', `Problems (${problems})`] as const),
    original && (['original', 'Against the original'] as const),
    stages && (['stages', 'Side by side'] as const),
    ['request', 'Request'] as const,
    ['response', summary.events === undefined ? 'Response' : `Events (${summary.events})`] as const,
    ['logs', logCount > 0 ? `Log (${logCount})` : 'Log'] as const,
  ];
  return parts.filter((part) => !!part);
}

function Head({ detail: { summary } }: { detail: CallDetail }): ReactNode {
  const { id, method, address, typeName } = summary;
  const isLarge = useFeed((feed) => feed.isDetailLarge);
  const isByHand = useFeed(({ calls }) => calls?.get(id)?.isByHand);
  return (
    <div className="row detail-head">
      <h2 className="ellipsis">
        {methodTitle(method)} <span>{address ?? typeName}</span>
      </h2>
      {isByHand && <Badge tone="accent">sent by hand</Badge>}
      <span className="grow" />
      <Button icon={PencilLine} onPress={() => resend(id)}>
        Edit and resend
      </Button>
      <ActionMenu
        actions={[
          { label: 'Copy as text', run: () => copyCall(id, 'text') },
          { label: 'Copy as JSON', run: () => copyCall(id, 'json') },
        ]}
      >
        <IconButton icon={Copy} label="Copy the call" />
      </ActionMenu>
      <IconButton
        icon={isLarge ? Minimize2 : Maximize2}
        label={isLarge ? 'Show the timeline too' : 'Enlarge the call'}
        onPress={() => useFeed.setState({ isDetailLarge: !isLarge })}
      />
      <IconButton icon={X} label="Close the call" onPress={() => selectCall(undefined)} />
    </div>
  );
}

function Facts({ detail: { summary, process, planCall, original } }: { detail: CallDetail }): ReactNode {
  const { id, provider, protocol, startedAt, duration, requestBytes, responseBytes, address } = summary;
  const isOnly = useCallsPlace((place) => place.address === address);
  const facts = [
    `#${id}`,
    `${provider}, protocol ${protocol}${process?.pid ? `, process ${process.pid}` : ''}`,
    clockText(startedAt),
    duration === undefined ? 'running' : durationText(duration),
    `${sizeText(requestBytes)} sent, ${sizeText(responseBytes)} received`,
  ];
  return (
    <div className="detail-facts">
      <span className="muted ellipsis" title={[...facts, process?.path].filter(Boolean).join('\n')}>
        {facts.join(' · ')}
      </span>
      {planCall !== undefined && <CallLink id={planCall} words="Its plan" />}
      {original?.id !== undefined && <CallLink id={original.id} words="Original" />}
      {address !== undefined && !isOnly && (
        <Button variant="link" onPress={() => setFilter({ address })}>
          Only this address
        </Button>
      )}
    </div>
  );
}

function Content({ part, detail, folding }: { part: Part; detail: CallDetail; folding: Folding }): ReactNode {
  const { stages, original, replacePaths, summary } = detail;
  const draw = (label: string, grid: Grid): ReactNode => (
    <ValueGrid {...{ label, grid, folding }} onUnfold={() => useReading.setState({ folding: 'none' })} />
  );
  if (part === 'problems') return <Problems detail={detail} />;
  if (part === 'logs') return <CallLogs lines={detail.logs} total={detail.logCount} />;
  if (part === 'request') return draw('Request', detail.request);
  if (summary.status === 'unsupported')
    return <p className="grid-foot muted">The provider does not implement this call, which is optional.</p>;
  if (summary.status === 'running' && part !== 'stages' && detail.response.rows.length === 0)
    return <Loading>Waiting for the answer</Loading>;
  if (part === 'original' && original) {
    const differs = original.response.rows.some(({ state }) => state === 'differs');
    return (
      <>
        <h3 className="caption">{differs ? 'The answer differs' : 'The answer is the same'}</h3>
        {draw('Both answers', original.response)}
        <h3 className="caption">The request</h3>
        {draw('Both requests', original.request)}
      </>
    );
  }
  if (part !== 'stages' || !stages) return draw('Response', detail.response);
  return (
    <>
      {draw('Values side by side', stages)}
      {replacePaths.length > 0 && (
        <p className="grid-foot">
          <span className="muted">Replacement paths: </span>
          <code>{replacePaths.join(', ')}</code>
        </p>
      )}
    </>
  );
}

function Parts({ detail }: { detail: CallDetail }): ReactNode {
  const reading = useReading();
  const [picked, setPicked] = useState<Part>();
  const parts = partsOf(detail);
  const has = (wanted: Part | undefined): boolean => parts.some(([name]) => name === wanted);
  const { errors, status } = detail.summary;
  const isBad =
    errors > 0 ||
    status === 'failed' ||
    detail.faults.some((fault) => !('isTolerated' in fault && fault.isTolerated));
  const usual = [picked, isBad ? 'problems' : undefined, 'original', reading.part, 'stages'] as const;
  const saysMore = status === 'unsupported' || detail.response.rows.some(({ state }) => state !== 'empty');
  const part = usual.find(has) ?? (saysMore ? 'response' : 'request');
  const compares = part === 'stages' || part === 'original';
  const folding = reading.folding === 'same' && !compares ? 'empty' : reading.folding;
  const pick = (key: Part): void => {
    setPicked(key);
    useReading.setState({ part: key });
  };
  return (
    <Tabs className="detail-parts" selectedKey={part} onSelectionChange={(key) => pick(key as Part)}>
      <div className="detail-tabs">
        <TabList className="tabs" aria-label="Parts of the call">
          {parts.map(([name, words]) => (
            <Tab key={name} id={name}>
              {words}
            </Tab>
          ))}
        </TabList>
        {part !== 'problems' && part !== 'logs' && (
          <Segments
            label="Rows"
            choices={compares ? FOLDINGS : FOLDINGS.slice(0, 2)}
            value={folding}
            onChange={(chosen) => useReading.setState({ folding: chosen })}
          />
        )}
      </div>
      <TabPanel key={part} id={part} className="detail-body">
        {detail.notes.map((note) => (
          <p key={note} className="grid-foot tone-update">
            {note}
          </p>
        ))}
        <Content {...{ part, detail, folding }} />
      </TabPanel>
    </Tabs>
  );
}

export function Detail({ id }: { id: number }): ReactNode {
  const row = useFeed(({ calls }) => calls?.get(id));
  const revision = useFeed((feed) => feed.revision);
  const [settled, setSettled] = useState({ revision, key: 0 });
  if (settled.revision !== revision) {
    const isFresh =
      !row || row.startedAt + (row.duration ?? Infinity) + AFTERMATH_MS > useFeed.getState().changedAt;
    setSettled({ revision, key: isFresh ? revision : settled.key });
  }
  const loaded = useLatest(`${id} ${row?.status} ${row?.faults} ${settled.key}`, () =>
    call('callDetail', { source: sourceId(), id }),
  );
  const { value: detail, failure } = loaded;
  if (failure) return <DiagnosticList diagnostics={failure} />;
  if (loaded.key === undefined) return <Loading>Decoding the call</Loading>;
  if (!detail) {
    return (
      <Placeholder
        icon={Ghost}
        title="This call is no longer kept"
        text="It was cleared, or made room for newer ones."
      >
        <Button onPress={() => selectCall(undefined)}>Close</Button>
      </Placeholder>
    );
  }
  const shown = detail.summary.id;
  return (
    <Reveal value={(secret) => call('revealCallSecret', { source: sourceId(), id: shown, secret })}>
      <Head detail={detail} />
      <Facts detail={detail} />
      <Parts key={shown} detail={detail} />
    </Reveal>
  );
}
