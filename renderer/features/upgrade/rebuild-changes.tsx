import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../components/buttons.tsx';
import { rebuildTitle } from '../../components/debug-banners.tsx';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { Loading, Placeholder } from '../../components/placeholder.tsx';
import { type Rebuild, useDebugging } from '../../stores/debugging.ts';
import { FoundChanges } from './schema-changes.tsx';

function Changes({ changes, problems, status }: Rebuild): ReactNode {
  if (status === 'waiting') return <Loading>Waiting for the running operation to end…</Loading>;
  if (!changes)
    return (
      <div className="pane stack">
        <DiagnosticList diagnostics={problems} />
      </div>
    );
  if (changes.length > 0) return <FoundChanges all={changes} />;
  return (
    <Placeholder
      icon={CircleCheck}
      title="No schema change"
      text="This build describes itself as the one before did."
    />
  );
}

/** A build against the one that it replaced, which is no longer on disk. It follows further rebuilds. */
export function RebuildChanges({ rebuild }: { rebuild: Rebuild }): ReactNode {
  return (
    <div className="upgrade">
      <header className="upgrade-head rebuild-head">
        <h1>Rebuild</h1>
        <span className="muted grow">{rebuildTitle(rebuild)}</span>
        <Button onPress={() => useDebugging.setState({ shownRebuild: undefined })}>
          Compare other binaries
        </Button>
      </header>
      <div className="upgrade-panel">
        <Changes {...rebuild} />
      </div>
    </div>
  );
}
