import {
  ClipboardPaste,
  Ellipsis,
  FileSpreadsheet,
  Funnel,
  Import,
  Play,
  Plus,
  Radar,
  RotateCw,
  Square,
  TriangleAlert,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as AriaButton, ProgressBar, ToggleButton } from 'react-aria-components';
import { countOf } from '../../../electron/common/changes/describe.ts';
import type { ImportRowView } from '../../../electron/common/contract/imports.ts';
import { STATUS_WORDS } from '../../../electron/common/imports/status.ts';
import { ActionMenu, type MenuAction } from '../../components/action-menu.tsx';
import { Button, IconButton } from '../../components/buttons.tsx';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { Loading, Placeholder, Spinner } from '../../components/placeholder.tsx';
import { SearchBox } from '../../components/search-box.tsx';
import { SidePane } from '../../components/side-pane.tsx';
import { call } from '../../stores/bridge.ts';
import { attempt } from '../../stores/failure.ts';
import { cancelRun, isBusy, isRunning, useRun } from '../../stores/run.ts';
import { askToRemove, check, chooseFile, mayCheck, remove, review } from './actions.ts';
import { showTab, shownRows, toggleStatus, useImportList, useImportPlace } from './list-store.ts';
import { ListTable } from './list-table.tsx';
import { RowInspector } from './row-inspector.tsx';
import {
  isDone,
  isReady,
  isSpare,
  isUnchecked,
  isUnderWay,
  LOOKS,
  STATUSES,
  isRefused,
} from './statuses.tsx';

const LISTED_UNREAD = 500;

const SOURCES = [
  [ClipboardPaste, 'Paste rows', 'Types and ids, from a spreadsheet or a script', () => showTab('paste')],
  [FileSpreadsheet, 'Open a file', 'CSV, TSV or JSON. You can also drop it here', chooseFile],
  [Radar, 'Discover', 'Let a provider list what exists, and pick from that', () => showTab('discover')],
  [Plus, 'Add one object', 'By its type and its id', () => showTab('list', 'row')],
] as const;

function Sources(): ReactNode {
  return (
    <Placeholder
      icon={Import}
      title="Bring existing objects into this workspace"
      text="Each gets a configuration that is tried against the provider, and a verdict before anything is written."
    >
      <div className="import-sources">
        {SOURCES.map(([Icon, title, text, run]) => (
          <AriaButton key={title} className="card" onPress={run}>
            <Icon />
            <strong>{title}</strong>
            <span className="muted">{text}</span>
          </AriaButton>
        ))}
      </div>
    </Placeholder>
  );
}

function Problems(): ReactNode {
  const unread = useImportList((list) => list.unread);
  const failure = useImportList((list) => list.failure);
  if (unread.length === 0 && !failure) return undefined;
  return (
    <div className="import-problems stack" role="region" aria-label="Problems of the list" tabIndex={0}>
      <DiagnosticList diagnostics={failure} />
      {unread.length > 0 && (
        <div className="diagnostic warning">
          <TriangleAlert />
          <div className="grow">
            <strong>{countOf(unread.length, 'row')} could not be read</strong>
            {unread.slice(0, LISTED_UNREAD).map(({ source, line, problem }, index) => (
              <p key={index}>
                <span className="place">{`${source}, row ${line}`}</span> {problem}
              </p>
            ))}
            {unread.length > LISTED_UNREAD && <p>and {unread.length - LISTED_UNREAD} more</p>}
          </div>
          <Button variant="link" onPress={() => attempt(() => call('dismissUnreadRows'))}>
            Dismiss
          </Button>
        </div>
      )}
    </div>
  );
}

function Toolbar({ rows }: { rows: readonly ImportRowView[] }): ReactNode {
  const { query, statuses } = useImportPlace();
  const canCheck = useRun(mayCheck);
  const groups = Map.groupBy(rows, ({ status }) => status);
  const shown = shownRows(rows, { query, statuses });
  const action = (
    label: string,
    some: readonly ImportRowView[],
    run: typeof remove | typeof askToRemove,
  ): MenuAction => ({
    label,
    disabled: some.length === 0,
    run: () => run(some),
  });
  return (
    <div className="import-bar">
      <div className="import-chips" role="group" aria-label="Verdicts">
        {STATUSES.filter((status) => groups.has(status) || statuses.includes(status)).map((status) => (
          <ToggleButton
            key={status}
            className={`badge tone-${LOOKS[status].tone}`}
            isSelected={statuses.includes(status)}
            onChange={() => toggleStatus(status)}
          >
            {`${groups.get(status)?.length ?? 0} ${STATUS_WORDS[status]}`}
          </ToggleButton>
        ))}
      </div>
      <SearchBox
        label="Filter rows"
        icon={Funnel}
        value={query}
        onChange={(text) => useImportPlace.setState({ query: text })}
      />
      <ActionMenu
        actions={[
          action('Check the shown rows again', canCheck ? shown.filter((row) => !isDone(row)) : [], check),
          action('Remove finished rows', rows.filter(isDone), remove),
          action('Remove duplicates and rows in state', rows.filter(isSpare), remove),
          action(shown === rows ? 'Remove all rows…' : 'Remove the shown rows…', shown, askToRemove),
        ]}
      >
        <IconButton icon={Ellipsis} label="More for the list" />
      </ActionMenu>
    </div>
  );
}

function Progress({ left, total }: { left: number; total: number }): ReactNode {
  const stopping = useRun((run) => run.stopping);
  const done = Math.max(0, total - left);
  return (
    <footer className="import-foot">
      <Spinner />
      <span className="count">{left > 0 ? `Checked ${done} of ${total}` : 'Updating the verdicts…'}</span>
      <ProgressBar className="progress grow" aria-label="Rows checked" value={done} maxValue={total || 1}>
        {({ percentage }) => <div style={{ width: `${percentage}%` }} />}
      </ProgressBar>
      <Button icon={Square} onPress={cancelRun} isDisabled={stopping}>
        {stopping ? 'Stopping…' : 'Cancel all'}
      </Button>
    </footer>
  );
}

function standingOf(rows: readonly ImportRowView[]): string {
  const [ready = 0, done = 0, out = 0] = [isReady, isDone, isRefused].map((is) => rows.filter(is).length);
  if (ready > 0) return `${ready} of ${rows.length} ready. Nothing is written yet.`;
  if (rows.some(isUnchecked)) return 'Checking reads the objects, and changes nothing.';
  if (done > 0) return `${countOf(done, 'row')} finished${out > 0 ? `, ${out} left out` : ''}.`;
  return out > 0 ? 'Nothing is ready. Select a row to see why.' : 'Nothing to import.';
}

function NextStep({ rows }: { rows: readonly ImportRowView[] }): ReactNode {
  const busy = useRun(isBusy);
  const isPlanning = useRun(isRunning);
  const [unchecked, ready, out] = [rows.filter(isUnchecked), rows.filter(isReady), rows.filter(isRefused)];
  const words = isPlanning ? 'A plan or an apply is running.' : standingOf(rows);
  return (
    <footer className="import-foot">
      <span className="muted grow ellipsis" role="status" title={words}>
        {words}
      </span>
      {out.length > 0 && (
        <Button icon={RotateCw} onPress={() => check(out)} isDisabled={busy}>
          Retry {out.length}
        </Button>
      )}
      {unchecked.length > 0 && (
        <Button variant="primary" icon={Play} onPress={() => check(unchecked)} isDisabled={busy}>
          Check {unchecked.length}
        </Button>
      )}
      {ready.length > 0 && (
        <Button
          variant={unchecked.length > 0 ? 'plain' : 'primary'}
          icon={Import}
          onPress={review}
          isDisabled={busy}
        >
          Import {ready.length}…
        </Button>
      )}
    </footer>
  );
}

export function ListView(): ReactNode {
  const { isLoaded, rows, activity } = useImportList();
  if (!isLoaded) return <Loading>Loading the list…</Loading>;
  if (rows.length === 0)
    return (
      <div className="import-column">
        <Problems />
        <Sources />
      </div>
    );
  return (
    <>
      <div className="import-column">
        <Toolbar rows={rows} />
        <Problems />
        <ListTable />
        {activity?.kind === 'checking' ? (
          <Progress left={rows.filter(isUnderWay).length} total={activity.total} />
        ) : (
          <NextStep rows={rows} />
        )}
      </div>
      <SidePane label="Selected row" side="right" className="inspector import-inspector narrow-lines">
        <RowInspector />
      </SidePane>
    </>
  );
}
