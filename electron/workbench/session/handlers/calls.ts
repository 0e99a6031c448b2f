import type { HandlersOf } from '../../../common/contract/contract.ts';
import type { callRequests } from '../../../common/contract/calls.ts';
import type { Session } from '../session.ts';

export function callHandlers(_session: Session): HandlersOf<typeof callRequests> {
  return {};
}
