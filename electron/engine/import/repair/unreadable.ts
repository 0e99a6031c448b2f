// Arguments that the provider insists on but cannot read back, such as a password.
import {
  type Diagnostic,
  errorDiagnostic,
  hasErrors,
  warningDiagnostic,
} from '../../../common/values/diagnostics.ts';
import { attributeStep, type Path } from '../../../common/values/path.ts';
import type { Attempt } from './converge.ts';
import { isEmpty } from './emptiness.ts';
import { fieldOfPath } from './fields.ts';
import { byField, type Draft, isShown, isStandIn, type Slot, withoutSlots } from './slots.ts';
import type { Trials } from './trials.ts';
import type { Verdict } from './verdict.ts';

const outermost = ({ parent, name }: Slot): Path => (parent ? outermost(parent) : [attributeStep(name)]);

const isSecret = ({ attribute }: Slot): boolean => Boolean(attribute?.sensitive || attribute?.writeOnly);

function warning(slot: Slot): Diagnostic {
  const detail =
    `The provider gave no value for ${slot.field}, so it is written as an empty one, which plans as no change. ` +
    'That may be neither its real value nor its default: set it before the object is changed, destroyed or made anew.';
  return warningDiagnostic('Argument could not be read', detail, { path: outermost(slot) });
}

function error(slot: Slot): Diagnostic {
  const detail = `The provider needs ${slot.field} but cannot read it from the object. Fill in its value.`;
  return errorDiagnostic('Argument could not be read', detail, { path: outermost(slot) });
}

/** Empty text that is there only because validation wants one of several arguments. */
async function demandedBlanks(trials: Trials, draft: Draft): Promise<Slot[]> {
  const blanks = trials.outline.root.slots.filter(
    (slot) => !slot.required && draft.has(slot) && slot.value.kind === 'string' && isEmpty(slot.value),
  );
  const demanded: Slot[] = [];
  for (const slot of blanks)
    if (hasErrors(await trials.validate(withoutSlots(draft, [slot])))) demanded.push(slot);
  return demanded;
}

/** An empty value may stand in for an unreadable one, with a warning, as long as no apply would send it. */
export async function settleUnreadable(
  trials: Trials,
  { draft, verdict, changes }: Attempt,
): Promise<{ draft: Draft; verdict: Verdict; unread?: string[] }> {
  const standIns = trials.outline.slots.filter(
    (slot) => isShown(slot, draft) && (isStandIn(slot) || (isSecret(slot) && isEmpty(slot.value))),
  );
  const onePerField = (slots: Slot[]): Slot[] => byField(slots).flatMap((group) => group.slice(0, 1));
  const mayBeSent = (slot: Slot): boolean =>
    verdict.kind !== 'update' || changes.has(slot.field) || isSecret(slot);
  const harmful = verdict.kind === 'clean' ? [] : standIns.filter(isStandIn).filter(mayBeSent);
  if (harmful.length === 0) {
    const blanks = verdict.kind === 'invalid' ? [] : await demandedBlanks(trials, draft);
    const unread = onePerField([...standIns, ...blanks]);
    const diagnostics = [...verdict.diagnostics, ...unread.map(warning)];
    return { draft, verdict: { ...verdict, diagnostics }, unread: unread.map(({ field }) => field) };
  }
  const without = withoutSlots(draft, harmful);
  const judged = await trials.verdict(without);
  if (judged.kind !== 'invalid') return { draft: without, verdict: judged };
  const missing = onePerField(harmful.filter(({ required }) => required));
  const others = judged.diagnostics.filter(
    ({ path }) => !missing.some(({ field }) => field === fieldOfPath(path ?? [])),
  );
  return { draft: without, verdict: { kind: 'invalid', diagnostics: [...missing.map(error), ...others] } };
}
