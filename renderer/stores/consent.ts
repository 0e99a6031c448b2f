// These are asked in native dialogs, and the main process tells of whatever changes as a result.
import { create } from 'zustand';
import { ticketsOf } from '../../electron/common/values/diagnostics.ts';
import { call } from './bridge.ts';
import { onEvent } from './events.ts';
import { attempt } from './failure.ts';
import { useProblemStore } from './problems.ts';

const useAllowances = create(() => ({ count: 0 }));

/** Changes whenever a path is allowed, after which what was refused is worth loading again. */
export const useAllowedVersion = (): number => useAllowances(({ count }) => count);

onEvent('paths-allowed', () => useAllowances.setState(({ count }) => ({ count: count + 1 })));

export const askForTrust = (): Promise<void> => attempt(() => call('trustFolder'));

/** One of the workspace's problems is asked about together with the others of its kind. Whether all were allowed. */
export async function askForPath(ticket: number): Promise<boolean> {
  const all = ticketsOf(useProblemStore.getState().validated);
  let isAllowed = false;
  await attempt(async () => {
    isAllowed = await call('allowPaths', all.includes(ticket) ? all : [ticket]);
  });
  return isAllowed;
}
