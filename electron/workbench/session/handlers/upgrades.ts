import type { HandlersOf } from '../../../common/contract/contract.ts';
import type { upgradeRequests } from '../../../common/contract/upgrades.ts';
import type { OpenWorkspace } from '../open-workspace.ts';
import type { Session } from '../session.ts';
import { Upgrades } from '../upgrades.ts';

export function upgradeHandlers(session: Session): HandlersOf<typeof upgradeRequests> {
  const byWorkspace = new WeakMap<OpenWorkspace, Upgrades>();
  const upgrades = (): Upgrades => {
    const { workspace } = session;
    const found = byWorkspace.get(workspace) ?? new Upgrades(workspace);
    byWorkspace.set(workspace, found);
    return found;
  };
  return {
    binaryChoices: () => upgrades().choices(),
    async pickBinary() {
      const path = await session.desktop.choosePath({ kind: 'file', title: 'Choose a provider binary' });
      if (path === undefined) return undefined;
      await session.permits.allow(path);
      return upgrades().pick(path);
    },
    compareBinaries: (pair) => upgrades().compare(pair),
    usedEntries: (pair) => upgrades().usedEntries(pair),
    rehearseUpgrade: (pair) => upgrades().rehearse(pair),
    cancelRehearsal: () => upgrades().cancelRehearsal(),
  };
}
