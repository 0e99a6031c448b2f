import './state-browser.css';
import { Funnel } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { StateObjectView } from '../../electron/common/contract/runs.ts';
import { AddressTitle, Badge } from './badges.tsx';
import { Button } from './buttons.tsx';
import { SubjectLines } from './lines.tsx';
import { SearchBox } from './search-box.tsx';
import { type SideItem, SideList, type SideSection } from './side-list.tsx';
import { SidePane } from './side-pane.tsx';
import { ObjectBadges } from './state-object.tsx';

const OUTPUTS = 'All outputs';
/** The list costs time for each of its items, seen or not. */
const PAGE = 500;

interface Props {
  /** Those that the filter lets through, like the outputs' keys. */
  readonly objects: readonly StateObjectView[];
  readonly outputs: readonly string[];
  /** Names the values of a state other than the workspace's. */
  readonly linesId?: string;
  readonly filter: {
    readonly label: string;
    readonly value: string;
    readonly onChange: (value: string) => void;
  };
  /** The id of what is shown, if the user has chosen. */
  readonly chosen: string | undefined;
  readonly onChoose: (id: string) => void;
  readonly whenEmpty: ReactNode;
  /** Stand beside the filter. */
  readonly tools?: ReactNode;
  /** Stands beside the title. */
  readonly badge: (object: StateObjectView | undefined) => ReactNode;
  /** Stands above the values. */
  readonly note?: (object: StateObjectView | undefined) => ReactNode;
  readonly children: (object: StateObjectView) => ReactNode;
}

const itemOf = ({ id, group, block, tainted }: StateObjectView): SideItem => ({
  id,
  label: id.slice(group?.length ?? (id.startsWith(`${block}.`) ? block.length + 1 : 0)),
  note: tainted && <Badge tone="destroy">tainted</Badge>,
});

function sectionsOf(objects: readonly StateObjectView[]): SideSection<SideItem>[] {
  const groups = Map.groupBy(
    objects,
    ({ group, block }) => group ?? (block.startsWith('module.') ? block : undefined),
  );
  const single = groups.get(undefined) ?? [];
  return [
    { id: 'Resources', items: single.filter(({ managed }) => managed).map(itemOf) },
    ...[...groups].flatMap(([id, members]) =>
      id === undefined ? [] : { id, isAddress: true, items: members.map(itemOf) },
    ),
    { id: 'Data sources', items: single.filter(({ managed }) => !managed).map(itemOf) },
  ];
}

/** A state's objects and outputs in a list, beside the values of one of them. */
export function StateBrowser(props: Props): ReactNode {
  const { objects, outputs, linesId, filter, chosen, children } = props;
  const [limit, setLimit] = useState(PAGE);
  const hasOutputs = outputs.length > 0;
  const sections = useMemo(
    () => [
      ...sectionsOf(objects.slice(0, limit)),
      { id: 'Outputs', items: hasOutputs ? [{ id: OUTPUTS, label: OUTPUTS }] : [] },
    ],
    [objects, limit, hasOutputs],
  );
  const first = objects.find(({ id }) => id === sections.find(({ items }) => items[0])?.items[0]?.id);
  const object =
    chosen === OUTPUTS && hasOutputs ? undefined : (objects.find(({ id }) => id === chosen) ?? first);
  return (
    <>
      <SidePane label="State objects" side="left" className="sidebar state-objects">
        <div className="side-tools state-tools">
          <SearchBox
            {...filter}
            icon={Funnel}
            onChange={(value) => (setLimit(PAGE), filter.onChange(value))}
          />
          {props.tools}
        </div>
        <SideList
          label="Objects"
          cutsStart
          sections={sections}
          selected={object?.id ?? OUTPUTS}
          onSelect={({ id }) => props.onChoose(id)}
          whenEmpty={props.whenEmpty}
        />
        {objects.length > limit && (
          <div className="state-more row">
            <span className="muted grow">
              {limit.toLocaleString('en')} of {objects.length.toLocaleString('en')}
            </span>
            <Button variant="link" onPress={() => setLimit(limit * 2)}>
              Show more
            </Button>
          </div>
        )}
      </SidePane>
      <section className="pane stack" aria-label="Stored values" tabIndex={0}>
        {(object ?? hasOutputs) && (
          <header className="pane-head">
            <AddressTitle address={object?.id ?? 'Outputs'} />
            {object && <ObjectBadges object={object} />}
            <span className="grow" />
            {props.badge(object)}
          </header>
        )}
        {props.note?.(object)}
        {object && children(object)}
        {!object && hasOutputs && (
          <div className="card">
            <SubjectLines planId={linesId} keys={outputs} plain />
          </div>
        )}
      </section>
    </>
  );
}
