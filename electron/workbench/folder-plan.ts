import { type Diagnostic, DiagnosticError, hasErrors } from '../common/values/diagnostics.ts';
import { type ExecutablePlan, makePlan, type PlanOptions } from '../engine/plan/plan.ts';
import { Report } from '../engine/walk/report.ts';
import { NO_CONFIGURATION_FILES } from '../language/config/load.ts';
import type { State } from '../state/model.ts';
import { openState } from '../state/store.ts';
import type { LiveSetting } from './live/last-run.ts';
import type { LiveProject } from './live/live-project.ts';
import type { ProviderPool } from './provider-pool.ts';
import { analyze } from './snapshots.ts';
import type { WorkspaceFiles } from './workspace-files.ts';
import type { ResolvedProviders } from './workspace-providers.ts';

/** A plan, and what it rests on. */
export interface PendingPlan {
  readonly executable: ExecutablePlan;
  readonly files: WorkspaceFiles;
  readonly providers: ResolvedProviders;
  readonly stateFingerprint: string;
}

export interface PlanSource {
  readonly folder: string;
  readonly files: WorkspaceFiles;
  readonly pool: ProviderPool;
  readonly live: LiveProject | undefined;
  readonly resolve: (state: State) => Promise<ResolvedProviders>;
  /** Spares a provider the schema call where it allows that, unless the plan fails. */
  readonly trustsCache: boolean;
}

function checkedFiles(files: WorkspaceFiles, { mode }: PlanOptions): readonly Diagnostic[] {
  // Planning an empty folder by mistake must not look like a wish to destroy everything.
  const refuseEmpty = (found: Diagnostic): Diagnostic =>
    found.summary === NO_CONFIGURATION_FILES && mode !== 'destroy' ? { ...found, severity: 'error' } : found;
  const report = new Report();
  report.add([...files.diagnostics.map(refuseEmpty), ...files.inputDiagnostics]);
  if (hasErrors(report.diagnostics)) throw new DiagnosticError(report.diagnostics);
  return report.diagnostics;
}

const haveSameSchemas = (a: ResolvedProviders, b: ResolvedProviders): boolean =>
  [...a].every(([key, { loaded }]) => loaded?.stamp === b.get(key)?.loaded?.stamp);

/** Plans a folder's files while holding its state's lock. */
export async function planFolder(source: PlanSource, options: PlanOptions): Promise<PendingPlan> {
  const { folder, files, pool, live, resolve, trustsCache } = source;
  const warnings = checkedFiles(files, options);
  const store = await openState(files.configuration.statePath, { operation: 'plan' });
  const find = (): Promise<ResolvedProviders> => resolve(store.state);
  const planWith = async (providers: ResolvedProviders): Promise<PendingPlan> => {
    const { setting, diagnostics } = analyze(folder, files, providers);
    const report = new Report();
    report.add([...warnings, ...store.notices, ...diagnostics]);
    const make = (kept?: LiveSetting): Promise<ExecutablePlan> =>
      makePlan({ ...setting, ...kept }, store.state, report, options);
    const executable = await (live?.lastRun.plan(store.fingerprint, make) ?? make());
    return { executable, files, providers, stateFingerprint: store.fingerprint };
  };
  try {
    const first = await pool.confirmed(find, options.signal, { trustsCache });
    return await planWith(first).catch(async (error: unknown) => {
      if (!trustsCache || options.signal?.aborted) throw error;
      // Under a schema that has changed unseen, values fail to encode or decode.
      const confirmed = await pool.confirmed(find, options.signal);
      if (haveSameSchemas(first, confirmed)) throw error;
      return planWith(confirmed);
    });
  } finally {
    await store.close();
  }
}
