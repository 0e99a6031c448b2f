import { app, Menu, type MenuItemConstructorOptions as Item } from 'electron';
import type { MenuEntry } from '../common/contract/desktop.ts';
import { MENU_NAMES, type MenuName } from '../common/contract/menus.ts';

const isMac = (): boolean => process.platform === 'darwin';
const roles = (...names: Item['role'][]): Item[] => names.map((role) => ({ role }));

/** What the system does for a menu, after the page's first section or at the end. */
function systemItems(name: MenuName): { readonly early?: Item[]; readonly last?: Item[] } {
  const tools = app.isPackaged ? [] : roles('toggleDevTools');
  if (name === 'File') return { last: roles(isMac() ? 'close' : 'quit') };
  if (name === 'Edit') return { early: roles('cut', 'copy', 'paste', 'selectAll') };
  if (name === 'View')
    return { last: [...roles('resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen'), ...tools] };
  return name === 'Help' && !isMac() ? { last: roles('about') } : {};
}

function template(entries: readonly MenuEntry[], run: (label: string) => void): Item[] {
  const item = ({ label, shortcut, enabled }: MenuEntry): Item => ({
    id: label,
    label,
    enabled,
    accelerator: shortcut,
    // The page takes the keys, since it knows where the focus is.
    registerAccelerator: false,
    click: () => run(label),
  });
  const menus = MENU_NAMES.flatMap((name): Item[] => {
    const own = entries.filter(({ menu }) => menu === name);
    const [first = [], ...others] = [...new Set(own.map(({ section }) => section))]
      .sort((a, b) => a - b)
      .map((number) => own.filter(({ section }) => section === number).map(item));
    const { early = [], last = [] } = systemItems(name);
    const submenu = [first, early, ...others, last]
      .filter((section) => section.length > 0)
      .flatMap((section, index): Item[] => (index === 0 ? section : [{ type: 'separator' }, ...section]));
    return submenu.length > 0 ? [{ label: `&${name}`, submenu }] : [];
  });
  return isMac()
    ? [{ role: 'appMenu' }, ...menus.slice(0, -1), { role: 'windowMenu' }, ...menus.slice(-1)]
    : menus;
}

/** Returns the function that gives the menu bar the page's commands. */
export function createMenuBar(run: (label: string) => void): (entries: readonly MenuEntry[]) => void {
  let layout: string | undefined;
  const update = (entries: readonly MenuEntry[]): void => {
    const wanted = JSON.stringify(entries.map((entry) => ({ ...entry, enabled: true })));
    // Building it anew would close a menu that is open.
    if (wanted !== layout) Menu.setApplicationMenu(Menu.buildFromTemplate(template(entries, run)));
    layout = wanted;
    for (const { label, enabled } of entries) {
      const shown = Menu.getApplicationMenu()?.getMenuItemById(label);
      if (shown) shown.enabled = enabled;
    }
  };
  update([]);
  return update;
}
