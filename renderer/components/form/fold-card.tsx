import { ArrowDown, ArrowUp, ChevronRight, CircleAlert, Copy, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { schemaNames } from '../../../electron/common/forms/field-paths.ts';
import { hasErrors } from '../../../electron/common/values/diagnostics.ts';
import { type Path, pathStartsWith } from '../../../electron/common/values/path.ts';
import { pathMark } from './field-focus.ts';
import { useForm } from './form-context.ts';
import { useMessages } from './messages.tsx';
import { Icon, Tool } from './tools.tsx';
import { handleRowKey, type Row } from './use-rows.ts';

interface Props {
  readonly title: string;
  readonly summary: string;
  readonly path: Path;
  /** How many there are of it, itself included. */
  readonly siblings: number;
  readonly row?: Row;
  readonly tools?: ReactNode;
  /** Drawn only while the card is open. */
  readonly children: ReactNode;
}

function RowTools({ row, title }: { row: Row; title: string }): ReactNode {
  return (
    <>
      {(row.moveUp ?? row.moveDown) && (
        <>
          <Tool isQuiet icon={ArrowUp} label={`Move ${title} up`} onPress={row.moveUp} />
          <Tool isQuiet icon={ArrowDown} label={`Move ${title} down`} onPress={row.moveDown} />
        </>
      )}
      {row.duplicate && <Tool isQuiet icon={Copy} label={`Duplicate ${title}`} onPress={row.duplicate} />}
      <Tool isQuiet icon={Trash2} label={`Remove ${title}`} onPress={row.remove} />
    </>
  );
}

/** A block or an object. Deep or numerous ones start closed, so that a form costs only what is seen of it. */
export function FoldCard({ title, summary, path, siblings, row, tools, children }: Props): ReactNode {
  const { focus } = useForm();
  const [isOpen, setOpen] = useState(() => siblings <= 2 && schemaNames(path).length <= 2);
  if (!isOpen && focus && pathStartsWith(focus, path)) setOpen(true);
  const messages = useMessages(path);
  return (
    <div
      className="card fold-card"
      role="group"
      aria-label={title}
      data-path={pathMark(path)}
      onKeyDown={row && ((event) => handleRowKey(event, row))}
    >
      <div className="card-head">
        <button
          type="button"
          className="fold-summary"
          aria-label={`Fields of ${title}`}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          <Icon of={ChevronRight} className="chevron" />
          <span className="ellipsis">{summary}</span>
        </button>
        {!isOpen && hasErrors(messages) && (
          <span className="fold-error" role="img" aria-label="Has errors" title="Has errors">
            <Icon of={CircleAlert} />
          </span>
        )}
        {tools}
        {row && <RowTools row={row} title={title} />}
      </div>
      {isOpen && <div className="card-body">{children}</div>}
    </div>
  );
}
