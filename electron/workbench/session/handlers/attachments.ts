import type { HandlersOf } from '../../../common/contract/contract.ts';
import type { attachmentRequests } from '../../../common/contract/attachments.ts';
import type { Session } from '../session.ts';

export function attachmentHandlers(_session: Session): HandlersOf<typeof attachmentRequests> {
  return {};
}
