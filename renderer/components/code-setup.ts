import { acceptCompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap } from '@codemirror/commands';
import { json } from '@codemirror/lang-json';
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { search, searchKeymap } from '@codemirror/search';
import { EditorState, type Extension } from '@codemirror/state';
import { EditorView, highlightSpecialChars, keymap } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { hcl, hclLanguage } from 'codemirror-lang-hcl';

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, class: 'code-comment' },
  { tag: [tags.keyword, tags.typeName], class: 'code-keyword' },
  { tag: [tags.string, tags.labelName], class: 'code-string' },
  { tag: [tags.number, tags.bool, tags.null, tags.function(tags.variableName)], class: 'code-number' },
]);

/** The window's commands use these. */
const LEFT_ALONE = new Set(['Mod-Enter', 'Mod-i', 'Mod-d', 'Mod-Shift-l', 'Mod-Alt-g']);

export const LANGUAGES = {
  hcl: [
    hcl(),
    hclLanguage.data.of({ indentOnInput: /^\s*[}\]]$/, closeBrackets: { brackets: ['(', '[', '{', '"'] } }),
  ],
  json: json(),
};

export function basicSetup(): Extension {
  const keys = [...closeBracketsKeymap, ...searchKeymap, ...defaultKeymap];
  return [
    EditorView.cspNonce.of(document.querySelector<HTMLElement>('meta[property=csp-nonce]')?.nonce ?? ''),
    // A carriage return on its own is not a line break in HCL, and must not become one.
    EditorState.lineSeparator.of('\n'),
    EditorView.clipboardInputFilter.of((text) => text.replaceAll('\r\n', '\n')),
    EditorState.tabSize.of(2),
    EditorView.lineWrapping,
    highlightSpecialChars({ addSpecialChars: /\p{Bidi_Control}/u }),
    syntaxHighlighting(COLOURS),
    bracketMatching(),
    closeBrackets(),
    indentOnInput(),
    search({ top: true }),
    EditorState.phrases.of({ next: 'Next', previous: 'Previous', replace: 'Replace', 'replace all': 'All' }),
    keymap.of([
      { key: 'Tab', run: acceptCompletion },
      ...keys.filter(({ key }) => !LEFT_ALONE.has(key ?? '')),
    ]),
  ];
}
