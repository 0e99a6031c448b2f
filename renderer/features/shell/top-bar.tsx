import { ChevronDown, FolderInput, FolderOpen, House, Plug } from 'lucide-react';
import { type KeyboardEvent as ReactKeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { Button } from 'react-aria-components';
import { ActionMenu } from '../../components/action-menu.tsx';
import { SearchBox } from '../../components/search-box.tsx';
import { useNavigation } from '../../stores/navigation.ts';
import { addProvider, choose, chooseAndOpen, closeWorkspace, moveScratch } from '../../stores/opening.ts';
import { isBusy, useRun } from '../../stores/run.ts';
import { useWorkspace } from '../../stores/workspace.ts';
import { RunButtons } from './run-buttons.tsx';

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
        <strong>{workspace.name}</strong>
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
  document.querySelector<HTMLElement>('.type-list [role=option]')?.focus();
}

function TypeSearch(): ReactNode {
  const query = useNavigation(({ typeQuery }) => typeQuery);
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const focusOnShortcut = (event: KeyboardEvent): void => {
      if (event.key === 'k' && (event.ctrlKey || event.metaKey)) input.current?.select();
    };
    window.addEventListener('keydown', focusOnShortcut);
    return () => window.removeEventListener('keydown', focusOnShortcut);
  }, []);
  return (
    <SearchBox
      ref={input}
      label="Search types"
      hint={navigator.userAgent.includes('Macintosh') ? '⌘ K' : 'Ctrl K'}
      value={query}
      onChange={(typeQuery) => useNavigation.setState({ typeQuery, ...(typeQuery && { screen: 'schema' }) })}
      onKeyDown={enterResults}
    />
  );
}

export function TopBar(): ReactNode {
  return (
    <header className="top-bar">
      <WorkspaceMenu />
      <TypeSearch />
      <RunButtons />
    </header>
  );
}
