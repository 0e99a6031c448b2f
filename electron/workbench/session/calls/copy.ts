// A call for the clipboard and the command line, without its secrets.
import type { CallSummary, Fault } from '../../../common/calls/call.ts';
import type { Message } from '../../../common/calls/message.ts';
import { methodTitle } from '../../../common/calls/methods.ts';
import { escapeUnprintable } from '../../../common/changes/display.ts';
import { type Json, jsonObject, printJson } from '../../../common/json/json.ts';
import { fail } from '../../../common/values/diagnostics.ts';
import { formatPath } from '../../../common/values/path.ts';
import type { CallLog } from '../../calls/call-log.ts';
import { messageJson } from './message-json.ts';
import { printMessage } from './message-text.ts';
import { printValueText, SENSITIVE_WORD } from './value-text.ts';

export function faultText(fault: Fault): string {
  if (fault.kind === 'panic') return fault.panic.text.trimEnd();
  const { title, path, rule, values, isTolerated } = fault;
  return [
    `${title}${path.length > 0 ? ` at ${formatPath(path)}` : ''}${isTolerated ? ' (tolerated)' : ''}: ${rule}`,
    ...values.map(({ label, value }) => `${label}: ${printValueText(value)}`),
  ].join('\n');
}

const headingOf = ({ method, address, typeName = '', provider, protocol, duration }: CallSummary): string =>
  `# ${methodTitle(method)} ${escapeUnprintable(address ?? typeName)}\n# ${escapeUnprintable(provider)}, protocol ${protocol}, ` +
  (duration === undefined ? 'still running' : `${duration.toFixed(1)} ms`);

const logOf = (log: CallLog, id: number): string[] =>
  log
    .entriesOf(id)
    .map(({ level = 'print', message, fields }) =>
      [`[${level}]`, message, ...fields.map((field) => field.join('='))].join(' '),
    );

/** Only `inFull` has its messages and its log. */
export function callJson(log: CallLog, summary: CallSummary, inFull: boolean): Json {
  const { id, failure, duration } = summary;
  const call = inFull ? log.masked(id) : undefined;
  return jsonObject({
    id,
    provider: summary.provider,
    protocol: summary.protocol,
    method: methodTitle(summary.method),
    address: summary.address,
    type: summary.typeName,
    operation: summary.operation.kind,
    status: summary.status,
    started_at: new Date(summary.startedAt).toISOString(),
    duration_ms: duration && Math.round(duration * 1000) / 1000,
    request_bytes: summary.requestBytes,
    response_bytes: summary.responseBytes,
    errors: summary.errors,
    warnings: summary.warnings,
    failure: failure && jsonObject({ code: failure.code, message: failure.message }),
    faults: log.faults(id).map(faultText),
    requests: call?.requests.map(messageJson),
    responses: call?.responses.map(messageJson),
    notes: call?.notes,
    log: call && logOf(log, id),
  });
}

export function callText(log: CallLog, id: number, format: 'text' | 'json'): string {
  const summary = log.summary(id) ?? fail('This call is no longer kept');
  if (format === 'json') return `${printJson(callJson(log, summary, true), '  ')}\n`;
  const call = log.masked(id);
  const faults = log.faults(id).map(faultText);
  const failure = call.failure && `${call.failure.code}: ${call.failure.message}`;
  const lines = logOf(log, id);
  const sections = (title: string, texts: readonly string[]): string[] =>
    texts.map((text, index) => `# ${title}${texts.length > 1 ? ` ${index + 1}` : ''}\n${text.trimEnd()}`);
  const print = (message: Message): string => printMessage(message, { secret: () => SENSITIVE_WORD });
  const parts = [
    headingOf(summary),
    ...sections('Request', call.requests.map(print)),
    ...sections('Response', call.responses.map(print)),
    ...sections('Failure', failure ? [failure] : []),
    ...sections('Note', call.notes),
    ...sections('Fault', faults),
    ...sections('Log', lines.length > 0 ? [lines.join('\n')] : []),
  ];
  // It may be pasted into a terminal.
  return `${parts.join('\n\n').replace(/[^\n\t]+/g, escapeUnprintable)}\n`;
}
