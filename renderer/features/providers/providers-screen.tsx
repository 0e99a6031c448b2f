import './providers.css';
import { Cable, Download, FolderPlus, Funnel, Plug, Plus, RefreshCw } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import type { CatalogView } from '../../../electron/common/contract/providers.ts';
import { ActionMenu } from '../../components/action-menu.tsx';
import { Button } from '../../components/buttons.tsx';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { Loading, Placeholder } from '../../components/placeholder.tsx';
import { matches, SearchBox } from '../../components/search-box.tsx';
import { SideList } from '../../components/side-list.tsx';
import { SidePane } from '../../components/side-pane.tsx';
import { showDialog } from '../../stores/debugging.ts';
import { chooseVersion, useInstalled } from '../../stores/installs.ts';
import { addProvider, choose, chooseAndOpen } from '../../stores/opening.ts';
import { useWorkspace } from '../../stores/workspace.ts';
import { addFolder } from './actions.tsx';
import { PLACES_ID, reloadCatalog, selectItem, useCatalog, useFreshCatalog } from './catalog-store.ts';
import { sectionsOf } from './provider-items.tsx';

function AddMenu(): ReactNode {
  const hasWorkspace = useWorkspace(({ workspace }) => workspace !== undefined);
  return (
    <ActionMenu
      actions={[
        { label: 'Install a provider…', icon: Download, run: () => chooseVersion() },
        hasWorkspace
          ? { label: 'Add a provider binary…', icon: Plug, run: () => choose('binary', addProvider) }
          : { label: 'Open a provider binary…', icon: Plug, run: () => chooseAndOpen('binary') },
        { label: 'Attach to a provider…', icon: Cable, run: () => showDialog('attach') },
        { label: 'Add a folder of providers…', icon: FolderPlus, run: addFolder },
        { label: 'Search again', icon: RefreshCw, run: reloadCatalog },
      ]}
    >
      <Button icon={Plus}>Add</Button>
    </ActionMenu>
  );
}

function NoProviders(): ReactNode {
  return (
    <Placeholder
      icon={Plug}
      title="No provider was found"
      text="Install one, add a folder that holds some, or drop a provider binary on this window."
    >
      <div className="row">
        <Button variant="primary" icon={Download} onPress={() => chooseVersion()}>
          Install a provider…
        </Button>
        <Button icon={FolderPlus} onPress={addFolder}>
          Add a folder…
        </Button>
      </div>
    </Placeholder>
  );
}

function Catalog({ catalog }: { catalog: CatalogView }): ReactNode {
  const { selected, failure } = useCatalog();
  const [query, setQuery] = useState('');
  const sections = useMemo(() => sectionsOf(catalog), [catalog]);
  const shown = useMemo(
    () =>
      sections.map(({ id, items }) => ({ id, items: items.filter(({ words }) => matches(words, query)) })),
    [sections, query],
  );
  const all = sections.flatMap(({ items }) => items);
  const current =
    all.find(({ id }) => id === selected) ??
    all.find(({ needsAttention }) => needsAttention) ??
    all.find(({ id }) => id !== PLACES_ID);
  const currentId = current?.id;
  // It stays on show once its problem is solved.
  useEffect(() => {
    if (currentId) selectItem(currentId);
  }, [currentId]);
  // A requirement's own problems include these.
  const problems = currentId?.startsWith('needed ') ? [] : catalog.problems;
  return (
    <>
      <SidePane label="Provider list" side="left" className="sidebar provider-list">
        <div className="side-tools">
          <SearchBox label="Filter" icon={Funnel} value={query} onChange={setQuery} />
          <AddMenu />
        </div>
        <SideList
          label="Providers"
          sections={shown}
          selected={currentId}
          onSelect={({ id }) => selectItem(id)}
          whenEmpty="No provider matches."
        />
      </SidePane>
      <div className="pane stack" tabIndex={0} role="group" aria-label="Details">
        <DiagnosticList diagnostics={failure ?? problems} />
        {current?.detail ?? <NoProviders />}
      </div>
    </>
  );
}

/** Works with and without a workspace. */
export function ProvidersScreen(): ReactNode {
  useFreshCatalog();
  useEffect(() => useInstalled.subscribe(() => void reloadCatalog()), []);
  const { view, failure } = useCatalog();
  if (view) return <Catalog catalog={view} />;
  if (!failure) return <Loading>Looking for providers…</Loading>;
  return (
    <div className="pane stack">
      <DiagnosticList diagnostics={failure} />
      <div>
        <Button icon={RefreshCw} onPress={reloadCatalog}>
          Search again
        </Button>
      </div>
    </div>
  );
}
