import type { CallSummary } from '../../../common/calls/call.ts';
import type { CallRow, CallUpdates } from '../../../common/contract/call-views.ts';
import type { CallLog } from '../../calls/call-log.ts';

const MOST_ROWS = 1000;
/** Finding faults means decoding, so each update spends only this long on it. */
const JUDGING_MS = 8;
/** The stack of a panic may be read after the calls that it broke have ended. */
const AFTERMATH_MS = 10_000;

type Verdict = Pick<CallRow, 'faults' | 'toleratedFaults' | 'hasPanicked'>;

const SOUND: Verdict = { faults: 0, toleratedFaults: 0, hasPanicked: false };

/** By log and call. They outlast a feed, so that coming back to the screen decodes nothing again. */
const verdicts = new WeakMap<CallLog, Map<number, Verdict>>();

function judge(log: CallLog, id: number): Verdict {
  const faults = log.faults(id);
  const rules = faults.filter((fault) => fault.kind !== 'panic');
  const toleratedFaults = rules.filter(({ isTolerated }) => isTolerated).length;
  const hasPanicked = faults.some((fault) => fault.kind === 'panic' && fault.role !== 'collateral');
  return faults.length === 0 ? SOUND : { faults: rules.length - toleratedFaults, toleratedFaults, hasPanicked };
}

const isSame = (a: Verdict, b: Verdict): boolean =>
  a.faults === b.faults && a.toleratedFaults === b.toleratedFaults && a.hasPanicked === b.hasPanicked;

const mayStillPanic = ({ status, startedAt, duration = 0 }: CallSummary): boolean =>
  status === 'failed' && Date.now() - startedAt - duration < AFTERMATH_MS;

/** What one screen has been told of a log. The screen asks at its own pace, so nothing piles up for it. */
export class CallFeed {
  readonly #log: CallLog;
  readonly #isByHand: (call: CallSummary) => boolean;
  readonly #sent = new Map<number, { summary: CallSummary; verdict: Verdict }>();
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
    const judged = verdicts.get(this.#log) ?? new Map<number, Verdict>();
    verdicts.set(this.#log, judged);
    const kept = new Set(summaries.map(({ id }) => id));
    const removed = [...this.#sent.keys()].filter((id) => !kept.has(id));
    for (const id of removed) this.#sent.delete(id);
    for (const id of judged.keys()) if (!kept.has(id)) judged.delete(id);

    let hasMore = !this.#judgeSome(summaries, judged);
    const rows: CallRow[] = [];
    for (const summary of summaries) {
      const verdict = judged.get(summary.id) ?? SOUND;
      const sent = this.#sent.get(summary.id);
      if (sent?.summary === summary && isSame(sent.verdict, verdict)) continue;
      if (rows.length === MOST_ROWS) {
        hasMore = true;
        break;
      }
      this.#sent.set(summary.id, { summary, verdict });
      rows.push({ ...summary, ...verdict, isByHand: this.#isByHand(summary) });
    }
    return { rows, removed, dropped: this.#log.dropped, hasMore };
  }

  /** The newest first, since those are in view. False if the time ran out. */
  #judgeSome(summaries: readonly CallSummary[], judged: Map<number, Verdict>): boolean {
    const ended = summaries.filter(({ status }) => status !== 'running').reverse();
    const deadline = performance.now() + JUDGING_MS;
    for (const { id } of ended.filter((summary) => !judged.has(summary.id))) {
      judged.set(id, judge(this.#log, id));
      if (performance.now() > deadline) return false;
    }
    for (const { id } of ended.filter(mayStillPanic)) {
      if (performance.now() > deadline) break;
      judged.set(id, judge(this.#log, id));
    }
    return true;
  }
}
