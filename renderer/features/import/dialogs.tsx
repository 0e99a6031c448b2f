import { FilePen, FilePlus } from 'lucide-react';
import { type ReactNode, type SyntheticEvent, useEffect, useState } from 'react';
import { Dialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { countOf } from '../../../electron/common/changes/describe.ts';
import type {
  ImportMode,
  ImportRowView,
  WrittenFileView,
} from '../../../electron/common/contract/imports.ts';
import { type Diagnostic, diagnosticsOf } from '../../../electron/common/values/diagnostics.ts';
import { Badge } from '../../components/badges.tsx';
import { Button } from '../../components/buttons.tsx';
import { CodeEditor } from '../../components/code-editor.tsx';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { Loading } from '../../components/placeholder.tsx';
import { Segments } from '../../components/segments.tsx';
import { VariableValues } from '../../components/variable-values.tsx';
import { call } from '../../stores/bridge.ts';
import { showFailure } from '../../stores/failure.ts';
import { useLoaded } from '../../stores/use-loaded.ts';
import { isMissing, useVariables } from '../../stores/variables.ts';
import { commit, showAdded } from './actions.ts';
import { closeDialog, useImportList, useImportPlace } from './list-store.ts';
import { addressOf } from './list-table.tsx';
import { NO_TEXTS, RowFields, rowOf } from './row-fields.tsx';
import { isReady, isUnchecked, isRefused } from './statuses.tsx';

interface FormProps {
  readonly title: string;
  readonly action: string;
  /** Absent while there is nothing to do. If it fails, the dialog stays and says why. */
  readonly run: (() => Promise<void>) | undefined;
  readonly children: ReactNode;
}

function DialogForm({ title, action, run, children }: FormProps): ReactNode {
  const [outcome, setOutcome] = useState<'running' | readonly Diagnostic[]>([]);
  const isRunning = outcome === 'running';
  const submit = (event: SyntheticEvent): void => {
    event.preventDefault();
    if (!run || isRunning) return;
    setOutcome('running');
    run().catch((error: unknown) => setOutcome(diagnosticsOf(error)));
  };
  return (
    <form className="stack" onSubmit={submit}>
      <Heading slot="title">{title}</Heading>
      {children}
      {!isRunning && <DiagnosticList diagnostics={outcome} />}
      <div className="dialog-buttons">
        <Button onPress={closeDialog} isDisabled={isRunning}>
          Cancel
        </Button>
        <Button type="submit" variant="primary" isDisabled={!run}>
          {isRunning ? 'Working…' : action}
        </Button>
      </div>
    </form>
  );
}

function NewRow(): ReactNode {
  const [texts, setTexts] = useState(NO_TEXTS);
  const row = rowOf(texts);
  return (
    <DialogForm
      title="Add an object to the list"
      action="Add"
      run={row && (async () => showAdded(await call('addImportRow', row)))}
    >
      <RowFields autoFocus texts={texts} onChange={(changed) => setTexts({ ...texts, ...changed })} />
    </DialogForm>
  );
}

const MODES = [
  ['state', 'Configuration and state'],
  ['config-only', 'Configuration with import blocks'],
] as const;

const MODE_HELP: Readonly<Record<ImportMode, string>> = {
  state: 'The state takes the objects in now. No remote object is changed.',
  'config-only': 'The state is left alone. The next apply imports the objects, here or with either CLI.',
};

const MOST_NAMED = 3;

function remarksOn(rows: readonly ImportRowView[]): string[] {
  const updated = rows.filter(isReady).filter(({ status }) => status === 'update');
  const names = updated.length <= MOST_NAMED ? `: ${updated.map(addressOf).join(', ')}` : '';
  const remarks = [
    [updated, `would be updated by the next apply${names}`],
    [rows.filter(isRefused), 'cannot be imported, and will stay in the list'],
    [rows.filter(isUnchecked), 'will be left out until checked'],
  ] as const;
  return remarks
    .filter(([some]) => some.length > 0)
    .map(([some, words]) => `${countOf(some.length, 'object')} ${words}.`);
}

function WrittenFile({ name, isNew, contents, text }: WrittenFileView): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <li className="stack">
      <div className="row">
        {isNew ? <FilePlus className="tone-create" /> : <FilePen className="tone-update" />}
        <div className="grow">
          <code>{name}</code> <Badge>{isNew ? 'new' : 'changed'}</Badge>
          <p className="muted">{contents}</p>
        </div>
        {text !== undefined && (
          <Button variant="link" aria-expanded={isOpen} onPress={() => setOpen(!isOpen)}>
            {isOpen ? 'Hide the text' : 'Show the text'}
          </Button>
        )}
      </div>
      {isOpen && text !== undefined && (
        <CodeEditor label={name} language="hcl" value={text.trimEnd()} readOnly />
      )}
    </li>
  );
}

function Summary(): ReactNode {
  const [mode, setMode] = useState<ImportMode>('state');
  const remarks = remarksOn(useImportList((list) => list.rows));
  const { value: writing, failure } = useLoaded(mode, () => call('previewImport', mode));
  useEffect(() => () => void call('endImportPreview').catch(showFailure), []);
  const count = writing?.count ?? 0;
  return (
    <DialogForm
      title="What will be written"
      action={mode === 'state' ? `Import ${count || ''}`.trim() : 'Write the configuration'}
      run={count > 0 ? () => commit(mode) : undefined}
    >
      <Segments label="What to write" choices={MODES} value={mode} onChange={setMode} />
      <p className="muted">{MODE_HELP[mode]}</p>
      {!writing && !failure && <Loading>Putting the configuration together…</Loading>}
      {writing && (
        <ul className="card written-files" aria-label="Files">
          {writing.files.map((file) => (
            <WrittenFile key={file.name} {...file} />
          ))}
        </ul>
      )}
      <DiagnosticList diagnostics={failure} />
      {remarks.length > 0 && (
        <ul>
          {remarks.map((remark) => (
            <li key={remark}>{remark}</li>
          ))}
        </ul>
      )}
    </DialogForm>
  );
}

function MissingValues({ next }: { next: () => unknown }): ReactNode {
  const [variables] = useState(() => useVariables.getState().variables.filter(isMissing));
  const goOn = (): void => {
    closeDialog();
    next();
  };
  return (
    <div className="stack">
      <Heading slot="title">
        {variables.length === 1 ? 'A variable needs a value' : 'Some variables need values'}
      </Heading>
      <VariableValues variables={variables} action="Continue" onDone={goOn} onCancel={closeDialog} />
    </div>
  );
}

export function ImportDialogs(): ReactNode {
  const dialog = useImportPlace((place) => place.dialog);
  const next = useImportPlace((place) => place.awaitingValues);
  const isWriting = useImportList(({ activity }) => activity?.kind === 'writing');
  if (!dialog && !next) return undefined;
  return (
    <ModalOverlay
      className="backdrop"
      isOpen
      isKeyboardDismissDisabled={isWriting}
      onOpenChange={closeDialog}
    >
      <Modal className={dialog === 'row' ? 'modal' : 'modal import-wide'}>
        <Dialog>{next ? <MissingValues next={next} /> : dialog === 'row' ? <NewRow /> : <Summary />}</Dialog>
      </Modal>
    </ModalOverlay>
  );
}
