// Changes a draft until its plan changes nothing.
import { isError } from '../../../common/values/diagnostics.ts';
import { isNull } from '../../../common/values/value.ts';
import { isEmpty } from './emptiness.ts';
import { changedFields, fieldOfPath, isWithin, REAL_CHANGE } from './fields.ts';
import { mendErrors } from './mend-errors.ts';
import { byField, type Draft, isShown, isStandIn, type Slot, withoutSlots, withSlots } from './slots.ts';
import type { Trials } from './trials.ts';
import type { Imported, Verdict } from './verdict.ts';

export interface Attempt {
  readonly draft: Draft;
  readonly verdict: Verdict;
  /** What keeps it from being clean, by field. */
  readonly changes: ReadonlyMap<string, number>;
  readonly distance: number;
}

const RANKS = { clean: 0, update: 1, replace: 2, invalid: 3 } as const;

const isCloser = (a: Attempt, b: Attempt): boolean =>
  (RANKS[a.verdict.kind] - RANKS[b.verdict.kind] || a.distance - b.distance) < 0;

/** Whether it is as good, not counting the changes that only come along with others. */
export function isAsGood(a: Attempt, b: Attempt): boolean {
  const real = (each: Attempt): Attempt => ({ ...each, distance: Math.floor(each.distance / REAL_CHANGE) });
  return !isCloser(real(b), real(a));
}

function changesOf({ schema, object }: Imported, verdict: Verdict): Map<string, number> {
  if (verdict.kind === 'update') return changedFields(schema.block, object.value, verdict.after);
  return new Map(
    verdict.kind === 'replace' ? verdict.replacePaths.map((path) => [fieldOfPath(path), REAL_CHANGE]) : [],
  );
}

export async function attempt(trials: Trials, draft: Draft): Promise<Attempt> {
  const verdict = await trials.verdict(draft);
  const changes = changesOf(trials.imported, verdict);
  const errors = verdict.diagnostics.filter(isError).length;
  return {
    draft,
    verdict,
    changes,
    distance: [...changes.values()].reduce((sum, each) => sum + each, errors),
  };
}

interface Move {
  readonly slots: readonly Slot[];
  readonly writes: boolean;
}

/** Those that the plan points at first, then blind ones. */
function* moves({ outline }: Trials, { draft, changes, verdict }: Attempt): Generator<Move> {
  const free = outline.slots.filter((slot) => !slot.required && !slot.attribute?.writeOnly);
  const forcing = verdict.kind === 'replace' ? [...changes.keys()] : [];
  const weight = ({ field }: Slot): number =>
    changes.get(field) ?? Number(forcing.some((outer) => isWithin(field, outer)));
  const changed = free.filter((slot) => weight(slot) > 0).sort((a, b) => weight(b) - weight(a));
  const isUnsaid = (slot: Slot): boolean => !draft.has(slot) && !isNull(slot.value);
  const isSaid = (slot: Slot): boolean => isShown(slot, draft);

  const unsaid = changed.filter(isUnsaid);
  for (const slots of byField(unsaid)) yield { slots, writes: true };
  yield { slots: unsaid, writes: true };
  for (const slots of byField(changed.filter(isSaid))) yield { slots, writes: false };

  const rest = free.filter(isUnsaid);
  yield { slots: rest.filter(({ value }) => !isEmpty(value)), writes: true };
  yield { slots: free.filter((slot) => slot.computed && isSaid(slot)), writes: false };
  yield { slots: rest, writes: true };
}

/** Whatever else has to give way for the move to be valid does so. */
async function make(trials: Trials, draft: Draft, { slots, writes }: Move): Promise<Attempt> {
  const moved = writes ? withSlots(draft, slots) : withoutSlots(draft, slots);
  const pinned = new Set(byField(slots).length === 1 ? slots : []);
  return attempt(trials, await mendErrors({ trials, pinned, ask: (tried) => trials.validate(tried) }, moved));
}

async function closer(trials: Trials, from: Attempt): Promise<Attempt | undefined> {
  for (const move of moves(trials, from)) {
    if (trials.exhausted) break;
    if (move.slots.length === 0) continue;
    const made = await make(trials, from.draft, move);
    if (isCloser(made, from)) return made;
  }
  return undefined;
}

/**
 * An empty value can keep a default away from an argument that the object lacks. It is of use only if it ends the
 * update or the replacement and is no change itself: otherwise applying would send it to the server.
 */
async function withoutDefaults(trials: Trials, from: Attempt): Promise<Attempt | undefined> {
  const { draft, changes, verdict } = from;
  const lacking = trials.outline.slots.filter(
    (slot) => isStandIn(slot) && changes.has(slot.field) && !draft.has(slot) && isShown(slot.parent, draft),
  );
  const likeliest = lacking.filter(({ field }) => (changes.get(field) ?? 0) >= REAL_CHANGE);
  for (const slots of [likeliest, lacking]) {
    if (slots.length === 0) continue;
    const made = await make(trials, draft, { slots, writes: true });
    const isSent = slots.some((slot) => made.draft.has(slot) && made.changes.has(slot.field));
    if (RANKS[made.verdict.kind] < RANKS[verdict.kind] && !isSent) return made;
  }
  return undefined;
}

export async function converge(trials: Trials, guess: Draft): Promise<Attempt> {
  // A provider may count on validation when it plans, so those errors go first.
  const valid = await mendErrors({ trials, searches: true, ask: (draft) => trials.validate(draft) }, guess);
  const ask = async (draft: Draft): Promise<Verdict['diagnostics']> =>
    (await trials.verdict(draft)).diagnostics;
  const isValid = !(await trials.validate(valid)).some(isError);
  let best = await attempt(
    trials,
    isValid ? await mendErrors({ trials, searches: true, ask }, valid) : valid,
  );
  while (best.verdict.kind === 'update' || best.verdict.kind === 'replace') {
    const next = (await closer(trials, best)) ?? (await withoutDefaults(trials, best));
    if (!next) break;
    best = next;
  }
  return best;
}
