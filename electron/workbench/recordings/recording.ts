import type { CapturedCall } from '../../common/calls/call.ts';
import type { CallLog } from '../calls/call-log.ts';

/** Calls to save or replay: those of a log that is still being fed, or of a file. */
export interface Recording {
  readonly log: CallLog;
  /** The calls whose requests have placeholders in them. Absent if the secrets are there. */
  readonly maskedCalls?: ReadonlySet<number>;
}

/** Oldest first, with the settings of each process even if the log has dropped that call. */
export function endedCalls(log: CallLog): CapturedCall[] {
  const kept = log.summaries().flatMap(({ id }) => log.get(id) ?? []);
  const settings = [...new Set(kept.map(({ process }) => process))]
    .flatMap((process) => log.process(process)?.configureCall ?? [])
    .filter(({ id }) => !log.get(id));
  return [...settings, ...kept].filter(({ duration }) => duration !== undefined);
}
