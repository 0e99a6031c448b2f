import { Cable, Terminal } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../../components/buttons.tsx';
import { showDialog, useAttachments, useDebugging } from '../../../stores/debugging.ts';
import { useWorkspace } from '../../../stores/workspace.ts';

export function AttachButtons(): ReactNode {
  const hasWorkspace = useWorkspace(({ workspace }) => workspace !== undefined);
  const isAttached = useAttachments(({ attached }) => attached.length > 0);
  const isRecording = useDebugging(({ recording }) => recording !== undefined);
  return (
    <>
      <Button icon={Cable} data-active={isAttached || undefined} onPress={() => showDialog('attach')}>
        <span className="wide-label">{isAttached ? 'Attached' : 'Attach'}</span>
      </Button>
      {hasWorkspace && (
        <Button icon={Terminal} data-active={isRecording || undefined} onPress={() => showDialog('record')}>
          <span className="wide-label">{isRecording ? 'Recording a run' : 'Record a run'}</span>
        </Button>
      )}
    </>
  );
}
