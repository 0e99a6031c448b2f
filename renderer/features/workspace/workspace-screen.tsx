import './workspace.css';
import { Boxes, Funnel, Plus } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { type OutlineEntry, outlineOf, type ParsedFile } from '../../../electron/common/forms/outline.ts';
import { withBlock } from '../../../electron/common/forms/rewrite.ts';
import { isError } from '../../../electron/common/values/diagnostics.ts';
import { ChangeSymbol } from '../../components/badges.tsx';
import { Button } from '../../components/buttons.tsx';
import { ErrorBoundary } from '../../components/error-boundary.tsx';
import { Placeholder } from '../../components/placeholder.tsx';
import { matches, SearchBox } from '../../components/search-box.tsx';
import { type SideItem, SideList } from '../../components/side-list.tsx';
import { useDocuments } from '../../stores/documents.ts';
import { showBlock, showScreen, useNavigation } from '../../stores/navigation.ts';
import { concerns, useProblems } from '../../stores/problems.ts';
import { useFreshPlan } from '../../stores/run.ts';
import { useWorkspace } from '../../stores/workspace.ts';
import { BlockEditor } from './block-editor.tsx';

const PROVIDER_PREFIX = 'provider.';
const SECTIONS = ['Providers', 'Resources', 'Data sources', 'Variables and outputs', 'Other blocks'] as const;
const SECTION_OF = new Map<string, (typeof SECTIONS)[number]>([
  ['provider', 'Providers'],
  ['resource', 'Resources'],
  ['data', 'Data sources'],
  ['variable', 'Variables and outputs'],
  ['locals', 'Variables and outputs'],
  ['output', 'Variables and outputs'],
]);

/** A provider without a block gets its form all the same; the block is written with the first value. */
function unwrittenSettings(files: readonly ParsedFile[], key: string | undefined): OutlineEntry | undefined {
  if (!key?.startsWith(PROVIDER_PREFIX) || files.some(({ diagnostics }) => diagnostics.length > 0))
    return undefined;
  return outlineOf([withBlock(files, 'provider', [key.slice(PROVIDER_PREFIX.length)])]).find(
    (entry) => entry.key === key,
  );
}

function BlockList({ selected }: { selected: string | undefined }): ReactNode {
  const outline = useDocuments((documents) => documents.outline);
  const providers = useWorkspace((state) => state.providers);
  const problems = useProblems();
  const plan = useFreshPlan();
  const [filter, setFilter] = useState('');
  const sections = useMemo(() => {
    const errors = problems.filter(isError);
    const changes = new Map(plan?.changes.map(({ block, kind }) => [block, kind]));
    const written = outline.map((entry): SideItem & { section: string } => {
      const kind = changes.get(entry.address);
      return {
        id: entry.key,
        label: entry.key.replace(/^(?:provider|data)\./, ''),
        section: SECTION_OF.get(entry.block.type) ?? 'Other blocks',
        mark: kind && <ChangeSymbol kind={kind} />,
        note: errors.some((error) => concerns(error, entry)) && (
          <span className="error-mark" title="Has errors" />
        ),
      };
    });
    const unwritten = (providers ?? [])
      .map(({ name }) => ({ id: PROVIDER_PREFIX + name, label: name, section: 'Providers' }))
      .filter(({ id }) => !outline.some(({ key }) => key === id));
    const items = [...written, ...unwritten].filter(({ id }) => matches(id, filter));
    return SECTIONS.map((id) => {
      const own = items.filter(({ section }) => section === id);
      return { id, items: id === 'Providers' ? own.sort((a, b) => a.label.localeCompare(b.label)) : own };
    });
  }, [outline, providers, problems, plan, filter]);
  return (
    <aside className="sidebar">
      <div className="side-tools">
        <SearchBox label="Filter blocks" icon={Funnel} value={filter} onChange={setFilter} />
        <Button icon={Plus} onPress={() => showScreen('schema')}>
          Add
        </Button>
      </div>
      <SideList
        label="Blocks"
        sections={sections}
        selected={selected}
        onSelect={({ id }) => showBlock(id)}
        whenEmpty={filter && 'No block matches.'}
      />
    </aside>
  );
}

export function WorkspaceScreen(): ReactNode {
  const files = useDocuments((documents) => documents.files);
  const outline = useDocuments((documents) => documents.outline);
  const wanted = useNavigation(({ block }) => block);
  const written = outline.find(({ key }) => key === wanted);
  const unwritten = written ? undefined : unwrittenSettings(files, wanted);
  const entry =
    written ?? unwritten ?? outline.find(({ block }) => block.type === 'resource' || block.type === 'data');
  return (
    <>
      <BlockList selected={entry?.key} />
      {entry ? (
        <ErrorBoundary key={entry.key}>
          <BlockEditor entry={entry} isWritten={entry !== unwritten} />
        </ErrorBoundary>
      ) : (
        <Placeholder
          icon={Boxes}
          title="No resources yet"
          text="Pick a type from a provider's schema, and fill in its form."
        >
          <Button onPress={() => showScreen('schema')}>Browse types</Button>
        </Placeholder>
      )}
    </>
  );
}
