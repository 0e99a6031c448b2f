import { Plus } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { countOf } from '../../../electron/common/changes/describe.ts';
import type { RowsPreview } from '../../../electron/common/contract/imports.ts';
import { impliedProviderName } from '../../../electron/common/forms/outline.ts';
import { diagnosticsOf } from '../../../electron/common/values/diagnostics.ts';
import { Button } from '../../components/buttons.tsx';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { SidePane } from '../../components/side-pane.tsx';
import { call } from '../../stores/bridge.ts';
import type { Loaded } from '../../stores/use-loaded.ts';
import { addPasted } from './actions.ts';
import { useImportPlace } from './list-store.ts';
import { AddressCell, ObjectCell } from './list-table.tsx';
import { type Column, RowTable } from './row-table.tsx';
import { StatusLabel } from './statuses.tsx';
import { localName, useImportProviders } from './use-providers.ts';

const EXAMPLE = `type,name,id
aws_vpc,main,vpc-0a1b2c3d
aws_s3_bucket,,my-logs`;

/** A long text is read once the typing pauses. */
const CHARACTERS_PER_MILLISECOND = 2000;

interface Line {
  readonly key: number;
  readonly line: number | undefined;
  readonly row?: RowsPreview['rows'][number];
  readonly problem?: string;
}

function Reading({ row }: Pick<Line, 'row'>): ReactNode {
  const providers = useImportProviders().value ?? [];
  if (!row) return <StatusLabel status="invalid" words="unclear" />;
  if (row.known) return <StatusLabel status={row.known.status} />;
  const provider = providers.find(
    ({ name }) => name === localName(row.provider ?? impliedProviderName(row.type)),
  );
  const isUnknown = provider?.resources.includes(row.type) === false;
  return (
    <StatusLabel status={isUnknown ? 'invalid' : 'waiting'} words={isUnknown ? 'unknown type' : 'new'} />
  );
}

const COLUMNS: readonly Column<Line>[] = [
  { title: 'Row', width: '52px', className: 'muted', cell: ({ line }) => line },
  {
    title: 'Read as',
    width: '132px',
    cell: ({ row }) => <Reading row={row} />,
  },
  {
    title: 'Address',
    width: 'minmax(0, 1fr)',
    cell: ({ row, problem }) =>
      row ? (
        <AddressCell row={row} />
      ) : (
        <span className="ellipsis unread-problem" title={problem}>
          {problem}
        </span>
      ),
  },
  { title: 'Id or identity', width: 'minmax(0, 1fr)', cell: ({ row }) => row && <ObjectCell row={row} /> },
];

/** The last answer stays until the next one comes, so that the table does not blink at each key. */
function usePreview(text: string): Loaded<RowsPreview> {
  const [loaded, setLoaded] = useState<Loaded<RowsPreview>>({});
  useEffect(() => {
    let isWanted = true;
    const timer = setTimeout(
      () =>
        void call('previewImportText', text).then(
          (value) => isWanted && setLoaded({ value }),
          (error: unknown) => isWanted && setLoaded({ failure: diagnosticsOf(error) }),
        ),
      Math.min(300, text.length / CHARACTERS_PER_MILLISECOND),
    );
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [text]);
  return loaded;
}

/** The unread ones come first, since they would be lost among thousands. */
function linesOf({ rows, unread }: RowsPreview): Line[] {
  return [...unread, ...rows.map((row) => ({ line: row.line, row }))].map((line, key) => ({ ...line, key }));
}

export function PasteView(): ReactNode {
  const pasted = useImportPlace((place) => place.pasted);
  const { value: preview, failure } = usePreview(pasted);
  const lines = useMemo(() => (preview ? linesOf(preview) : []), [preview]);
  const [current, setCurrent] = useState<number>();
  const box = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    // Not while the arrow keys pass through the tabs.
    if (document.activeElement?.matches('[role=tab][data-focus-visible]')) return undefined;
    // A tab that is pressed takes the keyboard after this is drawn.
    const frame = requestAnimationFrame(() => box.current?.focus());
    return () => cancelAnimationFrame(frame);
  }, []);
  const [count, unread] = [preview?.rows.length ?? 0, preview?.unread.length ?? 0];
  return (
    <>
      <SidePane label="Pasted text" side="left" className="sidebar import-side stack">
        <textarea
          className="input mono paste-box"
          aria-label="Rows to import"
          placeholder={EXAMPLE}
          wrap="off"
          ref={box}
          value={pasted}
          onChange={({ target }) => useImportPlace.setState({ pasted: target.value })}
        />
        <p className="help">
          One object a line: its type, a name if you like, and its id. Cells from a spreadsheet, JSON and{' '}
          <code>terraform import</code> commands are read too.
        </p>
      </SidePane>
      <div className="import-column">
        <RowTable
          label="What was understood"
          rows={lines}
          columns={COLUMNS}
          current={current}
          onCurrent={setCurrent}
          empty={
            failure ? (
              <DiagnosticList diagnostics={failure} />
            ) : (
              'What you paste shows here as it is understood.'
            )
          }
        />
        <footer className="import-foot">
          <span className="muted grow" role="status">
            {lines.length > 0 && `${countOf(count, 'row')} understood${unread > 0 ? `, ${unread} not` : ''}`}
          </span>
          <Button
            variant="primary"
            icon={Plus}
            onPress={() => addPasted(unread === 0)}
            isDisabled={count === 0}
          >
            {count === 0 ? 'Add to the list' : `Add ${count} to the list`}
          </Button>
        </footer>
      </div>
    </>
  );
}
