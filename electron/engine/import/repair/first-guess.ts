// What can be told of an argument's worth without asking the provider.
import { valuesEqual } from '../../../common/values/equality.ts';
import { isEmpty, saysNothing } from './emptiness.ts';
import type { Draft, Outline, Slot } from './slots.ts';

/** The legacy SDK adds `id` to every type as if it could be set, and then refuses it. */
const isImplicitId = ({ field, computed }: Slot): boolean => computed && field === 'id';

/** A computed argument that repeats a plain one whose name it extends. */
function isCopy({ computed, name, value, body }: Slot): boolean {
  return (
    computed &&
    body.slots.some(
      (other) => !other.computed && name.startsWith(`${other.name}_`) && valuesEqual(other.value, value),
    )
  );
}

export function seemsToMatter(slot: Slot): boolean {
  if (slot.required) return true;
  if (slot.deprecated) return false;
  if (!slot.attribute) return true;
  if (isEmpty(slot.value) || slot.attribute.writeOnly) return false;
  return !slot.computed || !(saysNothing(slot.value) || isImplicitId(slot) || isCopy(slot));
}

export const firstGuess = ({ slots }: Outline): Draft => new Set(slots.filter(seemsToMatter));

/** Whether the object's own id is this argument's value, which makes it the object's name. */
function isName({ value, body, parent }: Slot): boolean {
  return !parent && body.slots.some((other) => isImplicitId(other) && valuesEqual(other.value, value));
}

function worth(slot: Slot): number[] {
  const { deprecated, computed, attribute, name } = slot;
  // Of two ways to say one thing, the plain one has the shorter name: `name` and `name_prefix`.
  return [
    !deprecated,
    !isEmpty(slot.value),
    isName(slot),
    Boolean(attribute) && !computed,
    Boolean(attribute),
    -name.length,
  ].map(Number);
}

/** Sorts the slot that a person would sooner do without first. */
export function compareWorth(a: Slot, b: Slot): number {
  const [left, right] = [worth(a), worth(b)];
  return left.map((each, index) => each - (right[index] ?? 0)).find((difference) => difference !== 0) ?? 0;
}
