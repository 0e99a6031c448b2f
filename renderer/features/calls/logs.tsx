import { Copy, ScrollText, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { create } from 'zustand';
import { countOf } from '../../../electron/common/changes/describe.ts';
import type { CallRow, LogLineView } from '../../../electron/common/contract/call-views.ts';
import { LOG_LEVELS, type LogLevel } from '../../../electron/common/launch/profile.ts';
import { Button, IconButton } from '../../components/buttons.tsx';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { Loading, Placeholder } from '../../components/placeholder.tsx';
import { SearchBox } from '../../components/search-box.tsx';
import { SidePane } from '../../components/side-pane.tsx';
import { call } from '../../stores/bridge.ts';
import { useCallsPlace } from '../../stores/calls.ts';
import { attempt } from '../../stores/failure.ts';
import { copyText, showNotice } from '../../stores/notices.ts';
import { CallLink } from './call-link.tsx';
import { Choice } from './choice.tsx';
import { fieldsInRow, levelWord, lineText, LogFields, LONGEST_IN_ROW } from './log-lines.tsx';
import { Cell, RowList, type RowParts } from './row-list.tsx';
import { goToCall, setFollows, sourceId, useFeed } from './store.ts';
import { ProviderChoice } from './timeline.tsx';
import { useLatest } from './use-latest.ts';
import { clockText, shortAddress, shortProvider } from './words.ts';

type Calls = ReadonlyMap<number, CallRow>;

const COLUMNS = [
  ['log-time', 'Time'],
  ['log-level', 'Level'],
  ['call-provider', 'Provider'],
  ['log-message', 'Message'],
  ['log-call', 'Call'],
] as const;
/** Lines are fetched in whole blocks around those in view. */
const BLOCK = 50;

const useLogs = create<{ level: LogLevel; query: string; settings: number }>(() => ({
  level: 'trace',
  query: '',
  settings: 0,
}));

export const setCapturedLevel = (level: LogLevel | undefined): Promise<void> =>
  attempt(async () => {
    await call('setCallLogLevel', { level });
    useLogs.setState(({ settings }) => ({ settings: settings + 1 }));
    showNotice(`From the next plan or call on, providers log ${level ? `at ${level} level` : 'as usual'}`);
  });

function lineParts(line: LogLineView | undefined, calls: Calls): RowParts {
  if (!line) return { cells: <Cell className="log-message muted">…</Cell> };
  const [id, another] = line.calls;

  return {
    cells: (
      <>
        <Cell className="log-time">{clockText(line.time)}</Cell>
        <Cell className={`log-level ${levelWord(line)}`}>{levelWord(line)}</Cell>
        <Cell className="call-provider">{shortProvider(line.provider)}</Cell>
        <Cell className="log-message">
          {line.message.slice(0, LONGEST_IN_ROW)} <span className="muted">{fieldsInRow(line.fields)}</span>
        </Cell>
        <Cell className="log-call">
          {another !== undefined && `one of ${line.calls.length}`}
          {another === undefined &&
            id !== undefined &&
            `#${id} ${shortAddress(calls.get(id)?.address ?? '')}`}
        </Cell>
      </>
    ),
  };
}

function LineDetail({ line, onClose }: { line: LogLineView; onClose: () => void }): ReactNode {
  return (
    <SidePane label="Log line" side="bottom" className="log-detail">
      <div className="row detail-head">
        <span className={`log-level ${levelWord(line)}`}>{levelWord(line)}</span>
        <span className="muted ellipsis">{`${clockText(line.time)} · ${line.provider}`}</span>
        <span className="grow log-links">
          {line.calls.map((id) => (
            <CallLink key={id} id={id} words="Go to call" />
          ))}
        </span>
        <IconButton icon={Copy} label="Copy the line" onPress={() => copyText(lineText(line), 'the line')} />
        <IconButton icon={X} label="Close the line" onPress={onClose} />
      </div>
      <div className="detail-body" role="group" aria-label="Message and fields" tabIndex={0}>
        <pre className="log-text">{line.message}</pre>
        <LogFields line={line} />
      </div>
    </SidePane>
  );
}

function resetFilters(): void {
  useLogs.setState({ level: 'trace', query: '' });
  useCallsPlace.setState({ provider: undefined });
}

function NoLines({ isFiltered, offersMore }: { isFiltered: boolean; offersMore: boolean }): ReactNode {
  if (isFiltered) {
    return (
      <Placeholder icon={ScrollText} title="No line passes the filters">
        <Button onPress={resetFilters}>Reset the filters</Button>
      </Placeholder>
    );
  }
  const text =
    'Providers are asked for warnings and errors only, since more slows them down. Ask for more, then plan again.';
  return (
    <Placeholder icon={ScrollText} title="No log lines" text={offersMore && text}>
      {offersMore && <Button onPress={() => setCapturedLevel('trace')}>Log everything from now on</Button>}
    </Placeholder>
  );
}

export function Logs({ calls }: { calls: Calls }): ReactNode {
  const { level, query, settings } = useLogs();
  const provider = useCallsPlace((place) => place.provider);
  const isLive = useCallsPlace((place) => place.source === undefined);
  const revision = useFeed((feed) => feed.revision);
  const follows = useFeed((feed) => feed.follows);
  const [range, setRange] = useState({ offset: 0, count: 3 * BLOCK });
  const filter = { level, query, provider };
  const filterKey = JSON.stringify(filter);
  // The line itself is known once its block has come.
  const [chosen, setChosen] = useState<{ index: number; filterKey: string; line?: LogLineView }>();
  const request = { ...filter, ...range, ...(follows && { offset: undefined }) };
  const { value: page, failure } = useLatest(`${JSON.stringify(request)} ${revision} ${settings}`, () =>
    call('callLogs', { source: sourceId(), ...request }),
  );
  if (!page) return failure ? <DiagnosticList diagnostics={failure} /> : <Loading>Reading the log</Loading>;

  const lineAt = (index: number): LogLineView | undefined => page.lines[index - page.offset];
  const wanted = chosen?.filterKey === filterKey ? chosen : undefined;
  const found = page.lines.findIndex(({ id }) => id === wanted?.line?.id);
  const current = found >= 0 ? page.offset + found : (wanted?.index ?? -1);
  const line = page.lines[found] ?? wanted?.line ?? lineAt(current);
  return (
    <>
      <div className="call-filters">
        <SearchBox
          label="Search the logs"
          value={query}
          onChange={(text) => useLogs.setState({ query: text })}
        />
        <Choice
          label="Levels shown"
          choices={LOG_LEVELS.map((name) => [name, name === 'trace' ? 'All levels' : `${name} and above`])}
          value={level}
          onChange={(name = 'trace') => useLogs.setState({ level: name })}
        />
        <ProviderChoice calls={calls} />
        {isLive && (
          <Choice
            label="Level that providers log at"
            none="Ask for the usual level"
            choices={LOG_LEVELS.map((name) => [name, `Ask for ${name} level`])}
            value={page.capturedLevel}
            onChange={setCapturedLevel}
          />
        )}
      </div>
      {page.matching === 0 ? (
        <NoLines isFiltered={page.total > 0} offersMore={isLive && page.capturedLevel === undefined} />
      ) : (
        <RowList
          label="Log lines"
          className="log-list"
          columns={COLUMNS}
          count={page.matching}
          row={(index) => lineParts(lineAt(index), calls)}
          current={current}
          currentKey={wanted}
          onMove={(index) => {
            setFollows(false);
            setChosen({ index, filterKey, line: lineAt(index) });
          }}
          onKeyDown={({ key }) => {
            if (key === 'Escape') setChosen(undefined);
            if (key === 'Enter' && line?.calls[0] !== undefined) goToCall(line.calls[0]);
          }}
          onRange={(first, count) =>
            setRange({
              offset: Math.max(0, Math.floor(first / BLOCK) - 1) * BLOCK,
              count: Math.min(10, Math.ceil(count / BLOCK) + 3) * BLOCK,
            })
          }
        />
      )}
      <p className="list-foot">
        {page.matching < page.total && `${page.matching} of `}
        {countOf(page.total, 'line')}
        {page.dropped > 0 && ` · ${countOf(page.dropped, 'older line')} dropped`}
      </p>
      {line && <LineDetail line={line} onClose={() => setChosen(undefined)} />}
    </>
  );
}
