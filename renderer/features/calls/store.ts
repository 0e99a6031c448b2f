import { useEffect } from 'react';
import { create } from 'zustand';
import type { CallRow } from '../../../electron/common/contract/call-views.ts';
import { type Diagnostic, diagnosticsOf } from '../../../electron/common/values/diagnostics.ts';
import { call } from '../../stores/bridge.ts';
import { type CallFilter, showCallSource, useCallsPlace } from '../../stores/calls.ts';
import { onEvent } from '../../stores/events.ts';
import { attempt } from '../../stores/failure.ts';
import { copyText } from '../../stores/notices.ts';
import { isTyping, passing } from './lines.ts';

interface Feed {
  /** By id, oldest first. Absent while they load. */
  readonly calls?: ReadonlyMap<number, CallRow>;
  readonly dropped: number;
  /** Counts the changes to the source, its log lines included. */
  readonly revision: number;
  readonly changedAt: number;
  readonly failure?: readonly Diagnostic[];
  readonly isPaused: boolean;
  /** The newest row stays in view. */
  readonly follows: boolean;
  /** Operations by id. */
  readonly folded: ReadonlySet<number>;
  readonly isDetailLarge: boolean;
}

export const useFeed = create<Feed>(() => ({
  dropped: 0,
  revision: 0,
  changedAt: 0,
  isPaused: false,
  follows: true,
  folded: new Set(),
  isDetailLarge: false,
}));

export const NO_FILTER: CallFilter = {
  query: undefined,
  address: undefined,
  method: undefined,
  provider: undefined,
  onlyProblems: false,
};

export const sourceId = (): string | undefined => useCallsPlace.getState().source?.id;
export const setFilter = (filter: CallFilter): void => useCallsPlace.setState(filter);
export const setFollows = (follows: boolean): void => useFeed.setState({ follows });

/** One spell of showing one source. */
let watch: { isPulling: boolean; isBehind: boolean } | undefined;

async function pull(): Promise<void> {
  const own = watch;
  if (!own) return;
  own.isBehind = true;
  if (own.isPulling) return;
  own.isPulling = true;
  try {
    while (own.isBehind && !useFeed.getState().isPaused) {
      own.isBehind = false;
      const { rows, removed, dropped, hasMore } = await call('callUpdates');
      if (watch !== own) return;
      own.isBehind ||= hasMore;
      useFeed.setState(({ calls: known, revision }) => {
        if (known && rows.length + removed.length === 0)
          return { dropped, revision: revision + 1, changedAt: Date.now() };
        const calls = new Map(known);
        for (const id of removed) calls.delete(id);
        for (const row of rows) calls.set(row.id, row);
        return { calls, dropped, revision: revision + 1, changedAt: Date.now() };
      });
    }
  } catch (error) {
    if (watch === own) useFeed.setState({ failure: diagnosticsOf(error) });
  } finally {
    own.isPulling = false;
  }
}

onEvent('calls-changed', () => void pull());

/** The main process reports on the source only for as long as the caller is on screen. */
export function useWatchedSource(source: string | undefined): void {
  useEffect(() => {
    const own = { isPulling: false, isBehind: false };
    watch = own;
    setFollows(source === undefined && useCallsPlace.getState().selected === undefined);
    call('watchCalls', { source }).then(
      () => void (watch === own && pull()),
      (error: unknown) => watch === own && useFeed.setState({ failure: diagnosticsOf(error) }),
    );
    return () => {
      watch = undefined;
      useFeed.setState({ calls: undefined, failure: undefined, isPaused: false, isDetailLarge: false });
      void call('unwatchCalls');
    };
  }, [source]);
}

export function setPaused(isPaused: boolean): void {
  useFeed.setState({ isPaused });
  void pull();
}

export function setFolded(operation: number, isFolded: boolean): void {
  const folded = new Set(useFeed.getState().folded);
  if (isFolded) folded.add(operation);
  else folded.delete(operation);
  useFeed.setState({ folded });
}

export function selectCall(selected: number | undefined): void {
  useCallsPlace.setState({ selected });
}

useCallsPlace.subscribe(({ selected }, before) => {
  if (selected !== before.selected)
    useFeed.setState(selected === undefined ? { isDetailLarge: false } : { follows: false });
});

/** Lifts whatever hides it. */
export function goToCall(id: number): void {
  const row = useFeed.getState().calls?.get(id);
  if (!row || !passing(useCallsPlace.getState())(row)) setFilter(NO_FILTER);
  if (row && isTyping(row)) setFilter({ showsTyping: true });
  if (row) setFolded(row.operation.id, false);
  else setPaused(false);
  useCallsPlace.setState({ view: 'calls', selected: id });
  setFollows(false);
}

export const clearCalls = (): Promise<void> =>
  attempt(async () => {
    await call('clearCalls');
    selectCall(undefined);
    setFollows(true);
    setPaused(false);
  });

export function closeSource(): Promise<void> {
  const source = sourceId();
  showCallSource();
  return attempt(() => source && call('closeCallSource', source));
}

export const copyCall = (id: number, format: 'text' | 'json'): Promise<void> =>
  attempt(async () =>
    copyText(await call('callText', { source: sourceId(), id, format }), 'the call, without its secrets'),
  );
