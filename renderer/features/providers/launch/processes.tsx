import './launch.css';
import { Activity, CircleStop, Play, RotateCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ProcessView } from '../../../../electron/common/contract/launches.ts';
import { Badge, type Tone } from '../../../components/badges.tsx';
import { Button } from '../../../components/buttons.tsx';
import { DiagnosticList } from '../../../components/diagnostics.tsx';
import { useAttachments } from '../../../stores/debugging.ts';
import { isBusy as isRunBusy, useRun } from '../../../stores/run.ts';
import { DetailSection } from '../parts.tsx';
import { LogDialog } from './log-dialog.tsx';
import { nameOf, PROCESSES_ID, restartProviders, stopProviders, useProcesses } from './store.ts';

const ROLES = { validation: 'Validation', operation: 'Plan or apply', preview: 'Live preview' } as const;
const ENDINGS = { closed: 'ended', idle: 'stopped when idle', crashed: 'died' } as const;

function statusOf({ ending, protocol }: ProcessView): [Tone, string] {
  if (ending) return [ending.cause === 'crashed' ? 'destroy' : 'muted', ENDINGS[ending.cause]];
  return protocol ? ['create', 'running'] : ['update', 'starting'];
}

const megabytes = (bytes: number): string => `${Math.round(bytes / 2 ** 20).toLocaleString('en')} MB`;

const useIsBusy = (): boolean => useRun(isRunBusy);

interface RowProps {
  readonly process: ProcessView;
  readonly showsProvider: boolean;
  readonly onShowLog: () => void;
}

function ProcessRow({ process, showsProvider, onShowLog }: RowProps): ReactNode {
  const { id, provider, pid, protocol, role, alias, memory, ending } = process;
  // Such a row is only a connection to it.
  const isAttached = useAttachments(({ attached }) => attached.some((each) => each.pid === pid));
  const [tone, status] = isAttached && !ending ? (['accent', 'attached'] as const) : statusOf(process);
  const isBusy = useIsBusy();
  return (
    <tr>
      {showsProvider && <td className="mono process-provider">{provider}</td>}
      <td>
        {ROLES[role]} {alias && <code className="muted">{alias}</code>}
      </td>
      <td>
        <Badge tone={tone}>{status}</Badge>
        {ending?.cause === 'crashed' && <div className="muted">{ending.how}</div>}
      </td>
      <td className="figure">{pid}</td>
      <td className="figure">{protocol}</td>
      <td className="figure">{memory === undefined ? '' : megabytes(memory)}</td>
      <td>
        <div className="process-actions">
          {!ending && !isAttached && showsProvider && role === 'validation' && (
            <Button
              variant="link"
              aria-label={`Restart ${provider}`}
              isDisabled={isBusy}
              onPress={() => restartProviders(provider)}
            >
              Restart
            </Button>
          )}
          {!ending && !isAttached && (
            <Button
              variant="link"
              aria-label={`Stop process ${pid}`}
              isDisabled={isBusy}
              onPress={() => stopProviders(id)}
            >
              Stop
            </Button>
          )}
          <Button variant="link" aria-label={`Log of process ${pid}`} onPress={onShowLog}>
            Log
          </Button>
        </div>
      </td>
    </tr>
  );
}

/** Those of one provider, or of all. */
export function Processes({ source }: { source?: string }): ReactNode {
  const { processes, failure } = useProcesses();
  const [logged, setLogged] = useState<ProcessView>();
  const isBusy = useIsBusy();
  const name = source && nameOf(source);
  const shown = processes?.filter(({ provider }) => !name || provider === name);
  const isRunning = shown?.some(({ ending }) => !ending) ?? false;
  const actions = (
    <>
      <Button
        variant="link"
        icon={isRunning ? RotateCw : Play}
        isDisabled={isBusy}
        onPress={() => restartProviders(name)}
      >
        {`${isRunning ? 'Restart' : 'Start'}${name ? '' : ' all'}`}
      </Button>
      {!name && (
        <Button
          variant="link"
          icon={CircleStop}
          isDisabled={isBusy || !isRunning}
          onPress={() => stopProviders()}
        >
          Stop all
        </Button>
      )}
    </>
  );
  return (
    <DetailSection title="Processes" action={actions}>
      <DiagnosticList diagnostics={failure ?? []} />
      {shown?.length ? (
        <div className="card">
          <table className="process-table">
            <thead>
              <tr>
                {!name && <th>Provider</th>}
                <th>Role</th>
                <th>Status</th>
                <th className="figure">Process</th>
                <th className="figure">Protocol</th>
                <th className="figure">Memory</th>
                <th className="figure">Actions</th>
              </tr>
            </thead>
            <tbody>
              {shown.map((process) => (
                <ProcessRow
                  key={process.id}
                  process={process}
                  showsProvider={!name}
                  onShowLog={() => setLogged(process)}
                />
              ))}
            </tbody>
          </table>
        </div>
      ) : (
        <p className="card card-body muted">
          {shown ? 'Nothing is running. A provider starts when it is needed.' : 'Looking…'}
        </p>
      )}
      {isBusy && (
        <p className="muted">
          To stop a provider, first cancel the running operation, which saves what it has done.
        </p>
      )}
      {logged && <LogDialog process={logged} onClose={() => setLogged(undefined)} />}
    </DetailSection>
  );
}

function ProcessesDetail(): ReactNode {
  return (
    <section className="stack provider-detail" aria-label="Running providers">
      <header className="pane-head">
        <h1>Running providers</h1>
      </header>
      <Processes />
      <p className="muted">
        A process for validation stops after 10 idle minutes, and starts again when it is needed. One for the
        live preview stops after an idle hour, and only Plan configures another.
      </p>
    </section>
  );
}

export const PROCESSES_ITEM = {
  id: PROCESSES_ID,
  label: 'Running providers',
  isProse: true,
  mark: <Activity className="muted" />,
  words: 'running providers processes',
  detail: <ProcessesDetail />,
};
