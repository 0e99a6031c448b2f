import type { DriftCounts, DriftFinding, DriftOutcome } from './contract/drift.ts';

/** In the order in which counts are shown. */
const OUTCOME_WORDS: Readonly<Record<DriftOutcome, string>> = {
  changed: 'changed',
  vanished: 'vanished',
  failed: 'failed',
  unread: 'not read',
  unchanged: 'unchanged',
};

export const FINDINGS: Readonly<Record<DriftFinding['outcome'], { symbol: string; explanation: string }>> = {
  changed: { symbol: '~', explanation: 'differs from the state' },
  vanished: { symbol: '-', explanation: 'no longer exists' },
  failed: { symbol: '!', explanation: 'could not be read' },
};

/** The outcomes that occur, each with its words: `2 changed`. */
export function countedOutcomes(counts: DriftCounts): [DriftOutcome, string][] {
  return (Object.keys(OUTCOME_WORDS) as DriftOutcome[])
    .filter((outcome) => counts[outcome] > 0)
    .map((outcome) => [outcome, `${counts[outcome].toLocaleString('en')} ${OUTCOME_WORDS[outcome]}`]);
}

export const describeCounts = (counts: DriftCounts): string =>
  countedOutcomes(counts)
    .map(([, words]) => words)
    .join(', ') || 'no objects';

/** It says "No drift" only if every object was read. */
export function driftTitle({ changed, vanished, failed, unread }: DriftCounts): string {
  return changed + vanished > 0 ? 'Drift' : failed + unread > 0 ? 'Incomplete' : 'No drift';
}
