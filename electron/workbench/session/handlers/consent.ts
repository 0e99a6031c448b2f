import type { consentRequests } from '../../../common/contract/consent.ts';
import type { HandlersOf } from '../../../common/contract/contract.ts';
import { fail } from '../../../common/values/diagnostics.ts';
import { trustQuestion } from '../consent/questions.ts';
import type { Session } from '../session.ts';
import { including, type Settings } from '../settings.ts';
import { withoutTrust } from '../trust.ts';

async function trustFolder({ workspace, settings, ask }: Session): Promise<void> {
  const waiting = (await workspace.providers()).flatMap(({ blocked, binary }) =>
    blocked && binary ? binary.path : [],
  );
  if (!(await ask(trustQuestion(workspace.folder, waiting)))) return;
  await settings.update(({ trustedFolders }) => ({
    trustedFolders: including(trustedFolders, workspace.folder),
  }));
  workspace.noteChange();
}

export function consentHandlers(session: Session): HandlersOf<typeof consentRequests> {
  /** `folder` is the one that it concerns, if not all. */
  const withdraw = async (
    folder: string | undefined,
    change: (settings: Settings) => Partial<Settings>,
  ): Promise<void> => {
    const workspace = session.workspaceIfOpen;
    if (folder === undefined || folder === workspace?.folder) workspace?.checkIdle();
    await session.settings.update(change);
    workspace?.noteChange();
  };
  return {
    trustFolder: () => trustFolder(session),
    async withdrawTrust(folder) {
      if (!(await session.settings.load()).trustedFolders.includes(folder))
        fail(`${folder} is not a trusted folder`);
      await withdraw(folder, (settings) => withoutTrust(settings, folder));
    },
    allowPaths: (tickets) => session.outside.ask(tickets),
    async withdrawPath({ from, path }) {
      const isMeant = (allowed: Settings['allowedPaths'][number]): boolean =>
        allowed.from === from && allowed.path === path;
      if (!(await session.settings.load()).allowedPaths.some(isMeant)) fail(`${path} is not an allowed path`);
      await withdraw(from, ({ allowedPaths }) => ({
        allowedPaths: allowedPaths.filter((each) => !isMeant(each)),
      }));
    },
    withdrawProvider: (type) =>
      withdraw(undefined, ({ allowedProviders }) => ({
        allowedProviders: allowedProviders.filter((other) => other !== type),
      })),
  };
}
