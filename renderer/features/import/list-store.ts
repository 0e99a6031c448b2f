import type { ImportRowView, ImportStanding } from '../../../electron/common/contract/imports.ts';
import type { RowStatus } from '../../../electron/common/imports/status.ts';
import { matches } from '../../components/search-box.tsx';
import { call } from '../../stores/bridge.ts';
import { onEvent, onEvents } from '../../stores/events.ts';
import { attempt } from '../../stores/failure.ts';
import { showScreen } from '../../stores/navigation.ts';
import { noteImporting } from '../../stores/run.ts';
import { workspaceStore } from '../../stores/workspace-store.ts';
import { useWorkspace } from '../../stores/workspace.ts';

/** The main process holds the list. This is its copy. */
interface ImportList extends ImportStanding {
  readonly isLoaded: boolean;
  readonly rows: readonly ImportRowView[];
}

export type Tab = 'list' | 'paste' | 'discover';

interface ImportPlace {
  readonly tab: Tab;
  readonly selected?: number;
  readonly query: string;
  readonly statuses: readonly RowStatus[];
  readonly pasted: string;
  readonly dialog?: 'row' | 'summary';
  /** What goes on once the variables have their values. */
  readonly awaitingValues?: () => unknown;
}

export const useImportList = workspaceStore<ImportList>(() => ({ isLoaded: false, rows: [], unread: [] }));
export const useImportPlace = workspaceStore<ImportPlace>(() => ({
  tab: 'list',
  query: '',
  statuses: [],
  pasted: '',
}));

export function showTab(tab: Tab, dialog?: ImportPlace['dialog']): void {
  useImportPlace.setState({ tab, dialog });
  showScreen('import');
}

export const closeDialog = (): void =>
  useImportPlace.setState({ dialog: undefined, awaitingValues: undefined });

export function toggleStatus(status: RowStatus): void {
  useImportPlace.setState(({ statuses }) => ({
    statuses: statuses.includes(status)
      ? statuses.filter((other) => other !== status)
      : [...statuses, status],
  }));
}

export function shownRows(
  rows: readonly ImportRowView[],
  { query, statuses }: Pick<ImportPlace, 'query' | 'statuses'>,
): readonly ImportRowView[] {
  const counted = statuses.length === 0 ? rows : rows.filter(({ status }) => statuses.includes(status));
  if (query.trim() === '') return counted;
  return counted.filter(({ row, address, note }) =>
    matches([row.type, row.name, row.address, address, row.shownId, note].join(' '), query),
  );
}

function takeStanding({ unread, activity, failure }: ImportStanding): void {
  useImportList.setState({ unread, activity, failure });
  noteImporting(activity !== undefined);
}

onEvent('import-standing', ({ standing }) => takeStanding(standing));
onEvents('import-rows', (events) => {
  const rows = new Map(useImportList.getState().rows.map((row) => [row.key, row]));
  for (const { changed, removed } of events) {
    for (const row of changed) rows.set(row.key, row);
    for (const key of removed) rows.delete(key);
  }
  useImportList.setState({ rows: [...rows.values()] });
});

// Whichever screen shows: after a reload of the page, a check may still be running.
useWorkspace.subscribe(({ workspace }, before) => {
  if (!workspace || workspace === before.workspace) return;
  void attempt(async () => {
    const { rows, standing } = await call('importList');
    if (useWorkspace.getState().workspace !== workspace) return;
    useImportList.setState({ isLoaded: true, rows });
    takeStanding(standing);
  });
});
