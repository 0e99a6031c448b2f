import { create } from 'zustand';
import type { PlanFileView } from '../../electron/common/contract/runs.ts';
import { call } from './bridge.ts';
import { attempt } from './failure.ts';
import { addFileKind } from './file-kinds.ts';
import { showScreen } from './navigation.ts';
import { showNotice } from './notices.ts';

/** A plan made elsewhere, shown read-only in place of the workspace's own. */
export const usePlanFile = create<{ file?: PlanFileView }>(() => ({}));

const SLOW_MILLISECONDS = 400;

async function openPlanFile(path: string): Promise<void> {
  const slow = setTimeout(() => showNotice('Reading the plan…'), SLOW_MILLISECONDS);
  try {
    usePlanFile.setState({ file: await call('openPlanFile', path) });
    showScreen('plan');
  } finally {
    clearTimeout(slow);
  }
}

export function choosePlanFile(): Promise<void> {
  return attempt(async () => {
    const path = await call('choosePlanFile');
    if (path !== undefined) await openPlanFile(path);
  });
}

addFileKind({ recognises: (path) => call('isPlanFile', path), isLenient: true, open: openPlanFile });

export function closePlanFile(): void {
  if (!usePlanFile.getState().file) return;
  usePlanFile.setState({ file: undefined });
  void call('closePlanFile');
}
