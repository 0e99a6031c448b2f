import type { Cancellation, ProgressEvent } from '../../electron/common/changes/progress.ts';
import type { Request } from '../../electron/common/contract/requests.ts';
import type { ApplyView, PlanView } from '../../electron/common/contract/runs.ts';
import { type Diagnostic, DiagnosticError, diagnosticsOf } from '../../electron/common/values/diagnostics.ts';
import { call } from './bridge.ts';
import { allSaved } from './documents.ts';
import { draftDiagnostic, useDrafts } from './drafts.ts';
import { attempt, clearFailure } from './failure.ts';
import { showScreen } from './navigation.ts';
import { closePlanFile } from './plan-file.ts';
import { useProblemStore } from './problems.ts';
import { reloadState } from './state.ts';
import { isMissing, reloadVariables, storeTypedSecrets, useVariables } from './variables.ts';
import { workspaceStore } from './workspace-store.ts';
import { onEvent, onEvents } from './events.ts';

export type PlanOptions = Request<'plan'>;
/** `at` is when the window heard of it, by `Date.now()`. */
export type Step = Exclude<ProgressEvent, { kind: 'stopping' }> & { readonly at: number };

export interface Run {
  readonly phase: 'idle' | 'asking' | 'planning' | 'planned' | 'applying' | 'applied';
  readonly plan?: PlanView;
  readonly result?: ApplyView;
  /** Why the plan failed, or why the apply did not start. */
  readonly failure?: readonly Diagnostic[];
  readonly stopping: boolean;
  /** An import is being checked or written, which excludes a plan and an apply. */
  readonly isImporting?: boolean;
  /** For each object, the latest news of each of its steps. */
  readonly steps: ReadonlyMap<string, readonly Step[]>;
  /** The objects that were taken out of the apply, and those left out because of them. */
  readonly withdrawn: ReadonlyMap<string, 'cancelled' | 'skipped'>;
  readonly startedAt?: number;
  readonly endedAt?: number;
}

export const WHOLE_PLAN: Omit<PlanOptions, 'parallelism'> = { mode: 'normal', replace: [], targets: [] };
export const usePlanOptions = workspaceStore<PlanOptions>(() => ({ ...WHOLE_PLAN, parallelism: 10 }));
export const useRun = workspaceStore<Run>(() => ({
  phase: 'idle',
  stopping: false,
  steps: new Map(),
  withdrawn: new Map(),
}));
/** Whether the pane beside the plan shows the options, or else the graph. */
export const usePlanPane = workspaceStore(() => ({ showsOptions: true }));

export const isRunning = ({ phase }: Run): boolean => phase === 'planning' || phase === 'applying';
export const isBusy = (run: Run): boolean => isRunning(run) || run.isImporting === true;

const enter = (run: Pick<Run, 'phase'> & Partial<Run>): void =>
  useRun.setState(({ isImporting }) => ({ ...useRun.getInitialState(), isImporting, ...run }), true);

export function noteImporting(isImporting: boolean): void {
  if (isImporting !== (useRun.getState().isImporting ?? false))
    useRun.setState({ isImporting, stopping: false });
}

const freshPlanOf = ({ phase, plan }: Run, hasDrafts: boolean): PlanView | undefined =>
  phase === 'planned' && !plan?.stale && !hasDrafts ? plan : undefined;

/** The plan that Apply would carry out, if it is still true to what the user sees. */
export function useFreshPlan(): PlanView | undefined {
  const hasDrafts = useDrafts(({ drafts }) => drafts.length > 0);
  return useRun((run) => freshPlanOf(run, hasDrafts));
}

/** The same outside a component. */
export function freshPlan(): PlanView | undefined {
  return freshPlanOf(useRun.getState(), useDrafts.getState().drafts.length > 0);
}

export function showPlanOptions(): void {
  closePlanFile();
  usePlanPane.setState({ showsOptions: true });
  showScreen('plan');
}

/** A plan made with other options no longer answers the question. */
export function changePlanOptions(options: Partial<typeof WHOLE_PLAN>): void {
  usePlanOptions.setState(options);
  if (useRun.getState().phase === 'planned') enter({ phase: 'idle' });
}

/** Brings the folder up to what the user sees, before providers are configured from it. Rejects if a field is unfinished. */
export async function prepareFolder(): Promise<'ready' | 'unsaved' | 'lacks-values'> {
  await storeTypedSecrets();
  const { drafts } = useDrafts.getState();
  if (drafts.length > 0) throw new DiagnosticError(drafts.map(draftDiagnostic));
  if (!(await allSaved())) return 'unsaved';
  await reloadVariables();
  return useVariables.getState().variables.some(isMissing) ? 'lacks-values' : 'ready';
}

export async function startPlan(options?: Partial<typeof WHOLE_PLAN>): Promise<void> {
  if (isBusy(useRun.getState())) return;
  if (options) usePlanOptions.setState({ ...WHOLE_PLAN, ...options });
  clearFailure();
  closePlanFile();
  showScreen('plan');
  useProblemStore.setState({ fromRun: [] });
  enter({ phase: 'planning' });
  try {
    const folder = await prepareFolder();
    if (folder === 'unsaved' || useRun.getState().stopping) return enter({ phase: 'idle' });
    if (folder === 'lacks-values') return enter({ phase: 'asking' });
    const plan = await call('plan', usePlanOptions.getState());
    enter({ phase: plan ? 'planned' : 'idle', plan });
    if (plan) usePlanPane.setState({ showsOptions: false });
  } catch (error) {
    const failure = diagnosticsOf(error);
    enter({ phase: 'idle', failure });
    // Unfinished fields are listed as problems already.
    if (useDrafts.getState().drafts.length === 0)
      useProblemStore.setState({ fromRun: failure.filter(({ address, range }) => address ?? range) });
  }
  await reloadState();
}

export async function startApply(plan: PlanView): Promise<void> {
  if (useRun.getState().phase !== 'planned' || isBusy(useRun.getState())) return;
  showScreen('plan');
  enter({ phase: 'applying', plan, startedAt: Date.now() });
  try {
    const result = await call('apply', {
      planId: plan.id,
      parallelism: usePlanOptions.getState().parallelism,
    });
    await reloadState();
    useRun.setState({ phase: 'applied', result, stopping: false, endedAt: Date.now() });
    usePlanOptions.setState(WHOLE_PLAN);
    useProblemStore.setState({ fromRun: result.diagnostics });
  } catch (error) {
    enter({ phase: 'planned', plan: useRun.getState().plan, failure: diagnosticsOf(error) });
  }
}

export function cancelRun(): Promise<void> {
  useRun.setState({ stopping: true });
  return attempt(() => call('cancel'));
}

export async function cancelChange(address: string, force: boolean): Promise<Cancellation> {
  const answer = await call('cancelChange', { address, force });
  if (answer.outcome === 'cancelled') {
    const skipped = answer.skipped.map((id) => [id, 'skipped'] as const);
    useRun.setState(({ withdrawn }) => ({
      withdrawn: new Map([...skipped, ...withdrawn, [address, 'cancelled']]),
    }));
  }
  return answer;
}

function noteStaleness(planId: string, stale: boolean): void {
  const { plan } = useRun.getState();
  if (plan?.id === planId) useRun.setState({ plan: { ...plan, stale } });
}

function noteProgress(events: readonly ProgressEvent[]): void {
  const steps = new Map(useRun.getState().steps);
  for (const event of events) {
    if (event.kind === 'stopping') useRun.setState({ stopping: true });
    else
      steps.set(event.id, [
        ...(steps.get(event.id) ?? []).filter(({ step }) => step !== event.step),
        { ...event, at: Date.now() },
      ]);
  }
  useRun.setState({ steps });
}

onEvent('staleness', ({ planId, stale }) => noteStaleness(planId, stale));
onEvents('progress', (events) => noteProgress(events.map(({ progress }) => progress)));
