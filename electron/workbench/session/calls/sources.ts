import { fail } from '../../../common/values/diagnostics.ts';
import type { CallLog } from '../../calls/call-log.ts';
import type { Session } from '../session.ts';

export interface Source {
  readonly log: CallLog;
  /** False if placeholders may stand where its secrets were. */
  readonly hasSecrets: boolean;
}

/** The logs that a window's Calls screen can show: the live one, and those of opened recordings. */
class CallSources {
  readonly #live: CallLog;
  readonly #opened = new Map<string, Source>();
  #count = 0;

  constructor(live: CallLog) {
    this.#live = live;
  }

  add(log: CallLog, hasSecrets = false): string {
    const id = `source-${++this.#count}`;
    this.#opened.set(id, { log, hasSecrets });
    return id;
  }

  remove(id: string): void {
    this.#opened.delete(id);
  }

  /** Without an id, the live log. */
  source(id: string | undefined): Source {
    if (id === undefined) return { log: this.#live, hasSecrets: true };
    return this.#opened.get(id) ?? fail('This recording is no longer open');
  }

  get(id: string | undefined): CallLog {
    return this.source(id).log;
  }
}

const bySession = new WeakMap<Session, CallSources>();

export function callSources(session: Session): CallSources {
  const sources = bySession.get(session) ?? new CallSources(session.calls);
  bySession.set(session, sources);
  return sources;
}
