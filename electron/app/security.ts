import fs from 'node:fs/promises';
import path from 'node:path';
import { app, protocol, type Session } from 'electron';
import { isWithin } from '../workspace/files.ts';

const SCHEME = 'app';
export const APP_ORIGIN = `${SCHEME}://workbench`;

const CLOSED =
  "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; font-src 'self'; img-src 'self'";
const policyWith = (nonce: string): string =>
  `${CLOSED}; script-src 'self'; style-src 'self' 'nonce-${nonce}'`;
/** Hot reloading injects scripts and styles, and listens on a socket. */
const DEV_POLICY = `${CLOSED}; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; connect-src 'self'`;

const CONTENT_TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript'],
  ['.css', 'text/css'],
  ['.svg', 'image/svg+xml'],
  ['.woff2', 'font/woff2'],
]);

/** Must be called before the app is ready. */
export function secureApp(): void {
  // Preconnections, WebRTC and Chromium's own services pass by a session's filter, but all need an address.
  // Installing providers goes through Node, which has its own resolver.
  const forDevelopment = !app.isPackaged && process.env.ELECTRON_RENDERER_URL ? ', EXCLUDE localhost' : '';
  app.commandLine.appendSwitch('host-resolver-rules', `MAP * ~NOTFOUND${forDevelopment}`);
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-frame-navigate', (event) => {
      // A reload is how the development server applies some changes.
      if (event.url !== contents.getURL()) event.preventDefault();
    });
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
  });
  app.on('session-created', (session) => {
    // With a language set, Chromium downloads its dictionary.
    session.setSpellCheckerEnabled(false);
    session.setSpellCheckerLanguages([]);
    session.setPermissionRequestHandler((_contents, _permission, decide) => decide(false));
    session.setPermissionCheckHandler(() => false);
    session.setDevicePermissionHandler(() => false);
    session.on('will-download', (event) => event.preventDefault());
  });
}

async function serveFile(folder: string, address: string): Promise<Response> {
  const file = path.join(folder, decodeURIComponent(new URL(address).pathname));
  const type = CONTENT_TYPES.get(path.extname(file));
  const content = type && isWithin(folder, file) && (await fs.readFile(file).catch(() => undefined));
  if (!type || !content) return new Response(undefined, { status: 404 });
  const nonce = crypto.randomUUID();
  const body = file.endsWith('.html') ? content.toString().replace('STYLE_NONCE', nonce) : content;
  return new Response(body, {
    headers: {
      'Content-Type': type,
      'X-Content-Type-Options': 'nosniff',
      'Content-Security-Policy': policyWith(nonce),
    },
  });
}

/** Lets a session reach the app's own page, at `origin`, and nothing else. */
export function confineSession(session: Session, origin: string, pageFolder: string): void {
  const own = new URL(origin);
  const isDevelopment = origin !== APP_ORIGIN;
  const schemes = [own.protocol, ...(isDevelopment ? ['ws:'] : [])];
  session.webRequest.onBeforeRequest(({ url }, decide) => {
    const { protocol: scheme, host } = new URL(url);
    decide({ cancel: scheme !== 'devtools:' && !(schemes.includes(scheme) && host === own.host) });
  });
  if (!isDevelopment) return session.protocol.handle(SCHEME, ({ url }) => serveFile(pageFolder, url));
  session.webRequest.onHeadersReceived({ urls: [`${origin}/*`] }, ({ responseHeaders }, decide) => {
    decide({ responseHeaders: { ...responseHeaders, 'Content-Security-Policy': [DEV_POLICY] } });
  });
}
