import { create } from 'zustand';
import type { Method } from '../../electron/common/calls/methods.ts';
import { showScreen } from './navigation.ts';
import { onLeavingWorkspace } from './workspace-store.ts';

/** A log that the Calls screen can show in place of the live one. */
export interface OpenedSource {
  /** As the main process registered it. */
  readonly id: string;
  readonly title: string;
}

export interface CallFilter {
  /** Words that must all occur. */
  readonly query?: string;
  readonly address?: string;
  readonly method?: Method;
  readonly provider?: string;
  readonly onlyProblems?: boolean;
  /** The calls that check and preview a configuration while it is typed. */
  readonly showsTyping?: boolean;
}

interface CallsPlace extends CallFilter {
  /** Absent for the live log. */
  readonly source?: OpenedSource;
  readonly view: 'calls' | 'logs';
  readonly selected?: number;
}

/** Where the Calls screen is, which other screens may set. */
export const useCallsPlace = create<CallsPlace>(() => ({ view: 'calls' }));

onLeavingWorkspace(() => useCallsPlace.setState(({ source }) => ({ source, view: 'calls' }), true));

/** Without a source, the live log. */
export function showCallSource(source?: OpenedSource): void {
  useCallsPlace.setState({ source, view: 'calls' }, true);
  showScreen('calls');
}

/** The live calls about one resource instance, as plans spell its address. */
export function showCallsOf(address: string): void {
  useCallsPlace.setState({ view: 'calls', address }, true);
  showScreen('calls');
}

/** The live calls whose address or method holds this text. */
export function showCalls(query: string): void {
  useCallsPlace.setState({ view: 'calls', query }, true);
  showScreen('calls');
}

/** One call of the source on show. */
export function showCall(selected: number): void {
  useCallsPlace.setState(({ source }) => ({ source, view: 'calls', selected }), true);
  showScreen('calls');
}
