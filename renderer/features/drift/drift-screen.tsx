import './drift.css';
import { Database, FileInput, FileSearch, RefreshCw, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { Badge } from '../../components/badges.tsx';
import { Button, IconButton } from '../../components/buttons.tsx';
import { FileBar } from '../../components/file-bar.tsx';
import { Placeholder } from '../../components/placeholder.tsx';
import { attempt } from '../../stores/failure.ts';
import {
  chooseStateFile,
  closeStateFile,
  openStateFile,
  type StateFileTab,
  useStateFile,
} from '../../stores/state-file.ts';
import { DriftTab } from './drift-tab.tsx';
import { ObjectsTab } from './objects-tab.tsx';
import { ProvidersTab } from './providers-tab.tsx';
import { cancelRefresh, canRefresh, startRefresh } from './refresh.tsx';

/** One button, so that the keyboard stays on it. */
function RefreshButton(): ReactNode {
  const isRunning = useStateFile(({ progress }) => progress !== undefined);
  const isReady = useStateFile(canRefresh);
  return (
    <Button
      variant={isRunning ? 'plain' : 'primary'}
      icon={isRunning ? Square : RefreshCw}
      isDisabled={!isRunning && !isReady}
      onPress={isRunning ? cancelRefresh : startRefresh}
    >
      {isRunning ? 'Cancel' : 'Refresh'}
    </Button>
  );
}

export function DriftScreen(): ReactNode {
  const file = useStateFile((state) => state.file);
  const setup = useStateFile((state) => state.setup);
  const tab = useStateFile((state) => state.tab);
  const drifted = useStateFile(({ drift }) => (drift ? drift.counts.changed + drift.counts.vanished : 0));
  const isRunning = useStateFile(({ progress }) => progress !== undefined);
  if (!file || !setup) {
    return (
      <Placeholder
        icon={FileSearch}
        title="No state file is open"
        text="Browse any state without its configuration, and see what has changed since it was written."
      >
        <Button variant="primary" onPress={chooseStateFile}>
          Open a state file…
        </Button>
      </Placeholder>
    );
  }
  const missing = setup.providers?.filter(({ schema }) => !schema).length ?? 0;
  const details = [
    file.location,
    `serial ${file.serial}`,
    file.cliVersion && `written by ${file.cliVersion}`,
  ];
  return (
    <Tabs
      className="state-file"
      selectedKey={tab}
      onSelectionChange={(key) => useStateFile.setState({ tab: key as StateFileTab })}
    >
      <FileBar
        icon={Database}
        name={file.name}
        details={details.filter(Boolean).join(' · ')}
        onClose={closeStateFile}
      >
        <IconButton
          icon={FileInput}
          label="Read the file again"
          isDisabled={isRunning}
          onPress={() => attempt(() => openStateFile(file.path))}
        />
      </FileBar>
      <div className="state-file-tabs">
        <TabList className="tabs" aria-label="Views of the state file">
          <Tab id="objects">
            Objects <Badge>{file.objectCount.toLocaleString('en')}</Badge>
          </Tab>
          <Tab id="providers">Providers {missing > 0 && <Badge tone="destroy">{missing} missing</Badge>}</Tab>
          <Tab id="drift">
            Drift {drifted > 0 && <Badge tone="update">{drifted.toLocaleString('en')}</Badge>}
          </Tab>
        </TabList>
        <RefreshButton />
      </div>
      <TabPanel id="objects">
        <ObjectsTab key={file.path} {...{ file, setup }} />
      </TabPanel>
      <TabPanel id="providers">
        <ProvidersTab key={file.path} setup={setup} />
      </TabPanel>
      <TabPanel id="drift">
        <DriftTab />
      </TabPanel>
    </Tabs>
  );
}
