import type { attachmentRequests } from '../../../common/contract/attachments.ts';
import type { HandlersOf } from '../../../common/contract/contract.ts';
import { attach, attachmentsView, detach } from '../debugging/attaching.ts';
import { Rebuilds } from '../debugging/rebuilds.ts';
import { RunRecording } from '../debugging/run-recording.ts';
import type { OpenWorkspace } from '../open-workspace.ts';
import type { Session } from '../session.ts';

const REBUILD_CHECK_MS = 400;

export function attachmentHandlers(session: Session): HandlersOf<typeof attachmentRequests> {
  const { env, emit } = session.options;
  const byWorkspace = new WeakMap<OpenWorkspace, { rebuilds: Rebuilds; recording: RunRecording }>();
  const partsOf = (workspace: OpenWorkspace): NonNullable<ReturnType<typeof byWorkspace.get>> => {
    const { folder } = workspace;
    const parts = byWorkspace.get(workspace) ?? {
      rebuilds: new Rebuilds(workspace, (rebuild) => emit({ kind: 'rebuild', folder, rebuild })),
      recording: new RunRecording(workspace, session.calls, (recording) =>
        emit({ kind: 'run-recording', folder, recording }),
      ),
    };
    byWorkspace.set(workspace, parts);
    return parts;
  };
  setInterval(
    () => session.workspaceIfOpen && partsOf(session.workspaceIfOpen).rebuilds.look(),
    REBUILD_CHECK_MS,
  ).unref();
  return {
    attachments: () => attachmentsView(env),
    async attach(text) {
      const scratch = await attach(session, text);
      if (scratch !== undefined) await session.grants.grant('open', scratch);
      return { scratch };
    },
    detach: (source) => detach(session, source),
    runRecording: () => session.workspaceIfOpen && partsOf(session.workspaceIfOpen).recording.view,
    startRunRecording: (providers) => partsOf(session.workspace).recording.start(providers),
    stopRunRecording: () => partsOf(session.workspace).recording.stop(),
  };
}
