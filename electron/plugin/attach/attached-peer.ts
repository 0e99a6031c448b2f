import http2 from 'node:http2';
import type { Socket } from 'node:net';
import { describeEndpoint, type Endpoint } from '../../common/attach/reattach.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { openSocket } from '../channel.ts';
import { OutputTail } from '../process/output-tail.ts';
import type { Peer } from '../process/peer.ts';
import { Secrets } from '../secrets.ts';

const ADVICE = 'Start it again with -debug and use the new line that it prints, or detach from it.';

/** Our hold on someone else's process: an idle connection, whose end tells us of the process's. It sends no signals. */
export class AttachedPeer implements Peer {
  readonly isAttached = true;
  readonly path: string;
  readonly pid: number;
  readonly secrets: Secrets;
  readonly exited: Promise<void>;
  running = true;
  wasDismissed = false;
  readonly #socket: Socket;
  readonly #session: http2.ClientHttp2Session;
  readonly #connected: Promise<boolean>;
  readonly #tail = new OutputTail();
  readonly #onOutput: ((text: string) => void) | undefined;
  #error: NodeJS.ErrnoException | undefined;

  constructor(endpoint: Endpoint, secrets = new Secrets(), onOutput?: (text: string) => void) {
    this.path = `The attached ${describeEndpoint(endpoint).replace(/^the /, '')}`;
    this.pid = endpoint.pid;
    this.secrets = secrets;
    this.#onOutput = onOutput;
    const socket = openSocket(endpoint);
    this.#socket = socket;
    // A server drops a connection that never speaks HTTP/2.
    this.#session = http2.connect('http://localhost', { createConnection: () => socket });
    this.#session.on('error', (error: Error) => (this.#error = error));
    this.exited = new Promise((resolve) =>
      socket.once('close', () => {
        this.running = false;
        resolve();
      }),
    );
    this.#session.once('close', () => socket.destroy());
    this.#connected = new Promise((resolve) => {
      socket.once('connect', () => resolve(true)).once('error', (error) => (this.#error = error));
      void this.exited.then(() => resolve(false));
    });
  }

  get ending(): string {
    return this.wasDismissed ? 'was released, and runs on' : 'closed its connection';
  }

  get lastOutput(): string {
    return `${this.#tail.describe(this.secrets.mask)}\n\nIts own terminal or debugger may say why. ${ADVICE}`;
  }

  noteOutput(text: string): void {
    this.#tail.add(text);
    this.#onOutput?.(text);
  }

  kill(): Promise<void> {
    this.wasDismissed ||= this.running;
    this.#session.destroy();
    this.#socket.destroy();
    return this.exited;
  }

  /** The system accepts a connection even for a process that is paused in a debugger. */
  async connected(): Promise<void> {
    if (await this.#connected) return;
    const isGone = ['ENOENT', 'ECONNREFUSED', undefined].includes(this.#error?.code);
    const problem = isGone ? 'is not listening' : `cannot be reached: ${this.#error?.message}`;
    fail('The attached provider is gone', `${this.path} ${problem}. ${ADVICE}`);
  }
}

/** Rejects with `DiagnosticError` unless something listens there. */
export async function checkListening(endpoint: Endpoint): Promise<void> {
  const peer = new AttachedPeer(endpoint);
  await peer.connected().finally(() => peer.kill());
}
