import { create } from 'zustand';
import type { Opened } from '../../electron/common/contract/opening.ts';
import { call } from './bridge.ts';
import { allSaved, loadFiles, reloadFiles } from './documents.ts';
import { attempt, useFailure } from './failure.ts';
import { sortPaths } from './file-kinds.ts';
import { installQuietly } from './installs.ts';
import { useNavigation } from './navigation.ts';
import { closePlanFile } from './plan-file.ts';
import { keepNotes, resume } from './resuming.ts';
import { reloadState } from './state.ts';
import { useWorkspace } from './workspace.ts';
import { resetWorkspaceStores } from './workspace-store.ts';

interface Opening {
  /** The command line has been dealt with. */
  readonly launched: boolean;
  /** The paths that are being opened. */
  readonly paths?: readonly string[];
}

export const useOpening = create<Opening>(() => ({ launched: false }));

/** After a binary is opened, the next step is to pick one of its types. */
function showProvider({ provider }: Opened): void {
  if (provider !== undefined) useNavigation.setState({ screen: 'schema', type: undefined, typeQuery: '' });
}

function enter(opened: Opened | undefined): void {
  if (!opened) return;
  resetWorkspaceStores();
  closePlanFile();
  loadFiles(opened.files);
  useWorkspace.setState({ workspace: opened.workspace });
  showProvider(opened);
  void attempt(() => call('check'));
  useFailure.setState({ diagnostics: opened.problems ?? [] });
  void reloadState();
}

function whileOpening(paths: readonly string[], open: () => Promise<void>): Promise<void> {
  useOpening.setState({ paths });
  return attempt(open).finally(() => useOpening.setState({ paths: undefined }));
}

export const openPaths = (paths: readonly string[]): Promise<void> =>
  whileOpening(paths, async () => {
    const { others, openFiles } = await sortPaths(paths);
    if (others.length > 0) enter(await call('open', [...others]));
    await openFiles();
  });

/** Binaries join the open workspace. */
export const addDropped = (paths: readonly string[]): Promise<void> =>
  attempt(async () => {
    const { others, openFiles } = await sortPaths(paths);
    for (const path of others) await addProvider(path);
    await openFiles();
  });

export const addProvider = (path: string): Promise<void> =>
  whileOpening([path], async () => {
    const opened = await call('addProvider', path);
    await reloadFiles();
    if (opened) showProvider(opened);
  });

export async function launch(): Promise<void> {
  await attempt(async () => {
    const { paths, opened, justOpened, problems } = await call('launch');
    enter(opened ?? justOpened);
    if (opened) await resume();
    keepNotes();
    if (paths.length > 0) await openPaths(paths);
    if (problems.length > 0)
      useFailure.setState(({ diagnostics }) => ({ diagnostics: [...diagnostics, ...problems] }));
  });
  useOpening.setState({ launched: true });
}

export function choose(
  kind: 'binary' | 'folder' | 'destination',
  use: (path: string) => Promise<void>,
): Promise<void> {
  return attempt(async () => {
    const path = await call('choosePath', kind);
    if (path !== undefined) await use(path);
  });
}

export const chooseAndOpen = (kind: 'binary' | 'folder'): Promise<void> =>
  choose(kind, (path) => openPaths([path]));

export const openExample = (): Promise<void> =>
  attempt(async () => {
    enter(await call('openExample'));
    void installQuietly();
  });

export const cancelOpening = (): Promise<void> => attempt(() => call('cancelOpening'));

export const moveScratch = (): Promise<void> =>
  choose('destination', async (destination) => {
    if (await allSaved()) enter(await call('moveScratch', destination));
  });

export const closeWorkspace = (): Promise<void> =>
  attempt(async () => {
    await call('closeWorkspace');
    resetWorkspaceStores();
  });
