import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Dialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { Button, IconButton } from '../../components/buttons.tsx';
import { Confirmation } from '../../components/confirmation.tsx';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { InstallDialog } from '../../components/install-dialog.tsx';
import { Spinner } from '../../components/placeholder.tsx';
import { clearFailure, useFailure } from '../../stores/failure.ts';
import { useNotice } from '../../stores/notices.ts';
import { cancelOpening, useOpening } from '../../stores/opening.ts';
import { Palette } from './palette.tsx';
import { ShortcutList } from './shortcut-list.tsx';

function OpeningDialog(): ReactNode {
  const paths = useOpening((opening) => opening.paths);
  // A closed overlay would stay, and take every click, until its slow entrance had played out.
  if (!paths) return undefined;
  return (
    <ModalOverlay className="backdrop patient" isOpen onOpenChange={cancelOpening}>
      <Modal className="modal">
        <Dialog className="stack">
          <Heading slot="title" className="row">
            <Spinner /> Opening
          </Heading>
          {paths.map((path) => (
            <code key={path} className="muted">
              {path}
            </code>
          ))}
          <div className="dialog-buttons">
            <Button onPress={cancelOpening}>Cancel</Button>
          </div>
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}

function FailureToast(): ReactNode {
  const { diagnostics } = useFailure();
  if (diagnostics.length === 0) return undefined;
  return (
    <div className="toast">
      <DiagnosticList diagnostics={diagnostics} />
      <IconButton icon={X} label="Dismiss message" onPress={clearFailure} />
    </div>
  );
}

function Notice(): ReactNode {
  const { text } = useNotice();
  return <div role="status">{text && <p className="notice-toast">{text}</p>}</div>;
}

export function Overlays(): ReactNode {
  return (
    <>
      <FailureToast />
      <Notice />
      <OpeningDialog />
      <InstallDialog />
      <Confirmation />
      <Palette />
      <ShortcutList />
    </>
  );
}
