// What can be told of an argument's worth without asking the provider.
import { valueKey, valuesEqual } from '../../../common/values/equality.ts';
import { formatNumber } from '../../../common/values/number.ts';
import { attributeOf, type Value } from '../../../common/values/value.ts';
import { isEmpty, saysNothing } from './emptiness.ts';
import { childSlots, type Draft, type Outline, type Slot } from './slots.ts';

/** It repeats a plain argument whose name it extends. */
function isCopy({ name, value, body }: Slot): boolean {
  return body.slots.some(
    (other) => !other.computed && name.startsWith(`${other.name}_`) && valuesEqual(other.value, value),
  );
}

const idOf = ({ parent, body }: Slot): Value => (parent ? idOf(parent) : attributeOf(body.value, 'id'));

/** A URL or URN that is the object's id, or ends in it, is where the server put the object. */
function isOwnAddress(slot: Slot): boolean {
  const [{ value }, id] = [slot, idOf(slot)];
  if (value.kind !== 'string' || id.kind !== 'string' || !/^[a-z]+:(?:\/\/|\S*:\S*:)/.test(value.value))
    return false;
  const ending = id.value.replace(/^\//, '');
  return value.value === id.value || [':', '/'].some((separator) => value.value.endsWith(separator + ending));
}

const DOCUMENTED_DEFAULT = /\bdefault(?:s to| is| value is|:) +[`"']?([^\s`"']*[^\s`"'.,;)])/i;

function isDocumentedDefault({ attribute, value }: Slot): boolean {
  const documented = DOCUMENTED_DEFAULT.exec(attribute?.description ?? '')?.[1];
  if (value.kind === 'number') return documented === formatNumber(value.value);
  return (value.kind === 'string' || value.kind === 'bool') && documented === String(value.value);
}

/**
 * A plan is clean without a computed argument, whatever it holds. But only what is written would be there again in a
 * new object, so it stays unless there is a sign that nobody chose it.
 */
export function seemsToMatter(slot: Slot): boolean {
  if (slot.required) return true;
  if (slot.deprecated) return false;
  if (!slot.attribute) return true;
  if (isEmpty(slot.value) || slot.attribute.writeOnly) return false;
  if (!slot.computed) return true;
  return !(saysNothing(slot.value) || isCopy(slot) || isOwnAddress(slot) || isDocumentedDefault(slot));
}

export const firstGuess = ({ slots }: Outline): Draft => new Set(slots.filter(seemsToMatter));

/** A block or nested attribute that holds nothing, or only what it must, and that switched off or empty. */
export function isHollow(slot: Slot, draft: Draft): boolean {
  const isBlank = (inner: Slot): boolean =>
    inner.bodies.length > 0 ? isHollow(inner, draft) : isEmpty(inner.value) || saysNothing(inner.value);
  const written = childSlots(slot).filter((inner) => draft.has(inner));
  if (slot.bodies.length === 0 || written.some((inner) => !inner.required && !isHollow(inner, draft)))
    return false;
  return written.every(isBlank) || written.some((inner) => saysNothing(inner.value));
}

function worth(slot: Slot): number[] {
  const { deprecated, computed, attribute, name, value } = slot;
  const isName = valuesEqual(value, idOf(slot));
  const isArgument = attribute !== undefined;
  // Of two ways to say one thing, the longer value says more (a name, not its prefix) and the shorter name is plainer.
  const sizes = [valueKey(value).length, -name.length];
  return [!deprecated, !isEmpty(value), isName, isArgument && !computed, isArgument, ...sizes].map(Number);
}

/** Sorts the slot that a person would sooner do without first. */
export function compareWorth(a: Slot, b: Slot): number {
  const [left, right] = [worth(a), worth(b)];
  return left.map((each, index) => each - (right[index] ?? 0)).find((difference) => difference !== 0) ?? 0;
}
