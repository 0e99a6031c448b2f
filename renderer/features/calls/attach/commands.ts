import { addCommands } from '../../../stores/commands.ts';
import {
  detach,
  showDialog,
  showRebuild,
  useAttachments,
  useDebugging,
  watchDebugging,
} from '../../../stores/debugging.ts';
import { copyText } from '../../../stores/notices.ts';
import { stopRecording } from './stop-recording.tsx';

const place = { menu: 'Providers', section: 9 } as const;
const command = (): string | undefined => useDebugging.getState().recording?.command;
const lastRebuilt = (): string | undefined => useDebugging.getState().rebuilds.at(-1)?.name;

watchDebugging();
addCommands(
  { label: 'Attach to a Provider…', ...place, withoutWorkspace: true, run: () => showDialog('attach') },
  {
    label: 'Detach from All Providers',
    ...place,
    withoutWorkspace: true,
    isEnabled: () => useAttachments.getState().attached.length > 0,
    run: () => detach(),
  },
  { label: 'Record a Terraform or OpenTofu Run…', ...place, run: () => showDialog('record') },
  {
    label: 'Copy the Line for Recording a Run',
    isEnabled: () => command() !== undefined,
    run: () => copyText(command() ?? '', 'the line'),
  },
  { label: 'Stop Recording the Run', ...place, isEnabled: () => command() !== undefined, run: stopRecording },
  {
    label: 'Schema Changes of the Last Rebuild',
    ...place,
    isEnabled: () => lastRebuilt() !== undefined,
    run: () => showRebuild(lastRebuilt() ?? ''),
  },
);
