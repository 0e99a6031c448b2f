import './import.css';
import { FileSpreadsheet, Plus } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { Button } from '../../components/buttons.tsx';
import { call } from '../../stores/bridge.ts';
import { takesText } from '../../stores/documents.ts';
import { showFailure } from '../../stores/failure.ts';
import { useStoredState } from '../../stores/state.ts';
import { chooseFile } from './actions.ts';
import { ImportDialogs } from './dialogs.tsx';
import { DiscoveryView } from './discovery-view.tsx';
import { showTab, type Tab as TabName, useImportList, useImportPlace } from './list-store.ts';
import { ListView } from './list-view.tsx';
import { PasteView } from './paste-view.tsx';
import { ProvidersContext, useLoadedProviders } from './use-providers.ts';

/** Text that is pasted outside a field is meant as rows. */
function catchPaste(event: ClipboardEvent): void {
  const { target, clipboardData } = event;
  const text = clipboardData?.getData('text/plain') ?? '';
  if (takesText(target) || text.trim() === '' || useImportPlace.getState().dialog) return;
  event.preventDefault();
  useImportPlace.setState(({ pasted }) => ({
    tab: 'paste',
    pasted: pasted ? `${pasted.trimEnd()}\n${text}` : text,
  }));
}

export function ImportScreen(): ReactNode {
  const tab = useImportPlace((place) => place.tab);
  const count = useImportList(({ rows }) => rows.length);
  const stateVersion = useStoredState(({ view }) => view?.version);
  useEffect(() => void call('markImportRows').catch(showFailure), [stateVersion]);
  useEffect(() => {
    document.addEventListener('paste', catchPaste);
    return () => document.removeEventListener('paste', catchPaste);
  }, []);
  return (
    <ProvidersContext value={useLoadedProviders()}>
      <Tabs className="import-screen" selectedKey={tab} onSelectionChange={(key) => showTab(key as TabName)}>
        <header className="import-head">
          <h1>Import</h1>
          <TabList className="tabs" aria-label="Import">
            <Tab id="list">List {count > 0 && <span className="badge">{count}</span>}</Tab>
            <Tab id="paste">Paste</Tab>
            <Tab id="discover">Discover</Tab>
          </TabList>
          <span className="grow" />
          <Button icon={FileSpreadsheet} onPress={chooseFile}>
            Add a file…
          </Button>
          <Button icon={Plus} onPress={() => showTab('list', 'row')}>
            Add a row…
          </Button>
        </header>
        <TabPanel id="list">
          <ListView />
        </TabPanel>
        <TabPanel id="paste">
          <PasteView />
        </TabPanel>
        <TabPanel id="discover">
          <DiscoveryView />
        </TabPanel>
      </Tabs>
      <ImportDialogs />
    </ProvidersContext>
  );
}
