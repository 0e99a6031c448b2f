import { askFirst } from '../../../components/confirmation.tsx';
import { call } from '../../../stores/bridge.ts';
import { showDialog, useDebugging } from '../../../stores/debugging.ts';
import { attempt } from '../../../stores/failure.ts';
import { showNotice } from '../../../stores/notices.ts';

async function stop(): Promise<void> {
  await call('stopRunRecording');
  showNotice('Recording stopped. Unset TF_REATTACH_PROVIDERS in your terminal.');
}

export function stopRecording(): void {
  showDialog(undefined);
  if (!useDebugging.getState().recording?.isConnected) return void attempt(stop);
  return askFirst({
    title: 'Stop recording while the CLI runs?',
    body: (
      <p>
        Its providers run here, so its run will fail. Calls that are under way are told to stop, and the CLI
        gets their results to save.
      </p>
    ),
    action: 'Stop recording',
    dismiss: 'Keep recording',
    danger: true,
    run: stop,
  });
}
