import type { Cancellation, ProgressEvent } from '../../electron/common/changes/progress.ts';
import { withCancelled, withStep } from '../../electron/common/changes/run-progress.ts';
import type { Request } from '../../electron/common/contract/requests.ts';
import type { LatestRunView, RunProgress, Step } from '../../electron/common/contract/resuming.ts';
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
export type { Step };

export interface Run extends RunProgress {
  readonly phase: 'idle' | 'asking' | 'planning' | 'planned' | 'applying' | 'applied';
  readonly plan?: PlanView;
  readonly result?: ApplyView;
  /** Why the plan failed, or why the apply did not start. */
  readonly failure?: readonly Diagnostic[];
  /** An import is being checked or written, which excludes a plan and an apply. */
  readonly isImporting?: boolean;
}

const WHOLE_PLAN: Omit<PlanOptions, 'parallelism'> = { mode: 'normal', replace: [], targets: [] };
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

async function followPlan(planning: Promise<PlanView | 'lacks-values' | undefined>): Promise<void> {
  try {
    const plan = await planning;
    if (plan === 'lacks-values') return enter({ phase: 'asking' });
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

export async function startPlan(options?: Partial<typeof WHOLE_PLAN>): Promise<void> {
  if (isBusy(useRun.getState())) return;
  if (options) usePlanOptions.setState({ ...WHOLE_PLAN, ...options });
  clearFailure();
  closePlanFile();
  showScreen('plan');
  useProblemStore.setState({ fromRun: [] });
  enter({ phase: 'planning' });
  await followPlan(
    prepareFolder().then(async (folder) => {
      if (folder === 'unsaved' || useRun.getState().stopping) return undefined;
      return folder === 'ready' ? call('plan', usePlanOptions.getState()) : folder;
    }),
  );
}

async function followApply(applying: Promise<ApplyView>): Promise<void> {
  try {
    const result = await applying;
    await reloadState();
    useRun.setState(({ endedAt = Date.now() }) => ({ phase: 'applied', result, stopping: false, endedAt }));
    usePlanOptions.setState(WHOLE_PLAN);
    useProblemStore.setState({ fromRun: result.diagnostics });
  } catch (error) {
    enter({ phase: 'planned', plan: useRun.getState().plan, failure: diagnosticsOf(error) });
  }
}

export async function startApply(plan: PlanView): Promise<void> {
  if (useRun.getState().phase !== 'planned' || isBusy(useRun.getState())) return;
  showScreen('plan');
  enter({ phase: 'applying', plan, startedAt: Date.now() });
  await followApply(call('apply', { planId: plan.id, parallelism: usePlanOptions.getState().parallelism }));
}

/** Shows the plan or apply that an earlier page started, whether or not it has ended. */
export function rejoinRun({ options, applying, ...progress }: LatestRunView): Promise<void> {
  usePlanOptions.setState(options);
  enter({ ...progress, phase: applying ? 'applying' : 'planning', plan: applying });
  if (!applying) return followPlan(call('rejoinPlan'));
  usePlanPane.setState({ showsOptions: false });
  return followApply(call('rejoinApply'));
}

export function cancelRun(): Promise<void> {
  useRun.setState({ stopping: true });
  return attempt(() => call('cancel'));
}

export async function cancelChange(address: string, force: boolean): Promise<Cancellation> {
  const answer = await call('cancelChange', { address, force });
  if (answer.outcome === 'cancelled')
    useRun.setState(({ withdrawn }) => ({ withdrawn: withCancelled(withdrawn, address, answer.skipped) }));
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
    else steps.set(event.id, withStep(steps.get(event.id), { ...event, at: Date.now() }));
  }
  useRun.setState({ steps });
}

onEvent('staleness', ({ planId, stale }) => noteStaleness(planId, stale));
onEvents('progress', (events) => noteProgress(events.map(({ progress }) => progress)));
