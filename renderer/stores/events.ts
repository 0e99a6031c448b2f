import type { MenuCommand, WindowEvent } from '../../electron/common/contract/contract.ts';
import { reloadFiles, useDocuments } from './documents.ts';
import { dropDrafts } from './drafts.ts';
import { chooseAndOpen, closeWorkspace } from './opening.ts';
import { useProblemStore } from './problems.ts';
import { noteProgress, noteStaleness } from './run.ts';
import { reloadState } from './state.ts';
import { useWorkspace } from './workspace.ts';

const MENU: Readonly<Record<MenuCommand, () => Promise<void>>> = {
  'open-binary': () => chooseAndOpen('binary'),
  'open-folder': () => chooseAndOpen('folder'),
  'close-workspace': closeWorkspace,
};

function handle(event: WindowEvent): void {
  switch (event.kind) {
    case 'menu':
      return void MENU[event.command]();
    case 'files-changed':
      return void reloadFiles();
    case 'state-changed':
      return void reloadState();
    case 'providers':
      return useWorkspace.setState({ providers: event.providers });
    case 'problems':
      return useProblemStore.setState({ validated: event.problems });
    case 'staleness':
      return noteStaleness(event.planId, event.stale);
    case 'progress':
    // Taken a batch at a time.
  }
}

export function listenForEvents(): void {
  window.workbench.onEvents((batch) => {
    const { workspace } = useWorkspace.getState();
    const events = batch.filter((event) => event.kind === 'menu' || event.folder === workspace?.folder);
    const progress = events.flatMap((event) => (event.kind === 'progress' ? [event.progress] : []));
    if (progress.length > 0) noteProgress(progress);
    events.forEach(handle);
  });
  useDocuments.subscribe(({ outline }, before) => {
    if (outline === before.outline) return;
    useProblemStore.setState({ fromRun: [] });
    const isIn = (entries: typeof outline, block: string): boolean =>
      entries.some(({ key }) => key === block);
    dropDrafts(({ block }) => isIn(before.outline, block) && !isIn(outline, block));
  });
}
