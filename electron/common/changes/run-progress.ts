import type { RunProgress, Step } from '../contract/resuming.ts';

/** An object's steps after more news of one of them. */
export const withStep = (steps: readonly Step[] | undefined, news: Step): Step[] => [
  ...(steps ?? []).filter(({ step }) => step !== news.step),
  news,
];

export function withCancelled(
  withdrawn: RunProgress['withdrawn'],
  address: string,
  skipped: readonly string[],
): RunProgress['withdrawn'] {
  return new Map([...skipped.map((id) => [id, 'skipped'] as const), ...withdrawn, [address, 'cancelled']]);
}
