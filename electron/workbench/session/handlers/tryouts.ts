import type { HandlersOf } from '../../../common/contract/contract.ts';
import type { tryoutRequests } from '../../../common/contract/tryouts.ts';
import { Tryouts } from '../../tryouts/tryouts.ts';
import type { OpenWorkspace } from '../open-workspace.ts';
import type { Session } from '../session.ts';

export function tryoutHandlers(session: Session): HandlersOf<typeof tryoutRequests> {
  const made = new WeakMap<OpenWorkspace, Tryouts>();
  function tryouts(): Tryouts {
    const { workspace } = session;
    const found = made.get(workspace) ?? new Tryouts(workspace);
    made.set(workspace, found);
    return found;
  }
  return {
    providerConfigurations: (provider) => tryouts().configurations(provider),
    startTryout: (request) => tryouts().start(request),
    renewTryout: (id) => tryouts().named(id).renew(),
    invokeTryout: (request) => tryouts().invoke(request),
    stopTryout: (id) => tryouts().named(id).stop(),
    closeTryout: (id) => tryouts().named(id).close(),
    tryoutText: (request) => tryouts().text(request),
  };
}
