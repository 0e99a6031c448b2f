import type { Fault } from '../../../common/calls/call.ts';
import { diagnosticsIn } from '../../../common/calls/message.ts';
import { factsOf } from '../../../common/calls/methods.ts';
import type { CallDetail, Grid } from '../../../common/contract/call-views.ts';
import { formatPath } from '../../../common/values/path.ts';
import type { CallLog } from '../../calls/call-log.ts';
import { makeGrid, type Reveals } from './grid.ts';
import { lineViews } from './logs.ts';
import { groupNode, messageNode, type Node } from './nodes.ts';
import { type BothWays, replacePathsOf, stagesGrid } from './stages.ts';
import { printValueText } from './value-text.ts';

const MOST_LOG_LINES = 300;
const LONGEST_FAULT_VALUE = 2000;

type Side = 'requests' | 'responses';

/** The call that one sent by hand was made from. It is kept apart, since its log may let go of it. */
export interface Original extends BothWays {
  /** In the live log. */
  readonly id?: number;
}

export const bothWays = (log: CallLog, id: number): BothWays => ({
  shown: log.marked(id),
  real: log.decoded(id),
});

function sideNode({ shown, real }: BothWays, side: Side): Node {
  const node = (index: number): Node => messageNode(shown[side][index] ?? {}, real[side][index]);
  if (factsOf(shown.method).streams !== side) return node(0);
  const word = side === 'requests' ? 'chunk' : 'event';
  return groupNode('stream', '', () => shown[side].map((_, index) => [`${word} ${index + 1}`, node(index)]));
}

function faultView(fault: Fault): CallDetail['faults'][number] {
  if (fault.kind === 'panic') return fault;
  const values = fault.values.map(({ label, value }) => {
    const text = printValueText(value);
    return {
      label,
      text: text.length > LONGEST_FAULT_VALUE ? `${text.slice(0, LONGEST_FAULT_VALUE)}…` : text,
    };
  });
  return { ...fault, values };
}

/** `reveals` is filled with the way to each secret that the detail hides. */
export function callDetail(
  log: CallLog,
  id: number,
  original: Original | undefined,
  reveals: Reveals = new Map(),
): CallDetail | undefined {
  const summary = log.summary(id);
  if (!summary) return undefined;
  const call = bothWays(log, id);
  const { shown } = call;
  const planCall = log.planOf(id);
  const plan = planCall === undefined ? undefined : bothWays(log, planCall);
  const faults = log.faults(id);
  const rules = faults.filter((fault) => fault.kind !== 'panic');
  const entries = log.entriesOf(id);
  const alone = (side: Side): Grid => makeGrid(side, [['Value', sideNode(call, side)]], reveals);
  const beside = (earlier: BothWays, side: Side): Grid =>
    makeGrid(
      `both ${side}`,
      [
        ['Original', sideNode(earlier, side)],
        ['Sent by hand', sideNode(call, side)],
      ],
      reveals,
    );
  return {
    summary,
    process: log.process(summary.process)?.info(),
    failure: summary.status === 'unsupported' ? undefined : shown.failure,
    notes: shown.notes,
    diagnostics: shown.responses.flatMap(diagnosticsIn),
    faults: faults.map(faultView),
    request: alone('requests'),
    response: alone('responses'),
    stages: stagesGrid(call, plan, rules, reveals),
    replacePaths: replacePathsOf((plan ?? call).shown).map(formatPath),
    planCall,
    original: original && {
      id: original.id,
      request: beside(original, 'requests'),
      response: beside(original, 'responses'),
    },
    logs: lineViews(log, entries.slice(-MOST_LOG_LINES)),
    logCount: entries.length,
  };
}
