import { type BrowserWindow, clipboard, dialog, safeStorage, shell } from 'electron';
import type { Keychain } from '../catalog/launch-profiles.ts';
import type { Consent, Desktop, PathDialog, Question } from '../workbench/session/desktop.ts';
import { createMenuBar } from './menu.ts';

async function choosePath(
  window: BrowserWindow,
  { kind, title, action: buttonLabel, suggestion: defaultPath }: PathDialog,
): Promise<string | undefined> {
  const options = { title, buttonLabel, defaultPath };
  if (kind === 'save') {
    const { canceled, filePath } = await dialog.showSaveDialog(window, options);
    return canceled ? undefined : filePath;
  }
  const { canceled, filePaths } = await dialog.showOpenDialog(window, {
    ...options,
    // Providers usually live under hidden folders such as .terraform.
    properties: kind === 'file' ? ['openFile', 'showHiddenFiles'] : ['openDirectory', 'createDirectory'],
  });
  return canceled ? undefined : filePaths[0];
}

async function ask(
  window: BrowserWindow,
  { message, detail, action, checkbox }: Question,
  signal: AbortSignal,
): Promise<Consent | undefined> {
  const { response, checkboxChecked } = await dialog.showMessageBox(window, {
    type: 'question',
    message,
    detail,
    checkboxLabel: checkbox,
    buttons: ['Cancel', action],
    // It may appear while the user is typing, so no key that was meant for the page accepts.
    defaultId: 0,
    cancelId: 0,
    noLink: true,
    signal,
  });
  return response === 1 ? { isChecked: checkboxChecked } : undefined;
}

const keychain: Keychain = {
  isAvailable: () =>
    safeStorage.isEncryptionAvailable() &&
    (process.platform !== 'linux' || safeStorage.getSelectedStorageBackend() !== 'basic_text'),
  encrypt: (text) => safeStorage.encryptString(text),
  decrypt: (bytes) => safeStorage.decryptString(Buffer.from(bytes)),
};

export function desktopOf(window: BrowserWindow, runCommand: (label: string) => void): Desktop {
  return {
    setMenu: createMenuBar(runCommand),
    choosePath: (options) => choosePath(window, options),
    ask: (question, signal) => ask(window, question, signal),
    copyText: (text) => void clipboard.writeText(text),
    openLink: (link) => shell.openExternal(link.href),
    keychain,
  };
}
