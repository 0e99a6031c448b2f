import { FolderOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Heading, ProgressBar } from 'react-aria-components';
import { countOf } from '../../../../electron/common/changes/describe.ts';
import type { ReplayBinary, ReplayChoice } from '../../../../electron/common/contract/recordings.ts';
import { Button } from '../../../components/buttons.tsx';
import { DiagnosticList } from '../../../components/diagnostics.tsx';
import { Loading } from '../../../components/placeholder.tsx';
import { Segments } from '../../../components/segments.tsx';
import { call } from '../../../stores/bridge.ts';
import { useLoaded } from '../../../stores/use-loaded.ts';
import { useSubmit } from '../attach/use-submit.ts';
import { showDialog, startReplay, useRecordings } from './store.ts';

interface Props {
  readonly source: string | undefined;
}

function Builds({ source, choice }: Props & { choice: ReplayChoice }): ReactNode {
  const [picked, setPicked] = useState<readonly ReplayBinary[]>([]);
  const [binary, setBinary] = useState(choice.binaries[0]?.path);
  const [sendsChanges, setSendsChanges] = useState(false);
  const failure = useRecordings((state) => state.failure);
  const picking = useSubmit();
  const binaries = [...new Map([...picked, ...choice.binaries].map((each) => [each.path, each])).values()];
  const pick = async (): Promise<void> => {
    const chosen = await call('pickReplayBinary');
    if (!chosen) return;
    setPicked([chosen, ...picked]);
    setBinary(chosen.path);
  };
  const { provider, calls, changes } = choice;
  return (
    <>
      {binaries.length > 0 && (
        <div className="card replay-builds" role="radiogroup" aria-label="Build">
          {binaries.map(({ path, name }) => (
            <label key={path} className="recording-choice">
              <input type="radio" name="build" checked={path === binary} onChange={() => setBinary(path)} />
              <span className="mono">{name}</span>
              <span className="muted ellipsis build-path" title={path}>
                <bdi>{path}</bdi>
              </span>
            </label>
          ))}
        </div>
      )}
      <div className="row">
        <Button icon={FolderOpen} onPress={() => picking.submit(pick)}>
          Choose a binary…
        </Button>
      </div>
      {changes > 0 && (
        <label className="recording-choice">
          <input
            type="checkbox"
            checked={sendsChanges}
            onChange={({ target }) => setSendsChanges(target.checked)}
          />
          <span>
            Also send the {countOf(changes, 'call')} that may change remote objects
            <small>Real objects are created, changed and destroyed, and no state records it.</small>
          </span>
        </label>
      )}
      <DiagnosticList diagnostics={failure ?? picking.failure} />
      <div className="dialog-buttons">
        <Button onPress={() => showDialog(undefined)}>Cancel</Button>
        <Button
          variant={sendsChanges ? 'danger' : 'primary'}
          isDisabled={binary === undefined}
          onPress={() => binary && startReplay({ source, provider, binary, sendsChanges }, calls)}
        >
          Replay {countOf(sendsChanges ? calls : calls - changes, 'call')}
        </Button>
      </div>
    </>
  );
}

export function ReplayForm({ source }: Props): ReactNode {
  const { value: choices, failure } = useLoaded(source ?? '', () => call('replayChoices', { source }));
  const [provider, setProvider] = useState<string>();
  const progress = useRecordings((state) => state.progress);
  const choice = choices?.find((each) => each.provider === provider) ?? choices?.[0];
  return (
    <div className="stack">
      <Heading slot="title">Replay against another build</Heading>
      <p className="muted">
        The build is configured with the recorded settings and your own credentials, and reads what the
        recording read. Replay only a recording that you trust.
      </p>
      {progress && (
        <>
          <ProgressBar
            className="progress"
            aria-label="Calls replayed"
            value={progress.done}
            maxValue={progress.total || 1}
          >
            {({ percentage }) => <div style={{ width: `${percentage}%` }} />}
          </ProgressBar>
          <div className="dialog-buttons">
            <span className="muted grow">
              {progress.done} of {countOf(progress.total, 'call')}
            </span>
            <Button onPress={() => void call('cancelReplay')} autoFocus>
              Stop
            </Button>
          </div>
        </>
      )}
      <div className="stack" hidden={progress !== undefined}>
        {!choices && !failure && <Loading>Looking for builds…</Loading>}
        {choices && choice && choices.length > 1 && (
          <Segments
            label="Provider"
            choices={choices.map((each) => [each.provider, each.provider.replace(/^hashicorp\//, '')])}
            value={choice.provider}
            onChange={setProvider}
          />
        )}
        {choice ? (
          <Builds key={choice.provider} source={source} choice={choice} />
        ) : (
          <>
            {choices && <p>There are no calls to replay yet.</p>}
            <DiagnosticList diagnostics={failure} />
            <div className="dialog-buttons">
              <Button onPress={() => showDialog(undefined)}>Close</Button>
            </div>
          </>
        )}
      </div>
    </div>
  );
}
