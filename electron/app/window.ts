import path from 'node:path';
import {
  BrowserWindow,
  type BrowserWindowConstructorOptions,
  dialog,
  nativeTheme,
  screen,
  type Session,
} from 'electron';
import type { Settings } from '../workbench/session/settings.ts';
import { reloadAfterCrashes } from './crashes.ts';
import { fitOnDisplay } from './placement.ts';

type WindowState = NonNullable<Settings['window']>;

const background = (): string => (nativeTheme.shouldUseDarkColors ? '#14161b' : '#ffffff');

function placement(saved: WindowState | undefined): BrowserWindowConstructorOptions {
  const { workArea } = screen.getPrimaryDisplay();
  if (saved)
    return fitOnDisplay(saved.bounds, [workArea, ...screen.getAllDisplays().map((each) => each.workArea)]);
  return {
    width: Math.min(1440, workArea.width),
    height: Math.min(900, workArea.height),
    useContentSize: true,
  };
}

export function windowState(window: BrowserWindow): WindowState {
  const zoom = window.webContents.getZoomLevel();
  return { bounds: window.getNormalBounds(), maximized: window.isMaximized(), zoom };
}

export function createWindow(
  appFolder: string,
  session: Session,
  saved: WindowState | undefined,
): BrowserWindow {
  const window = new BrowserWindow({
    title: 'Provider Workbench',
    ...placement(saved),
    minWidth: 900,
    minHeight: 600,
    backgroundColor: background(),
    icon: path.join(appFolder, 'assets', 'icons', '256x256.png'),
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
  if (saved?.maximized) window.maximize();
  if (saved) window.webContents.once('did-navigate', () => window.webContents.setZoomLevel(saved.zoom));
  nativeTheme.on('updated', () => !window.isDestroyed() && window.setBackgroundColor(background()));
  reloadAfterCrashes(window);
  return window;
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
