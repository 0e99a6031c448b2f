import type { HandlersOf } from '../../../common/contract/contract.ts';
import type { recordingRequests } from '../../../common/contract/recordings.ts';
import type { Session } from '../session.ts';

export function recordingHandlers(_session: Session): HandlersOf<typeof recordingRequests> {
  return {};
}
