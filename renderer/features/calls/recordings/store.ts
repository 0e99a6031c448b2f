import { create } from 'zustand';
import type { Request } from '../../../../electron/common/contract/requests.ts';
import type { ReplayReport } from '../../../../electron/common/recordings/report.ts';
import { type Diagnostic, diagnosticsOf } from '../../../../electron/common/values/diagnostics.ts';
import { call } from '../../../stores/bridge.ts';
import { showCallSource } from '../../../stores/calls.ts';
import { onEvents } from '../../../stores/events.ts';
import { attempt } from '../../../stores/failure.ts';
import { addFileKind } from '../../../stores/file-kinds.ts';
import { showScreen } from '../../../stores/navigation.ts';

interface Recordings {
  readonly dialog?: 'save' | 'replay';
  /** Present while a replay runs. */
  readonly progress?: { readonly done: number; readonly total: number };
  /** The last replay, and the source whose calls it names. */
  readonly result?: { readonly source: string | undefined; readonly report: ReplayReport };
  readonly failure?: readonly Diagnostic[];
}

export const useRecordings = create<Recordings>(() => ({}));

export function showDialog(dialog: Recordings['dialog']): void {
  useRecordings.setState({ dialog, failure: undefined });
  if (dialog) showScreen('calls');
}

async function openRecording(path: string): Promise<void> {
  showCallSource(await call('openRecording', path));
}

export function chooseRecording(): Promise<void> {
  return attempt(async () => {
    const path = await call('chooseRecording');
    if (path !== undefined) await openRecording(path);
  });
}

export async function startReplay(request: Request<'replay'>, total: number): Promise<void> {
  useRecordings.setState({ progress: { done: 0, total }, result: undefined, failure: undefined });
  try {
    useRecordings.setState({ result: { source: request.source, report: await call('replay', request) } });
  } catch (error) {
    useRecordings.setState({ failure: diagnosticsOf(error) });
  }
  useRecordings.setState({ progress: undefined });
}

addFileKind({ recognises: (path) => call('isRecordingFile', path), open: openRecording });
onEvents('replay-progress', (events) =>
  useRecordings.setState(({ progress }) => ({ progress: progress && events.at(-1) })),
);
