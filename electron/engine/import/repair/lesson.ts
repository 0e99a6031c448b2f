// What one object needed is the first guess for the next of its shape, which then takes one validation and one plan.
import { valuesEqual } from '../../../common/values/equality.ts';
import { type Attempt, attempt } from './converge.ts';
import { isFilledIn } from './defaults.ts';
import { isEmpty } from './emptiness.ts';
import { fieldValues } from './fields.ts';
import { isHollow, seemsToMatter } from './first-guess.ts';
import {
  byField,
  type Draft,
  groupSlots,
  isShown,
  type Outline,
  settingOf,
  type Slot,
  withoutSlots,
} from './slots.ts';
import type { Trials } from './trials.ts';
import type { Trimmed } from './trim.ts';

export interface Lesson extends Pick<Trimmed, 'defaults' | 'derived'> {
  readonly outcome: string;
  /** Whether an argument with this very value was written. */
  readonly settings: ReadonlyMap<string, boolean>;
  /** Whether a field was written, where that went against the first guess for a reason other than its value. */
  readonly fields: ReadonlyMap<string, boolean>;
  /** Fields whose blocks were needed although they held nothing. */
  readonly neededHollow: ReadonlySet<string>;
}

/** The same for objects that seem to need the same fields. */
export const shapeOf = (guess: Draft): string =>
  [...new Set([...guess].map(({ field }) => field))].sort().join();

const outcomeOf = ({ verdict, changes }: Attempt): string =>
  [verdict.kind, ...[...changes.keys()].sort()].join();

export function lessonOf({ slots }: Outline, result: Trimmed): Lesson {
  const { draft, defaults, derived } = result;
  const reachable = slots.filter(({ parent }) => isShown(parent, draft));
  const unanimous = (groups: Slot[][], keyOf: (slot: Slot) => string): Map<string, boolean> =>
    new Map(
      groups.flatMap(([first, ...others]) =>
        first && others.every((other) => draft.has(other) === draft.has(first))
          ? [[keyOf(first), draft.has(first)] as const]
          : [],
      ),
    );
  const isOverruled = (slot: Slot): boolean =>
    draft.has(slot) !== seemsToMatter(slot) &&
    !isEmpty(slot.value) &&
    !isFilledIn(slot, defaults) &&
    !isHollow(slot, draft);
  const leaves = reachable.filter(({ bodies }) => bodies.length === 0);
  return {
    outcome: outcomeOf(result),
    defaults,
    derived,
    settings: unanimous(groupSlots(leaves, settingOf), settingOf),
    fields: unanimous(
      byField(reachable).filter((group) => group.every(isOverruled)),
      ({ field }) => field,
    ),
    neededHollow: new Set(
      reachable.filter((slot) => draft.has(slot) && isHollow(slot, draft)).map(({ field }) => field),
    ),
  };
}

function guessFrom({ settings, defaults, fields, neededHollow }: Lesson, { slots }: Outline): Draft {
  const writes = (slot: Slot): boolean => {
    if (slot.required) return true;
    const known = slot.bodies.length === 0 ? settings.get(settingOf(slot)) : undefined;
    if (known !== undefined) return known;
    return (
      !isEmpty(slot.value) && !isFilledIn(slot, defaults) && (fields.get(slot.field) ?? seemsToMatter(slot))
    );
  };
  const draft = new Set(slots.filter(writes));
  const needless = (slot: Slot): boolean =>
    !slot.required && !neededHollow.has(slot.field) && isHollow(slot, draft);
  return withoutSlots(draft, slots.filter(needless));
}

/** This object's plan is clean without a computed argument in any case, so a new object's has to show it. */
async function derivesAlike(trials: Trials, { derived }: Lesson, draft: Draft): Promise<boolean> {
  if (derived.size === 0) return true;
  const { plan } = await trials.creation(draft);
  if (!plan) return false;
  const planned = fieldValues(trials.imported.schema.block, plan.planned.value);
  return trials.outline.slots
    .filter((slot) => derived.has(slot.field) && !draft.has(slot) && seemsToMatter(slot))
    .every(({ field, value }) => planned.get(field)?.some((each) => valuesEqual(each, value)));
}

/** Undefined unless the object fares as well as the one that gave the lesson. */
export async function follow(trials: Trials, lesson: Lesson): Promise<Attempt | undefined> {
  const made = await attempt(trials, guessFrom(lesson, trials.outline));
  const { kind } = made.verdict;
  const isAlike = kind === 'clean' || (kind !== 'invalid' && outcomeOf(made) === lesson.outcome);
  return isAlike && (await derivesAlike(trials, lesson, made.draft)) ? made : undefined;
}
