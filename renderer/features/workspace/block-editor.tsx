import { BookOpen, Database } from 'lucide-react';
import { memo, type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import type { StateObjectView } from '../../../electron/common/contract/runs.ts';
import { nearestFieldPath } from '../../../electron/common/forms/field-paths.ts';
import { META_SCHEMAS } from '../../../electron/common/forms/language-schemas.ts';
import { attributeNamed } from '../../../electron/common/forms/outline.ts';
import type { BlockSchema } from '../../../electron/common/schema/schema.ts';
import { blockName } from '../../../electron/common/syntax/literal.ts';
import { type Diagnostic, hasErrors } from '../../../electron/common/values/diagnostics.ts';
import { type Path, stepSelector } from '../../../electron/common/values/path.ts';
import { AbsentProvider } from '../../components/absent-provider.tsx';
import { AddressTitle, Badge } from '../../components/badges.tsx';
import { Button } from '../../components/buttons.tsx';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { Loading, Placeholder } from '../../components/placeholder.tsx';
import { StateObject } from '../../components/state-object.tsx';
import { focusField, showScreen, showType, useNavigation } from '../../stores/navigation.ts';
import { concerns, useProblems } from '../../stores/problems.ts';
import { showProblemInEditor, useSoughtProblem } from '../../stores/show-problem.ts';
import type { OpenBlock } from '../../stores/source.ts';
import { useStoredState } from '../../stores/state.ts';
import { hasSchema, useWorkspace } from '../../stores/workspace.ts';
import { BlockMenu } from './block-menu.tsx';
import { BlockTabs, type TabName, tabsOf } from './block-tabs.tsx';
import { BlockForm, NO_SCHEMA } from './block-form.tsx';
import { RenameOffer, WaitingNote } from './form-notes.tsx';
import { typeOf, useFormSchema } from './use-form-schema.ts';
import { VariableValue } from './variable-value.tsx';

const SHOWN_INSTANCES = 20;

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

export const BlockEditor = memo(function BlockEditor({ open }: { open: OpenBlock }): ReactNode {
  const { entry, status } = open;
  const { block } = entry;
  const type = typeOf(block);
  const { value: schema, failure } = useFormSchema(block);
  const isLoading = type !== undefined && !schema && !failure;
  const isWaiting = status === 'waiting' || open.file.diagnostics.length > 0;
  const absent = useWorkspace(({ providers }) =>
    providers?.find((each) => each.name === type?.provider && !hasSchema(each)),
  );
  const problems = useProblems().filter(
    (problem) =>
      !isWaiting &&
      concerns(problem, entry) &&
      !absent?.problems.some(({ summary }) => summary === problem.summary),
  );
  const objects =
    useStoredState(({ view }) => view?.objects)?.filter((object) => object.block === entry.address) ?? [];
  const meta = META_SCHEMAS.get(block.type);
  const metaNames = new Set(meta && [...meta.attributes.keys(), ...meta.blocks.keys()]);
  const written = [...block.body.attributes.map(({ name }) => name), ...block.body.blocks.map(blockName)];
  const repetition = meta && ['count', 'for_each'].find((name) => attributeNamed(block, name));

  const [chosenTab, setTab] = useState<TabName>('arguments');
  const tab = tabsOf(block.type).includes(chosenTab) ? chosenTab : 'arguments';
  const isMeta = ([first]: Path): boolean =>
    first !== undefined && metaNames.has(String(stepSelector(first)));
  const focus = useNavigation((navigation) => navigation.focus);
  const wantedTab = focus?.length ? (isMeta(focus) ? 'lifecycle' : 'arguments') : tab;
  if (wantedTab !== tab) setTab(wantedTab);

  const sought = useSoughtProblem(({ problem }) => problem);
  const seek = useEffectEvent((problem: Diagnostic) => {
    useSoughtProblem.setState({ problem: undefined });
    const inMeta = meta ? nearestFieldPath(block, meta, problem) : [];
    const path = isMeta(inMeta) ? inMeta : nearestFieldPath(block, schema ?? NO_SCHEMA, problem);
    if (path.length > 0) focusField(path);
    else showProblemInEditor(problem);
  });
  useEffect(() => {
    if (sought && !isLoading) seek(sought);
  }, [sought, isLoading]);

  const form = (
    shown: BlockSchema | undefined,
    elsewhere: ReadonlySet<string>,
    allowsDynamic: boolean,
  ): ReactNode => (
    <fieldset className="stack" disabled={isWaiting}>
      <BlockForm {...{ entry, problems, elsewhere, allowsDynamic }} schema={shown ?? NO_SCHEMA} />
    </fieldset>
  );
  const panels: Record<TabName, ReactNode> = {
    arguments: (
      <>
        {absent ? (
          <AbsentProvider
            provider={absent}
            consequence="Without its schema, the form shows only what is written."
          />
        ) : (
          !hasErrors(problems) && <DiagnosticList diagnostics={failure} />
        )}
        {isLoading ? <Loading>Reading the schema…</Loading> : form(schema, metaNames, type !== undefined)}
      </>
    ),
    value: <VariableValue name={block.labels[0]?.value ?? ''} />,
    state: <Instances objects={objects} />,
    lifecycle: form(meta, new Set(written).difference(metaNames), false),
  };
  return (
    <div className="pane editor">
      <header className="pane-head">
        <AddressTitle address={entry.key} />
        {repetition && <Badge tone="accent">{repetition}</Badge>}
        <span className="grow" />
        {type && schema && (
          <Button icon={BookOpen} onPress={() => showType(type)}>
            Schema
          </Button>
        )}
        {status !== 'unwritten' && <BlockMenu entry={entry} objects={objects} isWaiting={isWaiting} />}
      </header>
      <BlockTabs blockType={block.type} selected={tab} onSelect={setTab}>
        {panels[tab]}
      </BlockTabs>
      <div className="form-notes" role="status">
        {isWaiting ? <WaitingNote file={open.file} /> : <RenameOffer open={open} />}
      </div>
    </div>
  );
});
