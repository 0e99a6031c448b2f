import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  pickedCompletion,
  startCompletion,
} from '@codemirror/autocomplete';
import { history, historyKeymap } from '@codemirror/commands';
import { setDiagnostics } from '@codemirror/lint';
import { diff } from '@codemirror/merge';
import { openSearchPanel } from '@codemirror/search';
import { Annotation, Compartment, EditorState, type Extension } from '@codemirror/state';
import { Decoration, EditorView, keymap, lineNumbers, placeholder, type ViewUpdate } from '@codemirror/view';
import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { type ShownText, shownText, storedEdit } from '../../electron/common/syntax/shown-text.ts';
import { applyEdits, type Span, type TextEdit } from '../../electron/common/syntax/text-edit.ts';
import type { CodeChoice, CodeEditorProps } from './code-editor.tsx';
import { secretMasks, setSecrets } from './code-masks.ts';
import { basicSetup, LANGUAGES } from './code-setup.ts';

const fromProps = Annotation.define<true>();

function completionOf({ insert, caret, ...choice }: CodeChoice): Completion {
  if (insert === undefined) return choice;
  return {
    ...choice,
    apply: (view, completion, from, to) => {
      view.dispatch({
        changes: { from, to, insert },
        selection: { anchor: from + (caret ?? insert.length) },
        annotations: pickedCompletion.of(completion),
        userEvent: 'input.complete',
      });
      if (insert.endsWith('.')) startCompletion(view);
    },
  };
}

const TINT = Decoration.line({ class: 'code-tint' });

function tintsOf({ doc }: EditorState, spans: readonly Span[]): Extension {
  const lines = [];
  for (const { start, end } of spans)
    for (let at = start; at < end; at = doc.lineAt(at).to + 1) lines.push(TINT.range(doc.lineAt(at).from));
  return EditorView.decorations.of(Decoration.set(lines, true));
}

/** Keeps one CodeMirror view in step with the latest props. */
class Binding {
  readonly view: EditorView;
  readonly #settings = new Compartment();
  readonly #tints = new Compartment();
  #props: CodeEditorProps;
  #text: ShownText;
  /** What was last sent to the view, so that it is not sent again. */
  readonly #sent = new Map<string, unknown>();

  constructor(parent: HTMLElement, props: CodeEditorProps) {
    this.#props = props;
    this.#text = shownText(props.value);
    const extensions = [
      basicSetup(),
      props.keepsHistory ? [history(), keymap.of(historyKeymap)] : [],
      secretMasks,
      this.#settings.of([]),
      this.#tints.of([]),
      autocompletion({ override: [(context) => this.#complete(context)], icons: false }),
      EditorView.updateListener.of((update) => this.#report(update)),
      EditorView.domEventHandlers({ paste: (event) => this.#paste(event) }),
    ];
    this.view = new EditorView({ parent, doc: this.#text.shown, extensions });
  }

  follow(props: CodeEditorProps): void {
    this.#props = props;
    const { view } = this;
    const { value, label, language, readOnly, firstLine, diagnostics = [], secrets = [], reveal } = props;
    const isReplaced = value !== this.#text.stored;
    if (isReplaced) this.#replaceText(value);
    const { toShown } = this.#text;
    const shown = ({ start, end }: Span): Span => ({ start: toShown(start), end: toShown(end) });
    if (this.#isNew('settings', [label, language, readOnly, firstLine, props.placeholder].join()))
      view.dispatch({ effects: this.#settings.reconfigure(this.#configuration()) });
    if (this.#isNew('secrets', JSON.stringify(secrets)) || (isReplaced && secrets.length > 0))
      view.dispatch({ effects: setSecrets.of(secrets.map(shown)) });
    if (this.#isNew('diagnostics', JSON.stringify(diagnostics)) || (isReplaced && diagnostics.length > 0)) {
      const marks = diagnostics.map((mark) => ({ ...mark, from: shown(mark).start, to: shown(mark).end }));
      view.dispatch(setDiagnostics(view.state, marks));
    }
    if (this.#isNew('highlights', props.highlights) && props.highlights)
      view.dispatch({ effects: this.#tints.reconfigure(tintsOf(view.state, props.highlights.map(shown))) });
    if (this.#isNew('reveal', reveal) && reveal) {
      const anchor = reveal.offset === undefined ? view.state.selection.main.head : toShown(reveal.offset);
      const effects = EditorView.scrollIntoView(anchor, { yMargin: 80 });
      view.dispatch({ selection: { anchor }, effects, annotations: fromProps.of(true) });
      if (reveal.takesFocus) view.focus();
      if (reveal.opensSearch) openSearchPanel(view);
      props.onRevealed?.();
    }
  }

  #isNew(name: string, value: unknown): boolean {
    const isNew = this.#sent.get(name) !== value;
    this.#sent.set(name, value);
    return isNew;
  }

  #configuration(): Extension {
    const { label, language, readOnly = false, firstLine, placeholder: hint } = this.#props;
    return [
      LANGUAGES[language],
      EditorState.readOnly.of(readOnly),
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      firstLine === undefined ? [] : lineNumbers({ formatNumber: (line) => String(line + firstLine - 1) }),
      hint === undefined ? [] : placeholder(hint),
    ];
  }

  /** By its differences, so that the caret and the scroll position stay. */
  #replaceText(value: string): void {
    const before = this.#text.shown;
    this.#text = shownText(value);
    const { shown } = this.#text;
    const changes = diff(before, shown, { scanLimit: 500 }).map(({ fromA, toA, fromB, toB }) => ({
      from: fromA,
      to: toA,
      insert: shown.slice(fromB, toB),
    }));
    this.view.dispatch({ changes, annotations: fromProps.of(true) });
  }

  #report({ transactions, changes, docChanged, selectionSet, state }: ViewUpdate): void {
    if (transactions.some((transaction) => transaction.annotation(fromProps))) return;
    const { onChange, onCaret, lineBreak } = this.#props;
    if (docChanged) {
      const edits: TextEdit[] = [];
      changes.iterChanges((start, end, _from, _to, inserted) =>
        edits.push(storedEdit(this.#text, { start, end, text: inserted.toString() }, lineBreak)),
      );
      const stored = applyEdits(this.#text.stored, edits);
      this.#text = { ...shownText(stored), shown: state.doc.toString() };
      onChange?.(stored);
    }
    if (selectionSet) onCaret?.(this.#text.toStored(state.selection.main.head));
  }

  #paste({ clipboardData }: ClipboardEvent): boolean {
    const { from, to } = this.view.state.selection.main;
    const { toStored } = this.#text;
    const text = clipboardData?.getData('text/plain') ?? '';
    return this.#props.onPaste?.(text, { start: toStored(from), end: toStored(to) }) ?? false;
  }

  async #complete(context: CompletionContext): Promise<CompletionResult | null> {
    if (!context.explicit && !context.matchBefore(/[\p{ID_Continue}.-]$/u)) return null;
    const { stored, toShown, toStored } = this.#text;
    const found = await this.#props.complete?.(stored, toStored(context.pos));
    if (!found) return null;
    return { from: toShown(found.start), options: found.choices.map(completionOf), filter: !found.isRanked };
  }
}

export function CodeView(props: CodeEditorProps): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const binding = useRef<Binding>(undefined);
  useLayoutEffect(() => {
    if (!parent.current) return;
    binding.current ??= new Binding(parent.current, props);
    binding.current.follow(props);
  });
  useLayoutEffect(
    () => () => {
      binding.current?.view.destroy();
      binding.current = undefined;
    },
    [],
  );
  return <div ref={parent} className="code-view" />;
}
