import { Activity, Funnel, Keyboard, X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useState } from 'react';
import { ToggleButton } from 'react-aria-components';
import { useShallow } from 'zustand/react/shallow';
import { METHODS, methodTitle } from '../../../electron/common/calls/methods.ts';
import { countOf } from '../../../electron/common/changes/describe.ts';
import type { CallRow } from '../../../electron/common/contract/call-views.ts';
import { Button, IconButton } from '../../components/buttons.tsx';
import { Placeholder } from '../../components/placeholder.tsx';
import { SearchBox } from '../../components/search-box.tsx';
import { useCallsPlace } from '../../stores/calls.ts';
import { showDialog } from '../../stores/debugging.ts';
import { CALL_COLUMNS, callParts, groupParts } from './call-row.tsx';
import { Choice } from './choice.tsx';
import { type Group, groupsOf, isTyping, linesOf } from './lines.ts';
import { RowList } from './row-list.tsx';
import { NO_FILTER, selectCall, setFilter, setFolded, setFollows, useFeed } from './store.ts';

const TICK_MS = 200;

type Calls = ReadonlyMap<number, CallRow>;

export function ProviderChoice({ calls }: { calls: Calls }): ReactNode {
  const provider = useCallsPlace((place) => place.provider);
  const names = useMemo(() => new Set(Array.from(calls.values(), (call) => call.provider)), [calls]);
  return (
    <Choice
      label="Provider"
      none="All providers"
      choices={[...new Set([...names, ...(provider ? [provider] : [])])].sort().map((name) => [name, name])}
      value={provider}
      onChange={(chosen) => setFilter({ provider: chosen })}
    />
  );
}

function Filters({ calls }: { calls: Calls }): ReactNode {
  const { query = '', address, method, onlyProblems = false, showsTyping = false } = useCallsPlace();
  const used = useMemo(() => new Set(Array.from(calls.values(), (call) => call.method)), [calls]);
  return (
    <div className="call-filters">
      <SearchBox
        label="Filter calls"
        icon={Funnel}
        value={query}
        onChange={(text) => setFilter({ query: text })}
      />
      {address !== undefined && (
        <span className="address-filter">
          <code className="ellipsis">{address}</code>
          <IconButton icon={X} label="Show every address" onPress={() => setFilter({ address: undefined })} />
        </span>
      )}
      <Choice
        label="Method"
        none="All methods"
        choices={METHODS.filter((name) => used.has(name) || name === method).map((name) => [
          name,
          methodTitle(name),
        ])}
        value={method}
        onChange={(chosen) => setFilter({ method: chosen })}
      />
      <ProviderChoice calls={calls} />
      <ToggleButton
        className="button"
        isSelected={onlyProblems}
        onChange={(is) => setFilter({ onlyProblems: is })}
      >
        Only problems
      </ToggleButton>
      <IconButton
        icon={Keyboard}
        label="Show the background checks"
        isSelected={showsTyping}
        onPress={() => setFilter({ showsTyping: !showsTyping })}
      />
    </div>
  );
}

/** The time, kept current while something is running. */
function useNow(isRunning: boolean): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = isRunning ? setInterval(() => setNow(Date.now()), TICK_MS) : undefined;
    return () => clearInterval(timer);
  }, [isRunning]);
  return now;
}

function CallList({ groups }: { groups: readonly Group[] }): ReactNode {
  const selected = useCallsPlace((place) => place.selected);
  const folded = useFeed((feed) => feed.folded);
  const isPaused = useFeed((feed) => feed.isPaused);
  // The keyboard can rest on a heading while the detail of a call stays open.
  const [heading, setHeading] = useState<{ operation: number; selected?: number }>();
  const operation = heading?.selected === selected ? heading?.operation : undefined;
  const lines = useMemo(() => linesOf(groups, folded), [groups, folded]);
  const now = useNow(!isPaused && groups.some((group) => group.isRunning));
  const current = lines.findIndex(({ call, group }) =>
    operation === undefined ? call && call.id === selected : group.operation.id === operation,
  );
  const move = (index: number, by: 'key' | 'pointer'): void => {
    const { call, group } = lines[index] ?? {};
    setFollows(false);
    setHeading(group && !call ? { operation: group.operation.id, selected } : undefined);
    if (call) selectCall(call.id);
    else if (group && by === 'pointer') setFolded(group.operation.id, !folded.has(group.operation.id));
  };
  const takeKey = (event: KeyboardEvent): void => {
    const { call, group } = lines[current] ?? {};
    if (event.key === 'Escape') selectCall(undefined);
    if (!group || event.altKey || event.ctrlKey || event.metaKey) return;
    const { id } = group.operation;
    if (event.key === 'ArrowLeft' && call) setHeading({ operation: id, selected });
    else if (event.key === 'ArrowLeft' || event.key === 'ArrowRight')
      setFolded(id, event.key === 'ArrowLeft');
    else if (event.key !== 'Enter' && event.key !== ' ') return;
    else if (call)
      document.querySelector<HTMLElement>('.call-detail [role=tab][aria-selected=true]')?.focus();
    else setFolded(id, !folded.has(id));
    event.preventDefault();
  };
  return (
    <RowList
      label="Timeline"
      className="call-list"
      columns={CALL_COLUMNS}
      count={lines.length}
      current={current}
      currentKey={`${operation} ${selected}`}
      onMove={move}
      onKeyDown={takeKey}
      row={(index) => {
        const { call, group } = lines[index] ?? {};
        if (!group) return { cells: undefined };
        return call ? callParts(call, group, now) : groupParts(group, folded.has(group.operation.id), now);
      }}
    />
  );
}

function NoCalls({ calls, hiddenTyping }: { calls: Calls; hiddenTyping: number }): ReactNode {
  const showTyping = hiddenTyping > 0 && (
    <Button variant="link" onPress={() => setFilter({ showsTyping: true })}>
      Show {countOf(hiddenTyping, 'background check')}
    </Button>
  );
  if (calls.size === hiddenTyping) {
    const text =
      'Plan, apply, import or try something, and each call to a provider shows here as it happens.';
    return (
      <Placeholder icon={Activity} title="No calls yet" text={text}>
        <Button onPress={() => showDialog('attach')}>Attach to a provider that you are debugging</Button>
        {showTyping}
      </Placeholder>
    );
  }
  return (
    <Placeholder icon={Funnel} title="No call passes the filters">
      <Button onPress={() => setFilter(NO_FILTER)}>Reset the filters</Button>
      {showTyping}
    </Placeholder>
  );
}

export function Timeline({ calls }: { calls: Calls }): ReactNode {
  const filter = useCallsPlace(useShallow((place) => ({ ...place, selected: undefined })));
  const dropped = useFeed((feed) => feed.dropped);
  const groups = useMemo(() => groupsOf(calls.values(), filter), [calls, filter]);
  const typing = useMemo(() => [...calls.values()].filter(isTyping).length, [calls]);
  const hiddenTyping = filter.showsTyping ? 0 : typing;
  const listed = groups.reduce((sum, group) => sum + group.calls.length, 0);
  return (
    <>
      <Filters calls={calls} />
      {groups.length > 0 ? (
        <CallList groups={groups} />
      ) : (
        <NoCalls calls={calls} hiddenTyping={hiddenTyping} />
      )}
      <p className="list-foot">
        {listed < calls.size && `${listed} of `}
        {countOf(calls.size, 'call')}
        {hiddenTyping > 0 && ` · ${countOf(hiddenTyping, 'background check')} hidden`}
        {dropped > 0 && ` · ${countOf(dropped, 'older call')} dropped`}
      </p>
    </>
  );
}
