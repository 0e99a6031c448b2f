import type { CallSummary } from '../../../common/calls/call.ts';
import type { CallRow, CallUpdates } from '../../../common/contract/call-views.ts';
import { inSlices, type Steps } from '../../../plugin/slices.ts';
import type { CallLog } from '../../calls/call-log.ts';

const MOST_ROWS = 1000;
const READING_MS = 4;

const timeLeft = (start: number) => (): boolean => performance.now() - start < READING_MS;

/** Has the summaries made a few at a time, since those of a full log take too long to make at once. */
function* summarizing(log: CallLog): Steps<void> {
  const last = log
    .processes()
    .reduce((latest, { id }) => Math.max(latest, log.process(id)?.lastCall ?? 0), 0);
  while (!log.secrets.catchUp(timeLeft(performance.now()))) yield;
  for (let id = last; log.summary(id); id--) yield;
}

/** What one screen has been told of a log. The screen asks at its own pace, so nothing piles up for it. */
export class CallFeed {
  readonly #log: CallLog;
  readonly #isByHand: (call: CallSummary) => boolean;
  readonly #sent = new Map<number, CallSummary>();
  #isAnnounced = false;
  readonly close: () => void;

  constructor(log: CallLog, isByHand: (call: CallSummary) => boolean, announce: () => void) {
    this.#log = log;
    this.#isByHand = isByHand;
    this.close = log.onChange(() => {
      if (!this.#isAnnounced) announce();
      this.#isAnnounced = true;
    });
  }

  async updates(): Promise<CallUpdates> {
    if (this.#sent.size === 0) await inSlices(summarizing(this.#log));
    this.#isAnnounced = false;
    const summaries = this.#log.summaries();
    // The log lets go of its oldest calls first.
    const firstKept = summaries[0]?.id ?? Infinity;
    const removed: number[] = [];
    for (const id of this.#sent.keys()) {
      if (id >= firstKept) break;
      removed.push(id);
      this.#sent.delete(id);
    }
    const changed = summaries.filter((summary) => this.#sent.get(summary.id) !== summary);
    const rows = changed.slice(0, MOST_ROWS).map((summary): CallRow => {
      this.#sent.set(summary.id, summary);
      return { ...summary, isByHand: this.#isByHand(summary) };
    });
    return { rows, removed, dropped: this.#log.dropped, hasMore: changed.length > rows.length };
  }
}
