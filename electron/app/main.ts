// Makes the window first. Most of the code (serve.ts) loads while the page does.
import path from 'node:path';
import { app, session as browserSession } from 'electron';
import { SettingsFile } from '../workbench/session/settings.ts';
import { ownFolder } from '../workspace/own-folders.ts';
import { createEventSender, serveCalls } from './ipc.ts';
import { adoptLoginShell, wantsLoginShell } from './login-shell.ts';
import { OutsideFiles } from './outside-files.ts';
import { APP_ORIGIN, confineSession, secureApp } from './security.ts';
import { waitingFor } from './waiting-handlers.ts';
import { createWindow } from './window.ts';

/** This file runs from out/main. */
const appFolder = path.resolve(import.meta.dirname, '..', '..');

async function start(): Promise<void> {
  const shellProblem = wantsLoginShell(process.env) ? adoptLoginShell(process.env) : undefined;
  const [settings] = await Promise.all([new SettingsFile(process.env).load(), app.whenReady()]);
  const devServer = app.isPackaged ? undefined : process.env.ELECTRON_RENDERER_URL;
  const origin = devServer ? new URL(devServer).origin : APP_ORIGIN;
  // In memory: the page keeps nothing on disk, and several windows don't contend for a profile.
  const browser = browserSession.fromPartition('window');
  confineSession(browser, origin, path.join(appFolder, 'out', 'renderer'));

  const window = createWindow(appFolder, browser, settings.window);
  const events = createEventSender(window.webContents);
  const loading = window.loadURL(`${origin}/index.html`).catch((error: unknown) => {
    if (!window.isDestroyed()) throw error;
  });
  const serving = import('./serve.ts').then(({ serve }) =>
    serve({ appFolder, window, events, shellProblem, outsideFiles }),
  );
  serveCalls(window.webContents, origin, waitingFor(serving), events);
  await Promise.all([loading, serving]);
}

app.setPath('userData', path.join(ownFolder('config', process.env), 'chromium'));
app.setAboutPanelOptions({ applicationName: app.name, applicationVersion: app.getVersion() });
const outsideFiles = new OutsideFiles();
app.on('open-file', (event, file) => {
  event.preventDefault();
  outsideFiles.add(file);
});
secureApp();
start().catch((error: unknown) => {
  console.error(error);
  app.exit(1);
});
