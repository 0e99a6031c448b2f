import type { CallSummary } from '../../../common/calls/call.ts';
import type { CallRow, CallUpdates } from '../../../common/contract/call-views.ts';
import type { CallLog } from '../../calls/call-log.ts';

const MOST_ROWS = 1000;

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

  updates(): CallUpdates {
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
