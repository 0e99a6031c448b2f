import { fail } from '../../../common/values/diagnostics.ts';
import type { CallLog } from '../../calls/call-log.ts';
import type { Session } from '../session.ts';

/** The logs that a window's Calls screen can show: the live one, and those of opened recordings. */
export class CallSources {
  readonly #live: CallLog;
  readonly #opened = new Map<string, CallLog>();
  #count = 0;

  constructor(live: CallLog) {
    this.#live = live;
  }

  add(log: CallLog): string {
    const id = `source-${++this.#count}`;
    this.#opened.set(id, log);
    return id;
  }

  remove(id: string): void {
    this.#opened.delete(id);
  }

  /** Without an id, the live log. */
  get(id: string | undefined): CallLog {
    return id === undefined ? this.#live : (this.#opened.get(id) ?? fail('This recording is no longer open'));
  }
}

const bySession = new WeakMap<Session, CallSources>();

export function callSources(session: Session): CallSources {
  const sources = bySession.get(session) ?? new CallSources(session.calls);
  bySession.set(session, sources);
  return sources;
}
