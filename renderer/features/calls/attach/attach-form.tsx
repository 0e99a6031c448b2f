import { type KeyboardEvent, type ReactNode, useEffect, useState } from 'react';
import { Heading, Label, TextArea, TextField } from 'react-aria-components';
import { describeEndpoint, reattachJson } from '../../../../electron/common/attach/reattach.ts';
import type { AttachmentView } from '../../../../electron/common/contract/attachments.ts';
import { Badge } from '../../../components/badges.tsx';
import { Button } from '../../../components/buttons.tsx';
import { DiagnosticList } from '../../../components/diagnostics.tsx';
import { attach, detach, reloadAttachments, showDialog, useAttachments } from '../../../stores/debugging.ts';
import { attempt } from '../../../stores/failure.ts';
import { useWorkspace } from '../../../stores/workspace.ts';
import { useSubmit } from './use-submit.ts';

const EXAMPLE = `TF_REATTACH_PROVIDERS='{"registry.terraform.io/acme/widgets":{…}}'`;

function AttachedRow({ view, onUse }: { view: AttachmentView; onUse: () => void }): ReactNode {
  const { source, address, protocol, isListening } = view;
  const hasWorkspace = useWorkspace(({ workspace }) => workspace !== undefined);
  const isUsed = useWorkspace(({ providers }) =>
    providers?.some((each) => each.attached?.address === address),
  );
  return (
    <li>
      <div className="grow">
        <div className="debug-row-head">
          <strong className="mono">{source}</strong>
          <Badge tone={isListening ? 'create' : 'destroy'}>{isListening ? 'listening' : 'gone'}</Badge>
        </div>
        <span className="muted">
          Protocol {protocol}, {describeEndpoint(view)}
        </span>
      </div>
      {isListening && !isUsed && <Button onPress={onUse}>{hasWorkspace ? 'Use here' : 'Open'}</Button>}
      <Button aria-label={`Detach ${source}`} onPress={() => detach(source)}>
        Detach
      </Button>
    </li>
  );
}

export function AttachForm(): ReactNode {
  const { attached, problems } = useAttachments();
  const [text, setText] = useState('');
  const { failure, submit } = useSubmit();
  useEffect(() => void attempt(reloadAttachments), []);
  const submitOnEnter = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && !event.shiftKey && text.trim()) submit(() => attach(text), event);
  };
  return (
    <form className="stack" onSubmit={(event) => submit(() => attach(text), event)}>
      <Heading slot="title">Attach to a provider</Heading>
      <p className="muted">
        Start it with <code>-debug</code>, in a terminal or a debugger. Its calls then go to that process,
        which is never shut down, and wait for as long as you stay on a breakpoint.
      </p>
      {attached.length > 0 && (
        <ul className="card debug-rows" aria-label="Attached providers">
          {attached.map((view) => (
            <AttachedRow
              key={view.source}
              view={view}
              onUse={() => submit(() => attach(reattachJson([view])))}
            />
          ))}
        </ul>
      )}
      <TextField className="labelled" value={text} onChange={setText} autoFocus>
        <Label>What the provider printed</Label>
        <TextArea
          className="input mono debug-line"
          placeholder={EXAMPLE}
          spellCheck={false}
          onKeyDown={submitOnEnter}
        />
      </TextField>
      <DiagnosticList diagnostics={failure.length > 0 ? failure : problems} />
      <div className="dialog-buttons">
        {problems.length > 0 && <Button onPress={() => detach()}>Clear the variable</Button>}
        <Button onPress={() => showDialog(undefined)}>Close</Button>
        <Button type="submit" variant="primary" isDisabled={text.trim() === ''}>
          Attach
        </Button>
      </div>
    </form>
  );
}
