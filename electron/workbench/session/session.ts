import fs from 'node:fs/promises';
import path from 'node:path';
import type { ProviderBinary } from '../../catalog/binary.ts';
import { LaunchProfiles } from '../../catalog/launch-profiles.ts';
import type { WindowEvent } from '../../common/contract/contract.ts';
import type { Opened, RecentItem } from '../../common/contract/opening.ts';
import {
  type Diagnostic,
  diagnosticsOf,
  errorDiagnostic,
  fail,
  messageOf,
} from '../../common/values/diagnostics.ts';
import { Documents } from '../../workspace/documents.ts';
import { checkMove, createWorkspaceFolder, moveContents } from '../../workspace/folders.ts';
import { createQueue } from '../../workspace/queue.ts';
import { askingIfRefused } from '../../workspace/reach.ts';
import { readSources } from '../../workspace/sources.ts';
import { CallLog } from '../calls/call-log.ts';
import { adoptBinary, tryBinary } from './binaries.ts';
import { askingInTurn } from './consent/asking.ts';
import { OutsidePaths } from './consent/outside-paths.ts';
import { ProviderPermits } from './consent/provider-permits.ts';
import { type Ask, type Desktop, granting } from './desktop.ts';
import { copyExample } from './example.ts';
import { PathGrants } from './grants.ts';
import { OpenWorkspace } from './open-workspace.ts';
import { recentItems, shortLocation } from './recent.ts';
import {
  checkNotLocked,
  discardScratch,
  scratchFolders,
  scratchNameFor,
  scratchRoot,
  scratchTitle,
} from './scratch.ts';
import { including, SettingsFile, withRecent } from './settings.ts';
import { mayRun } from './trust.ts';

export interface SessionOptions {
  readonly env: NodeJS.ProcessEnv;
  /** Replaces the usual search for providers. */
  readonly pluginDirs?: readonly string[];
  readonly exampleFolder: string;
  readonly desktop: Desktop;
  /** Settles once `env` holds the login shell's variables, with the reason if it never will. */
  readonly shellProblem?: Promise<string | undefined>;
  readonly emit: (event: WindowEvent) => void;
}

async function sortPaths(paths: readonly string[]): Promise<{ folder?: string; binaries: string[] }> {
  const folders = new Set<string>();
  const binaries: string[] = [];
  for (const given of paths) {
    const stats = await fs
      .stat(given)
      .catch((error: unknown) => fail(`${given} cannot be opened`, messageOf(error)));
    if (stats.isDirectory()) folders.add(await fs.realpath(given));
    else binaries.push(path.resolve(given));
  }
  if (folders.size > 1) fail('Only one folder can be open at a time', [...folders].join('\n'));
  return { folder: [...folders][0], binaries };
}

/** One window's life: which workspace is open, and how it comes to be. */
export class Session {
  readonly options: SessionOptions;
  readonly desktop: Desktop;
  readonly settings: SettingsFile;
  readonly profiles: LaunchProfiles;
  /** Every call that a provider of this window was sent, whichever workspace is open. */
  readonly calls = new CallLog();
  readonly grants = new PathGrants();
  readonly ask: Ask;
  readonly outside: OutsidePaths;
  readonly permits: ProviderPermits;
  /** The user opened the example, and so its providers. */
  choseExample = false;
  readonly #inTurn = createQueue();
  readonly #closing = new AbortController();
  readonly #closers: (() => Promise<void>)[] = [];
  #workspace: OpenWorkspace | undefined;
  #opening = new AbortController();

  constructor(options: SessionOptions) {
    this.options = options;
    this.desktop = granting(options.desktop, this.grants);
    this.settings = new SettingsFile(options.env);
    this.profiles = new LaunchProfiles(options.env, options.desktop.keychain);
    this.ask = askingInTurn(options.desktop, this.#closing.signal);
    const asking = { ...options, settings: this.settings, ask: this.ask };
    this.outside = new OutsidePaths({ ...asking, onAllowed: () => this.#noteAllowed() });
    this.permits = new ProviderPermits(asking);
  }

  get workspaceIfOpen(): OpenWorkspace | undefined {
    return this.#workspace;
  }

  get workspace(): OpenWorkspace {
    return this.#workspace ?? fail('No workspace is open');
  }

  async current(): Promise<Opened | undefined> {
    return this.#workspace && this.#describe();
  }

  async recentItems(): Promise<RecentItem[]> {
    return recentItems(await this.settings.load(), await scratchRoot(this.options.env));
  }

  /** A folder, provider binaries, or both. Binaries alone get a scratch workspace. */
  open(paths: readonly string[]): Promise<Opened | undefined> {
    return this.#cancellably(async (signal) => {
      const chosen = await sortPaths(paths.filter((file) => this.grants.takeChoice(file)));
      const { folder: given, binaries: files } = await sortPaths(paths);
      const binaries: ProviderBinary[] = [];
      for (const file of files)
        binaries.push(await this.#try(file, given, signal, chosen.binaries.includes(file)));
      this.#workspace?.checkIdle();
      const [first] = binaries;
      const folder =
        given ?? (await this.#scratch(first ? scratchNameFor(first) : fail('Nothing to open'))).folder;
      const base = { folder, reach: this.outside.reachOf(folder) };
      if (chosen.folder !== undefined)
        this.permits.noteOpened(folder, { texts: await readSources(folder), openedAt: Date.now() });
      let provider: string | undefined;
      const problems: Diagnostic[] = [];
      for (const binary of binaries) {
        await this.#noteOpened(binary);
        try {
          provider = await askingIfRefused(base.reach, () => adoptBinary(base, new Documents(base), binary));
        } catch (error) {
          // A folder with a syntax error, or a read-only one, is still worth opening.
          problems.push(
            errorDiagnostic(`${path.basename(binary.path)} was not added`),
            ...diagnosticsOf(error),
          );
        }
      }
      return { ...(await this.#enter(folder, provider)), problems };
    });
  }

  addProvider(file: string): Promise<Opened | undefined> {
    return this.#cancellably(async (signal) => {
      const binary = await this.#try(
        path.resolve(file),
        this.workspace.folder,
        signal,
        this.grants.takeChoice(file),
      );
      await this.#noteOpened(binary);
      return this.#describe(await this.workspace.addProvider(binary));
    });
  }

  cancelOpening(): void {
    this.#opening.abort();
    this.#opening = new AbortController();
  }

  openExample(): Promise<Opened> {
    return this.#inTurn(async () => {
      const { exampleFolder, env, pluginDirs } = this.options;
      const { folder, created } = await this.#scratch('example');
      if (created) await copyExample(exampleFolder, { folder, env, pluginDirs });
      // The page can open this by itself, so only our own files count, and no state. Even those count only while
      // the page has been shown nothing that could have taken it over.
      if (!this.grants.wasUsed) {
        this.choseExample = true;
        this.permits.noteOpened(folder, { texts: await readSources(exampleFolder), openedAt: 0 });
      }
      return this.#enter(folder);
    });
  }

  moveScratch(destination: string): Promise<Opened> {
    return this.#inTurn(async () => {
      const from = this.workspace.folder;
      await this.#checkIsScratch(from);
      this.workspace.checkIdle();
      await fs.mkdir(destination, { recursive: true });
      const to = await fs.realpath(destination);
      await checkMove(from, to);
      await checkNotLocked(from);
      await this.#leave();
      await moveContents(from, to).catch(async (error: unknown) => {
        await this.#enter(from);
        throw error;
      });
      this.permits.noteMoved(from, to);
      await this.outside.handOver(from, to);
      return this.#enter(to);
    });
  }

  discardScratch(folder: string): Promise<void> {
    return this.#inTurn(async () => {
      await this.#checkIsScratch(folder);
      if (folder === this.#workspace?.folder) fail('Close this workspace before discarding it');
      await discardScratch(folder);
      await this.outside.handOver(folder, undefined);
    });
  }

  closeWorkspace(): Promise<void> {
    return this.#inTurn(() => {
      this.#workspace?.checkIdle();
      return this.#leave();
    });
  }

  /** For what outlives a workspace. */
  beforeClosing(close: () => Promise<void>): void {
    this.#closers.push(close);
  }

  /** Stops whatever is running, waits for it, and saves what it did. */
  async close(): Promise<void> {
    this.#closing.abort();
    this.#opening.abort();
    this.#workspace?.cancel();
    const others = Promise.allSettled(this.#closers.splice(0).map((close) => close()));
    await this.#inTurn(() => this.#leave()).finally(() => others);
  }

  #noteAllowed(): void {
    this.options.emit({ kind: 'paths-allowed' });
    this.#workspace?.lookAgain();
  }

  #cancellably(open: (signal: AbortSignal) => Promise<Opened>): Promise<Opened | undefined> {
    const { signal } = this.#opening;
    return this.#inTurn(() => open(signal)).catch((error: unknown) => {
      if (signal.aborted) return undefined;
      throw error;
    });
  }

  async #try(
    file: string,
    folder: string | undefined,
    signal: AbortSignal,
    isChosen: boolean,
  ): Promise<ProviderBinary> {
    const binary = await tryBinary(file, { folder, env: this.options.env, profiles: this.profiles, signal });
    if (isChosen) await this.permits.allow(binary.path);
    return binary;
  }

  async #scratch(name: string): Promise<{ folder: string; created: boolean }> {
    const folder = path.join(await scratchRoot(this.options.env), name);
    const created = await createWorkspaceFolder(folder);
    return { folder: await fs.realpath(folder), created };
  }

  async #isScratch(folder: string): Promise<boolean> {
    return (await scratchFolders(await scratchRoot(this.options.env))).includes(folder);
  }

  async #checkIsScratch(folder: string): Promise<void> {
    if (!(await this.#isScratch(folder))) fail(`${folder} is not a scratch workspace`);
  }

  #noteOpened(binary: ProviderBinary): Promise<void> {
    return this.settings.update((settings) => ({
      ...withRecent(settings, { kind: 'binary', path: binary.path }),
      openedBinaries: including(settings.openedBinaries, binary.path),
    }));
  }

  async #enter(folder: string, provider?: string): Promise<Opened> {
    const base = { folder, reach: this.outside.reachOf(folder) };
    // A folder that cannot be read leaves the open one open.
    await askingIfRefused(base.reach, () => new Documents(base).read());
    if (await this.#isScratch(folder)) await this.settings.load();
    else await this.settings.update((settings) => withRecent(settings, { kind: 'folder', path: folder }));
    this.#workspace?.checkIdle();
    await this.#leave();
    const { env, pluginDirs, emit } = this.options;
    const launching = { env, pluginDirs, profiles: this.profiles, calls: this.calls };
    this.#workspace = new OpenWorkspace({
      ...launching,
      ...base,
      permitOf: (binary) => this.permits.permitOf(binary, base),
      mayRun: (binary) => mayRun(binary, folder, this.settings.current),
      emit: (event) => emit({ ...event, folder }),
    });
    await this.grants.grant('open', folder);
    return this.#describe(provider);
  }

  async #leave(): Promise<void> {
    const workspace = this.#workspace;
    this.#workspace = undefined;
    await workspace?.close();
  }

  async #describe(provider?: string): Promise<Opened> {
    const { folder, documents } = this.workspace;
    const scratch = await this.#isScratch(folder);
    const name = scratch ? scratchTitle(folder) : path.basename(folder);
    return {
      workspace: { folder, name, location: shortLocation(folder), scratch },
      files: await documents.read(),
      provider,
    };
  }
}
