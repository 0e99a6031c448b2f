// Joins a window to its session.
import path from 'node:path';
import { app, type BrowserWindow } from 'electron';
import { isFolder } from '../catalog/files.ts';
import type { Handlers } from '../common/contract/contract.ts';
import { messageOf } from '../common/values/diagnostics.ts';
import { sessionHandlers } from '../workbench/session/handlers/all.ts';
import { Session } from '../workbench/session/session.ts';
import { parseArguments } from './arguments.ts';
import { desktopOf } from './desktop.ts';
import { openingEarly } from './early-opening.ts';
import type { EventSender } from './ipc.ts';
import type { OutsideFiles } from './outside-files.ts';
import { waitingFor } from './waiting-handlers.ts';
import { askToAbandon, windowState } from './window.ts';

interface Setting {
  readonly appFolder: string;
  readonly window: BrowserWindow;
  readonly events: EventSender;
  readonly shellProblem: Promise<string | undefined> | undefined;
  readonly outsideFiles: OutsideFiles;
}

/** The window stays until providers have stopped and their results are saved, unless the user insists. */
function closeAfter(window: BrowserWindow, session: Session): void {
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> =>
    (closing ??= session.close().catch((error: unknown) => console.error(messageOf(error))));
  window.on('close', (event) => {
    event.preventDefault();
    if (closing) void askToAbandon(window).then((abandon) => abandon && app.exit(1));
    else {
      const state = windowState(window);
      // Another window may hold the settings' lock, which is no reason to stay.
      void Promise.allSettled([close(), session.settings.update(() => ({ window: state }))]).then(() =>
        window.destroy(),
      );
    }
  });
  app.on('window-all-closed', () => void close().then(() => app.quit()));
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => app.quit());
}

export async function serve({
  appFolder,
  window,
  events,
  shellProblem,
  outsideFiles,
}: Setting): Promise<Handlers> {
  const { paths, pluginDirs } = parseArguments(process.argv, Boolean(process.defaultApp), process.cwd());
  const unpacked = appFolder.replace(/app\.asar$/, '$&.unpacked');
  const session = new Session({
    shellProblem,
    env: process.env,
    pluginDirs,
    exampleFolder: path.join(unpacked, 'assets', 'examples', 'getting-started'),
    desktop: desktopOf(window, (label) => {
      events.emit({ kind: 'menu', label });
      events.flush();
    }),
    emit: events.emit,
  });
  closeAfter(window, session);

  const offer = async (files: readonly string[]): Promise<void> => {
    await session.grants.grantChosen(...files);
    const hasFolder = (await Promise.all(files.map(isFolder))).includes(true);
    events.emit({ kind: 'dropped', paths: files, hasFolder });
  };
  const handlers = sessionHandlers(session, paths);
  // The first screen starts no provider and looks for none, so it need not wait for the login shell.
  const { launch, preferences, setPreference, setMenu, choosePath } = handlers;
  const patient = {
    ...(shellProblem ? waitingFor(shellProblem.then(() => handlers)) : handlers),
    launch,
    preferences,
    setPreference,
    setMenu,
    choosePath,
  };
  const opening = await openingEarly(patient, paths);
  return {
    ...patient,
    ...opening,
    launch(request) {
      outsideFiles.openWith((files) => void offer(files));
      return opening.launch(request);
    },
  };
}
