import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useId, useRef } from 'react';

const ROW_HEIGHT = 32;

export interface Column<Row> {
  readonly title: string;
  /** Stands in for the title. */
  readonly heading?: ReactNode;
  /** A track of the grid. */
  readonly width: string;
  readonly className?: string;
  readonly cell: (row: Row) => ReactNode;
}

interface Props<Row> {
  readonly label: string;
  readonly rows: readonly Row[];
  readonly columns: readonly Column<Row>[];
  /** The key of the row that the keyboard is on. */
  readonly current: number | undefined;
  readonly onCurrent: (key: number) => void;
  /** For a table from which several rows are picked. Otherwise the current row is the selected one. */
  readonly isPicked?: (row: Row) => boolean;
  readonly onClick?: (row: Row, isRange: boolean) => void;
  /** By key name, what it does to the current row. */
  readonly keys?: Readonly<Record<string, (row: Row) => unknown>>;
  /** Shown in place of no rows. */
  readonly empty: ReactNode;
}

interface TickAllProps {
  readonly label: string;
  readonly count: number;
  readonly total: number;
  readonly onChange: (isOn: boolean) => void;
}

/** The heading of a column of checkboxes, `count` of whose `total` are ticked. */
export function TickAll({ label, count, total, onChange }: TickAllProps): ReactNode {
  const isAll = count > 0 && count === total;
  return (
    <input
      type="checkbox"
      aria-label={label}
      ref={(box) => {
        if (box) box.indeterminate = count > 0 && !isAll;
      }}
      checked={isAll}
      disabled={total === 0}
      onChange={() => onChange(!isAll)}
    />
  );
}

/** A table that draws only the rows in view. It is one stop for Tab, and the arrow keys move within it. */
export function RowTable<Row extends { readonly key: number }>(props: Props<Row>): ReactNode {
  const { label, rows, columns, current, onCurrent, isPicked, onClick, keys, empty } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- only React Compiler minds, and it is not used.
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    // The headings stay at the top.
    paddingStart: ROW_HEIGHT,
    scrollPaddingStart: ROW_HEIGHT,
    overscan: 6,
    useFlushSync: false,
  });
  const at = rows.findIndex(({ key }) => key === current);
  const follow = useEffectEvent(() => at >= 0 && virtualizer.scrollToIndex(at));
  useEffect(() => void follow(), [current]);

  const handleKey = (event: KeyboardEvent): void => {
    if (event.target !== event.currentTarget || event.ctrlKey || event.metaKey || event.altKey) return;
    const page = Math.floor(event.currentTarget.clientHeight / ROW_HEIGHT) - 2;
    const steps = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      End: Infinity,
      Home: -Infinity,
    };
    const step = new Map(Object.entries(steps)).get(event.key);
    const action = keys?.[event.key];
    const row = rows[Math.max(0, Math.min(rows.length - 1, at + (step ?? 0)))];
    if (!row || (step === undefined && !action)) return;
    event.preventDefault();
    if (action && at >= 0) action(row);
    else onCurrent(row.key);
  };
  const items = virtualizer.getVirtualItems();
  const gridTemplateColumns = columns.map(({ width }) => width).join(' ');
  return (
    <div className="row-table-frame">
      <div
        ref={scroller}
        className="row-table"
        role="grid"
        tabIndex={0}
        aria-label={label}
        aria-rowcount={rows.length + 1}
        aria-multiselectable={isPicked !== undefined}
        aria-activedescendant={items.some(({ index }) => index === at) ? `${id}${current}` : undefined}
        onKeyDown={handleKey}
      >
        <div role="rowgroup" style={{ height: virtualizer.getTotalSize() }}>
          <div role="row" className="headings" aria-rowindex={1} style={{ gridTemplateColumns }}>
            {columns.map(({ title, heading, className }) => (
              <div key={title} role="columnheader" className={className}>
                {heading ?? title}
              </div>
            ))}
          </div>
          {items.map(({ index, start }) => {
            const row = rows[index];
            return (
              row && (
                <div
                  key={row.key}
                  id={`${id}${row.key}`}
                  role="row"
                  className={index === at ? 'current' : undefined}
                  aria-rowindex={index + 2}
                  aria-selected={isPicked?.(row) ?? index === at}
                  style={{ top: start, gridTemplateColumns }}
                  onClick={({ shiftKey }) => {
                    onClick?.(row, shiftKey);
                    onCurrent(row.key);
                  }}
                >
                  {columns.map(({ title, className, cell }) => (
                    <div key={title} role="gridcell" className={className}>
                      {cell(row)}
                    </div>
                  ))}
                </div>
              )
            );
          })}
        </div>
      </div>
      {rows.length === 0 && <div className="row-table-empty">{empty}</div>}
    </div>
  );
}
