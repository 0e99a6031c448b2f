import { markSensitiveAttributes } from '../../../common/schema/block-values.ts';
import { unmark } from '../../../common/values/marks.ts';
import { onAbort, settlesWithin } from '../../../plugin/waiting.ts';
import { type Attempt, converge } from './converge.ts';
import { firstGuess } from './first-guess.ts';
import { narrowedByProvider } from './generated.ts';
import { follow, type Lesson, lessonOf, shapeOf } from './lesson.ts';
import { type Draft, outlineOf } from './slots.ts';
import { respelled } from './spellings.ts';
import { Trials } from './trials.ts';
import { trim, type Trimmed } from './trim.ts';
import { settleUnreadable } from './unreadable.ts';
import type { Imported, Repaired } from './verdict.ts';

/** An object that hangs holds up the others of its shape no longer than this. */
const PATIENCE_MS = 10_000;

async function workOut(trials: Trials, guess: Draft): Promise<Trimmed> {
  const reached = await converge(trials, await narrowedByProvider(trials, guess));
  if (reached.verdict.kind === 'invalid') return { ...reached, defaults: new Map(), derived: new Set() };
  trials.beginStage();
  return trim(trials, reached);
}

async function finish(trials: Trials, best: Attempt): Promise<Repaired> {
  const { draft, verdict, unread = [] } = await settleUnreadable(trials, best);
  return {
    config: markSensitiveAttributes(trials.imported.schema.block, trials.configOf(draft)),
    verdict,
    unread,
  };
}

/** Ends early, with nothing, if the signal is aborted. */
function awaitLesson(lesson: Promise<Lesson | undefined>, signal?: AbortSignal): Promise<Lesson | undefined> {
  signal?.throwIfAborted();
  return new Promise((resolve) => {
    const stopListening = onAbort(signal, () => resolve(undefined));
    void lesson.then(resolve).finally(stopListening);
  });
}

/** Makes configurations for the objects of one provider configuration. */
export class Repairer {
  /** By type and shape. Each comes from the first such object, and never rejects. */
  private readonly lessons = new Map<string, Promise<Lesson | undefined>>();

  /**
   * Objects learn from earlier ones, so results depend on the order of the calls, though not on their timing.
   * Rejects only if cancelled, or if the provider gave no answer.
   */
  async repair(imported: Imported): Promise<Repaired> {
    const { block } = imported.schema;
    const trials = new Trials(imported, outlineOf(block, unmark(imported.object.value)));
    const repaired = await finish(trials, await this.bestAttempt(trials));
    const other = repaired.verdict.kind === 'clean' ? undefined : await respelled(trials);
    const otherwise = other && (await finish(other, await workOut(other, firstGuess(other.outline))));
    // Only a clean plan shows that the other spelling means the same.
    return otherwise?.verdict.kind === 'clean' ? otherwise : repaired;
  }

  private async bestAttempt(trials: Trials): Promise<Attempt> {
    const { imported, outline } = trials;
    const guess = firstGuess(outline);
    const key = `${imported.request.typeName} ${shapeOf(guess)}`;
    const earlier = this.lessons.get(key);
    if (earlier) {
      const lesson = await awaitLesson(earlier, imported.options.signal);
      return (lesson && (await follow(trials, lesson))) ?? workOut(trials, guess);
    }
    const working = workOut(trials, guess);
    const learning = working.then(
      (result) => {
        const lesson = lessonOf(outline, result);
        this.lessons.set(key, Promise.resolve(lesson));
        return lesson;
      },
      () => void this.lessons.delete(key),
    );
    this.lessons.set(
      key,
      settlesWithin(learning, PATIENCE_MS).then((inTime) => (inTime ? learning : undefined)),
    );
    return working;
  }
}
