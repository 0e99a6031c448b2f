import { Cable, Terminal } from 'lucide-react';
import type { ReactNode } from 'react';
import { showDialog, useAttachments, useDebugging } from '../../../stores/debugging.ts';
import { useWorkspace } from '../../../stores/workspace.ts';
import { ToolButton } from '../tool-button.tsx';

export function AttachButtons(): ReactNode {
  const hasWorkspace = useWorkspace(({ workspace }) => workspace !== undefined);
  const isAttached = useAttachments(({ attached }) => attached.length > 0);
  const isRecording = useDebugging(({ recording }) => recording !== undefined);
  return (
    <>
      <ToolButton
        icon={Cable}
        label={isAttached ? 'Attached' : 'Attach'}
        tip="Attach to a provider that you are debugging"
        isActive={isAttached}
        onPress={() => showDialog('attach')}
      />
      {hasWorkspace && (
        <ToolButton
          icon={Terminal}
          label={isRecording ? 'Recording a run' : 'Record a run'}
          tip="Record a Terraform or OpenTofu run"
          isActive={isRecording}
          onPress={() => showDialog('record')}
        />
      )}
    </>
  );
}
