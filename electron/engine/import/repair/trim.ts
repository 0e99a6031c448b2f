// Leaves out what a draft need not say.
import type { Value } from '../../../common/values/value.ts';
import { type Attempt, attempt, isAsGood } from './converge.ts';
import { filledIn, isFilledIn, isOptionalArgument } from './defaults.ts';
import { isHollow, seemsToMatter } from './first-guess.ts';
import { type Draft, isShown, type Slot } from './slots.ts';
import { dropAsManyAsPossible, type Trials } from './trials.ts';

export interface Trimmed extends Attempt {
  /** By field. */
  readonly defaults: ReadonlyMap<string, Value>;
  /** Fields whose values the provider works out from other arguments. */
  readonly derived: ReadonlySet<string>;
}

const isKeyword = ({ value, attribute }: Slot): boolean =>
  !attribute?.sensitive && value.kind === 'string' && /^[A-Z][A-Z_]+$/.test(value.value);

export async function trim(trials: Trials, start: Attempt): Promise<Trimmed> {
  let { draft } = start;
  const shown = (test: (slot: Slot) => boolean): Slot[] =>
    trials.outline.slots.filter((slot) => !slot.required && isShown(slot, draft) && test(slot));
  const isHarmless = async (tried: Draft): Promise<boolean> => isAsGood(await attempt(trials, tried), start);
  const drop = async (slots: readonly Slot[]): Promise<void> => {
    draft = await dropAsManyAsPossible(trials, draft, slots, isHarmless);
  };
  const dropUnlessNeededAnew = async (slots: readonly Slot[]): Promise<void> => {
    const before = draft;
    const accepts = async (tried: Draft): Promise<boolean> =>
      (await isHarmless(tried)) && ((await trials.canCreate(tried)) || !(await trials.canCreate(before)));
    draft = await dropAsManyAsPossible(trials, draft, slots, accepts);
  };
  // The plan of a replacement or a refusal would not show what is lost.
  const showsLoss = start.verdict.kind === 'clean' || start.verdict.kind === 'update';

  if (showsLoss) await drop(shown((slot) => !seemsToMatter(slot)));
  const written = shown(isOptionalArgument);
  const defaults = await filledIn(trials, draft, written);
  const chosen = written.filter((slot) => !isFilledIn(slot, defaults));
  const computed = chosen.filter((slot) => slot.computed);
  const workedOut = await filledIn(trials, draft, computed);
  const derived = computed.filter((slot) => isFilledIn(slot, workedOut));

  trials.beginStage();
  await drop([...written.filter((slot) => isFilledIn(slot, defaults)), ...derived]);
  if (showsLoss) {
    // Where no new object could be planned without a plain argument, this one's plan tells whether it is the default.
    await dropUnlessNeededAnew(chosen.filter((slot) => !slot.computed && !defaults.has(slot.field)));
    // A provider may take one of an argument's keywords to mean the same as none.
    await dropUnlessNeededAnew(shown((slot) => !slot.computed && isKeyword(slot)));
    await drop(shown((slot) => isHollow(slot, draft)));
  }
  return { ...(await attempt(trials, draft)), defaults, derived: new Set(derived.map(({ field }) => field)) };
}
