import { BookOpen, Bomb, Crosshair, Database, Ellipsis, Replace, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { type OutlineEntry, providerNameOf } from '../../../electron/common/forms/outline.ts';
import { rewritten } from '../../../electron/common/forms/rewrite.ts';
import { blockSchema } from '../../../electron/common/schema/build.ts';
import { removeBlock } from '../../../electron/common/syntax/edit.ts';
import type { StateObjectView } from '../../../electron/common/contract/views.ts';
import { ActionMenu } from '../../components/action-menu.tsx';
import { AddressTitle } from '../../components/badges.tsx';
import { Button, IconButton } from '../../components/buttons.tsx';
import { askFirst } from '../../components/confirmation.tsx';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { Loading, Placeholder } from '../../components/placeholder.tsx';
import { StateObject } from '../../components/state-object.tsx';
import { useDocuments, writeFile } from '../../stores/documents.ts';
import { showScreen, showType, type TypeReference } from '../../stores/navigation.ts';
import { concerns, useProblems } from '../../stores/problems.ts';
import { isBusy, startPlan, useRun } from '../../stores/run.ts';
import { useBlockSchema } from '../../stores/schemas.ts';
import { useStoredState } from '../../stores/state.ts';
import { BlockForm } from './form/block-form.tsx';
import { PlannedChange } from './planned-change.tsx';
import { SourcePane } from './source-pane.tsx';

const SHOWN_INSTANCES = 20;
/** Blocks that no provider describes show their arguments as expressions. */
const NO_SCHEMA = blockSchema({});

function typeOf({ block }: OutlineEntry): TypeReference | undefined {
  const { type: kind, labels } = block;
  const type = labels[0]?.value;
  const provider = providerNameOf(block);
  return type && provider && (kind === 'resource' || kind === 'data' || kind === 'provider')
    ? { provider, kind, type }
    : undefined;
}

function askToDelete({ key, file }: OutlineEntry, exists: boolean): void {
  askFirst({
    title: `Delete ${key}?`,
    body: (
      <p>{`Its block is removed from ${file.name}.${exists ? ' The next plan will destroy what it created.' : ''}`}</p>
    ),
    action: 'Delete',
    danger: true,
    run: () => {
      // The file may have changed while the question was open.
      const current = useDocuments.getState().outline.find((entry) => entry.key === key);
      if (current) writeFile(rewritten(current.file, removeBlock(current.file.text, current.block)));
    },
  });
}

function BlockMenu({
  entry,
  objects,
}: {
  entry: OutlineEntry;
  objects: readonly StateObjectView[];
}): ReactNode {
  const disabled = useRun(isBusy);
  const targets = [entry.address];
  const replace = objects.filter(({ managed, deposed }) => managed && !deposed).map(({ id }) => id);
  const exists = replace.length > 0;
  return (
    <ActionMenu
      actions={[
        entry.block.type === 'resource' && {
          label: 'Plan only this',
          icon: Crosshair,
          disabled,
          run: () => startPlan({ targets }),
        },
        exists && { label: 'Plan to replace it', icon: Replace, disabled, run: () => startPlan({ replace }) },
        exists && {
          label: 'Plan to destroy it',
          icon: Bomb,
          disabled,
          run: () => startPlan({ mode: 'destroy', targets }),
        },
        { label: 'Delete block…', icon: Trash2, danger: true, run: () => askToDelete(entry, exists) },
      ]}
    >
      <IconButton className="button plain" icon={Ellipsis} label="Block actions" />
    </ActionMenu>
  );
}

function Instances({ objects }: { objects: readonly StateObjectView[] }): ReactNode {
  if (objects.length === 0)
    return (
      <Placeholder icon={Database} title="Not in state" text="It appears here once it has been applied." />
    );
  return (
    <div className="instances">
      {objects.slice(0, SHOWN_INSTANCES).map((object) => (
        <StateObject key={object.id} object={object} />
      ))}
      {objects.length > SHOWN_INSTANCES && (
        <Button onPress={() => showScreen('state')}>See all {objects.length} instances</Button>
      )}
    </div>
  );
}

export function BlockEditor({ entry, isWritten }: { entry: OutlineEntry; isWritten: boolean }): ReactNode {
  const type = typeOf(entry);
  const { value: schema, failure } = useBlockSchema(type);
  const isLoading = type !== undefined && !schema && !failure;
  const problems = useProblems().filter((problem) => concerns(problem, entry));
  const objects =
    useStoredState(({ view }) => view?.objects)?.filter(({ block }) => block === entry.address) ?? [];
  return (
    <>
      <Tabs className="pane editor">
        <header className="pane-head">
          <AddressTitle address={entry.key} />
          <span className="grow" />
          {type && schema && (
            <Button icon={BookOpen} onPress={() => showType(type)}>
              Schema
            </Button>
          )}
          {isWritten && <BlockMenu entry={entry} objects={objects} />}
        </header>
        <TabList className="tabs" aria-label="Views of the block">
          <Tab id="arguments">Arguments</Tab>
          {type && type.kind !== 'provider' && <Tab id="state">State</Tab>}
        </TabList>
        <TabPanel id="arguments" className="stack">
          <DiagnosticList diagnostics={failure} />
          {isLoading ? (
            <Loading>Reading the schema…</Loading>
          ) : (
            <BlockForm entry={entry} schema={schema ?? NO_SCHEMA} problems={problems} />
          )}
        </TabPanel>
        <TabPanel id="state">
          <Instances objects={objects} />
        </TabPanel>
      </Tabs>
      <aside className="inspector">
        {!isLoading && <SourcePane entry={entry} isWritten={isWritten} schema={schema} problems={problems} />}
        <PlannedChange address={entry.address} />
      </aside>
    </>
  );
}
