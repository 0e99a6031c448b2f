// The least that an Electron app can be, with a window of the same size as ours.
const { app, BrowserWindow } = require('electron');

void app
  .whenReady()
  .then(() =>
    new BrowserWindow({ width: 1440, height: 900, useContentSize: true }).loadURL('data:text/html,<body>'),
  );
