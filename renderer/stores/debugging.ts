// What provider authors have going: attached processes, a recording of a CLI's run, and rebuilds.
import { create } from 'zustand';
import type {
  AttachmentsView,
  RebuildView,
  RunRecordingView,
} from '../../electron/common/contract/attachments.ts';
import type { SchemaChange } from '../../electron/common/upgrades/schema-diff.ts';
import { call } from './bridge.ts';
import { reloadFiles } from './documents.ts';
import { onEvent, onEvents } from './events.ts';
import { attempt } from './failure.ts';
import { showScreen } from './navigation.ts';
import { showNotice } from './notices.ts';
import { openPaths } from './opening.ts';
import { useWorkspace } from './workspace.ts';
import { workspaceStore } from './workspace-store.ts';

export interface Rebuild extends Omit<RebuildView, 'changes'> {
  readonly changes?: readonly SchemaChange[];
  readonly isDismissed?: boolean;
}

interface Debugging {
  readonly dialog?: 'attach' | 'record';
  readonly recording?: RunRecordingView;
  /** The latest of each provider, the newest last. */
  readonly rebuilds: readonly Rebuild[];
  /** The provider whose rebuild the Upgrade screen shows. */
  readonly shownRebuild?: string;
}

/** These outlast a workspace. */
export const useAttachments = create<AttachmentsView>(() => ({ attached: [], problems: [] }));

export const useDebugging = workspaceStore<Debugging>(() => ({ rebuilds: [] }));

export const showDialog = (dialog: Debugging['dialog']): void => useDebugging.setState({ dialog });

let requests = 0;

export async function reloadAttachments(): Promise<void> {
  const request = ++requests;
  const view = await call('attachments');
  if (request === requests) useAttachments.setState(view);
}

/** Takes what a provider printed. Rejects with the reason. */
export async function attach(text: string): Promise<void> {
  const { scratch } = await call('attach', text);
  showDialog(undefined);
  await Promise.all([reloadAttachments(), scratch === undefined ? reloadFiles() : openPaths([scratch])]);
  if (scratch !== undefined) showScreen('schema');
  showNotice('Attached');
}

/** Without a source, from all. */
export const detach = (source?: string): Promise<void> =>
  attempt(async () => {
    await call('detach', source);
    useDebugging.setState(({ rebuilds }) => ({
      rebuilds: rebuilds.filter(({ status }) => status !== 'reattached'),
    }));
    await reloadAttachments();
    showNotice('Detached. The process was left as it is.');
  });

export function showRebuild(name: string): void {
  dismissRebuild(name);
  useDebugging.setState({ shownRebuild: name });
  showScreen('upgrade');
}

export const dismissRebuild = (name: string): void =>
  useDebugging.setState(({ rebuilds }) => ({
    rebuilds: rebuilds.map((each) => (each.name === name ? { ...each, isDismissed: true } : each)),
  }));

export function watchDebugging(): void {
  const reload = (): void => void attempt(reloadAttachments);
  const reloadIfAttached = (): void => {
    if (useAttachments.getState().attached.length > 0) reload();
  };
  reload();
  onEvents('providers', reloadIfAttached);
  window.addEventListener('focus', reloadIfAttached);
  // The page may be loaded anew while a recording goes on.
  useWorkspace.subscribe(({ workspace }, before) => {
    if (workspace && workspace !== before.workspace)
      void attempt(async () => useDebugging.setState({ recording: await call('runRecording') }));
  });
  onEvent('run-recording', ({ recording }) => useDebugging.setState({ recording }));
  onEvent('rebuild', ({ rebuild: { changes, ...rest } }) => {
    const rebuild = { ...rest, changes: changes ? (JSON.parse(changes) as SchemaChange[]) : undefined };
    useDebugging.setState(({ rebuilds }) => ({
      rebuilds: [...rebuilds.filter(({ name }) => name !== rebuild.name), rebuild],
    }));
  });
}
