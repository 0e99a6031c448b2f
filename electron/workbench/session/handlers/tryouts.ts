import type { HandlersOf } from '../../../common/contract/contract.ts';
import type { tryoutRequests } from '../../../common/contract/tryouts.ts';
import type { Session } from '../session.ts';

export function tryoutHandlers(_session: Session): HandlersOf<typeof tryoutRequests> {
  return {};
}
