import type { Request } from '../../common/contract/requests.ts';
import type { TryoutView } from '../../common/contract/tryouts.ts';
import { diagnosticsOf, fail, hasErrors, warningDiagnostic } from '../../common/values/diagnostics.ts';
import type { Lease, Provider } from '../../plugin/provider.ts';
import { settlesWithin } from '../../plugin/waiting.ts';
import { duringOperation } from '../calls/operations.ts';
import { IDLE_LIMITS_MS } from '../process-table.ts';
import type { OpenWorkspace } from '../session/open-workspace.ts';
import { Bench } from './bench.ts';
import {
  invokeAction,
  listObjects,
  openEphemeral,
  planAction,
  prepare,
  type Prepared,
  readDataSource,
} from './block-calls.ts';
import { callFunction } from './call-function.ts';
import { learnWorkspaceSecrets } from './masking.ts';
import type { Setting } from './prepare.ts';
import { TryoutReport } from './report.ts';

/** For a provider that was told to stop when its workspace closes. */
const STOP_PATIENCE_MS = 5000;
/** Renewing and closing cannot be stopped, since that would leave the lease open. */
const LEASE_CALL_MS = 20_000;
/** After this, the credentials and the facts that a plan rests on are too old. */
const PLAN_LIFE_MS = 10 * 60_000;
/** A lease that is left alone is closed before its process is ended for being idle. */
const LEASE_LIFE_MS = IDLE_LIMITS_MS.preview - 5 * 60_000;

type Status = TryoutView['status'];

/** One press of the button, and all that follows from it. Only one piece of its work runs at a time. */
export class Tryout {
  readonly report: TryoutReport;
  readonly #workspace: OpenWorkspace;
  readonly #setting: Setting;
  readonly #abandoning = new AbortController();
  #work: Promise<void> = Promise.resolve();
  #prepared: Prepared | undefined;
  #lease: Pick<Lease, 'private' | 'renewAt'> | undefined;
  /** Is in a call whose answer must not be lost. */
  #awaited: Provider | undefined;
  #expiry: NodeJS.Timeout | undefined;

  constructor(workspace: OpenWorkspace, request: Request<'startTryout'>) {
    const { signal } = this.#abandoning;
    this.#workspace = workspace;
    this.report = new TryoutReport(workspace, request);
    const bench = new Bench(workspace, request.reference.provider, signal);
    this.#setting = {
      request,
      bench,
      report: this.report,
      options: { signal, address: this.report.view.address },
    };
  }

  get #status(): Status {
    return this.report.view.status;
  }

  /** Whether it has neither work nor a lease. */
  get isAtRest(): boolean {
    return !['running', 'stopping', 'open'].includes(this.#status);
  }

  start(): Promise<void> {
    return this.#run(async () => {
      await learnWorkspaceSecrets(this.report.secrets, this.#workspace);
      const { kind } = this.#setting.request.reference;
      if (kind === 'function') return callFunction(this.#setting);
      const prepared = await prepare(this.#setting, kind);
      if (kind === 'data') return readDataSource(prepared);
      if (kind === 'list') return listObjects(prepared);
      this.#prepared = prepared;
      void prepared.provider.exited.then(() => this.#work).then(() => this.#noticeExit());
      if (kind === 'action') return planAction(prepared).then(() => 'planned' as const);
      return this.#awaiting(prepared, () => openEphemeral(prepared, (lease) => this.#hold(lease)));
    });
  }

  invoke(): void {
    const prepared = this.#preparedIf('planned', 'This action is not planned', 'Validate and plan it again.');
    this.#workspace.checkIdle();
    void this.#run(() => this.#awaiting(prepared, () => invokeAction(prepared)));
  }

  renew(): Promise<void> {
    const prepared = this.#preparedIf('open', 'This ephemeral resource is not open');
    return this.#run(() =>
      this.report.step('Renew', async () => {
        const answer = await prepared.provider.renewEphemeralResource(...this.#leaseCall(prepared));
        this.#hold(hasErrors(answer.diagnostics) ? { ...answer, renewAt: this.#lease?.renewAt } : answer);
        this.report.accept(answer);
      }),
    );
  }

  /** Closes the lease, or discards the plan. */
  close(): Promise<void> {
    if (this.#status === 'planned') return this.#run(() => Promise.resolve('stopped'));
    if (this.#status !== 'open') return this.#work;
    const prepared = this.#preparedIf('open', 'This ephemeral resource is not open');
    const call = this.#leaseCall(prepared);
    this.#lease = undefined;
    return this.#run(() =>
      this.report.step(
        'Close',
        async () => void this.report.accept(await prepared.provider.closeEphemeralResource(...call)),
      ),
    );
  }

  stop(): void {
    const [status, step] = [this.#status, this.report.view.steps.at(-1)?.name];
    if ((status !== 'running' && status !== 'stopping') || step === 'Renew' || step === 'Close') return;
    if (status === 'running' && this.#awaited) void this.#awaited.stop();
    else this.#abandoning.abort();
    this.report.update({ status: 'stopping' });
  }

  /** Leaves nothing running and nothing open. Never rejects. */
  async end(): Promise<void> {
    if (this.#status === 'running') this.stop();
    if (!(await settlesWithin(this.#work, STOP_PATIENCE_MS))) this.stop();
    await this.#work;
    await this.close();
  }

  #preparedIf(status: Status, summary: string, detail?: string): Prepared {
    return (this.#status === status && this.#prepared) || fail(summary, detail);
  }

  /** An answer without private bytes leaves the earlier ones. */
  #hold({ private: bytes, renewAt }: Pick<Lease, 'private' | 'renewAt'>): void {
    this.#lease = { private: bytes.length > 0 ? bytes : (this.#lease?.private ?? bytes), renewAt };
  }

  #leaseCall({ call, options }: Prepared): Parameters<Provider['closeEphemeralResource']> {
    return [
      { typeName: call.typeName, private: this.#lease?.private ?? new Uint8Array() },
      { address: options.address, signal: AbortSignal.timeout(LEASE_CALL_MS) },
    ];
  }

  async #awaiting({ provider }: Prepared, work: () => Promise<void>): Promise<void> {
    this.#awaited = provider;
    try {
      await work();
    } catch (error) {
      if (this.#abandoning.signal.aborted) {
        const detail =
          'It did not say how far it had come, so look at what it may have changed or left open.';
        this.report.addProblems([warningDiagnostic('The provider was ended', detail)]);
      }
      throw error;
    } finally {
      this.#awaited = undefined;
    }
  }

  #noticeExit(): void {
    if (this.#status !== 'open' && this.#status !== 'planned') return;
    const detail = this.#lease
      ? 'The ephemeral resource could not be closed.'
      : 'The action was not invoked.';
    this.#lease = undefined;
    void this.#run(() => fail('The provider has ended', detail));
  }

  /** Never rejects: what goes wrong is part of the report. */
  #run(work: () => Promise<Status | void>): Promise<void> {
    const { report } = this;
    const earlier = report.view.problems.length;
    clearTimeout(this.#expiry);
    report.update({ status: 'running' });
    const reportFailure = (error: unknown): undefined => {
      if (!this.#abandoning.signal.aborted) report.addProblems(diagnosticsOf(error));
    };
    this.#work = Promise.resolve()
      .then(() => duringOperation('tryout', work, report.view.reference.type))
      .catch(reportFailure)
      .then(async (wanted) => {
        const hasFailed = hasErrors(report.view.problems.slice(earlier));
        const ending = this.#status === 'stopping' ? 'stopped' : hasFailed ? 'failed' : (wanted ?? 'done');
        const status = this.#lease ? 'open' : ending;
        report.update({ status, renewAt: this.#lease?.renewAt?.getTime() });
        report.flush();
        if (status !== 'planned' && status !== 'open') return this.#setting.bench.release();
        this.#expiry = setTimeout(() => void this.close(), status === 'open' ? LEASE_LIFE_MS : PLAN_LIFE_MS);
        return undefined;
      });
    return this.#work;
  }
}
