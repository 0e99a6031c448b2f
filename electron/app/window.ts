import path from 'node:path';
import { BrowserWindow, dialog, nativeTheme, type OpenDialogOptions, screen, type Session } from 'electron';
import type { Request } from '../common/contract/requests.ts';

export function createWindow(appFolder: string, session: Session): BrowserWindow {
  const room = screen.getPrimaryDisplay().workAreaSize;
  const window = new BrowserWindow({
    title: 'Provider Workbench',
    width: Math.min(1440, room.width),
    height: Math.min(900, room.height),
    minWidth: 900,
    minHeight: 600,
    useContentSize: true,
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#14161b' : '#ffffff',
    icon: path.join(appFolder, 'assets', 'icon.png'),
    webPreferences: {
      preload: path.join(appFolder, 'out', 'preload', 'index.cjs'),
      session,
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      webviewTag: false,
      spellcheck: false,
    },
  });
  // The workspace and any running apply live here, so a page that crashed can simply start again.
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'crashed' || reason === 'oom') window.webContents.reload();
  });
  return window;
}

const DIALOGS: Readonly<Record<Request<'choosePath'>, OpenDialogOptions>> = {
  // Providers usually live under hidden folders such as .terraform.
  binary: { title: 'Open a provider binary', properties: ['openFile', 'showHiddenFiles'] },
  folder: { title: 'Open a folder', properties: ['openDirectory', 'createDirectory'] },
  destination: {
    title: 'Move to an empty folder',
    buttonLabel: 'Move',
    properties: ['openDirectory', 'createDirectory'],
  },
};

export async function choosePath(
  window: BrowserWindow,
  kind: Request<'choosePath'>,
): Promise<string | undefined> {
  const { canceled, filePaths } = await dialog.showOpenDialog(window, DIALOGS[kind]);
  return canceled ? undefined : filePaths[0];
}

/** For a provider that ignores Stop. The journal already names the calls that would be cut off. */
export async function askToAbandon(window: BrowserWindow): Promise<boolean> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'warning',
    message: 'A provider is still working',
    detail:
      'If you quit now, what it is doing will not be recorded. The objects concerned are named when the workspace is next opened.',
    buttons: ['Keep waiting', 'Quit now'],
    defaultId: 0,
    cancelId: 0,
  });
  return response === 1;
}
