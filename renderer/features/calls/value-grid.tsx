import { ChevronRight, Eye, EyeOff } from 'lucide-react';
import { createContext, type ReactNode, use, useMemo, useState } from 'react';
import { Button as Plain } from 'react-aria-components';
import { countOf } from '../../../electron/common/changes/describe.ts';
import type { Cell, Grid, GridRow } from '../../../electron/common/contract/call-views.ts';
import { Badge } from '../../components/badges.tsx';
import { Button, IconButton } from '../../components/buttons.tsx';
import { attempt } from '../../stores/failure.ts';
import { type Folding, shownRows } from './grid-rows.ts';

const PAGE = 200;
const LONGEST_SHOWN = 240;

/** Asks the main process for one secret of the call on show. */
export const Reveal = createContext<((secret: string) => Promise<string>) | undefined>(undefined);

function Text({ text, kind }: Pick<Cell, 'text' | 'kind'>): ReactNode {
  const [isWhole, setWhole] = useState(false);
  const isCut = !isWhole && text.length > LONGEST_SHOWN;
  return (
    <>
      <span className={`cell-${kind}`}>{isCut ? `${text.slice(0, LONGEST_SHOWN / 2)}…` : text}</span>
      {isCut && (
        <Plain className="badge tone-accent" onPress={() => setWhole(true)}>
          show all {text.length.toLocaleString('en')}
        </Plain>
      )}
    </>
  );
}

function CellView({ cell, place }: { cell: Cell; place: string }): ReactNode {
  const { kind, text, note, secret, differs } = cell;
  const reveal = use(Reveal);
  const [revealed, setRevealed] = useState<string>();
  const isHidden = revealed === undefined;
  return (
    <td className={differs ? 'differs' : undefined}>
      {differs && <span className="differs-mark" role="img" aria-label="differs" />}
      <Text kind={isHidden ? kind : 'bytes'} text={revealed ?? text} />
      {secret && (
        <IconButton
          icon={isHidden ? Eye : EyeOff}
          label={`${isHidden ? 'Reveal' : 'Hide'} ${place}`}
          onPress={() => attempt(async () => setRevealed(isHidden ? await reveal?.(secret) : undefined))}
        />
      )}
      {note && <span className="cell-note">{note}</span>}
    </td>
  );
}

interface RowProps {
  readonly row: GridRow;
  readonly columns: readonly string[];
  /** Absent for a row without children. */
  readonly isOpen?: boolean;
  readonly onToggle: () => void;
}

function Row({ row, columns, isOpen, onToggle }: RowProps): ReactNode {
  const { path, name, depth, type, cells, forcesReplacement, fault } = row;
  return (
    <tr className={fault}>
      <th scope="row" title={path}>
        <div style={{ marginLeft: Math.min(depth, 10) * 14 }}>
          {isOpen === undefined ? (
            <span>{name}</span>
          ) : (
            <Plain aria-expanded={isOpen} onPress={onToggle}>
              <ChevronRight className="chevron" />
              {name}
            </Plain>
          )}
          <small>{type}</small>
          {forcesReplacement && <Badge tone="replace">forces replacement</Badge>}
          {fault === 'broken' && <Badge tone="destroy">fault</Badge>}
          {fault === 'tolerated' && <Badge tone="update">tolerated fault</Badge>}
        </div>
      </th>
      {cells.map((cell, column) => (
        <CellView key={column} cell={cell} place={`${path} in ${columns[column]}`} />
      ))}
    </tr>
  );
}

interface Props {
  readonly label: string;
  readonly grid: Grid;
  readonly folding: Folding;
  readonly onUnfold: () => void;
}

export function ValueGrid({ label, grid, folding, onUnfold }: Props): ReactNode {
  const [closed, setClosed] = useState<ReadonlySet<string>>(new Set());
  const [limit, setLimit] = useState(PAGE);
  const { shown, folded } = useMemo(() => shownRows(grid.rows, folding, closed), [grid, folding, closed]);
  const toggle = (path: string): void =>
    setClosed(new Set(closed.has(path) ? [...closed].filter((other) => other !== path) : [...closed, path]));
  if (grid.rows.length === 0) return <p className="muted grid-foot">{label}: nothing in it.</p>;
  return (
    <div>
      <table className="value-grid" aria-label={label}>
        <thead>
          <tr>
            <th>{grid.columns.length > 1 ? 'Attribute' : 'Field'}</th>
            {grid.columns.map((column) => (
              <th key={column}>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.slice(0, limit).map(({ row, hasChildren }) => (
            <Row
              key={row.path}
              row={row}
              columns={grid.columns}
              isOpen={hasChildren ? !closed.has(row.path) : undefined}
              onToggle={() => toggle(row.path)}
            />
          ))}
        </tbody>
      </table>
      <div className="row grid-foot">
        {shown.length > limit && (
          <Button variant="link" onPress={() => setLimit(limit + 2 * PAGE)}>
            Show more of {countOf(shown.length, 'row')}
          </Button>
        )}
        {folded > 0 && (
          <Button variant="link" onPress={onUnfold}>
            Show {countOf(folded, folding === 'same' ? 'unchanged row' : 'null row')}
          </Button>
        )}
        {grid.isCut && (
          <span className="muted">There is more than fits here. A copy of the call has all of it.</span>
        )}
      </div>
    </div>
  );
}
