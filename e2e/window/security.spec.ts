import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { temporaryFolder } from '../support/folders.ts';
import { button } from './launch.ts';
import { expect, read, test } from './window.testing.ts';

test('the page is sandboxed, reaches no network, goes nowhere and is checked at every call', async ({
  launch,
}) => {
  let connections = 0;
  const server = http.createServer((_request, response) => response.end());
  server.on('connection', () => connections++);
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const folder = temporaryFolder({ 'main.tf': '', 'notes.txt': 'mine' });
  const { app, page } = await launch([folder]);
  await expect(button(page, /^Plan/)).toBeVisible();

  const setUp = await app.evaluate(({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    return {
      ...(webContents as any).getLastWebPreferences(),
      checksSpelling: webContents.session.isSpellCheckerEnabled(),
    };
  });
  expect(setUp).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    nodeIntegrationInSubFrames: false,
    webSecurity: true,
    allowRunningInsecureContent: false,
    experimentalFeatures: false,
    webviewTag: false,
    checksSpelling: false,
  });

  const seen = await page.evaluate(async (url) => {
    const inline = document.createElement('script');
    inline.textContent = 'window.ranInline = true';
    document.head.append(inline);
    // Neither of these is subject to the policy or to the session's filter.
    document.head.append(Object.assign(document.createElement('link'), { rel: 'preconnect', href: url }));
    const relay = { urls: `turn:${new URL(url).host}?transport=tcp`, username: 'a', credential: 'a' };
    const peer = new RTCPeerConnection({ iceServers: [relay] });
    peer.createDataChannel('a');
    await peer.setLocalDescription();
    const loads = (element: HTMLImageElement | HTMLScriptElement, src: string) =>
      new Promise((resolve) => {
        const handlers = { onload: () => resolve(true), onerror: () => resolve(false) };
        document.head.append(Object.assign(element, { src, ...handlers }));
      });
    return {
      address: location.href,
      bridge: Object.keys((window as any).workbench),
      image: await loads(new Image(), url),
      outsideThePage: await loads(document.createElement('script'), '/..%2fmain/index.js'),
      webview: 'loadURL' in document.createElement('webview'),
      clipboard: await navigator.clipboard.readText().then(
        () => true,
        () => false,
      ),
      globals: ['require', 'process', 'ranInline'].filter((name) => name in window),
      fetched: await fetch(url).then(
        () => true,
        () => false,
      ),
      opened: window.open(url) !== null,
      notifications: await Notification.requestPermission(),
    };
  }, address);
  expect(seen).toEqual({
    address: 'app://workbench/index.html',
    bridge: ['call', 'onEvents', 'pathOf'],
    image: false,
    outsideThePage: false,
    webview: false,
    clipboard: false,
    globals: [],
    fetched: false,
    opened: false,
    notifications: 'denied',
  });

  // The session refuses too, not only the page's policy.
  const direct = await app.evaluate(
    ({ BrowserWindow }, url) =>
      BrowserWindow.getAllWindows()[0]
        .webContents.session.fetch(url)
        .then(() => 'fetched', String),
    address,
  );
  expect(direct).toContain('ERR_BLOCKED_BY_CLIENT');

  const failureOf = (method: string, request?: unknown) =>
    page.evaluate(
      async ([name, given]) => (await (window as any).workbench.call(name, given)).failure?.[0].summary,
      [method, request],
    );
  expect(await failureOf('toString')).toBe('Unknown method');
  expect(await failureOf('apply', { planId: 7 })).toBe('Invalid arguments for apply');
  expect(await failureOf('apply', { planId: 'made up', parallelism: 1 })).toBe(
    'This plan is no longer current',
  );
  expect(await failureOf('saveFile', { name: 'notes.txt', text: '', revision: 'r' })).toContain(
    'not a file of this workspace',
  );
  expect(await failureOf('openLink', address)).toBe('Only https links are opened');
  expect(await failureOf('discardScratch', folder)).toContain('not a scratch workspace');
  expect(read(folder, 'notes.txt')).toBe('mine');

  const fromAnotherWindow = await app.evaluate(async ({ app: electron, BrowserWindow }) => {
    const [own] = BrowserWindow.getAllWindows();
    const preload = `${electron.getAppPath()}/out/preload/index.cjs`;
    const other = new BrowserWindow({
      show: false,
      webPreferences: { preload, session: own.webContents.session },
    });
    await other.loadURL(own.webContents.getURL());
    return other.webContents.executeJavaScript('workbench.call("files")').finally(() => other.destroy());
  });
  expect(fromAnotherWindow.failure[0].summary).toBe('Unknown sender');

  const prevented = await app.evaluate(({ BrowserWindow }, url) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    void webContents.executeJavaScript(`location.href = ${JSON.stringify(url)}`);
    return new Promise((resolve) =>
      webContents.once('will-frame-navigate', (event) => resolve(event.defaultPrevented)),
    );
  }, address);
  expect(prevented).toBe(true);
  expect(connections).toBe(0);
  server.close();
});
