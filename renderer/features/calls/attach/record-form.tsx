import { Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Heading } from 'react-aria-components';
import { countOf } from '../../../../electron/common/changes/describe.ts';
import type { RunRecordingView } from '../../../../electron/common/contract/attachments.ts';
import { standingOf } from '../../../../electron/common/contract/catalog.ts';
import { Button } from '../../../components/buttons.tsx';
import { DiagnosticList } from '../../../components/diagnostics.tsx';
import { Loading } from '../../../components/placeholder.tsx';
import { call } from '../../../stores/bridge.ts';
import { showDialog, useDebugging } from '../../../stores/debugging.ts';
import { showScreen } from '../../../stores/navigation.ts';
import { copyText } from '../../../stores/notices.ts';
import { useLoaded } from '../../../stores/use-loaded.ts';
import { useWorkspace } from '../../../stores/workspace.ts';
import { stopRecording } from './stop-recording.tsx';
import { useSubmit } from './use-submit.ts';

function Choice(): ReactNode {
  const catalog = useLoaded('catalog', () => call('providerCatalog'));
  const [leftOut, setLeftOut] = useState<readonly string[]>([]);
  const { isRunning, failure, submit } = useSubmit();
  const requirements = catalog.value?.requirements;
  const chosen = (requirements ?? [])
    .filter(({ address, status }) => status === 'found' && !leftOut.includes(address))
    .map(({ address }) => address);
  const toggle = (address: string): void =>
    setLeftOut(
      leftOut.includes(address) ? leftOut.filter((each) => each !== address) : [...leftOut, address],
    );
  return (
    <form className="stack" onSubmit={(event) => submit(() => call('startRunRecording', chosen), event)}>
      <Heading slot="title">Record a Terraform or OpenTofu run</Heading>
      <p className="muted">
        This window stands in for the providers that you choose, passes each call on to the real one, and
        shows it under Calls.
      </p>
      {!requirements && !catalog.failure && <Loading>Looking for providers…</Loading>}
      {requirements?.length === 0 && (
        <p className="card card-body muted">This workspace uses no provider yet.</p>
      )}
      {!!requirements?.length && (
        <ul className="card debug-rows" aria-label="Providers to record">
          {requirements.map((requirement) => (
            <li key={requirement.address}>
              <label className="debug-choice grow">
                <input
                  type="checkbox"
                  checked={chosen.includes(requirement.address)}
                  disabled={requirement.status !== 'found'}
                  onChange={() => toggle(requirement.address)}
                />
                <span className="mono">{requirement.address}</span>
              </label>
              <span className="muted">
                {(requirement.status === 'found' && requirement.selected?.version) || standingOf(requirement)}
              </span>
            </li>
          ))}
        </ul>
      )}
      <DiagnosticList diagnostics={catalog.failure ?? failure} />
      <div className="dialog-buttons">
        <Button onPress={() => showDialog(undefined)}>Cancel</Button>
        <Button type="submit" variant="primary" isDisabled={chosen.length === 0}>
          {isRunning ? 'Starting…' : 'Start recording'}
        </Button>
      </div>
    </form>
  );
}

const CREDENTIALS = {
  severity: 'warning',
  summary: 'The providers get this window’s credentials, not your terminal’s',
  detail:
    'They start here, with this window’s environment and their launch profiles. A variable such as AWS_PROFILE that you set in the terminal does not reach them. If it must, run "pwb record" there instead.',
} as const;

function showCalls(): void {
  showDialog(undefined);
  showScreen('calls');
}

function Waiting({ command, isConnected, calls, problems }: RunRecordingView): ReactNode {
  const folder = useWorkspace(({ workspace }) => workspace?.location);
  return (
    <div className="stack">
      <Heading slot="title">Recording a Terraform or OpenTofu run</Heading>
      <p className="muted">
        Paste this line into a terminal in <code>{folder}</code>, then run <code>tofu</code> or{' '}
        <code>terraform</code> there as usual.
      </p>
      <code className="card debug-command" role="group" aria-label="Line for the terminal" tabIndex={0}>
        {command}
      </code>
      <div className="row">
        <Button variant="primary" icon={Copy} autoFocus onPress={() => copyText(command, 'the line')}>
          Copy line
        </Button>
        <span className="muted" role="status">
          {isConnected ? 'A run is connected' : 'Waiting for a run'}
          {calls > 0 && ` · ${countOf(calls, 'call')} so far`}
        </span>
      </div>
      <DiagnosticList diagnostics={[...problems, CREDENTIALS]} />
      <div className="dialog-buttons">
        <Button onPress={stopRecording}>Stop recording</Button>
        <Button onPress={showCalls}>Show calls</Button>
      </div>
    </div>
  );
}

export function RecordForm(): ReactNode {
  const recording = useDebugging((state) => state.recording);
  return recording ? <Waiting {...recording} /> : <Choice />;
}
