import { resolve } from 'node:path';
import type { Plan } from '../common/changes/plan.ts';
import type { ApplyCounts } from '../common/changes/progress.ts';
import {
  type Diagnostic,
  DiagnosticError,
  errorDiagnostic,
  fail,
  hasErrors,
} from '../common/values/diagnostics.ts';
import type { Value } from '../common/values/value.ts';
import { type ApplyOptions, applyPlan } from '../engine/apply/apply.ts';
import { outputAsValue } from '../engine/plan/outputs.ts';
import type { PlanOptions } from '../engine/plan/plan.ts';
import { Report } from '../engine/walk/report.ts';
import type { RunOptions } from '../engine/walk/walk.ts';
import { rememberingParse } from '../language/config/files.ts';
import { loadConfiguration } from '../language/config/load.ts';
import type { Configuration } from '../language/config/model.ts';
import type { VariableFlag } from '../language/variables/inputs.ts';
import type { State } from '../state/model.ts';
import { dismissNotices, openState, peekState, type StateStore } from '../state/store.ts';
import { unlessAborted } from './abortable.ts';
import { type PendingPlan, planFolder } from './folder-plan.ts';
import { Importing } from './import/session.ts';
import type { ImportOptions, ImportSession } from './import/types.ts';
import { LiveProject } from './live/live-project.ts';
import { type LaunchOptions, ProviderPool } from './provider-pool.ts';
import { type ProjectProvider, rootProviders } from './root-providers.ts';
import { Snapshots } from './snapshots.ts';
import { editsFor, type StateChange } from './state-changes.ts';
import { type InspectedState, inspectState } from './state-view.ts';
import { findUndeclared } from './undeclared-providers.ts';
import { type AccessHost, WorkspaceAccess } from './workspace-access.ts';
import { readWorkspace, whatWasEdited, type WorkspaceFiles } from './workspace-files.ts';
import { type ProviderOptions, type ResolvedProviders, resolveProviders } from './workspace-providers.ts';

export interface ProjectOptions extends ProviderOptions, LaunchOptions {
  /** `--var` and `--var-file`, in the order given. */
  readonly variables?: readonly VariableFlag[];
  readonly onProvidersChanged?: () => void;
}

export type { ProjectProvider };

export interface ApplyResult {
  readonly diagnostics: readonly Diagnostic[];
  readonly counts: ApplyCounts;
  readonly cancelled: boolean;
  /** With their sensitive marks. */
  readonly outputs: ReadonlyMap<string, Value>;
}

function checkParallelism({ parallelism = 1 }: RunOptions): void {
  if (!Number.isInteger(parallelism) || parallelism < 1)
    fail('Invalid parallelism', 'It must be a whole number, 1 or more.');
}

/** One workspace folder, as every front end operates it. Each call reads the files anew. */
export class Project {
  readonly folder: string;
  readonly pool: ProviderPool;
  private readonly options: ProjectOptions & { readonly env: NodeJS.ProcessEnv };
  private readonly plans = new WeakMap<Plan, PendingPlan>();
  private readonly operations = new Set<Promise<unknown>>();
  private readonly held = new Set<{ close(): Promise<void> }>();
  private readonly snapshots: Snapshots;
  private readonly parse = rememberingParse();
  private live: LiveProject | undefined;
  private closed = false;

  constructor(options: ProjectOptions) {
    this.folder = resolve(options.folder);
    this.options = { ...options, folder: this.folder, env: options.env ?? process.env };
    this.pool = new ProviderPool({ ...this.options, onChange: options.onProvidersChanged });
    this.snapshots = new Snapshots(
      this.folder,
      () => this.read(),
      (configuration, state) => this.resolve(configuration, state),
    );
  }

  /** The root module's providers. It works although the files have errors. */
  async providers(signal?: AbortSignal): Promise<ProjectProvider[]> {
    return rootProviders(await this.snapshots.take(signal));
  }

  /** Configures no provider and reads nothing remote. */
  validate({ signal }: { readonly signal?: AbortSignal } = {}): Promise<readonly Diagnostic[]> {
    return this.pool.sharing(async () => (await this.snapshots.take(signal)).validate(signal));
  }

  /** Asks each provider for its schema again, whatever the cache holds. */
  async reloadSchemas(signal?: AbortSignal): Promise<void> {
    await this.pool.reload((await this.snapshots.take(signal)).providers);
  }

  /** For a window. From now on, a plan's providers stay running until the next plan, so that edits can be previewed. */
  goLive(): LiveProject {
    this.live ??= new LiveProject(this.snapshots, this.pool, this.options.env);
    return this.live;
  }

  /** Changes nothing. Rejects with `DiagnosticError`, also when it is cancelled. */
  async plan(options: PlanOptions = {}): Promise<Plan> {
    const pending = await this.makePlan(options, false);
    this.plans.set(pending.executable.plan, pending);
    return pending.executable.plan;
  }

  /** A plan that cannot be applied, and so may take the schema cache's word. */
  async planToShow(options: PlanOptions = {}): Promise<Plan> {
    return (await this.makePlan(options, true)).executable.plan;
  }

  /** Takes a plan of this project, once. Rejects only if nothing was started. Aborting stops, waits and saves. */
  apply(plan: Plan, options: ApplyOptions = {}): Promise<ApplyResult> {
    return this.track(async () => {
      checkParallelism(options);
      const pending =
        this.plans.get(plan) ??
        fail('The plan cannot be applied', 'It was applied before, or made elsewhere. Plan again.');
      const refuse = (what: string): never =>
        fail('The plan is stale', `${what} changed after it was made. Plan again.`);
      const changed =
        whatWasEdited(pending.files, await this.read()) ?? (await this.rebuiltBinary(pending.providers));
      if (changed !== undefined) refuse(changed);

      const store = await openState(pending.files.configuration.statePath, { operation: 'apply' });
      if (store.fingerprint !== pending.stateFingerprint || !this.plans.delete(plan)) {
        await store.close();
        refuse('The state');
      }
      const report = new Report();
      const carryOut = async (): Promise<ApplyCounts> => {
        const applied = await applyPlan(pending.executable, store, report, options);
        await report.attempt(undefined, undefined, () => store.close());
        return applied;
      };
      const counts = await this.writing('apply', pending.files.configuration, store, carryOut);
      const cancelled = options.signal?.aborted ?? false;
      if (cancelled)
        report.add([
          errorDiagnostic(
            'Apply cancelled',
            'What had finished is saved in the state. Plan again to see what is left.',
          ),
        ]);
      const outputs = new Map(
        [...store.state.outputs].map(([name, output]) => [name, outputAsValue(output)]),
      );
      return { diagnostics: report.diagnostics, counts, cancelled, outputs };
    });
  }

  /** For calls of one's own to the workspace's providers. Close it when done; closing the project does so too. */
  access(options: RunOptions = {}): Promise<WorkspaceAccess> {
    return this.track(async () => {
      checkParallelism(options);
      const host: AccessHost = {
        folder: this.folder,
        read: () => this.read(),
        resolve: ({ configuration }, { state }) =>
          this.pool.confirmed(() => this.resolve(configuration, state, options.signal), options.signal),
        findUndeclared: (name, { configuration }, { state }) =>
          findUndeclared(name, configuration.root, state, this.pool, this.options),
        onClosed: (closed) => this.held.delete(closed),
      };
      const access = await WorkspaceAccess.open(host, options);
      this.held.add(access);
      return access;
    });
  }

  /** Starts a bulk import. Close it when done; closing the project does so too. */
  importing(options: ImportOptions = {}): ImportSession {
    checkParallelism(options);
    const session: ImportSession = new Importing(
      {
        folder: this.folder,
        access: () => this.access({ parallelism: options.parallelism }),
        read: () => this.read(),
        track: (work) => this.track(work),
        writing: ({ configuration }, store, work) => this.writing('edit', configuration, store, work),
        onClosed: () => this.held.delete(session),
      },
      options,
    );
    this.held.add(session);
    return session;
  }

  /** Takes no lock and configures nothing. */
  async inspectState(): Promise<InspectedState> {
    const configuration = await this.locateState();
    const snapshot = await peekState(configuration.statePath);
    return inspectState(snapshot, await this.resolve(configuration, snapshot.state));
  }

  editState(change: StateChange): Promise<void> {
    return this.track(async () => {
      const configuration = await this.locateState();
      const store = await openState(configuration.statePath, { operation: 'edit' });
      await this.writing('edit', configuration, store, async () => {
        try {
          await store.commit(editsFor(store.state, change));
        } finally {
          await store.close();
        }
      });
    });
  }

  dismissNotices(): Promise<void> {
    return this.track(async () => dismissNotices((await this.locateState()).statePath));
  }

  /** Waits for the running operations, then ends the providers. */
  async close(): Promise<void> {
    this.closed = true;
    await Promise.allSettled(this.operations);
    await Promise.all([...this.held].map((each) => each.close()));
    await Promise.all([this.pool.close(), this.live?.observed.saved()]);
  }

  private async track<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.closed) fail('The workspace is closed');
    const operation = work();
    this.operations.add(operation);
    try {
      return await operation;
    } finally {
      this.operations.delete(operation);
    }
  }

  private makePlan(options: PlanOptions, trustsCache: boolean): Promise<PendingPlan> {
    return this.track(async () => {
      checkParallelism(options);
      const { folder, pool, live } = this;
      const files = await this.read();
      const resolveFor = (state: State): Promise<ResolvedProviders> =>
        this.resolve(files.configuration, state, options.signal);
      return planFolder({ folder, files, pool, live, resolve: resolveFor, trustsCache }, options);
    });
  }

  private read(): Promise<WorkspaceFiles> {
    return readWorkspace(this.options, this.parse);
  }

  private async locateState(): Promise<Configuration> {
    const { configuration, stateProblems } = await loadConfiguration(this.options, this.parse);
    if (hasErrors(stateProblems)) throw new DiagnosticError(stateProblems);
    return configuration;
  }

  /** The work closes the store. */
  private writing<Result>(
    operation: 'apply' | 'edit',
    { statePath }: Configuration,
    store: StateStore,
    work: () => Promise<Result>,
  ): Promise<Result> {
    return this.live?.lastRun.write(operation, statePath, store, work) ?? work();
  }

  private resolve(
    { root }: Configuration,
    state: State | undefined,
    signal?: AbortSignal,
  ): Promise<ResolvedProviders> {
    return unlessAborted(resolveProviders(root, state, this.pool, this.options), signal);
  }

  private async rebuiltBinary(providers: ResolvedProviders): Promise<string | undefined> {
    for (const { binary, loaded } of providers.values()) {
      if (binary && loaded && (await this.pool.load(binary)).stamp !== loaded.stamp)
        return `The launch profile or the binary ${binary.path}`;
    }
    return undefined;
  }
}
