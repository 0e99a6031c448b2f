import { countOf } from '../../../electron/common/changes/describe.ts';
import type { ImportMode, ImportRowView } from '../../../electron/common/contract/imports.ts';
import { parseAddress } from '../../../electron/common/addresses/resource.ts';
import { fail } from '../../../electron/common/values/diagnostics.ts';
import { askFirst } from '../../components/confirmation.tsx';
import { call } from '../../stores/bridge.ts';
import { reloadFiles } from '../../stores/documents.ts';
import { attempt } from '../../stores/failure.ts';
import { addFileKind } from '../../stores/file-kinds.ts';
import { showBlock, useNavigation } from '../../stores/navigation.ts';
import { showNotice } from '../../stores/notices.ts';
import { isRunning, prepareFolder, type Run, useRun } from '../../stores/run.ts';
import { reloadState } from '../../stores/state.ts';
import { useWorkspace } from '../../stores/workspace.ts';
import { closeDialog, showTab, shownRows, useImportList, useImportPlace } from './list-store.ts';

const keysOf = (rows: readonly ImportRowView[]): number[] => rows.map(({ key }) => key);

export const rowsWhere = (isWanted: (row: ImportRowView) => boolean): ImportRowView[] =>
  useImportList.getState().rows.filter(isWanted);

/** Not beside a plan, an apply or the writing of an import. */
export const mayCheck = (run: Run = useRun.getState()): boolean =>
  !isRunning(run) && !run.stopping && useImportList.getState().activity?.kind !== 'writing';

/** For when the button that had the keyboard goes. */
function focusList(): void {
  requestAnimationFrame(() => document.querySelector<HTMLElement>('.import-screen [role=grid]')?.focus());
}

export function showAdded(keys: readonly number[]): void {
  useImportPlace.setState({ query: '', statuses: [], selected: keys[0] });
  showTab('list');
  focusList();
  showNotice(`Added ${countOf(keys.length, 'row')}`);
}

async function addFile(path?: string): Promise<void> {
  if (!useWorkspace.getState().workspace)
    fail('Open a workspace first', 'Its objects are imported into one.');
  const keys = await call('addImportFile', { path });
  if (keys) showAdded(keys);
}

export const chooseFile = (): Promise<void> => attempt(() => addFile());

addFileKind({
  recognises: (path) =>
    call('isImportFile', { path, isExpected: useNavigation.getState().screen === 'import' }),
  opensMany: true,
  open: addFile,
});

export function addPasted(isAllRead: boolean): Promise<void> {
  return attempt(async () => {
    const { pasted } = useImportPlace.getState();
    showAdded(await call('addImportText', pasted));
    // Text that was not understood stays, to be mended.
    if (isAllRead) useImportPlace.setState({ pasted: '' });
  });
}

/** Runs work that configures providers, once the files are saved and the variables have values. */
export function whenPrepared(work: () => Promise<void>): Promise<void> {
  return attempt(async () => {
    const folder = await prepareFolder();
    if (folder === 'lacks-values') useImportPlace.setState({ awaitingValues: () => whenPrepared(work) });
    else if (folder === 'ready') await work();
  });
}

export function check(rows: readonly ImportRowView[]): Promise<void> {
  return whenPrepared(() => {
    focusList();
    return call('checkImportRows', keysOf(rows));
  });
}

export const include = (rows: readonly ImportRowView[], selected: boolean): Promise<void> =>
  attempt(() => call('selectImportRows', { keys: keysOf(rows), selected }));

export const cancel = (rows: readonly ImportRowView[]): Promise<void> =>
  attempt(() => call('cancelImportRows', keysOf(rows)));

/** The selection moves on to a neighbour. */
export function remove(rows: readonly ImportRowView[]): Promise<void> {
  const gone = new Set(keysOf(rows));
  const place = useImportPlace.getState();
  const shown = keysOf(shownRows(useImportList.getState().rows, place));
  const at = shown.indexOf(place.selected ?? -1);
  const selected = [...shown.slice(at), ...shown.slice(0, at).reverse()].find((key) => !gone.has(key));
  return attempt(async () => {
    await call('removeImportRows', [...gone]);
    if (at >= 0) useImportPlace.setState({ selected });
  });
}

export function askToRemove(rows: readonly ImportRowView[]): void {
  askFirst({
    title: `Remove ${countOf(rows.length, 'row')} from the list?`,
    body: 'Only the list changes. Your files, the state and the objects stay as they are.',
    action: 'Remove',
    run: () => remove(rows),
  });
}

export function review(): Promise<void> {
  showTab('list');
  return whenPrepared(async () => showTab('list', 'summary'));
}

export async function commit(mode: ImportMode): Promise<void> {
  const count = await call('commitImport');
  await Promise.all([reloadFiles(), reloadState()]);
  useImportPlace.setState({ statuses: [] });
  closeDialog();
  focusList();
  showNotice(
    mode === 'state' ? `Imported ${countOf(count, 'object')}` : `Wrote ${countOf(count, 'import block')}`,
  );
}

/** The root module's block that holds the address: its own, or a module call. */
export function showAddress(text: string): void {
  const [first = '', second = ''] = text.split(/[.[]/);
  if (parseAddress(text)) showBlock(`${first}.${second}`);
}

export function openInForm({ key, address = '', isExisting }: ImportRowView): Promise<void> {
  if (isExisting) {
    showNotice('Mend the block, then check its row again on the Import screen');
    return attempt(() => showAddress(address));
  }
  return whenPrepared(async () =>
    askFirst({
      title: `Write ${address} and open it in the form?`,
      body: 'Its block goes into a new file with an import block, and the state is left alone. Mend it until the plan only imports it: as it stands, a plan would fail or replace the object.',
      action: 'Write and open',
      async run() {
        const written = await call('writeImportRow', key);
        await reloadFiles();
        showAddress(written);
      },
    }),
  );
}
