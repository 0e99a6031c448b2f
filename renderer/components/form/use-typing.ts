import { useEffect, useState } from 'react';
import type { Secret } from '../../../electron/common/forms/secret-variables.ts';
import type { TextEdit } from '../../../electron/common/syntax/edit.ts';
import { diagnosticsOf } from '../../../electron/common/values/diagnostics.ts';
import type { Path } from '../../../electron/common/values/path.ts';
import { type Draft, type DraftPlace, isAt } from '../../stores/drafts.ts';
import { useForm } from './form-context.ts';
import { messageText } from './messages.tsx';

export interface Typing {
  readonly value: string;
  readonly draft: Draft | undefined;
  readonly type: (text: string) => void;
  /** Goes back to showing the file's own spelling. */
  readonly finish: () => void;
}

interface Box {
  readonly path: Path;
  readonly box: DraftPlace['box'];
  readonly inFile: string;
  /** Throws if the text cannot be written. */
  readonly editsFor: (text: string) => readonly TextEdit[] | Secret;
}

/**
 * Each keystroke goes to the file, or else becomes a draft. The box shows what was typed, which the file may spell
 * differently, until it loses the keyboard or the file is changed by other means.
 */
export function useTyping({ path, box, inFile, editsFor }: Box): Typing {
  const { keeper, drafts, write } = useForm();
  const place = { block: keeper.block, path, box };
  const found = drafts.find((other) => isAt(other, place));
  const draft = found?.over === inFile ? found : undefined;
  useEffect(() => {
    if (found && !draft) keeper.drop((other) => other === found);
  }, [found, draft, keeper]);

  const [typed, setTyped] = useState<{ text: string; written?: string }>();
  if (typed && typed.written !== inFile)
    setTyped(typed.written === undefined ? { ...typed, written: inFile } : undefined);

  const type = (text: string): void => {
    const hold = (message: string, secret?: Secret): void => {
      setTyped(undefined);
      keeper.keep({ ...place, text, message, secret, over: inFile });
    };
    try {
      const edits = editsFor(text);
      if ('source' in edits) {
        // A provider's block is written with its first value, and the secret needs a place to come back to.
        write([]);
        hold('This secret is not saved yet', edits);
      } else {
        write(edits);
        setTyped({ text });
        keeper.drop((other) => isAt(other, place));
      }
    } catch (error) {
      hold(diagnosticsOf(error).slice(0, 1).map(messageText).join(''));
    }
  };
  return {
    value: draft?.text ?? typed?.text ?? inFile,
    draft,
    type,
    finish: () => setTyped(undefined),
  };
}
