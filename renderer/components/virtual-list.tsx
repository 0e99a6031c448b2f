import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useRef } from 'react';

interface Props<Row> {
  readonly rows: readonly Row[];
  /** Rows are measured once they are drawn. */
  readonly estimatedHeight: number;
  readonly className: string;
  readonly children: (row: Row) => ReactNode;
}

/** Draws only the rows that are in view. */
export function VirtualList<Row extends { readonly key: string }>({
  rows,
  estimatedHeight,
  className,
  children,
}: Props<Row>): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- only React Compiler minds, and it is not used.
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: (index) => rows[index]?.key ?? index,
    estimateSize: () => estimatedHeight,
    overscan: 8,
    useFlushSync: false,
  });
  return (
    <div ref={scroller} className={`virtual-list ${className}`}>
      <div style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, key, start }) => {
          const row = rows[index];
          return (
            <div key={key} ref={virtualizer.measureElement} data-index={index} style={{ top: start }}>
              {row && children(row)}
            </div>
          );
        })}
      </div>
    </div>
  );
}
