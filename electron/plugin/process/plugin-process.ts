import { type ChildProcess, spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fail, messageOf } from '../../common/values/diagnostics.ts';
import { Secrets, secretsIn } from '../secrets.ts';
import { settlesWithin } from '../waiting.ts';
import { chooseSocketFolder, longTemporaryFolder, providerEnvironment } from './environment.ts';
import { announcedAddress, type Handshake, looksLikeHandshake, parseHandshake } from './handshake.ts';
import { killWithDescendants } from './kill.ts';
import { OutputTail } from './output-tail.ts';
import type { Peer } from './peer.ts';
import { quarantineAdvice } from './quarantine.ts';
import { startWatchdog, type Watchdog } from './watchdog.ts';

export interface ProcessOptions {
  /** Absolute. */
  readonly path: string;
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly secrets?: readonly string[];
  readonly knownSecrets?: Secrets;
  /** TMPDIR becomes a short link to the user's temporary folder, for a provider that puts its socket there. */
  readonly shortensTemporary?: boolean;
  readonly onOutput?: (text: string) => void;
}

const MAX_HANDSHAKE_LENGTH = 8192;
/** A process that left the provider's group may hold the pipes open for ever. */
const LAST_OUTPUT_WAIT_MS = 500;
const USUAL_START_MS = 3000;
/** macOS's EBADARCH, for which Node has no name. */
const WRONG_PROCESSOR = -86;

/** For the errors that `spawn` throws and does not emit. */
function refusalOf(error: unknown): string {
  const { errno, code } = error as NodeJS.ErrnoException;
  if (process.platform === 'darwin' && errno === WRONG_PROCESSOR)
    return 'it is built for another processor. An amd64 provider needs Rosetta: softwareupdate --install-rosetta';
  if (process.platform === 'win32' && (code === 'UNKNOWN' || code === 'EPERM'))
    return `${messageOf(error)}. A virus scanner or Smart App Control may have blocked it: see Windows Security.`;
  return messageOf(error);
}

/** A plugin's process, with all that it starts and the socket that it listens on. */
export class PluginProcess implements Peer {
  readonly isAttached = false;
  readonly path: string;
  /** Settles once the process has ended, its output has been read, and nothing of it is left. */
  readonly exited: Promise<void>;
  readonly secrets: Secrets;
  /** Whether it was asked or made to end. */
  wasDismissed = false;
  readonly #options: ProcessOptions;
  /** It has no pipes if the system had no descriptors left for them. */
  readonly #child: ChildProcess;
  readonly #socketFolder: string;
  readonly #longTemporary: string | undefined;
  readonly #watchdog: Watchdog | undefined;
  readonly #tail = new OutputTail();
  readonly #firstLine: Promise<string>;
  #straySocket: string | undefined;
  /** Why the system may be holding it back, until it has spoken. */
  #startAdvice = '';
  #spawnError: NodeJS.ErrnoException | undefined;

  constructor(options: ProcessOptions) {
    this.path = options.path;
    this.#options = options;
    this.secrets = options.knownSecrets ?? new Secrets();
    for (const secret of [...(options.secrets ?? []), ...secretsIn(options.env)]) this.secrets.add(secret);
    this.#longTemporary = longTemporaryFolder(options.env);
    this.#socketFolder = chooseSocketFolder(options.env);
    this.#watchdog = startWatchdog(this.#socketFolder);
    try {
      fs.mkdirSync(this.#socketFolder, { mode: 0o700 });
      const env = providerEnvironment(options.path, options.env, this.#socketFolder);
      if (options.shortensTemporary && this.#longTemporary) {
        fs.symlinkSync(this.#longTemporary, this.#temporaryLink);
        env.TMPDIR = this.#temporaryLink;
      }
      this.#child = spawn(options.path, [], {
        cwd: options.cwd,
        env,
        // In a group of its own, a terminal's Ctrl-C misses it, and one signal ends all that it started.
        detached: process.platform !== 'win32',
        windowsHide: true,
        stdio: ['ignore', 'pipe', 'pipe'],
      });
    } catch (error) {
      void this.#cleanUp();
      fail('Cannot start the provider', `${options.path}: ${refusalOf(error)}`);
    }
    if (this.#child.pid !== undefined) this.#watchdog?.guard('group', String(this.#child.pid));
    this.exited = this.#awaitExit();
    this.#firstLine = this.#drain();
  }

  get pid(): number {
    return this.#child.pid ?? 0;
  }

  get running(): boolean {
    return this.#child.exitCode === null && this.#child.signalCode === null;
  }

  /** Older providers listen in TMPDIR, and exit with status 0 if that path is too long. */
  get mayNeedShortTemporary(): boolean {
    return (
      this.#longTemporary !== undefined && !this.#options.shortensTemporary && this.#child.exitCode === 0
    );
  }

  get #temporaryLink(): string {
    return path.join(this.#socketFolder, 'tmp');
  }

  /** How it ended, to follow its name in a sentence. */
  get ending(): string {
    const { exitCode, signalCode } = this.#child;
    return signalCode ? `was ended by ${signalCode}` : `exited with status ${exitCode}`;
  }

  /** Paragraphs to end a message with. */
  get lastOutput(): string {
    return this.#tail.describe(this.secrets.mask) + this.#startAdvice;
  }

  noteOutput(text: string): void {
    this.#tail.add(text);
    this.#options.onOutput?.(text);
  }

  /** Waits for as long as the process lives. */
  async handshake(): Promise<Handshake> {
    const speaking = Promise.race([this.#firstLine, this.exited]);
    // macOS holds a quarantined program until its dialog is answered, and then kills it.
    if (!(await settlesWithin(speaking, USUAL_START_MS)) || (await speaking) === undefined)
      this.#startAdvice = await quarantineAdvice(this.path);
    const line = await speaking;
    if (line !== undefined) this.#startAdvice = '';
    if (line !== undefined && looksLikeHandshake(line)) return parseHandshake(line, this.path);
    if (line !== undefined) {
      // It may be about to say more, and to exit by itself.
      await settlesWithin(this.exited, LAST_OUTPUT_WAIT_MS);
      fail(
        'Not a provider',
        `${this.path} printed something other than a plugin handshake.${this.lastOutput}`,
      );
    }
    if (this.#spawnError)
      fail(
        'Cannot start the provider',
        `${this.path}: ${this.#explain(this.#spawnError)}${this.#startAdvice}`,
      );
    const verdict =
      this.#child.exitCode === 0 ? 'Not a provider' : 'Not a provider, or one that crashed at its start';
    return fail(verdict, `${this.path} ${this.ending} before the plugin handshake.${this.lastOutput}`);
  }

  kill(): Promise<void> {
    this.wasDismissed ||= this.running;
    if (this.running) killWithDescendants(this.#child);
    return this.exited;
  }

  #explain(error: NodeJS.ErrnoException): string {
    if (!fs.existsSync(this.#options.cwd))
      return `the folder to run it in, ${this.#options.cwd}, does not exist.`;
    return error.code === 'ENOENT'
      ? 'the interpreter or loader that it names does not exist.'
      : error.message;
  }

  /** Reads both pipes for good, as a provider freezes when one fills up. */
  #drain(): Promise<string> {
    this.#child.stderr?.setEncoding('utf8').on('data', (text: string) => this.noteOutput(text));
    return new Promise((resolve) => {
      let pending: string | undefined = '';
      const stdout = this.#child.stdout?.setEncoding('utf8');
      stdout?.on('end', () => pending && this.noteOutput(pending));
      stdout?.on('data', (text: string) => {
        if (pending === undefined) return this.noteOutput(text);
        pending += text;
        if (!pending.includes('\n') && pending.length < MAX_HANDSHAKE_LENGTH) return;
        const [line = ''] = pending.split('\n', 1);
        if (looksLikeHandshake(line)) this.#adoptSocket(announcedAddress(line));
        this.noteOutput(looksLikeHandshake(line) ? pending.slice(line.length + 1) : pending);
        pending = undefined;
        resolve(line);
      });
    });
  }

  /** Older providers listen in the temporary folder itself, and leave the socket there when killed. */
  #adoptSocket(address: string): void {
    const { dir, base } = path.parse(address);
    const folder = dir === this.#temporaryLink ? this.#longTemporary : dir;
    const inTemporary = [path.dirname(this.#socketFolder), '/tmp', this.#longTemporary].includes(folder);
    if (!folder || !inTemporary || !/^plugin\d+$/.test(base)) return;
    this.#straySocket = path.join(folder, base);
    this.#watchdog?.guard('socket', this.#straySocket);
  }

  async #awaitExit(): Promise<void> {
    const drained = new Promise((resolve) => this.#child.once('close', resolve));
    await new Promise<void>((resolve) => {
      this.#child.once('exit', () => resolve());
      this.#child.on('error', (error) => {
        this.#spawnError = error;
        resolve();
      });
    });
    killWithDescendants(this.#child);
    await settlesWithin(drained, LAST_OUTPUT_WAIT_MS);
    this.#child.stdout?.destroy();
    this.#child.stderr?.destroy();
    await this.#cleanUp();
  }

  async #cleanUp(): Promise<void> {
    const removals = [fs.promises.rm(this.#socketFolder, { recursive: true, force: true })];
    if (this.#straySocket) removals.push(fs.promises.rm(this.#straySocket, { force: true }));
    await Promise.allSettled(removals);
    await this.#watchdog?.dismiss();
  }
}
