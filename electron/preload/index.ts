import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { type Bridge, CALL_CHANNEL, EVENT_CHANNEL, type WindowEvent } from '../common/contract/contract.ts';

const bridge: Bridge = {
  call: (method, request) => ipcRenderer.invoke(CALL_CHANNEL, method, request),
  onEvents: (listener) => {
    ipcRenderer.on(EVENT_CHANNEL, (_event, events: readonly WindowEvent[]) => listener(events));
  },
  pathOf: (file) => webUtils.getPathForFile(file as File),
};

contextBridge.exposeInMainWorld('workbench', bridge);
