import { LaunchProfiles } from '../../catalog/launch-profiles.ts';
import { methodTitle } from '../../common/calls/methods.ts';
import { countOf } from '../../common/changes/describe.ts';
import {
  countOutcomes,
  type ReplayedCall,
  type ReplayReport,
  skipReasons,
} from '../../common/recordings/report.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { CallLog } from '../../workbench/calls/call-log.ts';
import { openRecording } from '../../workbench/recordings/open.ts';
import { replay as replayRecording } from '../../workbench/recordings/replay.ts';
import { binaryArgument } from '../binary-argument.ts';
import type { ReplayOptions } from '../definitions/recordings.ts';
import { watchInterrupts } from '../interrupts.ts';
import { type Line, spaced, styled } from '../styled.ts';
import type { Terminal } from '../terminal.ts';

function differingLines({ call, method, address, typeName, reason, differences }: ReplayedCall): Line[] {
  return [
    [styled(`#${call} `, 'dim'), styled(methodTitle(method), 'bold'), ` ${address ?? typeName ?? ''}`],
    ...(reason ? [[styled(`  ${reason}`, 'yellow')]] : []),
    ...differences.flatMap(({ field, recorded, replayed }): Line[] => [
      [`  ${field}`],
      ...(recorded === undefined ? [] : [[styled(`    - ${recorded}`, 'red')]]),
      ...(replayed === undefined ? [] : [[styled(`    + ${replayed}`, 'green')]]),
    ]),
  ];
}

function reportLines({ provider, recordedBinary, binary, calls, cancelled }: ReplayReport): Line[] {
  const { same, differs, skipped } = countOutcomes(calls);
  const verdict = cancelled ? 'Replay stopped' : differs > 0 ? 'Answers differ' : 'No answer differs';
  return spaced([
    [[styled(`- ${recordedBinary ?? provider}, as recorded`, 'red')], [styled(`+ ${binary}`, 'green')]],
    ...calls.filter(({ outcome }) => outcome === 'differs').map(differingLines),
    [...skipReasons(calls)].map(([reason, count]) => [
      styled(`Skipped ${countOf(count, 'call')}: ${reason}`, 'dim'),
    ]),
    [[styled(`${verdict}: `, 'bold'), `${differs} different, ${same} the same, ${skipped} skipped.`]],
  ]);
}

function reportJson({ provider, recordedBinary, binary, calls, cancelled }: ReplayReport): object {
  return {
    format_version: '1.0',
    provider,
    recorded_binary: recordedBinary,
    binary,
    cancelled,
    counts: countOutcomes(calls),
    calls: calls.map(({ call, method, typeName, ...rest }) => ({
      id: call,
      method: methodTitle(method),
      type: typeName,
      ...rest,
    })),
  };
}

export async function replay(
  terminal: Terminal,
  file: string,
  given: string,
  { pluginDir, provider, sendChanges, ignore, json }: ReplayOptions,
): Promise<number> {
  const recording = await openRecording(file);
  const interrupts = watchInterrupts(terminal);
  if (sendChanges) interrupts.atRisk = 'The replay may have changed remote objects.';
  const report = await replayRecording(recording, {
    binary: await binaryArgument(given, pluginDir),
    provider,
    sendsChanges: sendChanges,
    ignore,
    folder: process.cwd(),
    env: process.env,
    profiles: new LaunchProfiles(process.env),
    calls: new CallLog(),
    signal: interrupts.signal,
  });
  if (json) terminal.out.printJson(JSON.stringify(reportJson(report)));
  else terminal.out.print(reportLines(report));
  const { same, differs } = countOutcomes(report.calls);
  if (report.cancelled) return 1;
  if (same + differs === 0) fail('Nothing was compared', 'Every call of the recording was skipped.');
  return differs > 0 ? 2 : 0;
}
