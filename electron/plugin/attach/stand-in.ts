import { once } from 'node:events';
import fs from 'node:fs/promises';
import http2 from 'node:http2';
import type { Socket } from 'node:net';
import path from 'node:path';
import { fail, messageOf } from '../../common/values/diagnostics.ts';
import { SESSION_OPTIONS, WINDOW_BYTES } from '../channel.ts';
import { chooseSocketFolder } from '../process/environment.ts';
import { startWatchdog, type Watchdog } from '../process/watchdog.ts';
import { settlesWithin } from '../waiting.ts';
import { type Backend, Relay } from './relay.ts';

const DELIVERY_WAIT_MS = 2000;

/** A client that answers a ping has read all that was sent before it. */
const delivered = (session: http2.Http2Session): Promise<unknown> =>
  new Promise((resolve) => session.ping(resolve)).catch(() => undefined);

export interface StandInOptions {
  /** Says where temporary files go. */
  readonly env: NodeJS.ProcessEnv;
  /** Gives a process for one client connection. */
  readonly launch: () => Promise<Backend>;
  /** A client came or went. */
  readonly onChange?: () => void;
}

/**
 * Looks like a provider started with `-debug`, on a socket that only this user can reach. The CLIs connect once for
 * each process that they would have started, so each connection gets a process of its own.
 */
export class StandIn {
  readonly socket: string;
  readonly #options: StandInOptions;
  readonly #folder: string;
  readonly #server = http2.createServer(SESSION_OPTIONS);
  readonly #sockets = new Set<Socket>();
  readonly #sessions = new Set<http2.ServerHttp2Session>();
  readonly #relays = new Set<Relay>();
  readonly #endings = new Set<Promise<void>>();
  #watchdog: Watchdog | undefined;

  constructor(options: StandInOptions) {
    this.#options = options;
    this.#folder = chooseSocketFolder(options.env);
    this.socket = path.join(this.#folder, 'provider');
    this.#server.on('session', (session) => this.#serve(session));
    this.#server.on('connection', (socket: Socket) => {
      this.#sockets.add(socket.once('close', () => this.#sockets.delete(socket)));
    });
  }

  /** How many connections have a process. */
  get clients(): number {
    return this.#relays.size;
  }

  async listen(): Promise<void> {
    if (process.platform === 'win32')
      fail('Cannot record on Windows', 'It needs a socket file, since any user could connect to a port.');
    this.#watchdog = startWatchdog(this.#folder);
    try {
      await fs.mkdir(this.#folder, { mode: 0o700 });
      await once(this.#server.listen(this.socket), 'listening');
    } catch (error) {
      await this.close();
      fail('Cannot listen for the CLI', messageOf(error));
    }
  }

  /** Running calls are told to stop, and their answers are delivered first, so that the CLI can save them. */
  async close(): Promise<void> {
    this.#server.close();
    await Promise.all([...this.#relays].map((relay) => relay.finish()));
    await settlesWithin(Promise.all([...this.#sessions].map(delivered)), DELIVERY_WAIT_MS);
    for (const socket of this.#sockets) socket.destroy();
    for (const relay of this.#relays) this.#end(relay);
    await Promise.all(this.#endings);
    await fs.rm(this.#folder, { recursive: true, force: true });
    await this.#watchdog?.dismiss();
  }

  #serve(session: http2.ServerHttp2Session): void {
    let relay: Relay | undefined;
    this.#sessions.add(session.once('close', () => this.#sessions.delete(session)));
    session.on('error', () => undefined).once('close', () => relay && this.#end(relay));
    // Only at the first call: the CLIs also connect just to see whether anything listens.
    session.on('stream', (stream, headers) => {
      if (!relay) {
        session.setLocalWindowSize(WINDOW_BYTES);
        relay = new Relay(this.#options.launch());
        this.#relays.add(relay);
        this.#options.onChange?.();
      }
      relay.forward(stream, headers);
    });
  }

  #end(relay: Relay): void {
    if (!this.#relays.delete(relay)) return;
    const ending = relay.close().then(() => void this.#endings.delete(ending));
    this.#endings.add(ending);
    this.#options.onChange?.();
  }
}
