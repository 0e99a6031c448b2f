// What a provider fills in by itself, found by planning the object as a new one with arguments left out.
import { valueKey } from '../../../common/values/equality.ts';
import { isWhollyKnown, type Value } from '../../../common/values/value.ts';
import { fieldValues } from './fields.ts';
import { mendErrors } from './mend-errors.ts';
import { byField, type Draft, isShown, type Slot, withoutSlots } from './slots.ts';
import { dropAsManyAsPossible, type Trials } from './trials.ts';

export const isOptionalArgument = ({ attribute, required, bodies }: Slot): boolean =>
  attribute !== undefined && !required && bodies.length === 0;

/** The draft without as many of the slots as a new object can do without. */
async function barest(trials: Trials, draft: Draft, slots: readonly Slot[]): Promise<Draft> {
  const plans = (tried: Draft): Promise<boolean> => trials.canCreate(tried);
  const valid = await mendErrors(
    { trials, ask: (tried) => trials.validate(tried) },
    withoutSlots(draft, slots),
  );
  if ((await plans(valid)) || !(await plans(draft))) return valid;
  return dropAsManyAsPossible(trials, draft, slots, plans);
}

/** By field: the value that a new object gets without these slots, which is unknown if the server decides. */
export async function filledIn(
  trials: Trials,
  draft: Draft,
  slots: readonly Slot[],
): Promise<Map<string, Value>> {
  const filled = new Map<string, Value>();
  if (slots.length === 0) return filled;
  const bare = await barest(trials, draft, slots);
  const { plan } = await trials.creation(bare);
  if (!plan) return filled;
  const planned = fieldValues(trials.imported.schema.block, plan.planned.value);
  for (const group of byField(slots)) {
    const field = group[0]?.field ?? '';
    const [first, ...others] = planned.get(field) ?? [];
    if (!first || group.some((slot) => isShown(slot, bare))) continue;
    if (others.every((other) => valueKey(other) === valueKey(first))) filled.set(field, first);
  }
  return filled;
}

export function isFilledIn({ field, value }: Slot, filled: ReadonlyMap<string, Value>): boolean {
  const given = filled.get(field);
  return given !== undefined && isWhollyKnown(given) && valueKey(given) === valueKey(value);
}
