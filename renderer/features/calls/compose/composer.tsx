import './compose.css';
import { ListChecks, Send, Square, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { changesRemote, methodTitle } from '../../../../electron/common/calls/methods.ts';
import type { CallDraft } from '../../../../electron/common/contract/call-views.ts';
import { spanOf } from '../../../../electron/common/syntax/container.ts';
import { describeDiagnostic } from '../../../../electron/common/values/diagnostics.ts';
import { Badge } from '../../../components/badges.tsx';
import { Button, IconButton } from '../../../components/buttons.tsx';
import { CodeEditor } from '../../../components/code-editor.tsx';
import { DiagnosticList } from '../../../components/diagnostics.tsx';
import { Spinner } from '../../../components/placeholder.tsx';
import { SidePane } from '../../../components/side-pane.tsx';
import { call } from '../../../stores/bridge.ts';
import { useAllowedVersion } from '../../../stores/consent.ts';
import { attempt } from '../../../stores/failure.ts';
import { Choice } from '../choice.tsx';
import { useLatest } from '../use-latest.ts';
import { CallPicker, ConfigForm } from './dialogs.tsx';
import { closeDraft, send, useComposing } from './store.tsx';

function Words(): ReactNode {
  return (
    <details className="compose-words">
      <summary>
        HCL, with <code>unknown</code> for a value that is not known yet
      </summary>
      <dl className="facts">
        <dt>unknown({'{ … }'})</dt>
        <dd>Refined by not_null, prefix, at_least, above, at_most, below, min_length or max_length</dd>
        <dt>secret[1]</dt>
        <dd>The secret that stood there. Overwrite it to send another</dd>
        <dt>proposal</dt>
        <dd>The proposed or planned state that follows from config and prior_state</dd>
        <dt>typed(type, …)</dt>
        <dd>A value of that type, where any type is allowed</dd>
        <dt>hex("00ff")</dt>
        <dd>Private bytes that are not text</dd>
      </dl>
    </details>
  );
}

const write = (text: string): void => useComposing.setState({ text });

function Editor({ draft }: { draft: CallDraft }): ReactNode {
  const { text, setup, isSending, outcome } = useComposing();
  const [showsForm, setShowsForm] = useState(false);
  const question = `${useAllowedVersion()} ${text}`;
  const {
    value: check,
    failure = [],
    key: checked,
  } = useLatest(question, () => call('checkCallDraft', { draft: draft.id, text }));
  // Places that were found in older text would mask the wrong characters. The editor moves the last ones along.
  const [secrets, setSecrets] = useState(check?.secrets);
  if (check && checked === question && check.secrets !== secrets) setSecrets(check.secrets);
  const found = outcome?.text === text ? outcome.problems : (check?.problems ?? failure);
  const marks = found.flatMap((problem) =>
    problem.range && problem.range.end.offset <= text.length
      ? {
          ...spanOf(problem.range),
          severity: problem.severity,
          message: describeDiagnostic({ ...problem, range: undefined }),
        }
      : [],
  );
  return (
    <>
      <div className="row detail-head">
        <h2 className="ellipsis grow">
          {methodTitle(draft.method)} <span>{draft.address ?? draft.typeName}</span>
        </h2>
        <IconButton icon={X} label="Close the request" onPress={closeDraft} />
      </div>
      <p className="muted">
        Goes to {draft.destination}.{' '}
        {changesRemote(draft.method) && <Badge tone="update">changes remote objects</Badge>}
      </p>
      {draft.notes.map((note) => (
        <p key={note} className="tone-update">
          {note}
        </p>
      ))}
      <Choice
        label="Configuration of the process"
        none={setup === undefined ? 'Choose how it is configured' : undefined}
        choices={draft.setups.map(({ id, label }) => [id, label])}
        value={setup}
        onChange={(chosen) => useComposing.setState({ setup: chosen })}
      />
      <CodeEditor
        className="compose-text"
        keepsHistory
        language="hcl"
        label="Request as text"
        placeholder="This request has no fields"
        firstLine={1}
        value={text}
        onChange={write}
        diagnostics={marks}
        secrets={secrets}
      />
      <Words />
      <div className="compose-problems" tabIndex={found.length > 0 ? 0 : undefined}>
        <DiagnosticList
          diagnostics={found.map(({ range, ...problem }) =>
            range ? { ...problem, path: undefined, address: `line ${range.start.line}` } : problem,
          )}
        />
      </div>
      <div className="row">
        {draft.form && (
          <Button icon={ListChecks} onPress={() => setShowsForm(true)}>
            Form…
          </Button>
        )}
        <span className="grow" />
        {isSending && <Spinner />}
        <Button
          variant={isSending ? 'plain' : 'primary'}
          icon={isSending ? Square : Send}
          isDisabled={setup === undefined}
          onPress={() => attempt(isSending ? () => call('cancelSentCall') : send)}
        >
          {isSending ? 'Stop' : 'Send'}
        </Button>
      </div>
      {showsForm && draft.form && (
        <ConfigForm
          draft={draft.id}
          schema={draft.form}
          onFilled={write}
          onClose={() => setShowsForm(false)}
        />
      )}
    </>
  );
}

export function Composer(): ReactNode {
  const draft = useComposing((composing) => composing.draft);
  const isPicking = useComposing((composing) => composing.isPicking);
  return (
    <>
      {draft && (
        <SidePane label="Request to send" side="right" className="composer">
          <Editor key={draft.id} draft={draft} />
        </SidePane>
      )}
      {isPicking && <CallPicker onClose={() => useComposing.setState({ isPicking: false })} />}
    </>
  );
}
