// These are asked in native dialogs, and the main process tells of whatever changes as a result.
import { ticketsOf } from '../../electron/common/values/diagnostics.ts';
import { call } from './bridge.ts';
import { onEvent } from './events.ts';
import { attempt } from './failure.ts';
import { useProblemStore } from './problems.ts';
import { workspaceStore } from './workspace-store.ts';

const useAllowances = workspaceStore(() => ({ count: 0 }));

/** Changes whenever a path is allowed, after which a module may be readable that was not. */
export const useAllowedVersion = (): number => useAllowances(({ count }) => count);

onEvent('paths-allowed', () => useAllowances.setState(({ count }) => ({ count: count + 1 })));

export const askForTrust = (): Promise<void> => attempt(() => call('trustFolder'));

/** One of the workspace's problems is asked about together with the others of its kind. */
export function askForPath(ticket: number): Promise<void> {
  const all = ticketsOf(useProblemStore.getState().validated);
  return attempt(() => call('allowPaths', all.includes(ticket) ? all : [ticket]));
}
