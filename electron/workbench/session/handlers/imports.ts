import type { HandlersOf } from '../../../common/contract/contract.ts';
import type { importRequests } from '../../../common/contract/imports.ts';
import type { Session } from '../session.ts';

export function importHandlers(_session: Session): HandlersOf<typeof importRequests> {
  return {};
}
