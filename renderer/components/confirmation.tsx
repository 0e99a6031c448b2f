import { type ReactNode, type SyntheticEvent, useState } from 'react';
import { Dialog, Heading, Input, Label, Modal, ModalOverlay, TextField } from 'react-aria-components';
import { create } from 'zustand';
import { type Diagnostic, diagnosticsOf } from '../../electron/common/values/diagnostics.ts';
import { Button } from './buttons.tsx';
import { DiagnosticList } from './diagnostics.tsx';

interface Question {
  readonly title: string;
  readonly body: ReactNode;
  readonly action: string;
  /** For where "Cancel" could be taken for the action. */
  readonly dismiss?: string;
  readonly danger?: boolean;
  /** Asks for a line of text too. */
  readonly input?: { readonly label: string; readonly initial: string };
  /** If it fails, the dialog stays and says why. */
  readonly run: (text: string) => unknown;
}

const useQuestion = create<{ question?: Question }>(() => ({}));

export const askFirst = (question: Question): void => useQuestion.setState({ question });
const close = (): void => useQuestion.setState({ question: undefined });

function QuestionForm({ title, body, action, dismiss = 'Cancel', danger, input, run }: Question): ReactNode {
  const [text, setText] = useState(input?.initial ?? '');
  const [failure, setFailure] = useState<readonly Diagnostic[]>([]);
  const [isRunning, setRunning] = useState(false);
  const submit = async (event: SyntheticEvent): Promise<void> => {
    event.preventDefault();
    // A disabled button would drop the focus, and Escape with it.
    if (isRunning) return;
    setRunning(true);
    try {
      await run(text.trim());
      close();
    } catch (error) {
      setFailure(diagnosticsOf(error));
      setRunning(false);
    }
  };
  return (
    <form className="stack" onSubmit={submit} onChange={() => setFailure([])}>
      <Heading slot="title">{title}</Heading>
      <div className="dialog-body stack">{typeof body === 'string' ? <p>{body}</p> : body}</div>
      {input && (
        <TextField className="labelled" value={text} onChange={setText} autoFocus>
          <Label>{input.label}</Label>
          <Input className="input mono" onFocus={({ target }) => target.select()} />
        </TextField>
      )}
      <DiagnosticList diagnostics={failure} />
      <div className="dialog-buttons">
        <Button onPress={close} autoFocus={!input}>
          {dismiss}
        </Button>
        <Button
          type="submit"
          variant={danger ? 'danger' : 'primary'}
          isDisabled={input && text.trim() === ''}
        >
          {action}
        </Button>
      </div>
    </form>
  );
}

export function Confirmation(): ReactNode {
  const { question } = useQuestion();
  return (
    <ModalOverlay className="backdrop" isOpen={question !== undefined} onOpenChange={close}>
      <Modal className="modal">
        <Dialog>{question && <QuestionForm {...question} />}</Dialog>
      </Modal>
    </ModalOverlay>
  );
}
