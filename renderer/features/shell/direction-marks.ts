import { escapeUnprintable } from '../../../electron/common/changes/display.ts';

/** Embeddings, overrides and isolates: with them, text can read as something that it is not. */
const REORDERING = /[\u202A-\u202E\u2066-\u2069]/g;

const reorders = (text: string | null): boolean => text !== null && text.search(REORDERING) >= 0;

function spellOut(node: Node): void {
  if (!reorders(node.textContent)) return;
  if (!(node instanceof Text)) return node.childNodes.forEach(spellOut);
  // What is being edited must stay as it is, and the code editor marks these characters itself.
  if (!node.parentElement?.closest('.cm-content, textarea'))
    node.data = node.data.replace(REORDERING, escapeUnprintable);
}

/**
 * Shows such characters as escapes, before the page is drawn. Text from providers and files appears on every
 * screen, so this watches the page rather than trusting each component to remember.
 */
export function spellOutDirectionMarks(): void {
  new MutationObserver((records) => {
    for (const { type, target, addedNodes } of records) {
      if (type === 'characterData') spellOut(target);
      else addedNodes.forEach(spellOut);
    }
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}
