import './upgrade.css';
import { ArrowLeftRight, FlaskConical, GitCompareArrows, Square } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import type { BinaryChoice } from '../../../electron/common/contract/upgrades.ts';
import { Button, IconButton } from '../../components/buttons.tsx';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { Placeholder } from '../../components/placeholder.tsx';
import { useDebugging } from '../../stores/debugging.ts';
import { attempt } from '../../stores/failure.ts';
import { useWorkspace } from '../../stores/workspace.ts';
import { BinaryPicker, nameOf } from './binary-picker.tsx';
import { RebuildChanges } from './rebuild-changes.tsx';
import { RehearsalPane } from './rehearsal-pane.tsx';
import { SchemaChanges } from './schema-changes.tsx';
import {
  cancelRehearsal,
  choose,
  chosenPair,
  isRehearsing,
  loadChoices,
  pickFile,
  rehearse,
  swapSides,
  useUpgrade,
} from './upgrade-store.ts';

const OFFERED = 3;

/** Later versions, on this machine, of the providers in use. */
function laterVersions(choices: readonly BinaryChoice[]): BinaryChoice[] {
  const inUse = new Map(
    choices.filter(({ origin }) => origin === 'workspace').map(({ type, version }) => [type, version]),
  );
  const later = choices.filter(({ type, version, blocked }) => {
    const current = inUse.get(type);
    return !blocked && current && version && version.localeCompare(current, 'en', { numeric: true }) > 0;
  });
  return [...new Map(later.map((choice) => [nameOf(choice), choice])).values()].slice(0, OFFERED);
}

function NoPair(): ReactNode {
  const side = useUpgrade(({ old }) => (old === undefined ? 'old' : 'new'));
  const choices = useUpgrade((state) => state.choices.value) ?? [];
  return (
    <Placeholder
      icon={GitCompareArrows}
      title="See what an upgrade changes"
      text="Choose two binaries of a provider to compare their schemas, then rehearse this workspace with the new one."
    >
      <div className="row">
        {side === 'new' &&
          laterVersions(choices).map((choice) => (
            <Button key={choice.path} variant="primary" onPress={() => void choose('new', choice)}>
              Compare with {nameOf(choice)}
            </Button>
          ))}
        <Button onPress={() => void attempt(() => pickFile(side))}>Choose the {side} binary…</Button>
      </div>
    </Placeholder>
  );
}

function Comparison(): ReactNode {
  const tab = useUpgrade((state) => state.tab);
  const failure = useUpgrade(({ choices }) => choices.failure);
  const hasPair = useUpgrade((state) => chosenPair(state) !== undefined);
  const isBusy = useUpgrade(isRehearsing);
  const inUse = useWorkspace(({ providers }) =>
    JSON.stringify(providers?.map(({ path, status }) => [path, status === 'blocked'])),
  );
  // oxlint-disable-next-line react/exhaustive-effect-dependencies -- the choices follow the workspace's providers.
  useEffect(() => void loadChoices(), [inUse]);
  return (
    <Tabs
      className="upgrade"
      selectedKey={tab}
      onSelectionChange={(key) => useUpgrade.setState({ tab: key === 'schema' ? 'schema' : 'rehearsal' })}
    >
      <header className="upgrade-head">
        <h1>Upgrade</h1>
        <BinaryPicker side="old" />
        <IconButton
          icon={ArrowLeftRight}
          label="Swap old and new"
          isDisabled={isBusy}
          onPress={() => void swapSides()}
        />
        <BinaryPicker side="new" />
        <span className="grow" />
        <Button
          variant={isBusy ? 'plain' : 'primary'}
          icon={isBusy ? Square : FlaskConical}
          isDisabled={!hasPair}
          onPress={() => void attempt(isBusy ? cancelRehearsal : rehearse)}
        >
          {isBusy ? 'Cancel rehearsal' : 'Rehearse'}
        </Button>
      </header>
      <DiagnosticList diagnostics={failure} />
      <TabList className="tabs" aria-label="Upgrade">
        <Tab id="schema">Schema changes</Tab>
        <Tab id="rehearsal">Rehearsal</Tab>
      </TabList>
      <TabPanel id="schema" className="upgrade-panel">
        {hasPair ? <SchemaChanges /> : <NoPair />}
      </TabPanel>
      <TabPanel id="rehearsal" className="upgrade-panel">
        {hasPair ? <RehearsalPane /> : <NoPair />}
      </TabPanel>
    </Tabs>
  );
}

export function UpgradeScreen(): ReactNode {
  const rebuild = useDebugging(({ rebuilds, shownRebuild }) =>
    rebuilds.find(({ name }) => name === shownRebuild),
  );
  return rebuild ? <RebuildChanges rebuild={rebuild} /> : <Comparison />;
}
