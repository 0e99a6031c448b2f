import {
  Activity,
  Download,
  MousePointerClick,
  Play,
  RotateCw,
  Square,
  SquarePen,
  Trash2,
} from 'lucide-react';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import type { ImportRowDetails, ImportRowView } from '../../../electron/common/contract/imports.ts';
import { impliedProviderName } from '../../../electron/common/forms/outline.ts';
import { isImportable } from '../../../electron/common/imports/status.ts';
import { Button, IconButton } from '../../components/buttons.tsx';
import { CodeEditor } from '../../components/code-editor.tsx';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { SubjectLines } from '../../components/lines.tsx';
import { Placeholder } from '../../components/placeholder.tsx';
import { call } from '../../stores/bridge.ts';
import { showCalls, showCallsOf } from '../../stores/calls.ts';
import { attempt } from '../../stores/failure.ts';
import { chooseVersion } from '../../stores/installs.ts';
import { isBusy, useRun } from '../../stores/run.ts';
import { useLoaded } from '../../stores/use-loaded.ts';
import { cancel, check, mayCheck, openInForm, remove, showAddress } from './actions.ts';
import { useImportList, useImportPlace } from './list-store.ts';
import { addressOf } from './list-table.tsx';
import { SettingsButton } from './settings-button.tsx';
import { RowFields, rowOf, type RowTexts, textsOf } from './row-fields.tsx';
import { isDone, isSpare, isUnchecked, isUnderWay, LOOKS, StatusLabel, isRefused } from './statuses.tsx';

const MISSING_PROVIDER = /^Provider (\S+) not found$/;

/** It saves when the keyboard leaves a field, and on Enter. */
function RowEditor({ view }: { view: ImportRowView }): ReactNode {
  const [edits, setEdits] = useState<Partial<RowTexts>>({});
  const stored = textsOf(view.row);
  const texts = { ...stored, ...edits };
  const save = (event: SyntheticEvent): void => {
    if (event.type === 'submit') event.preventDefault();
    const row = rowOf(texts);
    if (!row || JSON.stringify(row) === JSON.stringify(rowOf(stored))) return;
    // What is shown may be a mask, which must not become the id.
    const isSameObject = texts.by === stored.by && texts[texts.by] === view.row.shownId;
    void attempt(async () => {
      await call('editImportRow', { key: view.key, row: isSameObject ? { ...row, object: undefined } : row });
      // Unless the typing has gone on meanwhile.
      setEdits((latest) => (latest === edits ? {} : latest));
    });
  };
  return (
    <form className="stack row-editor" onSubmit={save} onBlur={save}>
      <RowFields
        texts={texts}
        onChange={(changed) => setEdits({ ...edits, ...changed })}
        madeName={view.row.name ? undefined : view.address?.slice(view.row.type.length + 1)}
      />
      <button type="submit" hidden />
    </form>
  );
}

function Actions({ view, canOpen }: { view: ImportRowView; canOpen: boolean }): ReactNode {
  const canCheck = useRun(mayCheck);
  const busy = useRun(isBusy);
  const { address } = view;
  if (isDone(view))
    return (
      <Button icon={SquarePen} onPress={() => showAddress(address ?? '')}>
        Show its block
      </Button>
    );
  if (isUnderWay(view))
    return (
      <Button icon={Square} onPress={() => cancel([view])}>
        Cancel this row
      </Button>
    );
  return (
    <>
      <Button icon={isUnchecked(view) ? Play : RotateCw} onPress={() => check([view])} isDisabled={!canCheck}>
        {isUnchecked(view) ? 'Check this row' : 'Check again'}
      </Button>
      {canOpen && (
        <Button icon={SquarePen} onPress={() => openInForm(view)} isDisabled={busy}>
          Open in the form
        </Button>
      )}
    </>
  );
}

/** What may help where the fault is not the row's own. */
function Remedies({
  view: { status, row },
  details,
}: {
  view: ImportRowView;
  details: ImportRowDetails;
}): ReactNode {
  const [missing] = details.diagnostics.flatMap(({ summary }) => MISSING_PROVIDER.exec(summary)?.[1] ?? []);
  if (missing !== undefined)
    return (
      <Button icon={Download} onPress={() => chooseVersion(missing)}>
        Install {missing}…
      </Button>
    );
  const isUnread = status === 'failed' || status === 'not-found';
  return isUnread && <SettingsButton configuration={row.provider ?? impliedProviderName(row.type)} />;
}

function Findings({ view, details }: { view: ImportRowView; details: ImportRowDetails }): ReactNode {
  const { configuration, subject, diagnostics } = details;
  const isChange = view.status === 'update' || view.status === 'replace';
  const lines = subject && (
    <>
      <h3 className="caption">{isChange ? 'What the next apply would do' : 'The object'}</h3>
      <div className="card">
        <SubjectLines planId={subject.planId} keys={[subject.key]} plain={!isChange} />
      </div>
    </>
  );
  return (
    <>
      <DiagnosticList diagnostics={diagnostics} />
      {isImportable(view.status) && view.address === undefined && (
        <p className="help">Its name and configuration come when all rows are checked.</p>
      )}
      {isChange && lines}
      {configuration !== undefined && (
        <>
          <h3 className="caption">Configuration</h3>
          <CodeEditor
            label="Generated configuration"
            language="hcl"
            value={configuration.trimEnd()}
            readOnly
          />
        </>
      )}
      {!isChange && lines}
    </>
  );
}

function RowDetails({ view }: { view: ImportRowView }): ReactNode {
  const { key, row, status, address, note, revision, isExisting } = view;
  const { value: details, failure } = useLoaded(`${key} ${revision}`, () => call('importRowDetails', key));
  const canOpen = isRefused(view) && (isExisting || details?.configuration !== undefined);
  return (
    <div className="stack">
      <header className="pane-head">
        <h2 className="card-title grow">{addressOf(view)}</h2>
        {!isUnchecked(view) && (
          <IconButton
            icon={Activity}
            label="Show its calls"
            onPress={() => (address && !isSpare(view) ? showCallsOf(address) : showCalls(addressOf({ row })))}
          />
        )}
        <IconButton icon={Trash2} label="Remove from the list" onPress={() => remove([view])} />
      </header>
      <div>
        <StatusLabel status={status} />
        <p className="muted">{isSpare(view) && note ? note : LOOKS[status].meaning}</p>
      </div>
      <div className="row wrapping">
        <Actions view={view} canOpen={canOpen} />
        {details && <Remedies view={view} details={details} />}
      </div>
      <DiagnosticList diagnostics={failure} />
      {!isDone(view) && <RowEditor view={view} />}
      {details && <Findings view={view} details={details} />}
    </div>
  );
}

export function RowInspector(): ReactNode {
  const selected = useImportPlace((place) => place.selected);
  const view = useImportList(({ rows }) => rows.find(({ key }) => key === selected));
  if (view) return <RowDetails key={view.key} view={view} />;
  return (
    <Placeholder
      icon={MousePointerClick}
      title="No row selected"
      text="Select one to edit it, and to see its configuration and what a plan would do."
    />
  );
}
