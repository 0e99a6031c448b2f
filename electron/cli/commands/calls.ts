import type { CallSummary, Fault } from '../../common/calls/call.ts';
import type { Message } from '../../common/calls/message.ts';
import { methodTitle } from '../../common/calls/methods.ts';
import { countOf } from '../../common/changes/describe.ts';
import { fieldText, valueText } from '../../common/recordings/call-text.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { formatPath } from '../../common/values/path.ts';
import type { CallLog } from '../../workbench/calls/call-log.ts';
import { openRecording } from '../../workbench/recordings/open.ts';
import type { CallsOptions } from '../definitions/recordings.ts';
import { type Line, spaced, styled } from '../styled.ts';
import type { Terminal } from '../terminal.ts';

const METHOD_WIDTH = 31;

function faultText(fault: Fault): string {
  if (fault.kind === 'panic')
    return `${fault.role === 'collateral' ? 'Cut off by a panic' : 'Panic'}: ${fault.panic.message}`;
  const { title, isTolerated, path, rule, values } = fault;
  const shown = values.map(({ label, value }) => ` ${label}: ${valueText(value)}.`).join('');
  return `${title}${isTolerated ? ' (tolerated)' : ''}${path.length > 0 ? ` at ${formatPath(path)}` : ''}: ${rule}${shown}`;
}

function fieldsOf(message: Message): [string, string][] {
  return Object.entries(message).flatMap(([name, field]) =>
    fieldText(field) ? [[name, fieldText(field)]] : [],
  );
}

function summaryLine({
  id,
  method,
  address,
  typeName,
  provider,
  duration = 0,
  errors,
  warnings,
  failure,
}: CallSummary): Line {
  return [
    styled(`#${id}`.padStart(6), 'dim'),
    ` ${duration.toFixed(1).padStart(8)} ms  `,
    styled(methodTitle(method).padEnd(METHOD_WIDTH), 'bold'),
    ` ${address ?? typeName ?? provider}`,
    errors > 0 ? styled(`  ${countOf(errors, 'error')}`, 'red') : '',
    warnings > 0 ? styled(`  ${countOf(warnings, 'warning')}`, 'yellow') : '',
    failure ? styled(`  ${failure.code}`, 'red') : '',
  ];
}

const faultLines = (log: CallLog, id: number): Line[] =>
  log.faults(id).map((fault) => [styled(`       ${faultText(fault)}`, 'yellow')]);

function detailLines(log: CallLog, summary: CallSummary): Line[] {
  const { requests, responses, notes } = log.masked(summary.id);
  const side = (title: string, messages: readonly Message[]): Line[] =>
    messages.flatMap((message) => [
      [styled(`  ${title}`, 'cyan')],
      ...fieldsOf(message).map(([name, text]) => [`    ${name} = ${text}`]),
    ]);
  return [
    summaryLine(summary),
    ...faultLines(log, summary.id),
    ...side('Request', requests),
    ...side('Response', responses),
    ...notes.map((note) => [styled(`  ${note}`, 'dim')]),
    ...log
      .entriesOf(summary.id)
      .map(({ level = '', message }) => [styled(`  ${level.padEnd(5)} ${message}`, 'dim')]),
  ];
}

function callJson(log: CallLog, summary: CallSummary, inFull: boolean): object {
  const { id, provider, method, address, typeName, operation, duration, errors, warnings, failure } = summary;
  const whole = inFull ? log.masked(id) : undefined;
  const messages = (side: readonly Message[] | undefined): object[] | undefined =>
    side?.map((message) => Object.fromEntries(fieldsOf(message)));
  return {
    id,
    provider,
    method: methodTitle(method),
    address,
    type: typeName,
    operation: operation.kind,
    started_at: new Date(summary.startedAt).toISOString(),
    duration_ms: duration,
    request_bytes: summary.requestBytes,
    response_bytes: summary.responseBytes,
    errors,
    warnings,
    failure,
    faults: log.faults(id).map(faultText),
    requests: messages(whole?.requests),
    responses: messages(whole?.responses),
  };
}

export async function calls(
  { out }: Terminal,
  file: string,
  { call: wanted, json }: CallsOptions,
): Promise<number> {
  const { log } = await openRecording(file);
  const all = log.summaries();
  const chosen = wanted?.map(
    (text) =>
      log.summary(Number(text.replace(/^#/, ''))) ??
      fail(`The recording has no call ${text}`, `It has ${countOf(all.length, 'call')}, counted from 1.`),
  );
  if (json) {
    const listed = (chosen ?? all).map((summary) => callJson(log, summary, chosen !== undefined));
    out.printJson(JSON.stringify({ format_version: '1.0', dropped: log.dropped, calls: listed }));
  } else if (chosen) out.print(spaced(chosen.map((summary) => detailLines(log, summary))));
  else {
    const dropped = log.dropped > 0 ? ` ${countOf(log.dropped, 'earlier call')} did not fit.` : '';
    const lines = all.flatMap((summary) => [summaryLine(summary), ...faultLines(log, summary.id)]);
    out.print(
      spaced([lines, [[`${countOf(all.length, 'call')}.${dropped} Add --call N to see one in full.`]]]),
    );
  }
  return 0;
}
