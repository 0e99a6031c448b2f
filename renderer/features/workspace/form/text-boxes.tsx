import { type ChangeEvent, type ClipboardEvent, type ReactNode, useState } from 'react';
import { literalNumber, numberSource } from '../../../../electron/common/forms/shapes.ts';
import { type Slot, sourceIn } from '../../../../electron/common/forms/slots.ts';
import type { TextEdit } from '../../../../electron/common/syntax/edit.ts';
import { literalString } from '../../../../electron/common/syntax/literal.ts';
import { quoteString } from '../../../../electron/common/syntax/print.ts';
import { diagnosticsOf, fail } from '../../../../electron/common/values/diagnostics.ts';
import { keyStep, type Path, stepSelector } from '../../../../electron/common/values/path.ts';
import { useDocuments } from '../../../stores/documents.ts';
import {
  type DraftPlace,
  dropDrafts,
  isAt,
  keepDraft,
  moveDrafts,
  useDrafts,
} from '../../../stores/drafts.ts';
import { useForm } from './form-context.ts';
import { messageText } from './messages.tsx';

interface Typing {
  readonly value: string;
  readonly type: (text: string) => void;
  readonly props: {
    value: string;
    onChange: (event: ChangeEvent<{ value: string }>) => void;
    onBlur: () => void;
  };
}

/**
 * Each keystroke goes to the file, or if `editsFor` throws, becomes a draft. While the box has the keyboard it
 * shows what was typed, which the file may spell differently.
 */
function useTyping(
  path: Path,
  box: DraftPlace['box'],
  inFile: string,
  editsFor: (text: string) => readonly TextEdit[],
): Typing {
  const { block, write } = useForm();
  const place = { block, path, box };
  const draft = useDrafts(({ drafts }) => drafts.find((other) => isAt(other, place)));
  const loads = useDocuments((documents) => documents.loads);
  const [typed, setTyped] = useState<{ text: string; loads: number }>();
  const value = draft?.text ?? (typed?.loads === loads ? typed.text : inFile);
  const type = (text: string): void => {
    setTyped({ text, loads });
    try {
      dropDrafts((other) => isAt(other, place));
      write(editsFor(text));
    } catch (error) {
      keepDraft({ ...place, text, message: diagnosticsOf(error).slice(0, 1).map(messageText).join('') });
    }
  };
  return {
    value,
    type,
    props: { value, onChange: ({ target }) => type(target.value), onBlur: () => setTyped(undefined) },
  };
}

export interface BoxProps {
  readonly slot: Slot;
  readonly masked: boolean;
  readonly aria: {
    'aria-label': string;
    'aria-invalid': boolean;
    'aria-required'?: boolean;
    'aria-describedby'?: string;
  };
}

/** What an empty box stands for. */
export function absenceOf({ expression }: Slot): string {
  return !expression ? 'not set' : expression.kind === 'null' ? 'null' : 'empty';
}

export function StringBox({ slot, masked, aria }: BoxProps): ReactNode {
  const inFile = (slot.expression && literalString(slot.expression)) ?? '';
  const { value, type, props } = useTyping(slot.path, 'value', inFile, (text) =>
    text === '' && slot.unset ? slot.unset() : slot.set(quoteString(text)),
  );
  if (!masked || value.includes('\n')) {
    return (
      <textarea
        {...aria}
        {...props}
        rows={1}
        className={masked ? 'masked' : undefined}
        placeholder={absenceOf(slot)}
      />
    );
  }
  // A password box would drop the line breaks of a pasted key.
  const keepLines = (event: ClipboardEvent<HTMLInputElement>): void => {
    const pasted = event.clipboardData.getData('text');
    if (!pasted.includes('\n')) return;
    event.preventDefault();
    const { selectionStart, selectionEnd } = event.currentTarget;
    type(
      value.slice(0, selectionStart ?? 0) + pasted.replaceAll('\r\n', '\n') + value.slice(selectionEnd ?? 0),
    );
  };
  return <input {...aria} {...props} type="password" onPaste={keepLines} placeholder={absenceOf(slot)} />;
}

export function NumberBox({ slot, masked, aria }: BoxProps): ReactNode {
  const { props } = useTyping(
    slot.path,
    'value',
    (slot.expression && literalNumber(slot.expression)) ?? '',
    (text) => {
      if (text.trim() === '' && slot.unset) return slot.unset();
      return slot.set(numberSource(text) ?? fail('This is not a number'));
    },
  );
  return <input {...aria} {...props} type={masked ? 'password' : 'text'} placeholder={absenceOf(slot)} />;
}

export function ExpressionBox({
  slot,
  masked,
  aria,
  onType,
}: BoxProps & { readonly onType: () => void }): ReactNode {
  const { props } = useTyping(slot.path, 'expression', sourceIn(slot), (text) =>
    text.trim() === '' && slot.unset ? slot.unset() : slot.set(text),
  );
  return (
    <textarea
      {...aria}
      {...props}
      onInput={onType}
      rows={1}
      className={masked ? 'expression masked' : 'expression'}
      placeholder="not set"
    />
  );
}

interface KeyProps {
  readonly label: string;
  /** Ends in the key. */
  readonly path: Path;
  readonly value: string;
  readonly taken: readonly string[];
  readonly rename: (key: string) => TextEdit[];
}

export function KeyBox({ label, path, value, taken, rename }: KeyProps): ReactNode {
  const { block } = useForm();
  const { props } = useTyping(path, 'key', value, (key) => {
    if (key !== value && taken.some((other) => other !== value && other.normalize() === key.normalize()))
      fail('Another entry has this key');
    const edits = rename(key);
    moveDrafts(block, path.slice(0, -1), (step) => (stepSelector(step) === value ? keyStep(key) : step));
    return edits;
  });
  return (
    <div className="control key">
      <input {...props} aria-label={label} placeholder="key" />
    </div>
  );
}
