// Runs commands from the keyboard and the menu bar, and keeps the menu bar up to date.
import type { MenuEntry } from '../../../electron/common/contract/desktop.ts';
import { call } from '../../stores/bridge.ts';
import { type Command, isAvailable, runCommand, useCommands } from '../../stores/commands.ts';
import { onEvent } from '../../stores/events.ts';
import { isMac, isPressed } from '../../stores/shortcuts.ts';

const MENU_DELAY_MS = 150;

/** Behind a dialog nothing happens, but its text can still be edited. */
const mayRun = (command: Command): boolean =>
  isAvailable(command) && (command.menu === 'Edit' || !document.querySelector('.backdrop'));

function runFirst(isWanted: (command: Command) => boolean): boolean {
  const command = useCommands.getState().commands.find((each) => isWanted(each) && mayRun(each));
  if (command) void runCommand(command);
  return command !== undefined;
}

function takeKey(event: KeyboardEvent): void {
  // Windows can report AltGr, which types letters, as Ctrl+Alt.
  if (event.defaultPrevented || event.isComposing || (!isMac && event.getModifierState('AltGraph'))) return;
  if (!runFirst(({ shortcut }) => shortcut !== undefined && isPressed(shortcut, event))) return;
  event.preventDefault();
  event.stopPropagation();
}

const isInEditor = ({ target }: Event): boolean =>
  target instanceof Element && !!target.closest('.cm-editor');

function menuEntries(): MenuEntry[] {
  return useCommands.getState().commands.flatMap((command) => {
    const { label, menu, section = 0, shortcut } = command;
    return menu ? [{ label, menu, section, shortcut, enabled: mayRun(command) }] : [];
  });
}

function keepMenuCurrent(): void {
  let sent = '';
  let timer: number | undefined;
  const send = (): void => {
    timer = undefined;
    const entries = menuEntries();
    if (JSON.stringify(entries) !== sent) void call('setMenu', entries);
    sent = JSON.stringify(entries);
  };
  const soon = (): void => void (timer ??= window.setTimeout(send, MENU_DELAY_MS));
  // Whatever enables a command also shows on the page, so no store need report to the menu.
  new MutationObserver(soon).observe(document.body, { childList: true, subtree: true, characterData: true });
  document.addEventListener('focusin', soon);
  soon();
}

export function dispatchCommands(): void {
  // Controls would keep some keys to themselves. Only the code editor gets the first say.
  window.addEventListener('keydown', (event) => !isInEditor(event) && takeKey(event), { capture: true });
  window.addEventListener('keydown', (event) => isInEditor(event) && takeKey(event));
  onEvent('menu', (event) => void runFirst(({ label }) => label === event.label));
  keepMenuCurrent();
}
