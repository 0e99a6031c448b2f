import type { HandlersOf } from '../../../common/contract/contract.ts';
import type { runRequests } from '../../../common/contract/runs.ts';
import { isMeantAsPlan } from '../../plan-file/read.ts';
import { PlanFiles } from '../plan-files.ts';
import type { Session } from '../session.ts';
import { offeredSubjects } from '../subject-finders.ts';
import { sourceOf, type SubjectSource } from '../subject-source.ts';

export function runHandlers(session: Session): HandlersOf<typeof runRequests> {
  const files = new PlanFiles();
  const source = ({ planId }: { planId?: string }): SubjectSource =>
    files.source(planId) ??
    offeredSubjects(session, planId) ??
    sourceOf(() => session.workspace.subjectsOf(planId));
  return {
    plan: (request) => session.workspace.plan(request),
    apply: (request) => session.workspace.apply(request),
    cancel: () => session.workspace.cancel(),
    cancelChange: (request) => session.workspace.cancelChange(request),
    state: () => session.workspace.state(),
    lines: (request) => source(request).lines(request),
    reveal: (request) => source(request.subject).reveal(request),
    diffTexts: (request) => source(request).diffTexts(request),
    searchChanges: (request) => source(request).searchChanges(request),
    editState: (edit) => session.workspace.editState(edit),
    dismissNotices: () => session.workspace.dismissNotices(),
    isPlanFile: (file) => isMeantAsPlan(file),
    choosePlanFile: () => session.desktop.choosePath({ kind: 'file', title: 'Open a plan in JSON' }),
    openPlanFile: (file) => files.open(file),
    closePlanFile: () => files.close(),
  };
}
