import { ChevronDown, FolderInput, FolderOpen, House, Plug, SquareChevronRight } from 'lucide-react';
import { type KeyboardEvent as ReactKeyboardEvent, type ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { ActionMenu } from '../../components/action-menu.tsx';
import { SearchBox } from '../../components/search-box.tsx';
import { useNavigation } from '../../stores/navigation.ts';
import { addProvider, choose, chooseAndOpen, closeWorkspace, moveScratch } from '../../stores/opening.ts';
import { isBusy, useRun } from '../../stores/run.ts';
import { openFirstResult } from '../../stores/schema-browser.ts';
import { prepareSearch } from '../../stores/schemas.ts';
import { shortcutText } from '../../stores/shortcuts.ts';
import { useWorkspace } from '../../stores/workspace.ts';
import { showPalette } from './palette.tsx';
import { RunButtons } from './run-buttons.tsx';

export const TYPE_SEARCH_SHORTCUT = 'CmdOrCtrl+T';
export const PALETTE_SHORTCUT = 'CmdOrCtrl+K';

export const focusTypeSearch = (): void =>
  document.querySelector<HTMLInputElement>('.top-search input')?.select();

function WorkspaceMenu(): ReactNode {
  const workspace = useWorkspace((state) => state.workspace);
  const disabled = useRun(isBusy);
  if (!workspace) return undefined;
  return (
    <ActionMenu
      placement="bottom start"
      actions={[
        workspace.scratch && { label: 'Move to a folder…', icon: FolderInput, run: moveScratch, disabled },
        { label: 'Add a provider binary…', icon: Plug, run: () => choose('binary', addProvider), disabled },
        { label: 'Open another folder…', icon: FolderOpen, run: () => chooseAndOpen('folder'), disabled },
        { label: 'Close workspace', icon: House, run: closeWorkspace, disabled },
      ]}
    >
      <Button className="workspace-name" aria-label={`Workspace ${workspace.name}`}>
        <FolderOpen />
        <strong className="ellipsis">{workspace.name}</strong>
        <span className="muted ellipsis" title={workspace.folder}>
          {workspace.scratch ? 'Scratch workspace' : workspace.location}
        </span>
        <ChevronDown className="muted" />
      </Button>
    </ActionMenu>
  );
}

/** The results are the schema screen's list. */
function enterResults(event: ReactKeyboardEvent): void {
  if (event.key !== 'ArrowDown' && event.key !== 'Enter') return;
  event.preventDefault();
  openFirstResult();
}

function TypeSearch(): ReactNode {
  const query = useNavigation(({ typeQuery }) => typeQuery);
  return (
    <SearchBox
      label="Search types"
      hint={shortcutText(TYPE_SEARCH_SHORTCUT)}
      value={query}
      onChange={(typeQuery) => useNavigation.setState({ typeQuery, ...(typeQuery && { screen: 'schema' }) })}
      onKeyDown={enterResults}
      onFocus={prepareSearch}
    />
  );
}

export function TopBar(): ReactNode {
  return (
    <header className="top-bar">
      <WorkspaceMenu />
      <div className="top-search">
        <TypeSearch />
        <Button
          className="button plain palette-button"
          aria-label="Command palette"
          onPress={() => showPalette('')}
        >
          <SquareChevronRight />
          <kbd>{shortcutText(PALETTE_SHORTCUT)}</kbd>
        </Button>
      </div>
      <RunButtons />
    </header>
  );
}
