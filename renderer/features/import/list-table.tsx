import { CircleStop, Play, RotateCw, X } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { ImportRowView, RowView } from '../../../electron/common/contract/imports.ts';
import { isImportable } from '../../../electron/common/imports/status.ts';
import { cancel, check, include, mayCheck, remove } from './actions.ts';
import { shownRows, useImportList, useImportPlace } from './list-store.ts';
import { identityText } from './object-text.ts';
import { type Column, RowTable, TickAll } from './row-table.tsx';
import { isDone, isReady, isUnchecked, isUnderWay, StatusLabel } from './statuses.tsx';
import { useRequiredMembers } from './use-providers.ts';

type Addressed = Pick<ImportRowView, 'row'> & Partial<Pick<ImportRowView, 'address' | 'status'>>;

/** A duplicate keeps its own name: the address that it is given is the earlier row's. */
export function addressOf({ row, address, status }: Addressed): string {
  const own = row.address ?? (row.name === undefined ? row.type : `${row.type}.${row.name}`);
  return status === 'duplicate' ? own : (address ?? own);
}

export function AddressCell(view: Addressed): ReactNode {
  const [{ row }, text] = [view, addressOf(view)];
  const name = text.startsWith(row.type) ? text.slice(row.type.length) : undefined;
  return (
    <span className="address-cell mono" title={text}>
      {name !== undefined && <span className="ellipsis muted">{row.type}</span>}
      <span className="ellipsis">{name ?? text}</span>
    </span>
  );
}

export function ObjectCell({ row: { type, by, shownId } }: { row: RowView }): ReactNode {
  const first = useRequiredMembers(type);
  const text = by === 'id' ? shownId : identityText(shownId, first);
  return (
    <span className="ellipsis mono" title={text}>
      {text}
    </span>
  );
}

function checkOrCancel(view: ImportRowView): void {
  if (isUnderWay(view)) void cancel([view]);
  else if (!isDone(view) && mayCheck()) void check([view]);
}

/** For the pointer. The keyboard has Enter and Delete. */
function RowButtons({ view }: { view: ImportRowView }): ReactNode {
  const [Icon, label] = isUnderWay(view)
    ? [CircleStop, 'Cancel']
    : isUnchecked(view)
      ? [Play, 'Check']
      : [RotateCw, 'Retry'];
  const shared = { type: 'button', className: 'icon-button', tabIndex: -1 } as const;
  return (
    <>
      {!isDone(view) && (
        <button
          {...shared}
          aria-label={`${label} row`}
          title={`${label} (Enter)`}
          onClick={() => checkOrCancel(view)}
        >
          <Icon />
        </button>
      )}
      <button
        {...shared}
        aria-label="Remove row"
        title="Remove from the list (Delete)"
        onClick={(event) => {
          event.stopPropagation();
          void remove([view]);
        }}
      >
        <X />
      </button>
    </>
  );
}

const toggle = (view: ImportRowView): unknown => isImportable(view.status) && include([view], !view.selected);

function IncludeAll(): ReactNode {
  const rows = useImportList((list) => list.rows);
  const open = shownRows(rows, useImportPlace()).filter(({ status }) => isImportable(status));
  return (
    <TickAll
      label="Include all"
      count={open.filter(isReady).length}
      total={open.length}
      onChange={(isOn) => include(open, isOn)}
    />
  );
}

const COLUMNS: readonly Column<ImportRowView>[] = [
  {
    title: 'Included',
    heading: <IncludeAll />,
    width: '28px',
    cell: (view) =>
      isImportable(view.status) && (
        <input
          type="checkbox"
          tabIndex={-1}
          aria-label="Include row"
          checked={view.selected}
          onChange={() => toggle(view)}
        />
      ),
  },
  { title: 'Verdict', width: '132px', cell: ({ status }) => <StatusLabel status={status} /> },
  { title: 'Address', width: 'minmax(0, 5fr)', cell: (view) => <AddressCell {...view} /> },
  { title: 'Id or identity', width: 'minmax(0, 4fr)', cell: ({ row }) => <ObjectCell row={row} /> },
  {
    title: 'Note',
    width: 'var(--note-width)',
    className: 'note-cell',
    cell: ({ note }) => (
      <span className="ellipsis muted" title={note}>
        {note}
      </span>
    ),
  },
  { title: 'Actions', width: '56px', className: 'row-buttons', cell: (view) => <RowButtons view={view} /> },
];

const WITHOUT_NOTES = COLUMNS.filter(({ title }) => title !== 'Note');

const removeOne = (view: ImportRowView): unknown => remove([view]);
// A Mac's Delete key is Backspace.
const KEYS = { ' ': toggle, Enter: checkOrCancel, Delete: removeOne, Backspace: removeOne };

export function ListTable(): ReactNode {
  const rows = useImportList((list) => list.rows);
  const { query, statuses, selected } = useImportPlace();
  const shown = useMemo(() => shownRows(rows, { query, statuses }), [rows, query, statuses]);
  return (
    <RowTable
      label="Objects to import"
      rows={shown}
      columns={rows.some(({ note }) => note) ? COLUMNS : WITHOUT_NOTES}
      current={selected}
      onCurrent={(key) => useImportPlace.setState({ selected: key })}
      keys={KEYS}
      empty="No row matches the filter."
    />
  );
}
