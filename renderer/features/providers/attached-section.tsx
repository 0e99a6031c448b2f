import type { ReactNode } from 'react';
import type { Endpoint } from '../../../electron/common/attach/reattach.ts';
import { Button } from '../../components/buttons.tsx';
import { detach, showDialog, useAttachments } from '../../stores/debugging.ts';
import { DetailSection, Facts } from './parts.tsx';

/** In place of the binary and its processes, for a provider that someone else started. */
export function AttachedSection({ endpoint }: { endpoint: Endpoint }): ReactNode {
  const { pid, network, address, protocol } = endpoint;
  const view = useAttachments(({ attached }) => attached.find((each) => each.address === address));
  const actions = (
    <>
      <Button variant="link" onPress={() => showDialog('attach')}>
        Paste a new line…
      </Button>
      {view && (
        <Button variant="link" onPress={() => detach(view.source)}>
          Detach
        </Button>
      )}
    </>
  );
  return (
    <DetailSection title="Attached to" action={actions}>
      <div className="card card-body">
        <Facts
          facts={{
            Process: pid,
            [network === 'unix' ? 'Socket' : 'Port']: address,
            Protocol: protocol,
            Status: view && <span className="prose">{view.isListening ? 'listening' : 'gone'}</span>,
          }}
        />
      </div>
      <p className="muted">
        It is never shut down from here, and keeps the environment that it was started with. Version
        constraints, the lock file and the launch profile don’t apply to it.
      </p>
    </DetailSection>
  );
}
