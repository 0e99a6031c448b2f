import { formatProviderAddress } from '../../common/addresses/provider.ts';
import type { Observations } from '../../common/contract/assistance.ts';
import type { Request } from '../../common/contract/requests.ts';
import { type Diagnostic, isError } from '../../common/values/diagnostics.ts';
import { CurrentValues, type PlannedValues } from '../../engine/live/current-values.ts';
import { type BlockPreview, previewBlock } from '../../engine/live/preview.ts';
import { movedState } from '../../engine/plan/moves.ts';
import type { AvailableProvider } from '../../engine/providers.ts';
import { unlessMalformed } from '../../language/blocks/body-items.ts';
import type { ProviderPool } from '../provider-pool.ts';
import type { Snapshot, Snapshots } from '../snapshots.ts';
import { LastRun } from './last-run.ts';
import { Observed } from './observed.ts';
import { ValidationAnswers } from './validation-answers.ts';

export type PreviewOutcome =
  | { readonly kind: 'unplanned' | 'busy' | 'state-changed' }
  | { readonly kind: 'unreadable'; readonly errors: readonly Diagnostic[] }
  | ({ readonly kind: 'previewed' } & BlockPreview);

/** What a project tells while someone types. None of it configures a provider, or reads or changes anything remote. */
export class LiveProject {
  readonly observed: Observed;
  readonly lastRun: LastRun;
  private readonly snapshots: Snapshots;
  private readonly pool: ProviderPool;
  private readonly validation = new ValidationAnswers();
  private values: { snapshot: Snapshot; plan: PlannedValues | undefined; current: CurrentValues } | undefined;

  constructor(snapshots: Snapshots, pool: ProviderPool, env: NodeJS.ProcessEnv) {
    this.snapshots = snapshots;
    this.pool = pool;
    this.observed = new Observed(env);
    this.lastRun = new LastRun((steps, recording) => void this.observed.learnFromPlan(steps, recording));
  }

  /** As the project validates, with each of a provider's diagnostics at its very field, and the variable files' faults. */
  validate(signal?: AbortSignal): Promise<readonly Diagnostic[]> {
    return this.pool.sharing(async () => {
      const snapshot = await this.snapshots.take(signal);
      const diagnostics = await snapshot.validate(signal, {
        unconfigured: (node) => this.validation.process(node),
        pinpoints: 'always',
        looksPastUnknowns: true,
      });
      await this.observed.learnFromDiagnostics(snapshot.analysis.setting.graph, diagnostics);
      return [...diagnostics, ...snapshot.files.inputDiagnostics.filter(isError)];
    });
  }

  /** Rejects with `DiagnosticError`. */
  async preview({ address, replace }: Request<'preview'>, signal?: AbortSignal): Promise<PreviewOutcome> {
    if (this.lastRun.busy) return { kind: 'busy' };
    const run = this.lastRun.kept;
    if (!run) return { kind: 'unplanned' };
    const snapshot = await this.snapshots.take(signal);
    const { files, stored } = snapshot;
    const errors = [...files.diagnostics, ...files.inputDiagnostics].filter(isError);
    if (errors.length > 0) return { kind: 'unreadable', errors };
    if (this.lastRun.kept !== run) return { kind: 'busy' };
    if (stored?.fingerprint !== run.fingerprint) return { kind: 'state-changed' };
    const { recording } = run;
    const preview = await previewBlock(
      { ...snapshot.analysis, state: stored.state, recording, replace },
      address,
      signal,
    );
    if (this.lastRun.busy || this.lastRun.kept !== run) return { kind: 'busy' };
    await this.observed.learnFromPlan(preview.steps, recording);
    return { kind: 'previewed', ...preview };
  }

  async currentValues(): Promise<CurrentValues> {
    const snapshot = await this.snapshots.take();
    const { stored, analysis } = snapshot;
    const run = this.lastRun.kept;
    const plan = run && run.fingerprint === stored?.fingerprint ? run.plan : undefined;
    if (this.values?.snapshot === snapshot && this.values.plan === plan) return this.values.current;
    const moved = stored && unlessMalformed(() => movedState(analysis.setting.graph.root, stored.state));
    const objects = new Map(moved?.entries.map((entry) => [entry.id, entry.stored]));
    this.values = {
      snapshot,
      plan,
      current: new CurrentValues(analysis.setting, { plan, stored: objects }),
    };
    return this.values.current;
  }

  async observations(type: Request<'observations'>): Promise<Observations> {
    const provider = await this.providerNamed(type.provider);
    return provider ? this.observed.about(provider, type) : new Map();
  }

  async probe({ type, names }: Request<'probeArgument'>): Promise<void> {
    const provider = await this.providerNamed(type.provider);
    if (provider) await this.pool.sharing(() => this.observed.probe(provider, type, names));
  }

  private async providerNamed(name: string): Promise<AvailableProvider | undefined> {
    const { files, providers } = await this.snapshots.take();
    const required = files.configuration.root.requiredProviders.get(name);
    return required && providers.get(formatProviderAddress(required.address))?.available;
  }
}
