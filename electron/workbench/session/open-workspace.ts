import { basename } from 'node:path';
import type { ProviderBinary } from '../../catalog/binary.ts';
import type { Plan } from '../../common/changes/plan.ts';
import type { Cancellation, ProgressEvent } from '../../common/changes/progress.ts';
import type { WorkspaceEvent } from '../../common/contract/contract.ts';
import type { Request } from '../../common/contract/requests.ts';
import type { ApplyView, PlanView, StateView } from '../../common/contract/runs.ts';
import type { BlockSchema } from '../../common/schema/schema.ts';
import { DiagnosticError, fail, hasErrors } from '../../common/values/diagnostics.ts';
import { Cancellations } from '../../engine/apply/cancellations.ts';
import { loadConfiguration, type LoadOptions } from '../../language/config/load.ts';
import type { Configuration } from '../../language/config/model.ts';
import { Documents } from '../../workspace/documents.ts';
import { askingIfRefused, type Base } from '../../workspace/reach.ts';
import { watchFolder } from '../../workspace/watch.ts';
import { duringOperation } from '../calls/operations.ts';
import { Project, type ProjectProvider } from '../project.ts';
import type { LaunchOptions } from '../provider-pool.ts';
import { adoptBinary } from './binaries.ts';
import { Checker } from './checker.ts';
import { HeldSubjects } from './held-subjects.ts';
import { KeptNotes } from './kept-notes.ts';
import { LatestRun } from './latest-run.ts';
import { moduleCallSchema } from './module-schema.ts';
import { changeProviderSource } from './provider-source.ts';
import { providerNamed } from './schemas.ts';
import { stampOf, stampOfFiles, STATE_FILES, VARIABLE_FILES } from './stamps.ts';
import { type Presented, presentApplied, presentPlan, presentState, type Subjects } from './subjects.ts';
import { VariableValues } from './variables.ts';

export interface WorkspaceOptions extends Base, Pick<LaunchOptions, 'profiles' | 'calls' | 'permitOf'> {
  readonly env: NodeJS.ProcessEnv;
  readonly pluginDirs?: readonly string[];
  readonly mayRun: (binary: ProviderBinary) => boolean;
  readonly emit: (event: WorkspaceEvent) => void;
}

interface HeldPlan {
  readonly id: string;
  readonly plan: Plan;
  /** What it was made from. */
  readonly basis: string;
  /** The state file and the files of child modules, wherever they are. */
  readonly otherFiles: readonly string[];
  stale: boolean;
}

/** The folder that the window has open: its files, its providers, its latest plan and one operation at a time. */
export class OpenWorkspace {
  readonly folder: string;
  readonly documents: Documents;
  readonly variables: VariableValues;
  readonly options: Omit<WorkspaceOptions, 'emit'> & Pick<LoadOptions, 'variables'>;
  readonly project: Project;
  readonly checker: Checker;
  readonly subjects = new HeldSubjects();
  readonly latestRun = new LatestRun();
  readonly pageNotes = new KeptNotes();
  readonly emit: (event: WorkspaceEvent) => void;
  readonly #closing = new AbortController();
  readonly #stopWatching: () => void;
  readonly #cleanUps: (() => Promise<void>)[] = [];
  #operation: { readonly controller: AbortController; readonly done: Promise<unknown> } | undefined;
  #plan: HeldPlan | undefined;
  #cancellations: Cancellations | undefined;
  #state: Presented<StateView> | undefined;
  #stamps: { state: string; variables: string } | undefined;
  /** Counts changes to providers, state and variables, which no configuration file need show. */
  #changes = 0;

  constructor({ emit, ...options }: WorkspaceOptions) {
    this.folder = options.folder;
    this.emit = emit;
    this.variables = new VariableValues(options);
    this.options = { ...options, variables: this.variables.flags };
    this.project = new Project({
      ...this.options,
      recheckSchemas: true,
      onProvidersChanged: () => void this.checker.reportProviders(),
    });
    this.checker = new Checker(this.project, emit);
    this.documents = new Documents(options, () => {
      emit({ kind: 'files-changed' });
      this.checker.soon();
    });
    this.#stopWatching = watchFolder(this.folder, () => void this.#look());
  }

  /** Aborted when the workspace closes. */
  get closing(): AbortSignal {
    return this.#closing.signal;
  }

  get isBusy(): boolean {
    return this.#operation !== undefined;
  }

  check(): void {
    this.checker.soon(0);
  }

  noteChange(): void {
    this.#changes++;
    this.lookAgain();
  }

  /** For what leaves a plan as good as it was. */
  lookAgain(): void {
    this.emit({ kind: 'state-changed' });
    this.check();
  }

  /** For work that bears with faulty files, and so would pass over a module or a state that is out of reach. */
  reachEverything(): Promise<void> {
    return askingIfRefused(this.options.reach, async () => {
      const { diagnostics } = await loadConfiguration(this.options);
      const refusals = diagnostics.filter(({ ticket }) => ticket !== undefined);
      if (refusals.length > 0) throw new DiagnosticError(refusals);
    });
  }

  async save({ base, ...file }: Request<'saveFile'>): Promise<void> {
    await this.pageNotes.followSave(file, this.documents.save(file, base));
    this.checker.soon();
    if (this.#plan) await this.#look();
  }

  providers(): Promise<ProjectProvider[]> {
    return this.checker.providers();
  }

  addProvider(binary: ProviderBinary): Promise<string> {
    return this.change(() => adoptBinary(this.options, this.documents, binary));
  }

  setProviderSource({ name, source }: Request<'setProviderSource'>): Promise<void> {
    return this.change(async () => {
      await this.reachEverything();
      await changeProviderSource(
        this.options,
        this.documents,
        providerNamed(await this.providers(), name),
        source,
      );
    });
  }

  async moduleSchema(name: string): Promise<BlockSchema> {
    return moduleCallSchema((await this.configuration()).root, name);
  }

  setVariable(request: Request<'setVariable'>): Promise<void> {
    return this.change(() => this.variables.set(request));
  }

  plan(options: Request<'plan'>): Promise<PlanView | undefined> {
    const planning = this.operate(async (signal) => {
      this.#plan = undefined;
      this.subjects.release('run');
      const inputs = await this.#inputs();
      this.checker.postpone();
      try {
        const plan = await askingIfRefused(this.options.reach, () =>
          duringOperation('plan', () =>
            this.project.plan({ ...options, signal, onProgress: this.#onProgress }),
          ),
        );
        // Stamped afterwards, since opening the state may have recovered something into it.
        const { sources, statePath } = await this.configuration();
        const otherFiles = [statePath, ...[...sources.keys()].filter((file) => file !== basename(file))];
        const basis = inputs + (await stampOfFiles(this.folder, otherFiles));
        const stale = inputs !== (await this.#inputs());
        const { view, subjects } = presentPlan(plan);
        const id = this.subjects.hold('run', subjects);
        this.#plan = { id, plan, basis, otherFiles, stale };
        return { ...view, id, stale };
      } catch (error) {
        if (signal.aborted) return undefined;
        throw error;
      }
    });
    return this.latestRun.followPlan(options, planning);
  }

  apply({ planId, parallelism }: Request<'apply'>): Promise<ApplyView> {
    const applying = this.operate(async (signal) => {
      this.#cancellations = new Cancellations();
      const held = this.#heldPlan(planId);
      if (await this.#isStale(held))
        fail('This plan is stale', 'The workspace has changed since. Plan again.');
      const options = {
        parallelism,
        signal,
        onProgress: this.#onProgress,
        cancellations: this.#cancellations,
      };
      const { diagnostics, counts, cancelled } = await duringOperation('apply', () =>
        this.project.apply(held.plan, options),
      );
      this.#plan = undefined;
      // The state screen says why, if it cannot be read.
      const state = this.closing.aborted
        ? undefined
        : await this.project.inspectState().catch(() => undefined);
      const real = state && presentApplied(held.plan, state);
      const applied = real && { id: this.subjects.hold('run', real.subjects), ...real.view };
      const isComplete = !hasErrors(diagnostics) && options.cancellations.isEmpty;
      return { diagnostics, counts, cancelled, isComplete, applied };
    });
    return this.latestRun.followApply(applying);
  }

  cancelChange({ address, force }: Request<'cancelChange'>): Cancellation {
    const answer = this.#cancellations?.cancel(address, force) ?? { outcome: 'begun' };
    if (answer.outcome === 'cancelled') this.latestRun.noteCancelled(address, answer.skipped);
    return answer;
  }

  cancel(): void {
    this.#operation?.controller.abort();
  }

  /** Changes whenever the state may have. */
  async stateStamp(): Promise<string> {
    return `${this.#changes} ${this.options.reach?.stamp()} ${await stampOf(this.folder, STATE_FILES)}`;
  }

  async state(): Promise<StateView> {
    const stamp = await this.stateStamp();
    this.#state = presentState(await this.project.inspectState(), stamp);
    return this.#state.view;
  }

  /** Those held under that id, or else those of the state. */
  subjectsOf(id: string | undefined): Subjects {
    if (id === undefined) return this.#state?.subjects ?? new Map();
    return this.subjects.find(id) ?? fail('This plan is no longer current', 'Plan again.');
  }

  editState(edit: Request<'editState'>): Promise<void> {
    return this.change(() => this.project.editState(edit));
  }

  dismissNotices(): Promise<void> {
    return this.operate(() => this.project.dismissNotices());
  }

  checkIdle(): void {
    if (this.#operation) fail('An operation is running', 'Wait for it to end, or cancel it.');
  }

  /** The work runs when the workspace closes, while its providers still do. */
  beforeClosing(work: () => Promise<void>): void {
    this.#cleanUps.push(work);
  }

  /** A running operation is told to stop, and what it has done is saved. */
  async close(): Promise<void> {
    this.#closing.abort();
    this.#stopWatching();
    this.checker.stop();
    this.cancel();
    await Promise.allSettled([this.#operation?.done, ...this.#cleanUps.map((work) => work())]);
    await this.documents.settled();
    await this.project.close();
  }

  readonly #onProgress = (progress: ProgressEvent): void => {
    this.latestRun.noteProgress(progress);
    this.emit({ kind: 'progress', progress });
  };

  operate<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    this.checkIdle();
    const controller = new AbortController();
    const result = work(controller.signal).finally(() => {
      this.#operation = undefined;
      this.#cancellations = undefined;
      // It has used up the running providers. Validation starts them again, ready for the next one.
      this.checker.soon();
      void this.#look();
    });
    this.#operation = { controller, done: result.catch(() => undefined) };
    return result;
  }

  change<Result>(change: () => Promise<Result>): Promise<Result> {
    return this.operate(async () => {
      const result = await change();
      this.noteChange();
      return result;
    });
  }

  async configuration(): Promise<Configuration> {
    return (await loadConfiguration(this.options)).configuration;
  }

  #heldPlan(id: string): HeldPlan {
    return this.#plan?.id === id ? this.#plan : fail('This plan is no longer current', 'Plan again.');
  }

  async #inputs(): Promise<string> {
    const texts = (await this.documents.read()).map(({ name, text }) => [name, text]);
    return JSON.stringify([texts, await stampOf(this.folder, VARIABLE_FILES), this.#changes]);
  }

  async #isStale({ basis, otherFiles }: HeldPlan): Promise<boolean> {
    return basis !== (await this.#inputs()) + (await stampOfFiles(this.folder, otherFiles));
  }

  /** Notices what others have done to the folder. */
  async #look(): Promise<void> {
    const held = this.#plan;
    const stale = await (held ? this.#isStale(held) : this.documents.read().then(() => false)).catch(() => {
      // A file that cannot be read is for the checker to report.
      this.checker.soon();
      return true;
    });
    if (this.#operation) return;
    if (held && held.stale !== stale) {
      held.stale = stale;
      this.latestRun.noteStaleness(stale);
      this.emit({ kind: 'staleness', planId: held.id, stale });
    }
    const [state, variables] = await Promise.all([
      stampOf(this.folder, STATE_FILES),
      stampOf(this.folder, VARIABLE_FILES),
    ]);
    const before = this.#stamps;
    this.#stamps = { state, variables };
    if (before?.state !== state) this.emit({ kind: 'state-changed' });
    if (before && before.variables !== variables) this.checker.soon();
  }
}
