// These are asked in native dialogs, and the main process tells of whatever changes as a result.
import { ticketsOf } from '../../electron/common/values/diagnostics.ts';
import { call } from './bridge.ts';
import { attempt } from './failure.ts';
import { useProblemStore } from './problems.ts';

export const askForTrust = (): Promise<void> => attempt(() => call('trustFolder'));

/** One of the workspace's problems is asked about together with the others of its kind. */
export function askForPath(ticket: number): Promise<void> {
  const all = ticketsOf(useProblemStore.getState().validated);
  return attempt(() => call('allowPaths', all.includes(ticket) ? all : [ticket]));
}
