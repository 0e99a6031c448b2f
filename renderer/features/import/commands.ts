import type { ImportRowView } from '../../../electron/common/contract/imports.ts';
import { addCommands, type Command } from '../../stores/commands.ts';
import { isBusy, useRun } from '../../stores/run.ts';
import { askToRemove, check, chooseFile, mayCheck, review, rowsWhere } from './actions.ts';
import { stopDiscovery, useDiscovery } from './discovery-store.ts';
import { showTab, useImportList } from './list-store.ts';
import { isReady, isUnchecked, isRefused } from './statuses.tsx';

const hasRows = (isWanted: (row: ImportRowView) => boolean): boolean =>
  useImportList.getState().rows.some(isWanted);

function checking(isWanted: (row: ImportRowView) => boolean): Omit<Command, 'label'> {
  return {
    menu: 'Run',
    section: 4,
    isEnabled: () => mayCheck() && hasRows(isWanted),
    run() {
      showTab('list');
      return check(rowsWhere(isWanted));
    },
  };
}

const adding = { menu: 'File', section: 2 } as const;

addCommands(
  { ...adding, label: 'Import from a File…', run: chooseFile },
  { ...adding, label: 'Import Pasted Rows…', run: () => showTab('paste') },
  { ...adding, label: 'Import One Object…', run: () => showTab('list', 'row') },
  { ...adding, label: 'Discover Objects to Import…', run: () => showTab('discover') },
  { ...checking(isUnchecked), label: 'Check the Rows to Import' },
  { ...checking(isRefused), label: 'Retry the Rows That Stay Out' },
  {
    label: 'Import the Checked Rows…',
    menu: 'Run',
    section: 4,
    isEnabled: () => !isBusy(useRun.getState()) && hasRows(isReady),
    run: review,
  },
  {
    label: 'Stop Discovering Objects',
    isEnabled: () => useDiscovery.getState().standing.phase === 'listing',
    run: stopDiscovery,
  },
  {
    label: 'Clear the Import List…',
    isEnabled: () => hasRows(() => true),
    run: () => askToRemove(useImportList.getState().rows),
  },
);
