// What a replay found. Nothing in it is secret.
import type { Method } from '../calls/methods.ts';

export interface Difference {
  /** A field of the answer, and the path into its value: `planned_state.keepers["a"]`. */
  readonly field: string;
  /** Absent where that side has nothing. */
  readonly recorded?: string;
  readonly replayed?: string;
}

/** `differs` includes a call that the other build has no place for. */
export type Outcome = 'same' | 'differs' | 'skipped';

export interface ReplayedCall {
  /** Its id in the recording. */
  readonly call: number;
  readonly method: Method;
  readonly address?: string;
  readonly typeName?: string;
  readonly outcome: Outcome;
  /** Why it was not sent, or what else may explain its differences. */
  readonly reason?: string;
  readonly differences: readonly Difference[];
}

export interface ReplayReport {
  readonly provider: string;
  readonly recordedBinary?: string;
  readonly binary: string;
  readonly calls: readonly ReplayedCall[];
  readonly cancelled: boolean;
}

export function countOutcomes(calls: readonly ReplayedCall[]): Record<Outcome, number> {
  const counts = { same: 0, differs: 0, skipped: 0 };
  for (const { outcome } of calls) counts[outcome]++;
  return counts;
}

/** How many calls were skipped for each reason. */
export function skipReasons(calls: readonly ReplayedCall[]): Map<string, number> {
  const reasons = new Map<string, number>();
  for (const { outcome, reason = '' } of calls)
    if (outcome === 'skipped') reasons.set(reason, (reasons.get(reason) ?? 0) + 1);
  return reasons;
}
