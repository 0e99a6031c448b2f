import './workspace.css';
import { Boxes, FileWarning } from 'lucide-react';
import { memo, type ReactNode, useEffect, useState } from 'react';
import { Button } from '../../components/buttons.tsx';
import { ErrorBoundary } from '../../components/error-boundary.tsx';
import { Placeholder } from '../../components/placeholder.tsx';
import { SidePane } from '../../components/side-pane.tsx';
import { useDocuments } from '../../stores/documents.ts';
import { showScreen } from '../../stores/navigation.ts';
import { showProblemInEditor } from '../../stores/show-problem.ts';
import { useSource } from '../../stores/source.ts';
import { BlockEditor } from './block-editor.tsx';
import { BlockList } from './block-list.tsx';
import { ConflictDialog } from './conflict-dialog.tsx';
import { pasteOntoForm } from './paste-example.tsx';
import { PlannedChange } from './planned-change.tsx';
import { SourcePane } from './source-pane.tsx';
import { FRAMES_MS, PAUSE_MS, useAfterTyping } from '../../components/form/use-after-typing.ts';

/** In characters. For a longer block, the other side waits for a pause in the typing. */
const SHORT_BLOCK = 1000;

function NoBlock(): ReactNode {
  const error = useDocuments(({ files }) => files.flatMap(({ diagnostics }) => diagnostics)[0]);
  if (error) {
    return (
      <Placeholder
        icon={FileWarning}
        title="No form to show yet"
        text="Forms appear as soon as the text is complete."
      >
        <Button onPress={() => showProblemInEditor(error)}>Show the error</Button>
      </Placeholder>
    );
  }
  return (
    <Placeholder
      icon={Boxes}
      title="No resources yet"
      text="Pick a type from a provider's schema and fill in its form, or paste an example."
    >
      <div className="row">
        <Button onPress={() => showScreen('schema')}>Browse types</Button>
        <Button onPress={() => showScreen('import')}>Import existing objects</Button>
      </div>
    </Placeholder>
  );
}

const Preview = memo(function Preview({ address }: { address: string }): ReactNode {
  return (
    <div className="preview-room">
      <ErrorBoundary key={address}>
        <PlannedChange address={address} />
      </ErrorBoundary>
    </div>
  );
});

export function WorkspaceScreen(): ReactNode {
  const current = useSource((source) => source.open);
  const isRevealing = useSource(({ reveal }) => reveal !== undefined);
  const [isInEditor, setInEditor] = useState(false);
  // The side that is being typed in is painted first, and the other one follows.
  const isShort = !current || current.span.end - current.span.start < SHORT_BLOCK;
  const deferred = useAfterTyping(current, isShort ? FRAMES_MS : PAUSE_MS);
  const behind = deferred?.visit === current?.visit && !isRevealing ? deferred : current;
  const open = isInEditor ? behind : current;
  useEffect(() => {
    const listening = new AbortController();
    const noteFocus = (): void => setInEditor(!!document.activeElement?.closest('.source'));
    document.addEventListener('paste', pasteOntoForm, listening);
    document.addEventListener('focusin', noteFocus, listening);
    return () => listening.abort();
  }, []);
  return (
    <>
      <SidePane label="Block list" side="left" className="sidebar">
        <BlockList />
      </SidePane>
      <ErrorBoundary key={open?.visit}>{open ? <BlockEditor open={open} /> : <NoBlock />}</ErrorBoundary>
      <SidePane label="Inspector" side="right" className="inspector beside-form">
        {open && <Preview address={open.entry.address} />}
        <SourcePane open={isInEditor ? current : behind} />
      </SidePane>
      <ConflictDialog />
    </>
  );
}
