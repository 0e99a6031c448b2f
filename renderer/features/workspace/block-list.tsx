import { Funnel } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import { type ChangeKind, countOf } from '../../../electron/common/changes/describe.ts';
import { isError } from '../../../electron/common/values/diagnostics.ts';
import { ChangeSymbol } from '../../components/badges.tsx';
import { matches, SearchBox } from '../../components/search-box.tsx';
import { SideList } from '../../components/side-list.tsx';
import { useDocuments } from '../../stores/documents.ts';
import { showBlock } from '../../stores/navigation.ts';
import { concerns, useProblems } from '../../stores/problems.ts';
import { useFreshPlan } from '../../stores/run.ts';
import { useStoredState } from '../../stores/state.ts';
import { useWorkspace } from '../../stores/workspace.ts';
import { AddMenu } from './add-menu.tsx';

export const PROVIDER_PREFIX = 'provider.';
const SECTIONS = [
  'Providers',
  'Resources',
  'Data sources',
  'Modules',
  'Variables and outputs',
  'Other blocks',
] as const;
const SECTION_OF = new Map<string, (typeof SECTIONS)[number]>([
  ['provider', 'Providers'],
  ['resource', 'Resources'],
  ['ephemeral', 'Resources'],
  ['data', 'Data sources'],
  ['module', 'Modules'],
  ['variable', 'Variables and outputs'],
  ['locals', 'Variables and outputs'],
  ['output', 'Variables and outputs'],
]);

interface Row {
  readonly id: string;
  readonly section: (typeof SECTIONS)[number];
  readonly change?: ChangeKind;
  readonly hasErrors?: boolean;
  /** How many objects in state come from it, if it can make several. */
  readonly objects?: number;
}

// Each keystroke makes a new outline but seldom another list, and a long list is slow to build.
const Rows = memo(
  function Rows({
    rows,
    selected,
    isFiltered,
  }: {
    rows: readonly Row[];
    selected: string | undefined;
    isFiltered: boolean;
  }): ReactNode {
    const sections = SECTIONS.map((heading) => {
      const items = rows
        .filter(({ section }) => section === heading)
        .map(({ id, change, hasErrors, objects }) => ({
          id,
          label: id.replace(/^(?:provider|data|module)\./, ''),
          mark: change && <ChangeSymbol kind={change} />,
          note: hasErrors ? (
            <span className="error-mark" title="Has errors" />
          ) : (
            objects && (
              <span className="muted" title={`${countOf(objects, 'object')} in state`}>
                {objects}
              </span>
            )
          ),
        }));
      return {
        id: heading,
        items: heading === 'Providers' ? items.sort((a, b) => a.id.localeCompare(b.id)) : items,
      };
    });
    return (
      <SideList
        label="Blocks"
        sections={sections}
        selected={selected}
        onSelect={({ id }) => showBlock(id)}
        whenEmpty={isFiltered && 'No block matches.'}
      />
    );
  },
  (before, after) => JSON.stringify(before) === JSON.stringify(after),
);

export function BlockList({ selected }: { selected: string | undefined }): ReactNode {
  const outline = useDocuments((documents) => documents.outline);
  const jsonFiles = useDocuments((documents) => documents.jsonFiles);
  const providers = useWorkspace((state) => state.providers) ?? [];
  const errors = useProblems().filter(isError);
  const changes = new Map(useFreshPlan()?.changes.map(({ block, kind }) => [block, kind]));
  const stored = useStoredState(({ view }) => view?.objects) ?? [];
  const multiples = Map.groupBy(
    stored.filter(({ id, block }) => id !== block),
    ({ block }) => block,
  );
  const [filter, setFilter] = useState('');
  const written = outline.map((entry): Row => ({
    id: entry.key,
    section: SECTION_OF.get(entry.block.type) ?? 'Other blocks',
    change: changes.get(entry.address),
    objects: multiples.get(entry.address)?.length,
    hasErrors: errors.some((error) => concerns(error, entry)),
  }));
  const unwritten = providers
    .map(({ name }): Row => ({ id: PROVIDER_PREFIX + name, section: 'Providers' }))
    .filter(({ id }) => !outline.some(({ key }) => key === id));
  return (
    <aside className="sidebar">
      <div className="side-tools">
        <SearchBox label="Filter blocks" icon={Funnel} value={filter} onChange={setFilter} />
        <AddMenu />
      </div>
      <Rows
        rows={[...written, ...unwritten].filter(({ id }) => matches(id, filter))}
        selected={selected}
        isFiltered={filter !== ''}
      />
      {jsonFiles.length > 0 && (
        <p className="side-empty">Also planned, but without forms: {jsonFiles.join(', ')}</p>
      )}
    </aside>
  );
}
