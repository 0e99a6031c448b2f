import type { DiscoveryStanding, FoundView, Listing } from '../../../electron/common/contract/imports.ts';
import { call } from '../../stores/bridge.ts';
import { onEvent } from '../../stores/events.ts';
import { attempt } from '../../stores/failure.ts';
import { workspaceStore } from '../../stores/workspace-store.ts';
import { showAdded, whenPrepared } from './actions.ts';

interface Discovery {
  readonly standing: DiscoveryStanding;
  readonly found: readonly FoundView[];
  readonly picked: ReadonlySet<number>;
  readonly query: string;
  /** The next listing, as the form has it. */
  readonly form: Listing;
}

export const useDiscovery = workspaceStore<Discovery>(() => ({
  standing: { phase: 'idle', diagnostics: [] },
  found: [],
  picked: new Set(),
  query: '',
  form: { provider: '', type: '', filter: '', limit: 1000 },
}));

export const changeForm = (changed: Partial<Listing>): void =>
  useDiscovery.setState(({ form }) => ({ form: { ...form, ...changed } }));

/** Which objects are in state or in the list may have changed since, and the page may have been reloaded. */
export async function reloadDiscovery(): Promise<void> {
  const { found, standing } = await call('discovery');
  useDiscovery.setState(({ form }) => ({
    found,
    standing,
    form: form.type === '' ? (standing.listing ?? form) : form,
  }));
}

export function discover(listing: Listing): Promise<void> {
  return whenPrepared(async () => {
    useDiscovery.setState({ picked: new Set(), query: '' });
    await call('discover', listing);
  });
}

export const stopDiscovery = (): Promise<void> => attempt(() => call('stopDiscovery'));

export function pick(some: readonly FoundView[], isPicked: boolean): void {
  const picked = new Set(useDiscovery.getState().picked);
  for (const { key } of some) {
    if (isPicked) picked.add(key);
    else picked.delete(key);
  }
  useDiscovery.setState({ picked });
}

export function addPicked(): Promise<void> {
  return attempt(async () => {
    const keys = await call('addDiscovered', [...useDiscovery.getState().picked]);
    useDiscovery.setState({ picked: new Set() });
    showAdded(keys);
  });
}

onEvent('discovery-standing', ({ standing }) => useDiscovery.setState({ standing }));
onEvent('discovered', ({ from, found: more }) =>
  useDiscovery.setState(({ found }) => ({ found: [...found.slice(0, from), ...more] })),
);
