import { Eye, EyeOff } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { Dialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import type { Conflict } from '../../../electron/common/editing/buffers.ts';
import { lineEdits } from '../../../electron/common/editing/merge.ts';
import { isNativeSyntax, parsedFile } from '../../../electron/common/forms/outline.ts';
import { Button, IconButton } from '../../components/buttons.tsx';
import { CodeEditor } from '../../components/code-editor.tsx';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { Loading } from '../../components/placeholder.tsx';
import { call } from '../../stores/bridge.ts';
import { resolveConflict, useDocuments } from '../../stores/documents.ts';
import { attempt } from '../../stores/failure.ts';
import { copyText, showNotice } from '../../stores/notices.ts';
import { useSecrets } from './use-secrets.ts';

interface SideProps {
  readonly name: string;
  readonly label: string;
  readonly text: string;
  readonly other: string;
  readonly showsSecrets: boolean;
}

function SideText({ name, label, text, other, showsSecrets }: SideProps): ReactNode {
  const file = useMemo(() => (isNativeSyntax(name) ? parsedFile(name, text) : { name, text }), [name, text]);
  const highlights = useMemo(() => lineEdits(text, other), [text, other]);
  const reveal = useMemo(() => ({ offset: highlights[0]?.start ?? 0, takesFocus: false }), [highlights]);
  const { secrets, isSure } = useSecrets(file, { start: 0, end: text.length });
  if (!isSure) return <Loading>Looking for secrets to mask…</Loading>;
  return (
    <CodeEditor
      {...{ label, highlights, reveal }}
      readOnly
      language={isNativeSyntax(name) ? 'hcl' : 'json'}
      value={text}
      firstLine={1}
      secrets={showsSecrets ? [] : secrets}
    />
  );
}

function wordsFor({ name, theirs, failure }: Conflict): Record<'title' | 'keep' | 'giveUp', string> {
  if (failure)
    return { title: `Your edit to ${name} is not saved`, keep: 'Try again', giveUp: 'Discard my edit' };
  if (theirs === undefined)
    return {
      title: `${name} was deleted as you edited it`,
      keep: 'Restore it with my edit',
      giveUp: 'Leave it deleted',
    };
  return {
    title: `${name} was changed outside as you edited it`,
    keep: 'Keep my version',
    giveUp: 'Use the version on disk',
  };
}

function ConflictQuestion({ conflict }: { conflict: Conflict }): ReactNode {
  const { name, mine, theirs, failure } = conflict;
  const [id] = useState(() => crypto.randomUUID().slice(0, 8));
  const [copy, setCopy] = useState<string>();
  const [showsSecrets, setShowsSecrets] = useState(false);
  const isRefused = failure !== undefined;
  const hasRival = theirs !== undefined && !isRefused;
  // At once, so that closing the window without an answer loses nothing either.
  useEffect(() => {
    call('setAside', { name, text: mine, id }).then(setCopy, () => undefined);
  }, [name, mine, id]);
  const choose = (side: 'mine' | 'theirs'): Promise<void> =>
    attempt(async () => {
      if (side === 'mine' && hasRival)
        showNotice(`The other version is kept as ${await call('setAside', { name, text: theirs, id })}`);
      if (side === 'theirs')
        showNotice(`Undo brings your version back${copy ? `. It is also kept as ${copy}` : ''}`);
      resolveConflict(conflict, side);
    });
  const { title, keep, giveUp } = wordsFor(conflict);
  return (
    <div className="stack">
      <div className="row">
        <Heading slot="title" className="grow">
          {title}
        </Heading>
        <Button variant="link" onPress={() => copyText(mine, 'your version')}>
          Copy my version
        </Button>
        <IconButton
          icon={showsSecrets ? EyeOff : Eye}
          label="Show secrets"
          isSelected={showsSecrets}
          onPress={() => setShowsSecrets(!showsSecrets)}
        />
      </div>
      <DiagnosticList diagnostics={failure} />
      <p className="muted">
        Nothing is planned until you choose.{' '}
        {hasRival
          ? 'The version that you give up is kept in a file beside this one.'
          : `Undo brings back an edit that you give up.${copy ? ` It is also kept as ${copy}.` : ''}`}
      </p>
      <div className="conflict-sides">
        <section>
          <h3 className="caption">In this window</h3>
          <SideText {...{ name, showsSecrets }} label="Your version" text={mine} other={theirs ?? mine} />
          <Button onPress={() => choose('mine')}>{keep}</Button>
        </section>
        <section>
          <h3 className="caption">On disk</h3>
          {theirs === undefined ? (
            <p className="card muted">There is no such file.</p>
          ) : (
            <SideText {...{ name, showsSecrets }} label="Version on disk" text={theirs} other={mine} />
          )}
          <Button onPress={() => choose('theirs')}>{giveUp}</Button>
        </section>
      </div>
    </div>
  );
}

/** No button has the keyboard at first, since the user may be in the middle of a word. */
export function ConflictDialog(): ReactNode {
  const conflict = useDocuments(({ conflicts }) => conflicts[0]);
  return (
    <ModalOverlay className="backdrop" isOpen={conflict !== undefined} isKeyboardDismissDisabled>
      <Modal className="modal conflict">
        <Dialog role="alertdialog">
          {conflict && <ConflictQuestion key={conflict.name} conflict={conflict} />}
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
