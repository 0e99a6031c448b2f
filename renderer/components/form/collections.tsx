import { X } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { emptySource, type Shape, shapeOf, type ValueSchema } from '../../../electron/common/forms/shapes.ts';
import {
  appendItem,
  entrySlots,
  freeKey,
  itemSlots,
  setEntry,
  type Slot,
} from '../../../electron/common/forms/slots.ts';
import { dynamicType } from '../../../electron/common/values/type.ts';
import { pathMark } from './field-focus.ts';
import { KeyBox } from './key-box.tsx';
import { AddLink, Tool } from './tools.tsx';
import { handleRowKey, type Row, useRows } from './use-rows.ts';

/** One value inside a collection. */
export interface Part {
  readonly slot: Slot;
  readonly schema: ValueSchema;
  /** The control's accessible name. */
  readonly label: string;
  readonly siblings?: number;
  readonly row?: Row;
}

interface Props<Kind extends Shape['kind']> {
  readonly slot: Slot;
  readonly shape: Extract<Shape, { kind: Kind }>;
  readonly label: string;
  /** Zero means no limit. */
  readonly maxItems: number;
  readonly draw: (part: Part) => ReactNode;
  /** What follows the Add button. */
  readonly children: ReactNode;
}

const hasRoom = (count: number, maxItems: number): boolean => maxItems === 0 || count < maxItems;

/** A list, a set or a tuple. */
export function Items({ slot, shape, label, maxItems, draw, children }: Props<'list' | 'tuple'>): ReactNode {
  const around = useRef<HTMLDivElement>(null);
  const items = itemSlots(slot);
  const mayGrow = shape.kind === 'list' ? hasRoom(items.length, maxItems) : items.length === 0;
  const { rows, append } = useRows(
    items.map((item) => (mayGrow ? item : { ...item, duplicate: undefined })),
    around,
  );
  const what = shape.kind === 'list' ? 'item' : 'value';
  const add = (): void =>
    append(() =>
      shape.kind === 'list'
        ? appendItem(slot, emptySource(shapeOf(shape.element)))
        : slot.set(emptySource(shape)),
    );
  return (
    <div className="collection" role="group" aria-label={label} ref={around}>
      {rows.map(([item, listRow], index) => {
        const row = shape.kind === 'list' ? listRow : undefined;
        const schema = shape.kind === 'list' ? shape.element : { type: shape.elements[index] ?? dynamicType };
        const name = `${label} item ${index + 1}`;
        return (
          <div key={listRow.id} className="element" onKeyDown={row && ((event) => handleRowKey(event, row))}>
            {draw({ slot: item, schema, label: name, siblings: items.length, row })}
            {row && <Tool icon={X} label={`Remove ${name}`} onPress={row.remove} />}
          </div>
        );
      })}
      <div className="control-row">
        {mayGrow && (
          <AddLink label={`Add ${what} to ${label}`} onPress={add}>
            Add {what}
          </AddLink>
        )}
        {children}
      </div>
    </div>
  );
}

export function Entries({ slot, shape, label, maxItems, draw, children }: Props<'map'>): ReactNode {
  const around = useRef<HTMLDivElement>(null);
  const entries = entrySlots(slot);
  const keys = entries.map(({ key }) => key);
  const mayGrow = hasRoom(entries.length, maxItems);
  const { rows, append } = useRows(
    entries.map((entry) => (mayGrow ? entry : { ...entry, duplicate: undefined })),
    around,
  );
  const add = (): void => append(() => setEntry(slot, freeKey(slot), emptySource(shapeOf(shape.element))));
  return (
    <div className="collection" role="group" aria-label={label} ref={around}>
      {rows.map(([entry, row], index) => (
        <div
          key={row.id}
          className="element entry"
          data-path={pathMark(entry.path)}
          onKeyDown={(event) => handleRowKey(event, row)}
        >
          <KeyBox
            label={`${label} key ${index + 1}`}
            path={entry.path}
            value={entry.key}
            taken={keys}
            rename={entry.rename}
          />
          {draw({
            slot: entry,
            schema: shape.element,
            label: `${label} value ${index + 1}`,
            siblings: keys.length,
            row,
          })}
          <Tool icon={X} label={`Remove ${label} entry ${index + 1}`} onPress={row.remove} />
        </div>
      ))}
      <div className="control-row">
        {mayGrow && (
          <AddLink label={`Add entry to ${label}`} onPress={add}>
            Add entry
          </AddLink>
        )}
        {children}
      </div>
    </div>
  );
}
