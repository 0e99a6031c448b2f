// The faults of a call among the others of its log.
import type { BrokenRule, CallSchema, CallSummary, Crash, DecodedCall } from '../../common/calls/call.ts';
import { valueIn } from '../../common/calls/message.ts';
import { crashOf, parsePanic, wasCutOff } from '../../common/calls/panic.ts';
import { valuesIdentical } from '../../common/values/equality.ts';
import { decodeCall } from '../../plugin/codec/decode.ts';
import { asksAgain, findBrokenRules, type Finding } from './broken-rules.ts';
import type { KeptEntry } from './entry-log.ts';
import type { KeptCall } from './kept-call.ts';

export interface Surroundings {
  /** In the order of their ids. */
  readonly calls: readonly KeptCall[];
  schemaOf(call: KeptCall): CallSchema | undefined;
}

/** Without addresses, any plan of the type may be the one. */
const MAX_TRIED = 20;
const CHECKED = /^(?:plan|apply|read|import|upgrade|move|open|list|generate|call)/;

function earlierPlan(
  call: KeptCall,
  around: Surroundings,
  mayBe: (plan: KeptCall) => boolean,
  is: (plan: DecodedCall) => boolean,
): KeptCall | undefined {
  const { calls } = around;
  let tried = 0;
  for (let at = call.id - (calls[0]?.id ?? 0) - 1; at >= 0 && tried < MAX_TRIED; at--) {
    const plan = calls[at];
    if (plan?.method !== 'planResourceChange' || plan.address !== call.address) continue;
    if (!mayBe(plan) || plan.typeName !== call.typeName) continue;
    tried++;
    if (is(decodeCall(plan, around.schemaOf(plan)))) return plan;
  }
  return undefined;
}

/** The plan whose answer an apply was sent. */
export function appliedPlan(apply: KeptCall, around: Surroundings): KeptCall | undefined {
  if (apply.method !== 'applyResourceChange') return undefined;
  const planned = valueIn(decodeCall(apply, around.schemaOf(apply)).requests[0], 'plannedState');
  return earlierPlan(
    apply,
    around,
    (plan) => plan.process === apply.process,
    ({ responses }) => {
      const answered = valueIn(responses[0], 'plannedState');
      return planned !== undefined && answered !== undefined && valuesIdentical(planned, answered);
    },
  );
}

function firstPlan(final: KeptCall, decoded: DecodedCall, around: Surroundings): KeptCall | undefined {
  const { id, kind } = final.operation;
  // A run of Terraform or OpenTofu does not say which of its plans are made while applying.
  const isWholeRun = kind === 'recorded-run' || kind === 'recording';
  if (final.method !== 'planResourceChange' || (kind !== 'apply' && !isWholeRun)) return undefined;
  return earlierPlan(
    final,
    around,
    ({ operation }) => (isWholeRun ? operation.id === id : operation.kind === 'plan'),
    (first) => asksAgain(first, decoded),
  );
}

export function findingsOf(call: KeptCall, around: Surroundings): { findings: Finding[]; first?: KeptCall } {
  if (call.responses.length === 0 || !CHECKED.test(call.method)) return { findings: [] };
  const schema = around.schemaOf(call);
  const decoded = decodeCall(call, schema);
  const first = firstPlan(call, decoded, around);
  return {
    findings: findBrokenRules(decoded, schema, first && decodeCall(first, around.schemaOf(first))),
    first,
  };
}

export function withOtherCall(rule: BrokenRule, first: KeptCall | undefined): BrokenRule {
  return first && rule.kind === 'changed-plan' ? { ...rule, otherCall: first.id } : rule;
}

export function crashIn(
  call: KeptCall,
  report: KeptEntry | undefined,
  { calls }: Surroundings,
  mask: (text: string) => string,
): Crash | undefined {
  if (!report || !wasCutOff(call, report.printed.time)) return undefined;
  const cutOff = calls.filter(
    (other) => other.process === call.process && wasCutOff(other, report.printed.time),
  );
  return crashOf(call.id, parsePanic(mask(report.printed.text)), cutOff);
}

/** Empty if there are none. */
export function countFaults(
  call: KeptCall,
  report: KeptEntry | undefined,
  around: Surroundings,
): Pick<CallSummary, 'faults' | 'tolerated'> {
  const { findings } = findingsOf(call, around);
  const crash = crashIn(call, report, around, (text) => text);
  const tolerated = findings.filter(({ isTolerated }) => isTolerated).length;
  const faults = findings.length - tolerated + Number(crash !== undefined && crash.role !== 'collateral');
  return faults + tolerated > 0 ? { faults, tolerated } : {};
}
