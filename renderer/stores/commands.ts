import { create } from 'zustand';
import type { MenuName } from '../../electron/common/contract/menus.ts';
import { attempt } from './failure.ts';
import { useWorkspace } from './workspace.ts';

/** Something that the palette, the menu bar and a shortcut can all do. */
export interface Command {
  /** Unique. It ends in an ellipsis if it asks for more. */
  readonly label: string;
  readonly menu?: MenuName;
  /** Commands of one menu are set apart by section, lowest first. */
  readonly section?: number;
  /** As Electron spells it, with letters, digits, punctuation or key names: `CmdOrCtrl+Shift+Enter`. */
  readonly shortcut?: string;
  /** It also works on the welcome screen. */
  readonly withoutWorkspace?: boolean;
  readonly isEnabled?: () => boolean;
  readonly run: () => unknown;
}

export const useCommands = create<{ commands: readonly Command[] }>(() => ({ commands: [] }));

/** Each feature's `commands.ts` calls this as it loads. */
export function addCommands(...added: Command[]): void {
  useCommands.setState(({ commands }) => ({
    commands: [
      ...commands.filter(({ label }) => !added.some((command) => command.label === label)),
      ...added,
    ],
  }));
}

export function isAvailable({ withoutWorkspace = false, isEnabled }: Command): boolean {
  return (withoutWorkspace || useWorkspace.getState().workspace !== undefined) && (isEnabled?.() ?? true);
}

export const runCommand = ({ run }: Command): Promise<void> => attempt(run);
