import type { Request } from '../../electron/common/contract/requests.ts';
import type { StateView } from '../../electron/common/contract/runs.ts';
import { type Diagnostic, diagnosticsOf } from '../../electron/common/values/diagnostics.ts';
import { call } from './bridge.ts';
import { reloading } from './reloading.ts';
import { workspaceStore } from './workspace-store.ts';
import { onEvent } from './events.ts';

interface StoredState {
  readonly view?: StateView;
  readonly failure?: readonly Diagnostic[];
}

export const useStoredState = workspaceStore<StoredState>(() => ({}));

export const reloadState = reloading<StoredState>(
  () =>
    call('state').then(
      (view) => ({ view }),
      (error: unknown) => ({ failure: diagnosticsOf(error) }),
    ),
  (loaded) => useStoredState.setState(loaded, true),
);

export async function editState(edit: Request<'editState'>): Promise<void> {
  await call('editState', edit);
  await reloadState();
}

export async function dismissNotices(): Promise<void> {
  await call('dismissNotices');
  await reloadState();
}

onEvent('state-changed', () => void reloadState());
