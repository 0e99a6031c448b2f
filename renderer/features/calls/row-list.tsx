import {
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useId,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { setFollows, useFeed } from './store.ts';

const ROW_HEIGHT = 26;
const OVERSCAN = 8;

export interface RowParts {
  readonly className?: string;
  /** Each a `Cell`. */
  readonly cells: ReactNode;
}

interface Props {
  readonly label: string;
  readonly className: string;
  /** Each column's class and title. */
  readonly columns: readonly (readonly [string, string])[];
  readonly count: number;
  readonly row: (index: number) => RowParts;
  /** Or -1. */
  readonly current: number;
  /** The list scrolls to the current row whenever this changes. */
  readonly currentKey: unknown;
  readonly onMove: (index: number, by: 'key' | 'pointer') => void;
  readonly onKeyDown?: (event: KeyboardEvent) => void;
  readonly onRange?: (first: number, count: number) => void;
}

export function Cell({
  className,
  title,
  children,
}: {
  className: string;
  title?: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <span role="gridcell" className={className} title={title}>
      {children}
    </span>
  );
}

/** Rows of one height, of which only those in view are drawn. It keeps to its end while the feed is followed. */
export function RowList(props: Props): ReactNode {
  const { label, className, columns, count, row, current, currentKey, onMove } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const follows = useFeed((feed) => feed.follows);
  const [top, setTop] = useState(0);
  const [height, setHeight] = useState(0);
  const inView = Math.ceil(height / ROW_HEIGHT);
  const firstInView = follows ? count : Math.floor(top / ROW_HEIGHT);
  const first = Math.max(0, Math.min(firstInView, count - inView) - OVERSCAN);
  const drawn = Math.min(count - first, inView + 2 * OVERSCAN);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setHeight(scroller.current?.clientHeight ?? 0));
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (follows) scroller.current?.scrollTo({ top: count * ROW_HEIGHT });
  }, [follows, count, height]);
  const showCurrent = useEffectEvent(() => {
    const list = scroller.current;
    if (!list || current < 0 || follows) return;
    // The heading takes the room of one row.
    const lowest = (current + 2) * ROW_HEIGHT - list.clientHeight;
    list.scrollTo({ top: Math.min(current * ROW_HEIGHT, Math.max(list.scrollTop, lowest)) });
  });
  const hasCurrent = current >= 0;
  useLayoutEffect(() => showCurrent(), [currentKey, hasCurrent, height]);
  const tellRange = useEffectEvent(() => props.onRange?.(first, inView + 2 * OVERSCAN));
  useEffect(() => tellRange(), [first, inView]);

  const noteScroll = ({ scrollTop, scrollHeight, clientHeight }: HTMLElement): void => {
    if (follows && scrollTop < top && scrollHeight - scrollTop - clientHeight > 2) setFollows(false);
    setTop(scrollTop);
  };
  const takeKey = (event: KeyboardEvent): void => {
    const page = Math.max(1, inView - 2);
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: count, Home: -count };
    const step = new Map(Object.entries(steps)).get(event.key);
    if (step === undefined || count === 0) return props.onKeyDown?.(event);
    event.preventDefault();
    const from = hasCurrent ? current : Math.round(top / ROW_HEIGHT) + (step > 0 ? -1 : inView);
    return onMove(Math.max(0, Math.min(count - 1, from + step)), 'key');
  };
  return (
    <div
      ref={scroller}
      className={`row-list ${className}`}
      role="grid"
      tabIndex={0}
      aria-label={label}
      aria-rowcount={count + 1}
      aria-activedescendant={current >= first && current < first + drawn ? `${id}-${current}` : undefined}
      onScroll={({ currentTarget }) => noteScroll(currentTarget)}
      onKeyDown={takeKey}
    >
      <div role="row" aria-rowindex={1} className="list-row list-head">
        {columns.map(([name, title]) => (
          <span key={name} role="columnheader" className={name}>
            {title}
          </span>
        ))}
      </div>
      <div role="rowgroup" style={{ height: count * ROW_HEIGHT, paddingTop: first * ROW_HEIGHT }}>
        {Array.from({ length: drawn }, (_, offset) => {
          const index = first + offset;
          const parts = row(index);
          return (
            <div
              key={index}
              id={`${id}-${index}`}
              role="row"
              aria-rowindex={index + 2}
              aria-selected={index === current}
              className={`list-row ${parts.className ?? ''}`}
              onClick={() => onMove(index, 'pointer')}
            >
              {parts.cells}
            </div>
          );
        })}
      </div>
    </div>
  );
}
