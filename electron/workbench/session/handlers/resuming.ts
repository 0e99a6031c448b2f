import type { HandlersOf } from '../../../common/contract/contract.ts';
import type { resumingRequests } from '../../../common/contract/resuming.ts';
import type { Session } from '../session.ts';

export function resumingHandlers(session: Session): HandlersOf<typeof resumingRequests> {
  return {
    keepPageNotes: (notes) => session.workspaceIfOpen?.pageNotes.keep(notes),
    resume: () => ({ notes: session.workspace.pageNotes.take(), run: session.workspace.latestRun.view }),
    rejoinPlan: () => session.workspace.latestRun.rejoinPlan(),
    rejoinApply: () => session.workspace.latestRun.rejoinApply(),
  };
}
