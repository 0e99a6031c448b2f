import './code-editor.css';
import { lazy, type ReactNode, Suspense } from 'react';
import type { Span } from '../../electron/common/syntax/text-edit.ts';

export interface CodeMark extends Span {
  readonly severity: 'error' | 'warning';
  readonly message: string;
}

export interface CodeChoice {
  readonly label: string;
  /** What is inserted, if not the label. `caret` is where the caret then stands in it. */
  readonly insert?: string;
  readonly caret?: number;
  /** Stands beside the label. */
  readonly detail?: string;
  /** Shown for the chosen one. */
  readonly info?: string;
  /** From -99 to 99: higher ones come first among equal matches. */
  readonly boost?: number;
}

/** The choices replace the text from `start` to the caret, which also filters them. */
export interface CodeChoices {
  readonly start: number;
  readonly choices: readonly CodeChoice[];
  /** They are already filtered and in order. */
  readonly isRanked?: boolean;
}

export interface Reveal {
  /** Without it, the caret stays. */
  readonly offset?: number;
  readonly takesFocus: boolean;
  readonly opensSearch?: boolean;
}

/** Every offset is one of `value`, whose line ends and byte-order mark survive editing. */
export interface CodeEditorProps {
  readonly value: string;
  /** The accessible name. */
  readonly label: string;
  readonly language: 'hcl' | 'json';
  /** As with an input, `value` must follow at once. */
  readonly onChange?: (value: string) => void;
  /** For text that is in no file of the workspace, whose own history undoes the rest. */
  readonly keepsHistory?: boolean;
  readonly readOnly?: boolean;
  readonly className?: string;
  readonly placeholder?: string;
  /** Shows line numbers, from this one. */
  readonly firstLine?: number;
  readonly lineBreak?: string;
  readonly diagnostics?: readonly CodeMark[];
  /** Their lines are tinted. */
  readonly highlights?: readonly Span[];
  /** Masked, but for one that is being typed. */
  readonly secrets?: readonly Span[];
  readonly complete?: (value: string, offset: number) => Promise<CodeChoices | undefined>;
  /** Returns true if it has dealt with the text. */
  readonly onPaste?: (text: string, selection: Span) => boolean;
  /** Hears where the user puts the caret. */
  readonly onCaret?: (offset: number) => void;
  readonly onRevealed?: () => void;
  /** Each new object moves the caret there and scrolls to it. */
  readonly reveal?: Reveal;
}

const CodeView = lazy(async () => ({ default: (await import('./code-view.tsx')).CodeView }));

/** CodeMirror, loaded on first use. Tab leaves it. It is as tall as its text, unless its class limits that. */
export function CodeEditor(props: CodeEditorProps): ReactNode {
  const { className = '', secrets = [], value } = props;
  return (
    <div className={`code-editor ${className}`}>
      <Suspense fallback={<pre aria-busy>{secrets.length === 0 && value.slice(0, 4000)}</pre>}>
        <CodeView {...props} />
      </Suspense>
    </div>
  );
}
