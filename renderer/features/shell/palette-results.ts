import fuzzysort from 'fuzzysort';
import { MENU_NAMES } from '../../../electron/common/contract/menus.ts';
import { type Command, isAvailable, runCommand, useCommands } from '../../stores/commands.ts';
import { useDocuments } from '../../stores/documents.ts';
import { showBlock } from '../../stores/navigation.ts';
import { searchTypes } from '../../stores/schemas.ts';
import { shortcutText } from '../../stores/shortcuts.ts';
import { useWorkspace } from '../../stores/workspace.ts';

export interface PaletteItem {
  /** Where several have one label. */
  readonly id?: string;
  readonly label: string;
  readonly detail?: string;
  readonly run: () => unknown;
}

export interface PaletteSection {
  readonly title: string;
  readonly isCode: boolean;
  readonly items: readonly PaletteItem[];
}

/** A query that starts with it looks for commands alone. */
const COMMANDS_ONLY = '>';
const SECTION_LIMIT = 8;

function best(
  items: readonly PaletteItem[],
  query: string,
  limit: number,
): { items: PaletteItem[]; score: number } {
  if (query === '') return { items: items.slice(0, limit), score: 0 };
  const found = fuzzysort.go(query, items, { key: 'label', limit, threshold: 0.3 });
  return { items: found.map(({ obj }) => obj), score: found[0]?.score ?? 0 };
}

const menuRank = ({ menu }: Command): number => (menu ? MENU_NAMES.indexOf(menu) : MENU_NAMES.length);

/** In the order of the menu bar. */
export function availableCommands(): PaletteItem[] {
  return useCommands
    .getState()
    .commands.filter(isAvailable)
    .sort((a, b) => menuRank(a) - menuRank(b) || (a.section ?? 0) - (b.section ?? 0))
    .map((command) => ({
      label: command.label,
      detail: command.shortcut && shortcutText(command.shortcut),
      run: () => runCommand(command),
    }));
}

/** The section with the best match comes first, since Enter takes its first item. */
export function localSections(commands: readonly PaletteItem[], query: string): PaletteSection[] {
  const commandsFor = (text: string, limit: number): PaletteSection & { score: number } => ({
    title: 'Commands',
    isCode: false,
    ...best(commands, text.trim(), limit),
  });
  if (query.startsWith(COMMANDS_ONLY)) return [commandsFor(query.slice(1), commands.length)];
  const blocks = useDocuments
    .getState()
    .outline.map(({ key, file }) => ({ label: key, detail: file.name, run: () => showBlock(key) }));
  return [
    { title: 'Blocks', isCode: true, ...best(blocks, query.trim(), SECTION_LIMIT) },
    commandsFor(query, query === '' ? commands.length : SECTION_LIMIT),
  ].sort((a, b) => b.score - a.score);
}

export async function typeSection(query: string): Promise<PaletteSection> {
  const isWanted =
    query.trim() !== '' && !query.startsWith(COMMANDS_ONLY) && useWorkspace.getState().workspace;
  const found = isWanted ? await searchTypes(query, SECTION_LIMIT) : [];
  return { title: 'Types', isCode: true, items: found.map(({ show, ...item }) => ({ ...item, run: show })) };
}
