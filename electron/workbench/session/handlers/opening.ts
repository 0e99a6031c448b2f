import type { HandlersOf } from '../../../common/contract/contract.ts';
import type { openingRequests } from '../../../common/contract/opening.ts';
import type { Request } from '../../../common/contract/requests.ts';
import type { PathDialog } from '../desktop.ts';
import type { Session } from '../session.ts';

const DIALOGS: Readonly<Record<Request<'choosePath'>, PathDialog>> = {
  binary: { kind: 'file', title: 'Open a provider binary', grants: 'open' },
  folder: { kind: 'folder', title: 'Open a folder', grants: 'open' },
  destination: { kind: 'folder', title: 'Move to an empty folder', action: 'Move', grants: 'fill' },
};

/** `paths` are those of the command line. */
export function openingHandlers(
  session: Session,
  paths: readonly string[],
): HandlersOf<typeof openingRequests> {
  const unopened = [...paths];
  void session.grants.grantChosen(...paths);
  return {
    launch: async () => ({
      paths: unopened.splice(0),
      opened: await session.current(),
      problems: await session.settings.problems(),
    }),
    async recentItems() {
      const items = await session.recentItems();
      await session.grants.grant('open', ...items.map(({ path }) => path));
      return items;
    },
    choosePath: (kind) => session.desktop.choosePath(DIALOGS[kind]),
    open: (chosen) => session.open(chosen),
    openExample: () => session.openExample(),
    cancelOpening: () => session.cancelOpening(),
    closeWorkspace: () => session.closeWorkspace(),
    moveScratch: (destination) => session.moveScratch(destination),
    discardScratch: (folder) => session.discardScratch(folder),
    addProvider: (file) => session.addProvider(file),
  };
}
