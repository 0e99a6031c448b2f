import { diffArrays } from 'diff';

/** Positions that stand for the same element. One is missing if the element was added or removed. */
export type Pairing = readonly [before: number | undefined, after: number | undefined];

/** A stretch that both sequences share, or one in which they differ. */
export interface Run {
  readonly same: boolean;
  readonly before: number[];
  readonly after: number[];
}

/** The search costs the square of the edits it finds. */
const MAX_EDITS = 500;

const positions = (start: number, end: number): number[] =>
  Array.from({ length: end - start }, (_, offset) => start + offset);

function sharedEnds(before: readonly string[], after: readonly string[]): [head: number, tail: number] {
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return [head, tail];
}

/** What the two have in common, in order. If they differ too much, all but the shared ends is one run. */
export function alignSequences(before: readonly string[], after: readonly string[]): Run[] {
  const runs: Run[] = [];
  let [left, right] = [0, 0];
  const advance = (same: boolean, leftCount: number, rightCount: number): void => {
    if (leftCount + rightCount === 0) return;
    const last = runs.at(-1);
    const run = last?.same === same ? last : { same, before: [], after: [] };
    if (run !== last) runs.push(run);
    for (const position of positions(left, (left += leftCount))) run.before.push(position);
    for (const position of positions(right, (right += rightCount))) run.after.push(position);
  };
  const [head, tail] = sharedEnds(before, after);
  const middle = (keys: readonly string[]): string[] => keys.slice(head, keys.length - tail);
  const edits = diffArrays(middle(before), middle(after), { maxEditLength: MAX_EDITS });
  advance(true, head, head);
  if (!edits) advance(false, before.length - head - tail, after.length - head - tail);
  for (const { added, removed, count } of edits ?? []) {
    advance(!added && !removed, added ? 0 : count, removed ? 0 : count);
  }
  advance(true, tail, tail);
  return runs;
}
