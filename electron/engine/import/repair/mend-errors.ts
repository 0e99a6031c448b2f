// Changes a draft until the provider has no error to report.
import { type Diagnostic, isError } from '../../../common/values/diagnostics.ts';
import { compareText } from '../../../common/values/text.ts';
import { isNull } from '../../../common/values/value.ts';
import { isEmpty } from './emptiness.ts';
import { isWithin } from './fields.ts';
import { compareWorth } from './first-guess.ts';
import { mentionedFields } from './mentions.ts';
import {
  byField,
  type Draft,
  groupSlots,
  isShown,
  settingOf,
  type Slot,
  withoutSlots,
  withSlots,
} from './slots.ts';
import { asManyAsPossible, type Trials } from './trials.ts';

export interface Mending {
  readonly trials: Trials;
  /** What the provider says of a draft. */
  readonly ask: (draft: Draft) => Promise<readonly Diagnostic[]>;
  /** Slots that must stay as they are. */
  readonly pinned?: ReadonlySet<Slot>;
  /** Whether to search for the cause of an error that names none. */
  readonly searches?: boolean;
}

const errorKey = ({ summary, detail, path }: Diagnostic): string => JSON.stringify([summary, detail, path]);

/** With more values than this in one field, only those that the error quotes are tried on their own. */
const FEW_VALUES = 4;

const leastWorthFirst = (slots: readonly Slot[]): Slot[][] => byField(slots.toSorted(compareWorth));

/** From the few slots of a field that may be at fault to all of them. */
function suspects(slots: Slot[], others: readonly Slot[], { summary, detail }: Diagnostic): Slot[][] {
  if (slots.length === 1) return [slots];
  const rivals = new Set(others.filter(({ field }) => field !== slots[0]?.field).map(({ body }) => body));
  const values = groupSlots(slots, settingOf);
  const quoted = values.filter(
    ([slot]) => slot?.value.kind === 'string' && (summary + detail).includes(slot.value.value),
  );
  const groups = [
    slots.filter(({ body }) => rivals.has(body)),
    ...(values.length > FEW_VALUES ? quoted : values),
    slots,
  ];
  return groups.filter((group) => group.length > 0);
}

/** Drafts that may be rid of the error, those that lose least first. */
function* remedies({ trials, pinned }: Mending, draft: Draft, error: Diagnostic): Generator<Draft> {
  const reachable = trials.outline.slots.filter(({ parent }) => isShown(parent, draft));
  const fields = mentionedFields(error, new Set(reachable.map(({ field }) => field)));
  const named = reachable.filter(({ field }) => fields.includes(field));
  const isFree = (slot: Slot): boolean => !slot.required && !pinned?.has(slot);
  const written = named.filter((slot) => draft.has(slot));
  const absent = named.filter((slot) => !draft.has(slot) && isFree(slot));

  function* adding(slots: Slot[]): Generator<Draft> {
    const groups = byField(slots.toSorted((a, b) => compareWorth(b, a)));
    for (const group of groups) yield withSlots(draft, group);
    if (groups.length > 1) yield withSlots(draft, slots);
  }
  function* removing(slots: Slot[]): Generator<Draft> {
    for (const group of leastWorthFirst(slots.filter(isFree)))
      for (const some of suspects(group, written, error)) yield withoutSlots(draft, some);
  }

  // A path ends at the first set, so the fault may lie further in.
  const [own] = error.path?.length ? fields : [];
  const inside = reachable.filter(({ field }) => own !== undefined && field !== own && isWithin(field, own));
  const isLeaf = ({ bodies }: Slot): boolean => bodies.length === 0;

  yield* adding(absent.filter(({ value }) => !isEmpty(value)));
  yield* adding(absent.filter(({ value }) => isEmpty(value) && !isNull(value)));
  // A block is given up only if nothing in it is to blame.
  const innermost = written.filter((slot) => !fields.some((field) => field.startsWith(`${slot.field}.`)));
  const hasRival = (slot: Slot): boolean => fields.some((field) => !isWithin(field, slot.field));
  yield* removing(innermost.filter((slot) => isLeaf(slot) || hasRival(slot)));
  yield* removing(inside.filter((slot) => isLeaf(slot) && draft.has(slot)));
  const around = (slots: Slot[]): Slot[] => [...new Set(slots.flatMap(({ parent }) => parent ?? []))];
  yield* removing(written);
  for (let outer = around(named); outer.length > 0; outer = around(outer)) yield* removing(outer);
  yield* adding(absent.filter(({ value }) => isNull(value)));
}

async function errorsOf({ ask }: Mending, draft: Draft): Promise<Diagnostic[]> {
  // Providers list them in no fixed order, and the result must not vary with it.
  return (await ask(draft)).filter(isError).sort((a, b) => compareText(errorKey(a), errorKey(b)));
}

/** For errors that name nothing: finds a draft without them, and moves it as close to the given one as it can. */
async function search(mending: Mending, draft: Draft): Promise<Draft | undefined> {
  const { trials, pinned } = mending;
  const free = trials.outline.slots.filter((slot) => !slot.required && !pinned?.has(slot));
  const written = free.filter((slot) => draft.has(slot)).sort((a, b) => compareWorth(b, a));
  const absent = free.filter((slot) => !draft.has(slot) && !isNull(slot.value));
  const toggled = (from: Draft, groups: readonly Slot[][]): Draft => {
    const next = new Set(from);
    for (const slot of groups.flat()) if (!next.delete(slot)) next.add(slot);
    return next;
  };
  const passes = async (tried: Draft): Promise<boolean> => (await errorsOf(mending, tried)).length === 0;
  const bolder = [written.filter(({ computed }) => computed), written, absent].map(byField);
  for (const groups of [
    ...bolder,
    ...[...byField(written).reverse(), ...byField(absent)].map((group) => [group]),
  ]) {
    if (trials.exhausted) break;
    const far = toggled(draft, groups);
    if (await passes(far)) return asManyAsPossible(trials, far, groups, toggled, passes);
  }
  return undefined;
}

/** The draft with the fewest errors that was found. */
export async function mendErrors(mending: Mending, start: Draft): Promise<Draft> {
  const { trials } = mending;
  let [draft, errors] = [start, await errorsOf(mending, start)];
  const seen = new Set(errors.map(errorKey));
  const hopeless = new Set<string>();

  /** A remedy with fewer errors. Failing that, one that trades the error for others not met before. */
  const remedy = async (error: Diagnostic): Promise<Draft | undefined> => {
    const present = new Set(errors.map(errorKey));
    let trade: Draft | undefined;
    for (const tried of remedies(mending, draft, error)) {
      if (trials.exhausted) break;
      const left = (await errorsOf(mending, tried)).map(errorKey);
      const fresh = left.filter((key) => !present.has(key));
      if (left.length < errors.length) return tried;
      if (!left.includes(errorKey(error)) && fresh.length > 0 && !fresh.some((key) => seen.has(key)))
        trade ??= tried;
    }
    return trade;
  };

  let best = { draft, count: errors.length };
  while (!trials.exhausted) {
    const error = errors.find((each) => !hopeless.has(errorKey(each)));
    if (!error) break;
    const next = await remedy(error);
    if (!next) hopeless.add(errorKey(error));
    else [draft, errors] = [next, await errorsOf(mending, next)];
    for (const each of errors) seen.add(errorKey(each));
    if (errors.length < best.count) best = { draft, count: errors.length };
  }
  return (best.count > 0 && mending.searches && (await search(mending, best.draft))) || best.draft;
}
