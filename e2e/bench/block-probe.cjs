// Loaded into Electron's main process before the app. A timer that is due every millisecond notes how late it is.
const { ipcMain } = require('electron');

const longest = { starting: 0, running: 0 };
let phase = 'starting';
let last = performance.now();

setInterval(() => {
  const now = performance.now();
  longest[phase] = Math.max(longest[phase], now - last);
  last = now;
}, 1).unref();

// The app's code loads while the page does, and is all there once the page has had an answer.
const handle = ipcMain.handle.bind(ipcMain);
ipcMain.handle = (channel, answer) =>
  handle(channel, (...values) => answer(...values).finally(() => setTimeout(() => (phase = 'running'), 2)));

globalThis.longestBlocks = longest;
