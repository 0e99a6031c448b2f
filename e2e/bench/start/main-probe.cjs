// Loaded into the main process of both apps. It prints when the page was done, and quits a little later.
const path = require('node:path');
const { app, ipcMain } = require('electron');

/** As a user would stay, so that whatever an app keeps for its next start is written. */
const STAY_MS = 500;

app.on('session-created', (session) =>
  session.registerPreloadScript({ type: 'frame', filePath: path.join(__dirname, 'page-probe.cjs') }),
);
ipcMain.once('shown', (_, time) => {
  console.log(`shown at ${time}`);
  setTimeout(() => app.quit(), STAY_MS);
});
