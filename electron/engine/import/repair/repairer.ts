import { markSensitiveAttributes } from '../../../common/schema/block-values.ts';
import { unmark } from '../../../common/values/marks.ts';
import { converge } from './converge.ts';
import { firstGuess } from './first-guess.ts';
import { outlineOf } from './slots.ts';
import { Trials } from './trials.ts';
import { trim } from './trim.ts';
import type { Imported, Repaired } from './verdict.ts';

/** Makes configurations for the objects of one provider configuration. */
export class Repairer {
  /**
   * Objects learn from earlier ones, so results depend on the order of the calls, though not on their timing.
   * Rejects only if cancelled, or if the provider gave no answer.
   */
  async repair(imported: Imported): Promise<Repaired> {
    const { block } = imported.schema;
    const outline = outlineOf(block, unmark(imported.object.value));
    const trials = new Trials(imported, outline);
    const reached = await converge(trials, firstGuess(outline));
    const { draft, verdict } = reached.verdict.kind === 'invalid' ? reached : await trim(trials, reached);
    return { config: markSensitiveAttributes(block, trials.configOf(draft)), verdict };
  }
}
