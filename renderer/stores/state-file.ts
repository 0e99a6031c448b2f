import { create } from 'zustand';
import type {
  DriftCounts,
  DriftView,
  StateFileView,
  StateSetup,
} from '../../electron/common/contract/drift.ts';
import type { StateObjectView } from '../../electron/common/contract/runs.ts';
import { type Diagnostic, diagnosticsOf } from '../../electron/common/values/diagnostics.ts';
import { call } from './bridge.ts';
import { attempt } from './failure.ts';
import { addFileKind } from './file-kinds.ts';
import { useInstalled } from './installs.ts';
import { showScreen, useNavigation } from './navigation.ts';
import { showNotice } from './notices.ts';

export type StateFileTab = 'objects' | 'providers' | 'drift';

/** A state from elsewhere, shown read-only. */
export interface StateFile {
  readonly file?: StateFileView;
  readonly setup?: StateSetup;
  readonly objects: readonly StateObjectView[];
  readonly tab: StateFileTab;
  readonly query: string;
  readonly chosenObject?: string;
  readonly chosenConfiguration?: string;
  /** How many changes of the setup are under way. */
  readonly pending: number;
  readonly setupFailure?: readonly Diagnostic[];
  /** By configuration. They are kept nowhere else. */
  readonly settings: ReadonlyMap<string, string>;
  readonly leftOut: ReadonlySet<string>;
  /** A box of the settings holds text that they lack. */
  readonly isUnfinished: boolean;
  /** Present while a refresh runs. */
  readonly progress?: { readonly counts?: DriftCounts; readonly isStopping?: boolean };
  readonly drift?: DriftView;
  /** The settings that `drift` was found with. */
  readonly usedSettings?: ReadonlyMap<string, string>;
}

const CLOSED: StateFile = {
  objects: [],
  tab: 'objects',
  query: '',
  pending: 0,
  settings: new Map(),
  leftOut: new Set(),
  isUnfinished: false,
};
const SLOW_MILLISECONDS = 400;

export const useStateFile = create<StateFile>(() => CLOSED);

/** For work that takes a while: its changes are dropped once another file is open. */
export function stateFileUpdater(): (change: (state: StateFile) => Partial<StateFile>) => void {
  const { file } = useStateFile.getState();
  return (change) => useStateFile.setState((state) => (state.file === file ? change(state) : {}));
}

export async function changeSetup(ask: () => Promise<StateSetup>): Promise<void> {
  const update = stateFileUpdater();
  update(({ pending }) => ({ pending: pending + 1 }));
  const answer = await ask().then(
    (setup) => ({ setup, setupFailure: undefined }),
    (error: unknown) => ({ setupFailure: diagnosticsOf(error) }),
  );
  update(({ pending }) => ({ ...answer, pending: pending - 1 }));
}

export const findProviders = (): Promise<void> => changeSetup(() => call('findStateProviders'));

let opening: Promise<unknown> = Promise.resolve();

async function load(path: string): Promise<void> {
  const { file, setup } = await call('openStateFile', path);
  const objects: StateObjectView[] = [];
  while (objects.length < file.objectCount)
    objects.push(...(await call('stateFileObjects', { offset: objects.length })));
  const { file: earlier, settings, leftOut, query, chosenObject } = useStateFile.getState();
  // Credentials for one state must not be sent to the providers of another.
  const kept = earlier?.path === file.path ? { settings, leftOut, query, chosenObject } : {};
  useStateFile.setState({ ...CLOSED, ...kept, file, setup, objects }, true);
  showScreen('drift');
  void findProviders();
}

export async function openStateFile(path: string): Promise<void> {
  const slow = setTimeout(() => showNotice('Reading the state…'), SLOW_MILLISECONDS);
  const loading = opening.then(() => load(path));
  opening = loading.catch(() => undefined);
  await loading.finally(() => clearTimeout(slow));
}

export function chooseStateFile(): Promise<void> {
  return attempt(async () => {
    const path = await call('chooseStateFile');
    if (path !== undefined) await openStateFile(path);
  });
}

export function closeStateFile(): void {
  useStateFile.setState(CLOSED, true);
  if (useNavigation.getState().screen === 'drift') showScreen('state');
  void call('closeStateFile');
}

addFileKind({ recognises: (path) => call('isStateFile', path), open: openStateFile });

useInstalled.subscribe(() => useStateFile.getState().file && void findProviders());
