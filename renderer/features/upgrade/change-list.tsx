import { type ReactNode, useMemo } from 'react';
import {
  Collection,
  Header,
  ListBox,
  ListBoxItem,
  ListBoxSection,
  ListLayout,
  Virtualizer,
} from 'react-aria-components';
import {
  changeSymbol,
  changeTitle,
  describeReach,
  describeSchemaChange,
  IMPACT_TITLES,
} from '../../../electron/common/upgrades/describe-changes.ts';
import {
  findingKey,
  type Impact,
  IMPACTS,
  type SchemaChange,
} from '../../../electron/common/upgrades/schema-diff.ts';
import type { Tone } from '../../components/badges.tsx';

export const IMPACT_TONES: Readonly<Record<Impact, Tone>> = {
  breaking: 'destroy',
  notice: 'update',
  compatible: 'create',
};

const LAYOUT = { rowHeight: 30, headingHeight: 34 };

interface Props {
  readonly changes: readonly SchemaChange[];
  /** A `findingKey`. */
  readonly selected: string;
  readonly onSelect: (key: string) => void;
}

export function ChangeList({ changes, selected, onSelect }: Props): ReactNode {
  const sections = useMemo(
    () =>
      IMPACTS.map((id) => ({
        id,
        items: changes
          .filter(({ impact }) => impact === id)
          .map((change) => ({ id: findingKey(change), change })),
      })).filter(({ items }) => items.length > 0),
    [changes],
  );
  return (
    <Virtualizer layout={ListLayout} layoutOptions={LAYOUT}>
      <ListBox
        className="upgrade-list"
        aria-label="Schema changes"
        items={sections}
        selectionMode="single"
        selectionBehavior="replace"
        disallowEmptySelection
        selectedKeys={[selected]}
        onSelectionChange={([key]) => onSelect(String(key))}
      >
        {({ id, items }) => (
          <ListBoxSection>
            <Header className={`upgrade-heading caption tone-${IMPACT_TONES[id]}`}>
              {IMPACT_TITLES[id]}
            </Header>
            <Collection items={items}>
              {({ change }) => (
                <ListBoxItem className="schema-change" textValue={changeTitle(change)}>
                  {() => (
                    <>
                      <span className={`symbol tone-${IMPACT_TONES[id]}`}>{changeSymbol(change)}</span>{' '}
                      <span className="schema-change-name ellipsis">{changeTitle(change)}</span>{' '}
                      <span className="schema-change-words ellipsis">{describeSchemaChange(change)}</span>{' '}
                      <span
                        className={
                          change.places.length > 1 && describeReach(change)
                            ? 'badge tone-accent'
                            : 'schema-change-place ellipsis'
                        }
                      >
                        {describeReach(change)}
                      </span>
                    </>
                  )}
                </ListBoxItem>
              )}
            </Collection>
          </ListBoxSection>
        )}
      </ListBox>
    </Virtualizer>
  );
}
