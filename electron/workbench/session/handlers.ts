import type { Handlers } from '../../common/contract/contract.ts';
import { blockSchemaOf, typeNames } from './schemas.ts';
import type { Session } from './session.ts';
import { revealAt } from './subjects.ts';

/** Every call but the one that needs a dialog. `paths` are those of the command line. */
export function sessionHandlers(session: Session, paths: readonly string[]): Omit<Handlers, 'choosePath'> {
  const unopened = [...paths];
  return {
    launch: async () => ({ paths: unopened.splice(0), opened: await session.current() }),
    recentItems: () => session.recentItems(),
    open: (chosen) => session.open(chosen),
    openExample: () => session.openExample(),
    cancelOpening: () => session.cancelOpening(),
    closeWorkspace: () => session.closeWorkspace(),
    moveScratch: (destination) => session.moveScratch(destination),
    discardScratch: (folder) => session.discardScratch(folder),
    trustFolder: () => session.trustFolder(),
    addProvider: (file) => session.addProvider(file),
    setProviderSource: (request) => session.workspace.setProviderSource(request),
    files: () => session.workspace.documents.read(),
    saveFile: (request) => session.workspace.save(request),
    check: () => session.workspace.check(),
    typeNames: async (provider) => typeNames(await session.workspace.providers(), provider),
    blockSchema: async (request) => blockSchemaOf(await session.workspace.providers(), request),
    moduleSchema: (name) => session.workspace.moduleSchema(name),
    variables: () => session.workspace.variables.list(),
    setVariable: (request) => session.workspace.setVariable(request),
    plan: (request) => session.workspace.plan(request),
    apply: (request) => session.workspace.apply(request),
    cancel: () => session.workspace.cancel(),
    state: () => session.workspace.state(),
    lines: (subject) => session.workspace.subject(subject).lines(),
    reveal: ({ subject, side, path }) => revealAt(session.workspace.subject(subject)[side], path),
    editState: (edit) => session.workspace.editState(edit),
    dismissNotices: () => session.workspace.dismissNotices(),
  };
}
