import type { LogEntry } from '../../../common/calls/call.ts';
import type { LogLineView, LogPage } from '../../../common/contract/call-views.ts';
import type { Request } from '../../../common/contract/requests.ts';
import { LOG_LEVELS } from '../../../common/launch/profile.ts';
import { inSlices, type Steps } from '../../../plugin/slices.ts';
import type { CallLog } from '../../calls/call-log.ts';

const LINES_A_STEP = 200;

const providersOf = (log: CallLog): Map<number, string> =>
  new Map(log.processes().map(({ id, provider }) => [id, provider]));

export function lineViews(log: CallLog, entries: readonly LogEntry[]): LogLineView[] {
  const providers = providersOf(log);
  return entries.map((entry) => ({ ...entry, provider: providers.get(entry.process) ?? '' }));
}

function holdsAll({ message, module = '', fields }: LogEntry, words: readonly string[]): boolean {
  const text = [message, module, ...fields.map((field) => field.join('='))].join('\n').toLowerCase();
  return words.every((word) => text.includes(word));
}

/** The search sees the lines masked, so it cannot be used to guess a secret. */
function* paging(
  log: CallLog,
  { level, query, provider, offset, count }: Request<'callLogs'>,
): Steps<LogPage> {
  const entries = [...log.entries()];
  const providers = providersOf(log);
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const levels = LOG_LEVELS.slice(0, LOG_LEVELS.indexOf(level) + 1);
  const matching: LogEntry[] = [];
  for (const [index, entry] of entries.entries()) {
    if (index % LINES_A_STEP === 0) yield;
    if (entry.level !== undefined && !levels.includes(entry.level)) continue;
    if (provider !== undefined && providers.get(entry.process) !== provider) continue;
    if (words.length === 0 || holdsAll(entry, words)) matching.push(entry);
  }
  const first = Math.max(0, Math.min(offset ?? Infinity, matching.length - count));
  return {
    matching: matching.length,
    total: entries.length,
    dropped: log.droppedEntries,
    offset: first,
    lines: lineViews(log, matching.slice(first, first + count)),
  };
}

export const logPage = (log: CallLog, request: Request<'callLogs'>): Promise<LogPage> =>
  inSlices(paging(log, request));
