import type { HandlersOf } from '../../../common/contract/contract.ts';
import type { desktopRequests } from '../../../common/contract/desktop.ts';
import { checkedLink } from '../desktop.ts';
import type { Session } from '../session.ts';

export function desktopHandlers(session: Session): HandlersOf<typeof desktopRequests> {
  return {
    setMenu: (entries) => session.desktop.setMenu(entries),
    copyText: (text) => session.desktop.copyText(text),
    openLink: (link) => session.desktop.openLink(checkedLink(link)),
    grantDropped: (files) => session.grants.grantChosen(...files),
    preferences: async () => new Map(Object.entries((await session.settings.load()).preferences)),
    setPreference: ({ name, value }) =>
      session.settings.update(({ preferences }) => ({ preferences: { ...preferences, [name]: value } })),
  };
}
