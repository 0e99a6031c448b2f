import type { CallSummary } from '../../common/calls/call.ts';
import { methodTitle } from '../../common/calls/methods.ts';
import { countOf } from '../../common/changes/describe.ts';
import { jsonObject, printJson } from '../../common/json/json.ts';
import { fail } from '../../common/values/diagnostics.ts';
import type { CallLog } from '../../workbench/calls/call-log.ts';
import { openRecording } from '../../workbench/recordings/open.ts';
import { callJson, callText, faultText } from '../../workbench/session/calls/copy.ts';
import type { CallsOptions } from '../definitions/recordings.ts';
import { type Line, spaced, styled } from '../styled.ts';
import type { Terminal } from '../terminal.ts';

const METHOD_WIDTH = 31;
const INDENT = ' '.repeat(22);

function summaryLine(call: CallSummary): Line {
  const { id, method, address, typeName, provider, duration = 0, errors, warnings, status, failure } = call;
  return [
    styled(`#${id}`.padStart(6), 'dim'),
    ` ${duration.toFixed(1).padStart(8)} ms  `,
    styled(methodTitle(method).padEnd(METHOD_WIDTH), 'bold'),
    ` ${address ?? typeName ?? provider}`,
    errors > 0 ? styled(`  ${countOf(errors, 'error')}`, 'red') : '',
    warnings > 0 ? styled(`  ${countOf(warnings, 'warning')}`, 'yellow') : '',
    status === 'failed' ? styled(`  ${failure?.code}`, 'red') : '',
    status === 'unsupported' ? styled('  not offered', 'dim') : '',
  ];
}

/** One line each. Values, stacks and the many faults that the legacy SDK is forgiven are left for the call in full. */
function faultLines(log: CallLog, id: number): Line[] {
  const faults = log.faults(id);
  const grave = faults.filter((fault) => fault.kind === 'panic' || !fault.isTolerated);
  const texts = grave.map((fault) =>
    fault.kind === 'panic'
      ? `${fault.role === 'collateral' ? 'Cut off by a panic' : 'Panic'}: ${fault.panic.message}`
      : faultText(fault),
  );
  const tolerated = faults.length - grave.length;
  return [
    ...texts.map((text) => [INDENT, styled(text.split('\n', 1).join(), 'red')]),
    ...(tolerated > 0
      ? [[INDENT, styled(`${countOf(tolerated, 'fault')} tolerated for the legacy SDK`, 'dim')]]
      : []),
  ];
}

function detailLines(log: CallLog, { id }: CallSummary): Line[] {
  const lines = callText(log, id, 'text').trimEnd().split('\n');
  return lines.map((line) => [line.startsWith('# ') ? styled(line, 'cyan') : line]);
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
    out.printJson(printJson(jsonObject({ format_version: '1.0', dropped: log.dropped, calls: listed })));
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
