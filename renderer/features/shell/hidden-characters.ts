import { escapeUnprintable } from '../../../electron/common/changes/display.ts';

/** Controls, which act in a terminal that they are pasted into, and those that make text read in another order. */
const HIDDEN = /(?![\t\n\r])[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu;

const holdsHidden = (text: string | null): boolean => text !== null && text.search(HIDDEN) >= 0;

function spellOut(node: Node): void {
  if (!holdsHidden(node.textContent)) return;
  if (!(node instanceof Text)) return node.childNodes.forEach(spellOut);
  // What is being edited must stay as it is, and the code editor marks these characters itself.
  if (!node.parentElement?.closest('.cm-content, textarea'))
    node.data = node.data.replace(HIDDEN, escapeUnprintable);
}

/**
 * Shows such characters as escapes, before the page is drawn. Text from providers and files appears on every
 * screen, so this watches the page rather than trusting each component to remember.
 */
export function spellOutHiddenCharacters(): void {
  new MutationObserver((records) => {
    for (const { type, target, addedNodes } of records) {
      if (type === 'characterData') spellOut(target);
      else addedNodes.forEach(spellOut);
    }
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}
