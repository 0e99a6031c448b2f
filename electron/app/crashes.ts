import { type BrowserWindow, dialog } from 'electron';

const MAX_RELOADS = 3;
const WITHIN_MS = 60_000;

async function askToReload(window: BrowserWindow, reason: string): Promise<boolean> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'error',
    message: 'The window keeps crashing',
    detail: `It has stopped ${MAX_RELOADS + 1} times within a minute (${reason}). Your files are saved, and an apply that is running goes on. Quitting stops that apply and saves what it has done.`,
    buttons: ['Reload', 'Quit'],
    defaultId: 0,
    cancelId: 0,
  });
  return response === 0;
}

/** The workspace and any running apply live in this process, so a page that has died can simply start again. */
export function reloadAfterCrashes(window: BrowserWindow): void {
  let crashes: number[] = [];
  const recover = async (reason: string): Promise<void> => {
    if (window.isDestroyed()) return;
    const now = performance.now();
    crashes = [...crashes.filter((time) => now - time < WITHIN_MS), now];
    const reloads = crashes.length <= MAX_RELOADS || (await askToReload(window, reason));
    if (window.isDestroyed()) return;
    if (reloads) window.webContents.reload();
    else window.close();
  };
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    // Not at once: Chromium is still tearing the old page down.
    if (reason !== 'clean-exit') setImmediate(() => void recover(reason));
  });
}
