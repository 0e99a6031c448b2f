import { type ReactNode, useMemo } from 'react';
import { Header, ListBox, ListBoxItem, ListBoxSection, ListLayout, Virtualizer } from 'react-aria-components';

export interface SideItem {
  readonly id: string;
  readonly label: string;
  /** The label is words, and not a name from code. */
  readonly isProse?: boolean;
  /** Stands before the label. */
  readonly mark?: ReactNode;
  /** Stands after it. */
  readonly note?: ReactNode;
}

export interface SideSection<Item extends SideItem> {
  readonly id: string;
  /** Its id is an address, and not words. */
  readonly isAddress?: boolean;
  readonly items: readonly Item[];
}

interface Props<Item extends SideItem> {
  readonly label: string;
  /** A section's id is its heading. Empty ones are left out. */
  readonly sections: readonly SideSection<Item>[];
  readonly selected: string | undefined;
  readonly onSelect: (item: Item) => void;
  readonly whenEmpty: ReactNode;
  /** For addresses, whose ends tell them apart. */
  readonly cutsStart?: boolean;
}

const LAYOUT = { rowSize: 28, headingSize: 36 };

/** A virtual list of names under headings, one of them selected. */
export function SideList<Item extends SideItem>({
  label,
  sections,
  selected,
  onSelect,
  whenEmpty,
  cutsStart,
}: Props<Item>): ReactNode {
  const filled = useMemo(() => sections.filter(({ items }) => items.length > 0), [sections]);
  if (filled.length === 0) return <div className="side-empty">{whenEmpty}</div>;
  return (
    <Virtualizer layout={ListLayout} layoutOptions={LAYOUT}>
      <ListBox
        className="side-list"
        aria-label={label}
        items={filled}
        selectionMode="single"
        selectionBehavior="replace"
        disallowEmptySelection
        selectedKeys={selected === undefined ? [] : [selected]}
        onSelectionChange={(keys) => {
          const item = filled.flatMap(({ items }) => items).find(({ id }) => keys !== 'all' && keys.has(id));
          if (item) onSelect(item);
        }}
      >
        {({ id, isAddress, items }) => (
          <ListBoxSection id={id}>
            <Header className={isAddress ? 'side-heading address ellipsis' : 'side-heading'}>{id}</Header>
            {items.map((item) => (
              <ListBoxItem
                key={item.id}
                id={item.id}
                textValue={item.label}
                className={item.isProse ? 'side-item prose' : 'side-item'}
              >
                <span className="side-mark">{item.mark}</span>
                <span
                  className={cutsStart ? 'ellipsis cuts-start' : 'ellipsis'}
                  title={item.label.length > 18 ? item.label : undefined}
                >
                  <bdi>{item.label}</bdi>
                </span>
                {item.note}
              </ListBoxItem>
            ))}
          </ListBoxSection>
        )}
      </ListBox>
    </Virtualizer>
  );
}
