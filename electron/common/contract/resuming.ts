// What the main process keeps so that a page which has crashed can go on where it was.
import { z } from 'zod';
import type { ProgressEvent } from '../changes/progress.ts';
import { nothing, text, valuePath } from './arguments.ts';
import type { ApplyView, PlanView, runRequests } from './runs.ts';

const pageNotes = z.strictObject({
  screen: text.optional(),
  /** Typed text that no file can take yet. */
  drafts: z
    .array(
      z.strictObject({
        block: z.string(),
        path: valuePath,
        box: z.enum(['value', 'expression', 'key']),
        text: z.string(),
        message: z.string(),
        over: z.string(),
        secret: z.strictObject({ source: z.string(), writeOnly: z.boolean() }).optional(),
      }),
    )
    .readonly(),
  /** The user's text of the files that could not be saved. */
  unsaved: z.array(z.strictObject({ name: text, text: z.string() })).readonly(),
});

export type PageNotes = z.infer<typeof pageNotes>;

/** `at` is when it was heard of, by `Date.now()`. */
export type Step = Exclude<ProgressEvent, { kind: 'stopping' }> & { readonly at: number };

export interface RunProgress {
  readonly stopping: boolean;
  /** For each object, the latest news of each of its steps. */
  readonly steps: ReadonlyMap<string, readonly Step[]>;
  /** The objects that were taken out of the apply, and those left out because of them. */
  readonly withdrawn: ReadonlyMap<string, 'cancelled' | 'skipped'>;
  readonly startedAt?: number;
  readonly endedAt?: number;
}

export interface LatestRunView extends RunProgress {
  readonly options: z.infer<typeof runRequests.plan>;
  /** The plan that is being applied, or was. Absent if the latest run is a plan. */
  readonly applying?: PlanView;
}

export const resumingRequests = {
  keepPageNotes: pageNotes,
  resume: nothing,
  rejoinPlan: nothing,
  rejoinApply: nothing,
};

export interface ResumingAnswers {
  resume: { readonly notes: PageNotes; readonly run?: LatestRunView };
  /** Each ends as the latest `plan` or `apply` did, or will. */
  rejoinPlan: PlanView | undefined;
  rejoinApply: ApplyView;
}
