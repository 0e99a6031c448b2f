import { Cable, Terminal } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../../../components/buttons.tsx';
import { showDialog, useAttachments, useDebugging } from '../../../stores/debugging.ts';
import { useWorkspace } from '../../../stores/workspace.ts';

const classOf = (isActive: boolean): string => (isActive ? 'icon-button debug-active' : 'icon-button');

export function AttachButtons(): ReactNode {
  const hasWorkspace = useWorkspace(({ workspace }) => workspace !== undefined);
  const isAttached = useAttachments(({ attached }) => attached.length > 0);
  const isRecording = useDebugging(({ recording }) => recording !== undefined);
  return (
    <>
      <IconButton
        icon={Cable}
        label={isAttached ? 'Attached providers…' : 'Attach to a provider…'}
        className={classOf(isAttached)}
        onPress={() => showDialog('attach')}
      />
      <IconButton
        icon={Terminal}
        label={isRecording ? 'Recording a Terraform or OpenTofu run…' : 'Record a Terraform or OpenTofu run…'}
        className={classOf(isRecording)}
        isDisabled={!hasWorkspace}
        onPress={() => showDialog('record')}
      />
    </>
  );
}
