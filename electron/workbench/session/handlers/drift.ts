import type { HandlersOf } from '../../../common/contract/contract.ts';
import type { driftRequests } from '../../../common/contract/drift.ts';
import type { Session } from '../session.ts';

export function driftHandlers(_session: Session): HandlersOf<typeof driftRequests> {
  return {};
}
