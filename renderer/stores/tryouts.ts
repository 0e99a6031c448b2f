import type { TryoutReference } from '../../electron/common/contract/tryouts.ts';
import { TRYOUT_KINDS } from '../../electron/common/tryouts/kinds.ts';
import type { EntryReference } from '../../electron/common/schema/search/listing-types.ts';
import { showScreen } from './navigation.ts';
import { workspaceStore } from './workspace-store.ts';

/** Where the Try screen is, which other screens may set. */
export const useTryoutPlace = workspaceStore<{ reference?: TryoutReference; query: string }>(() => ({
  query: '',
}));

export const canBeTried = (reference: EntryReference): reference is TryoutReference =>
  TRYOUT_KINDS.some((kind) => kind === reference.kind);

export function showTryout({ provider, kind, type }: TryoutReference): void {
  useTryoutPlace.setState({ reference: { provider, kind, type }, query: '' });
  showScreen('tryout');
}
