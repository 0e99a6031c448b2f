import './debug-banners.css';
import { Hammer, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as PlainButton } from 'react-aria-components';
import { describeEndpoint } from '../../electron/common/attach/reattach.ts';
import { countOf } from '../../electron/common/changes/describe.ts';
import { countByImpact } from '../../electron/common/upgrades/schema-diff.ts';
import { errorDiagnostic, warningDiagnostic } from '../../electron/common/values/diagnostics.ts';
import {
  detach,
  dismissRebuild,
  type Rebuild,
  showDialog,
  showRebuild,
  useAttachments,
  useDebugging,
} from '../stores/debugging.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { Button, IconButton } from './buttons.tsx';
import { DiagnosticItem } from './diagnostics.tsx';

export function rebuildTitle({ name, status, time }: Rebuild): string {
  const when = new Date(time).toLocaleTimeString();
  return {
    waiting: `${name} was rebuilt at ${when}`,
    restarted: `${name} was rebuilt and restarted at ${when}`,
    reattached: `${name} was attached anew at ${when}`,
    failed: `${name} was rebuilt at ${when}, and does not start`,
  }[status];
}

function outcomeOf({ changes }: Rebuild): string {
  if (!changes) return 'It restarts once the running operation has ended.';
  if (changes.length === 0) return 'No schema change.';
  const { breaking } = countByImpact(changes);
  return `${countOf(changes.length, 'schema change')}, ${breaking || 'none'} breaking.`;
}

function RebuildBanner({ rebuild }: { rebuild: Rebuild }): ReactNode {
  const { name, changes, problems } = rebuild;
  const dismiss = (
    <IconButton icon={X} label={`Dismiss the rebuild of ${name}`} onPress={() => dismissRebuild(name)} />
  );
  const [problem] = problems;
  if (problem || rebuild.status === 'failed') {
    const why = problem && `${problem.summary}. ${problem.detail.split('\n', 1).join('')}`;
    return (
      <DiagnosticItem diagnostic={errorDiagnostic(rebuildTitle(rebuild), why)}>{dismiss}</DiagnosticItem>
    );
  }
  return (
    <div className="diagnostic rebuilt">
      <Hammer />
      <div className="grow">
        <strong>{rebuildTitle(rebuild)}.</strong> {outcomeOf(rebuild)}
      </div>
      {!!changes?.length && <Button onPress={() => showRebuild(name)}>Show changes</Button>}
      {dismiss}
    </div>
  );
}

/** An attached provider that has gone, and what became of a rebuild. */
export function DebugBanners(): ReactNode {
  const { attached } = useAttachments();
  const providers = useWorkspace((state) => state.providers);
  const rebuilds = useDebugging((state) => state.rebuilds);
  const gone = attached.filter(
    ({ isListening, address }) =>
      !isListening && providers?.some((each) => each.attached?.address === address),
  );
  return (
    <>
      {gone.map((view) => (
        <DiagnosticItem
          key={view.source}
          diagnostic={warningDiagnostic(
            `The attached ${view.source} is gone`,
            `It was ${describeEndpoint(view)}. Start it again with -debug, and paste its new line.`,
          )}
        >
          <Button onPress={() => showDialog('attach')}>Attach again…</Button>
          <Button onPress={() => detach(view.source)}>Detach</Button>
        </DiagnosticItem>
      ))}
      {rebuilds.map(
        (rebuild) => !rebuild.isDismissed && <RebuildBanner key={rebuild.name} rebuild={rebuild} />,
      )}
    </>
  );
}

/** For the status bar. */
export function RecordingStatus(): ReactNode {
  const recording = useDebugging((state) => state.recording);
  if (!recording) return undefined;
  return (
    <PlainButton className="tone-destroy" onPress={() => showDialog('record')}>
      ● {recording.isConnected ? 'Recording a run' : 'Ready to record a run'}
    </PlainButton>
  );
}
