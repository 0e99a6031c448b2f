import './calls.css';
import './detail.css';
import { ArrowDownToLine, Ban, Pause, Play, Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../../components/badges.tsx';
import { IconButton } from '../../components/buttons.tsx';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { Loading } from '../../components/placeholder.tsx';
import { Segments } from '../../components/segments.tsx';
import { SidePane } from '../../components/side-pane.tsx';
import { useCallsPlace } from '../../stores/calls.ts';
import { useWorkspace } from '../../stores/workspace.ts';
import { AttachButtons } from './attach/attach-buttons.tsx';
import { Composer } from './compose/composer.tsx';
import { startComposing } from './compose/store.tsx';
import { Detail } from './detail.tsx';
import { Logs } from './logs.tsx';
import { RecordingButtons } from './recordings/recording-buttons.tsx';
import { clearCalls, closeSource, setFollows, setPaused, useFeed, useWatchedSource } from './store.ts';
import { Timeline } from './timeline.tsx';
import { ToolButton } from './tool-button.tsx';

const VIEWS = [
  ['calls', 'Timeline'],
  ['logs', 'Logs'],
] as const;

function Toolbar(): ReactNode {
  const view = useCallsPlace((place) => place.view);
  const source = useCallsPlace((place) => place.source);
  const follows = useFeed((feed) => feed.follows);
  const isPaused = useFeed((feed) => feed.isPaused);
  const hasWorkspace = useWorkspace(({ workspace }) => workspace !== undefined);
  return (
    <div className="calls-bar">
      <h1 className="ellipsis">{source?.title ?? 'Calls'}</h1>
      {source && <IconButton icon={X} label="Close this recording" onPress={closeSource} />}
      <Segments
        label="View"
        choices={VIEWS}
        value={view}
        onChange={(chosen) => useCallsPlace.setState({ view: chosen })}
      />
      {!source && (
        <span className="feed-tools">
          <IconButton
            icon={ArrowDownToLine}
            label="Follow the newest"
            isSelected={follows}
            onPress={() => setFollows(!follows)}
          />
          <IconButton
            icon={isPaused ? Play : Pause}
            label={isPaused ? 'Resume' : 'Pause'}
            onPress={() => setPaused(!isPaused)}
          />
          <IconButton icon={Ban} label="Clear calls and logs" onPress={clearCalls} />
          {isPaused && <Badge tone="update">paused, still capturing</Badge>}
        </span>
      )}
      <span className="calls-actions">
        <AttachButtons />
        <RecordingButtons />
        {hasWorkspace && (
          <ToolButton
            icon={Plus}
            label="Compose"
            tip="Compose a call and send it by hand"
            onPress={startComposing}
          />
        )}
      </span>
    </div>
  );
}

function Source({ source }: { source: string | undefined }): ReactNode {
  useWatchedSource(source);
  const view = useCallsPlace((place) => place.view);
  const selected = useCallsPlace((place) => place.selected);
  const calls = useFeed((feed) => feed.calls);
  const failure = useFeed((feed) => feed.failure);
  const isDetailLarge = useFeed((feed) => feed.isDetailLarge);
  if (failure) return <DiagnosticList diagnostics={failure} />;
  if (!calls) return <Loading>Reading the calls</Loading>;
  if (view === 'logs') return <Logs calls={calls} />;
  if (selected !== undefined && isDetailLarge) {
    return (
      <section className="call-detail large" aria-label="Call">
        <Detail id={selected} />
      </section>
    );
  }
  return (
    <>
      <Timeline calls={calls} />
      {selected !== undefined && (
        <SidePane label="Call" side="bottom" className="call-detail">
          <Detail id={selected} />
        </SidePane>
      )}
    </>
  );
}

export function CallsScreen(): ReactNode {
  const source = useCallsPlace((place) => place.source?.id);
  return (
    <>
      <div className="calls">
        <Toolbar />
        <Source key={source} source={source} />
      </div>
      <Composer />
    </>
  );
}
