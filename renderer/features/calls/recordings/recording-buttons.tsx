import './recordings.css';
import { ChevronDown, FolderOpen, Repeat, Save } from 'lucide-react';
import type { ReactNode } from 'react';
import { Dialog, Modal, ModalOverlay } from 'react-aria-components';
import { ActionMenu } from '../../../components/action-menu.tsx';
import { Button } from '../../../components/buttons.tsx';
import { useCallsPlace } from '../../../stores/calls.ts';
import { ToolButton } from '../tool-button.tsx';
import { ReplayForm } from './replay-form.tsx';
import { ReplayResult } from './replay-result.tsx';
import { SaveForm } from './save-form.tsx';
import { chooseRecording, showDialog, useRecordings } from './store.ts';

export function RecordingButtons(): ReactNode {
  const source = useCallsPlace((place) => place.source?.id);
  const dialog = useRecordings((state) => state.dialog);
  const isReplaying = useRecordings(({ progress }) => progress !== undefined);
  const report = useRecordings(({ result }) => (result?.source === source ? result?.report : undefined));
  const replay = report ? <ReplayResult report={report} /> : <ReplayForm source={source} />;
  return (
    <>
      {report && (
        <ToolButton
          icon={Repeat}
          label="Last replay"
          tip="Show what the last replay found"
          onPress={() => showDialog('replay')}
        />
      )}
      <ActionMenu
        actions={[
          { label: 'Save these calls…', icon: Save, run: () => showDialog('save') },
          { label: 'Open a recording…', icon: FolderOpen, run: chooseRecording },
          {
            label: 'Replay against another build…',
            icon: Repeat,
            run: () => useRecordings.setState({ dialog: 'replay', result: undefined, failure: undefined }),
          },
        ]}
      >
        <Button>
          Recordings <ChevronDown />
        </Button>
      </ActionMenu>
      {dialog && (
        <ModalOverlay
          className="backdrop"
          isOpen
          isKeyboardDismissDisabled={isReplaying}
          onOpenChange={() => showDialog(undefined)}
        >
          <Modal
            className={
              dialog === 'replay' && report?.calls.some(({ outcome }) => outcome === 'differs')
                ? 'modal replay-result'
                : 'modal recording-dialog'
            }
          >
            <Dialog>{dialog === 'save' ? <SaveForm source={source} /> : replay}</Dialog>
          </Modal>
        </ModalOverlay>
      )}
    </>
  );
}
