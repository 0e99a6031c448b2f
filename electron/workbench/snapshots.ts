import fs from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Diagnostic } from '../common/values/diagnostics.ts';
import { buildGraph } from '../engine/graph/build.ts';
import { validateGraph } from '../engine/validate.ts';
import { Report } from '../engine/walk/report.ts';
import type { WalkSetting } from '../engine/walk/walk.ts';
import type { Configuration } from '../language/config/model.ts';
import type { State } from '../state/model.ts';
import { journalPath } from '../state/paths.ts';
import { peekState, type StateSnapshot } from '../state/store.ts';
import { createQueue } from '../workspace/queue.ts';
import { unlessAborted } from './abortable.ts';
import { whatChanged, type WorkspaceFiles } from './workspace-files.ts';
import { lookupIn, type ResolvedProviders, warningsOf } from './workspace-providers.ts';

/** A file that is written twice within one tick of the system's clock may keep its times. */
const CLOCK_TICK_MS = 20;

export interface Analysis {
  readonly setting: WalkSetting;
  /** Those of finding the providers and building the graph. */
  readonly diagnostics: readonly Diagnostic[];
}

export function analyze(
  folder: string,
  { configuration, inputs }: WorkspaceFiles,
  providers: ResolvedProviders,
): Analysis {
  const { root, workspace, reach } = configuration;
  const lookup = lookupIn(providers);
  const { graph, diagnostics } = buildGraph(root, lookup);
  const secrets = [...providers.values()].find(({ loaded }) => loaded)?.available?.secrets;
  return {
    setting: { graph, lookup, secrets, inputs, folder, workspace, reach },
    diagnostics: [...warningsOf(providers), ...diagnostics],
  };
}

/** A workspace at one moment. It stays the same object for as long as nothing changes. */
export class Snapshot {
  readonly files: WorkspaceFiles;
  readonly providers: ResolvedProviders;
  /** Absent if it cannot be read, which is reported by what needs its content. */
  readonly stored: StateSnapshot | undefined;
  private readonly folder: string;
  private analyzed: Analysis | undefined;

  constructor(
    folder: string,
    files: WorkspaceFiles,
    providers: ResolvedProviders,
    stored: StateSnapshot | undefined,
  ) {
    this.folder = folder;
    this.files = files;
    this.providers = providers;
    this.stored = stored;
  }

  get analysis(): Analysis {
    return (this.analyzed ??= analyze(this.folder, this.files, this.providers));
  }

  async validate(
    signal: AbortSignal | undefined,
    more?: Partial<WalkSetting>,
  ): Promise<readonly Diagnostic[]> {
    const report = new Report();
    report.add([...this.files.diagnostics, ...this.analysis.diagnostics]);
    await unlessAborted(validateGraph({ ...this.analysis.setting, ...more }, report, { signal }), signal);
    return report.diagnostics;
  }
}

const essenceOf = ({ files, providers, stored }: Snapshot): unknown => [
  files.diagnostics,
  files.inputDiagnostics,
  files.configuration.workspace,
  [...providers].map(([name, { binary, loaded, problems }]) => [name, binary, loaded?.stamp, problems]),
  warningsOf(providers),
  stored?.fingerprint,
];

const isUnchanged = (before: Snapshot, now: Snapshot): boolean =>
  whatChanged(before.files, now.files) === undefined &&
  isDeepStrictEqual(essenceOf(before), essenceOf(now)) &&
  [...now.providers].every(
    ([name, { loaded }]) => loaded?.schema === before.providers.get(name)?.loaded?.schema,
  );

/** Undefined while it is too early to tell. */
async function stampOfState(statePath: string): Promise<string | undefined> {
  const found = await Promise.all(
    [statePath, journalPath(statePath)].map((file) => fs.stat(file).catch(() => undefined)),
  );
  if (found.some((stats) => stats && Math.abs(Date.now() - stats.ctimeMs) < CLOCK_TICK_MS)) return undefined;
  return JSON.stringify([
    statePath,
    found.map((stats) => stats && [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs]),
  ]);
}

type Resolve = (configuration: Configuration, state: State | undefined) => Promise<ResolvedProviders>;

/** Reads a workspace for all that only looks at it, and does no work twice. Plans and applies read for themselves. */
export class Snapshots {
  private readonly folder: string;
  private readonly read: () => Promise<WorkspaceFiles>;
  private readonly resolve: Resolve;
  private readonly inTurn = createQueue();
  private waiting: Promise<Snapshot> | undefined;
  private latest: Snapshot | undefined;
  private state: { stamp: string | undefined; stored: StateSnapshot | undefined } | undefined;

  constructor(folder: string, read: () => Promise<WorkspaceFiles>, resolve: Resolve) {
    this.folder = folder;
    this.read = read;
    this.resolve = resolve;
  }

  /** No older than this call. Calls that come while one reading runs share the next. */
  take(signal?: AbortSignal): Promise<Snapshot> {
    this.waiting ??= this.inTurn(() => {
      this.waiting = undefined;
      return this.readFiles();
    }).then(([files, stored]) => this.complete(files, stored));
    return unlessAborted(this.waiting, signal);
  }

  private async readFiles(): Promise<[WorkspaceFiles, StateSnapshot | undefined]> {
    const files = await this.read();
    const { statePath } = files.configuration;
    const stamp = await stampOfState(statePath);
    if (stamp === undefined || stamp !== this.state?.stamp || !this.state.stored)
      this.state = { stamp, stored: await peekState(statePath).catch(() => undefined) };
    return [files, this.state.stored];
  }

  /** Not in turn, since a provider that hangs as it starts must not hold up a reading that no longer needs it. */
  private async complete(files: WorkspaceFiles, stored: StateSnapshot | undefined): Promise<Snapshot> {
    const now = new Snapshot(
      this.folder,
      files,
      await this.resolve(files.configuration, stored?.state),
      stored,
    );
    const { latest } = this;
    if (latest && isUnchanged(latest, now)) return latest;
    this.latest = now;
    return now;
  }
}
