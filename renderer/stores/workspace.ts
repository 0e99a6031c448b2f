import { create } from 'zustand';
import type { ProviderView, WorkspaceView } from '../../electron/common/contract/views.ts';

interface WorkspaceState {
  readonly workspace?: WorkspaceView;
  /** Undefined until they have started. */
  readonly providers?: readonly ProviderView[];
}

export const useWorkspace = create<WorkspaceState>(() => ({}));

export const hasSchema = ({ status }: ProviderView): boolean => status === 'running' || status === 'stopped';
