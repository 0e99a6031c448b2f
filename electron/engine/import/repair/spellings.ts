// A provider may store text in a form that its own validation rejects, and still take another form as the same.
import { type Diagnostic, isError } from '../../../common/values/diagnostics.ts';
import { stringValue, type Value } from '../../../common/values/value.ts';
import { firstGuess } from './first-guess.ts';
import { mentionedFields } from './mentions.ts';
import { groupSlots, isShown, outlineOf, settingOf } from './slots.ts';
import { Trials } from './trials.ts';

const MOST_VALUES = 5;

function spellingsOf(text: string, errors: readonly Diagnostic[]): Set<string> {
  const offered = errors
    .flatMap(({ summary, detail }) => `${summary} ${detail}`.match(/[\w.-]+/g) ?? [])
    .filter((word) => word.toLowerCase() === text.toLowerCase());
  const spellings = new Set([...offered, text.toUpperCase(), text.toLowerCase(), `https://${text}`]);
  spellings.delete(text);
  return spellings;
}

/** Trials of the object with rejected text spelled in a way that passes validation, if there is any. */
export async function respelled(original: Trials): Promise<Trials | undefined> {
  const { imported, outline } = original;
  const guess = firstGuess(outline);
  const errors = (await original.validate(guess)).filter(isError);
  const texts = outline.slots.filter((slot) => slot.value.kind === 'string' && isShown(slot, guess));
  const fields = new Set(texts.map(({ field }) => field));
  const blamed = new Set(errors.flatMap((error) => mentionedFields(error, fields)));
  const suspects = groupSlots(
    texts.filter(({ field }) => blamed.has(field)),
    settingOf,
  ).slice(0, MOST_VALUES);

  let best = { trials: original, count: errors.length, spellings: new Map<string, Value>() };
  for (const [slot] of suspects) {
    if (slot?.value.kind !== 'string') continue;
    for (const text of spellingsOf(slot.value.value, errors)) {
      const spellings = new Map([...best.spellings, [settingOf(slot), stringValue(text)]]);
      const trials = new Trials(imported, outlineOf(imported.schema.block, outline.root.value, spellings));
      const count = (await trials.validate(firstGuess(trials.outline))).filter(isError).length;
      if (count < best.count) best = { trials, count, spellings };
    }
  }
  return best.trials === original ? undefined : best.trials;
}
