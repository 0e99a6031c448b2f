import './attach.css';
import type { ReactNode } from 'react';
import { Dialog, Modal, ModalOverlay } from 'react-aria-components';
import { showDialog, useDebugging } from '../../../stores/debugging.ts';
import { AttachForm } from './attach-form.tsx';
import { RecordForm } from './record-form.tsx';

/** Mounted beside every screen, since commands open them from anywhere. */
export function AttachDialogs(): ReactNode {
  const dialog = useDebugging((state) => state.dialog);
  if (!dialog) return undefined;
  return (
    <ModalOverlay className="backdrop" isOpen onOpenChange={() => showDialog(undefined)}>
      <Modal className="modal debug-dialog">
        <Dialog>{dialog === 'attach' ? <AttachForm /> : <RecordForm />}</Dialog>
      </Modal>
    </ModalOverlay>
  );
}
