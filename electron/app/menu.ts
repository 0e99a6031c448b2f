import { app, Menu, type MenuItemConstructorOptions } from 'electron';
import type { MenuCommand } from '../common/contract/contract.ts';

export function installMenu(run: (command: MenuCommand) => void): void {
  const item = (label: string, accelerator: string, command: MenuCommand): MenuItemConstructorOptions => ({
    label,
    accelerator,
    click: () => run(command),
  });
  const isMac = process.platform === 'darwin';
  const template: MenuItemConstructorOptions[] = [
    ...(isMac ? [{ role: 'appMenu' } as const] : []),
    {
      label: '&File',
      submenu: [
        item('Open Provider Binary…', 'CmdOrCtrl+O', 'open-binary'),
        item('Open Folder…', 'CmdOrCtrl+Shift+O', 'open-folder'),
        item('Close Workspace', 'CmdOrCtrl+Shift+W', 'close-workspace'),
        { type: 'separator' },
        { role: isMac ? 'close' : 'quit' },
      ],
    },
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: [
        { role: 'resetZoom' },
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        { role: 'togglefullscreen' },
        ...(app.isPackaged ? [] : [{ role: 'toggleDevTools' } as const]),
      ],
    },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}
