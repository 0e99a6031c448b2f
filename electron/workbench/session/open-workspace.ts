import type { ProviderBinary } from '../../catalog/binary.ts';
import type { Plan } from '../../common/changes/plan.ts';
import type { ProgressEvent } from '../../common/changes/progress.ts';
import type { WorkspaceEvent } from '../../common/contract/contract.ts';
import type { Request } from '../../common/contract/requests.ts';
import type { ApplyView, PlanView, StateView, TypeNames } from '../../common/contract/views.ts';
import type { BlockSchema, ProviderSchema } from '../../common/schema/schema.ts';
import { DiagnosticError, fail } from '../../common/values/diagnostics.ts';
import { Documents } from '../../workspace/documents.ts';
import { watchFolder } from '../../workspace/watch.ts';
import { Project } from '../project.ts';
import { adoptBinary } from './binaries.ts';
import { Checker, type ProviderStatus } from './checker.ts';
import { changeProviderSource } from './provider-source.ts';
import { withSharedBlocks } from './shared-schema.ts';
import { stampOf, STATE_FILES, VARIABLE_FILES } from './stamps.ts';
import { type Presented, presentPlan, presentState, type Subject } from './subjects.ts';

export interface WorkspaceOptions {
  readonly folder: string;
  readonly env: NodeJS.ProcessEnv;
  readonly pluginDirs?: readonly string[];
  readonly mayRun: (binary: ProviderBinary) => boolean;
  readonly emit: (event: WorkspaceEvent) => void;
}

interface HeldPlan extends Presented<PlanView> {
  readonly plan: Plan;
  /** What it was made from. */
  readonly basis: string;
  stale: boolean;
}

/** The folder that the window has open: its files, its providers, its latest plan and one operation at a time. */
export class OpenWorkspace {
  readonly folder: string;
  readonly documents: Documents;
  readonly #project: Project;
  readonly #checker: Checker;
  readonly #emit: (event: WorkspaceEvent) => void;
  readonly #stopWatching: () => void;
  #operation: { readonly controller: AbortController; readonly done: Promise<unknown> } | undefined;
  #plan: HeldPlan | undefined;
  #state: Presented<StateView> | undefined;
  #stamps: { state: string; variables: string } | undefined;
  #providerChanges = 0;

  constructor({ emit, ...options }: WorkspaceOptions) {
    this.folder = options.folder;
    this.#emit = emit;
    this.#project = new Project({ ...options, onProvidersChanged: () => this.#checker.soon() });
    this.#checker = new Checker(this.#project, emit);
    this.documents = new Documents(this.folder, () => {
      emit({ kind: 'files-changed' });
      this.#checker.soon();
    });
    this.#stopWatching = watchFolder(this.folder, () => void this.#look());
  }

  check(): void {
    this.#checker.soon(0);
  }

  async save({ base, ...file }: Request<'saveFile'>): Promise<void> {
    await this.documents.save(file, base);
    this.#checker.soon();
    if (this.#plan) await this.#look();
  }

  async typeNames(provider: string): Promise<TypeNames> {
    const { types } = await this.#schemaOf(provider);
    return { resource: [...types.resource.keys()], data: [...types.data.keys()] };
  }

  async blockSchema({ provider, kind, type }: Request<'blockSchema'>): Promise<BlockSchema> {
    const all = await this.#schemaOf(provider);
    const schema = kind === 'provider' ? all.provider : all.types[kind].get(type);
    if (!schema)
      fail(`The provider ${provider} has no ${kind === 'data' ? 'data source' : 'resource'} type ${type}`);
    return withSharedBlocks(schema.block);
  }

  addProvider(binary: ProviderBinary): Promise<string> {
    return this.#changeProviders(() => adoptBinary(this.folder, this.documents, binary));
  }

  setProviderSource({ name, source }: Request<'setProviderSource'>): Promise<void> {
    return this.#changeProviders(async () => {
      await changeProviderSource(this.folder, this.documents, await this.#provider(name), source);
    });
  }

  plan(options: Request<'plan'>): Promise<PlanView | undefined> {
    return this.#operate(async (signal) => {
      this.#plan = undefined;
      const inputs = await this.#inputs();
      try {
        const plan = await this.#project.plan({ ...options, signal, onProgress: this.#onProgress });
        // Read afterwards, since opening the state may have recovered something into it.
        const state = await stampOf(this.folder, STATE_FILES);
        const stale = inputs !== (await this.#inputs());
        this.#plan = { ...presentPlan(plan), plan, basis: inputs + state, stale };
        return { ...this.#plan.view, stale };
      } catch (error) {
        if (signal.aborted) return undefined;
        throw error;
      }
    });
  }

  apply({ planId, parallelism }: Request<'apply'>): Promise<ApplyView> {
    return this.#operate(async (signal) => {
      const { plan, basis } = this.#heldPlan(planId);
      if (basis !== (await this.#basis()))
        fail('This plan is stale', 'The workspace has changed since. Plan again.');
      const options = { parallelism, signal, onProgress: this.#onProgress };
      const { diagnostics, counts, cancelled } = await this.#project.apply(plan, options);
      this.#plan = undefined;
      return { diagnostics, counts, cancelled };
    });
  }

  cancel(): void {
    this.#operation?.controller.abort();
  }

  async state(): Promise<StateView> {
    this.#state = presentState(await this.#project.inspectState());
    return this.#state.view;
  }

  subject({ planId, key }: Request<'lines'>): Subject {
    const held = planId === undefined ? this.#state : this.#heldPlan(planId);
    return held?.subjects.get(key) ?? fail(`${key} is no longer there`);
  }

  editState(edit: Request<'editState'>): Promise<void> {
    return this.#operate(() => this.#project.editState(edit));
  }

  dismissNotices(): Promise<void> {
    return this.#operate(() => this.#project.dismissNotices());
  }

  checkIdle(): void {
    if (this.#operation) fail('An operation is running', 'Wait for it to end, or cancel it.');
  }

  /** A running operation is told to stop, and what it has done is saved. */
  async close(): Promise<void> {
    this.#stopWatching();
    this.#checker.stop();
    this.cancel();
    await this.#operation?.done;
    await this.documents.settled();
    await this.#project.close();
  }

  readonly #onProgress = (progress: ProgressEvent): void => this.#emit({ kind: 'progress', progress });

  #operate<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    this.checkIdle();
    const controller = new AbortController();
    const result = work(controller.signal).finally(() => {
      this.#operation = undefined;
      void this.#look();
    });
    this.#operation = { controller, done: result.catch(() => undefined) };
    return result;
  }

  #changeProviders<Result>(change: () => Promise<Result>): Promise<Result> {
    return this.#operate(async () => {
      const result = await change();
      this.#providerChanges++;
      this.check();
      return result;
    });
  }

  #heldPlan(id: string): HeldPlan {
    return this.#plan?.view.id === id ? this.#plan : fail('This plan is no longer current', 'Plan again.');
  }

  async #provider(name: string): Promise<ProviderStatus> {
    const providers = await this.#checker.providers();
    return (
      providers.find((provider) => provider.name === name) ?? fail(`This workspace has no provider ${name}`)
    );
  }

  async #schemaOf(name: string): Promise<ProviderSchema> {
    const { schema, problems } = await this.#provider(name);
    if (!schema) throw new DiagnosticError(problems);
    return schema;
  }

  async #inputs(): Promise<string> {
    const texts = (await this.documents.read()).map(({ name, text }) => [name, text]);
    return JSON.stringify([texts, await stampOf(this.folder, VARIABLE_FILES), this.#providerChanges]);
  }

  async #basis(): Promise<string> {
    return (await this.#inputs()) + (await stampOf(this.folder, STATE_FILES));
  }

  /** Notices what others have done to the folder. */
  async #look(): Promise<void> {
    // A file that cannot be read is for the checker to report.
    const basis = await this.#basis().catch(() => this.#checker.soon());
    if (this.#operation) return;
    const held = this.#plan;
    if (held && held.stale !== (held.basis !== basis)) {
      held.stale = !held.stale;
      this.#emit({ kind: 'staleness', planId: held.view.id, stale: held.stale });
    }
    const [state, variables] = await Promise.all([
      stampOf(this.folder, STATE_FILES),
      stampOf(this.folder, VARIABLE_FILES),
    ]);
    const before = this.#stamps;
    this.#stamps = { state, variables };
    if (before?.state !== state) this.#emit({ kind: 'state-changed' });
    if (before && before.variables !== variables) this.#checker.soon();
  }
}
