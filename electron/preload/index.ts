import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { type Bridge, CALL_CHANNEL, EVENT_CHANNEL, type WindowEvent } from '../common/contract/contract.ts';
import type { Method } from '../common/contract/requests.ts';

interface Drop {
  readonly isTrusted: boolean;
  readonly dataTransfer: { readonly files: Iterable<unknown> } | null;
}

declare function addEventListener(type: 'drop', listener: (drop: Drop) => void, isCapturing: true): void;

/** Only this script can tell a real drop, so the page may not make this call. */
const GRANT_DROPPED: Method = 'grantDropped';

const pathOf = (file: unknown): string => webUtils.getPathForFile(file as File);

const bridge: Bridge = {
  call: (method, request) =>
    ipcRenderer.invoke(CALL_CHANNEL, method === GRANT_DROPPED ? undefined : method, request),
  onEvents: (listener) => {
    ipcRenderer.on(EVENT_CHANNEL, (_event, events: readonly WindowEvent[]) => listener(events));
  },
  pathOf,
};

function grantDropped({ isTrusted, dataTransfer }: Drop): void {
  if (isTrusted && dataTransfer)
    void ipcRenderer.invoke(CALL_CHANNEL, GRANT_DROPPED, [...dataTransfer.files].map(pathOf).filter(Boolean));
}

// Ahead of the page's own listener, which goes on to name the files.
addEventListener('drop', grantDropped, true);
contextBridge.exposeInMainWorld('workbench', bridge);
