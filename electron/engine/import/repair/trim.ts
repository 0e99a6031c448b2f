// Leaves out what a draft need not say.
import type { Value } from '../../../common/values/value.ts';
import { type Attempt, attempt, isCloser } from './converge.ts';
import { filledIn, isFilledIn, isOptionalArgument } from './defaults.ts';
import { isEmpty, saysNothing } from './emptiness.ts';
import { seemsToMatter } from './first-guess.ts';
import { byField, childSlots, type Draft, isShown, type Slot, withoutSlots } from './slots.ts';
import { asManyAsPossible, type Trials } from './trials.ts';

export interface Trimmed extends Attempt {
  readonly defaults: ReadonlyMap<string, Value>;
  /** Fields whose values the provider works out from other arguments. */
  readonly derived: ReadonlySet<string>;
}

/** A block or nested attribute with nothing but empty values in it. */
export function isHollow(slot: Slot, draft: Draft): boolean {
  const isSilent = (inner: Slot): boolean =>
    !draft.has(inner) ||
    (inner.bodies.length > 0 ? isHollow(inner, draft) : isEmpty(inner.value) || saysNothing(inner.value));
  return slot.bodies.length > 0 && childSlots(slot).every(isSilent);
}

export async function trim(trials: Trials, start: Attempt): Promise<Trimmed> {
  const optional = trials.outline.slots.filter((slot) => !slot.required);
  const shown = (draft: Draft): Slot[] => optional.filter((slot) => isShown(slot, draft));
  const isNoWorse = async (draft: Draft): Promise<boolean> => !isCloser(start, await attempt(trials, draft));
  const drop = (draft: Draft, slots: readonly Slot[]): Promise<Draft> =>
    asManyAsPossible(
      trials,
      draft,
      byField(slots),
      (from, groups) => withoutSlots(from, groups.flat()),
      isNoWorse,
    );

  let draft = await drop(
    start.draft,
    shown(start.draft).filter((slot) => !seemsToMatter(slot)),
  );
  const written = shown(draft).filter(isOptionalArgument);
  const defaults = await filledIn(trials, draft, written);
  const chosen = written.filter((slot) => !isFilledIn(slot, defaults));
  const computed = chosen.filter((slot) => slot.computed);
  const workedOut = await filledIn(trials, draft, computed);
  const derived = computed.filter((slot) => isFilledIn(slot, workedOut));
  // Where no new object could be planned, the plan for this one still tells a plain argument's default.
  const untold = chosen.filter((slot) => !slot.computed && !defaults.has(slot.field));
  draft = await drop(draft, [...written.filter((slot) => isFilledIn(slot, defaults)), ...derived]);
  draft = await drop(draft, untold);
  const bare = draft;
  draft = await drop(
    draft,
    shown(bare).filter((slot) => isHollow(slot, bare)),
  );
  return { ...(await attempt(trials, draft)), defaults, derived: new Set(derived.map(({ field }) => field)) };
}
