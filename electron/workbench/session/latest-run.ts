import type { ProgressEvent } from '../../common/changes/progress.ts';
import { withCancelled, withStep } from '../../common/changes/run-progress.ts';
import type { Request } from '../../common/contract/requests.ts';
import type { LatestRunView, Step } from '../../common/contract/resuming.ts';
import type { ApplyView, PlanView } from '../../common/contract/runs.ts';
import { fail } from '../../common/values/diagnostics.ts';

/** The latest plan or apply as the page saw it, for a page that starts again. */
export class LatestRun {
  #view: Omit<LatestRunView, 'steps'> | undefined;
  #steps = new Map<string, Step[]>();
  #plan: PlanView | undefined;
  #planning: Promise<PlanView | undefined> | undefined;
  #applying: Promise<ApplyView> | undefined;

  get view(): LatestRunView | undefined {
    return this.#view && { ...this.#view, steps: this.#steps };
  }

  followPlan(
    options: Request<'plan'>,
    planning: Promise<PlanView | undefined>,
  ): Promise<PlanView | undefined> {
    this.#begin({ options });
    this.#plan = this.#applying = undefined;
    return (this.#planning = planning.then((plan) => (this.#plan = plan)));
  }

  followApply(applying: Promise<ApplyView>): Promise<ApplyView> {
    if (!this.#view || !this.#plan) return applying;
    this.#begin({ options: this.#view.options, applying: this.#plan, startedAt: Date.now() });
    return (this.#applying = applying.finally(() => this.#update({ endedAt: Date.now() })));
  }

  async rejoinPlan(): Promise<PlanView | undefined> {
    await this.#planning;
    return this.#plan;
  }

  rejoinApply(): Promise<ApplyView> {
    return this.#applying ?? fail('Nothing is being applied');
  }

  noteProgress(event: ProgressEvent): void {
    if (event.kind === 'stopping') this.#update({ stopping: true });
    else this.#steps.set(event.id, withStep(this.#steps.get(event.id), { ...event, at: Date.now() }));
  }

  noteCancelled(address: string, skipped: readonly string[]): void {
    if (this.#view) this.#update({ withdrawn: withCancelled(this.#view.withdrawn, address, skipped) });
  }

  noteStaleness(stale: boolean): void {
    this.#plan &&= { ...this.#plan, stale };
    if (this.#view?.applying) this.#update({ applying: this.#plan });
  }

  #begin(run: Pick<LatestRunView, 'options' | 'applying' | 'startedAt'>): void {
    this.#view = { ...run, stopping: false, withdrawn: new Map() };
    this.#steps = new Map();
  }

  #update(news: Partial<LatestRunView>): void {
    this.#view &&= { ...this.#view, ...news };
  }
}
