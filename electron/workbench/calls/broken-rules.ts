// The protocol's rules, checked on captured calls alone, so that a recorded run is explained like our own.
import type { BrokenRule, CallSchema, DecodedCall } from '../../common/calls/call.ts';
import { diagnosticsIn, flagIn, leavesOf, valueIn } from '../../common/calls/message.ts';
import type { BlockSchema } from '../../common/schema/schema.ts';
import { hasErrors } from '../../common/values/diagnostics.ts';
import { valuesEqual } from '../../common/values/equality.ts';
import { withMarks } from '../../common/values/marks.ts';
import { formatPath, type Path } from '../../common/values/path.ts';
import { isNull, nullValue, type Value } from '../../common/values/value.ts';
import { childAt, valueAt } from '../../common/values/walk.ts';
import { inconsistencies, remainingUnknowns } from '../../engine/objects/consistent.ts';
import { normalizeBlocks } from '../../engine/objects/normalize.ts';
import { writeOnlyPaths } from '../../engine/objects/replace-paths.ts';
import { planViolations } from '../../engine/objects/valid-plan.ts';
import type { Violation } from '../../engine/objects/violation.ts';
import { slotOf } from '../../plugin/codec/slots.ts';

/** One of the objects that a rule compares: in the request, in the response, or in the first plan's response. */
type Version = readonly [label: string, source: 'request' | 'response' | 'first', field: string];

/** A broken rule before its values are looked up, which is done in the masked call. */
export interface Finding extends Pick<Violation, 'path' | 'rule'> {
  readonly kind: BrokenRule['kind'];
  readonly versions: readonly Version[];
  readonly isTolerated: boolean;
}

const WORDING: Readonly<Record<BrokenRule['kind'], readonly [title: string, principle: string]>> = {
  'invalid-plan': [
    'Invalid plan',
    'A plan must keep to the configuration: it may choose only computed attributes that are not configured, or keep a prior value that means the same.',
  ],
  'inconsistent-result': [
    'Inconsistent result',
    'A result must be what was planned: only values that were unknown may be filled in.',
  ],
  'changed-plan': [
    'Inconsistent final plan',
    'The plan made while applying must keep every value that the first plan knew.',
  ],
  'unknown-result': ['Unknown value in a result', 'Only a plan may hold unknown values.'],
  'wrong-type': ['Value of the wrong type', 'Every value must have the type that the schema gives it.'],
};

const PLANNED: readonly Version[] = [
  ['Configured', 'request', 'config'],
  ['Prior', 'request', 'priorState'],
  ['Planned', 'response', 'plannedState'],
];
const APPLIED: readonly Version[] = [
  ['Planned', 'request', 'plannedState'],
  ['New', 'response', 'newState'],
];
const REPLANNED: readonly Version[] = [
  ['First plan', 'first', 'plannedState'],
  ['Final plan', 'response', 'plannedState'],
];
const WHOLLY_KNOWN = new Set(['newState', 'state', 'upgradedState', 'targetState']);

const found = (
  kind: Finding['kind'],
  violations: readonly Violation[],
  versions: readonly Version[],
  isTolerated = false,
): Finding[] => violations.map(({ path, rule }) => ({ kind, path, rule, versions, isTolerated }));

const changes = (block: BlockSchema, before: Value, after: Value): Violation[] =>
  inconsistencies(normalizeBlocks(block, before), normalizeBlocks(block, after));

function inPlan(
  block: BlockSchema,
  { requests: [request], responses: [response = {}] }: DecodedCall,
): Finding[] {
  const [prior, config, planned] = [
    valueIn(request, 'priorState'),
    valueIn(request, 'config'),
    valueIn(response, 'plannedState'),
  ];
  if (!prior || !config || !planned) return [];
  const isTolerated = flagIn(response, 'legacyTypeSystem') && planned.kind === 'object' && !isNull(config);
  const astray = leavesOf({
    paths: isNull(prior) || isNull(planned) ? undefined : response.requiresReplace,
  }).flatMap(([, field]) =>
    field.kind === 'path' && isAstray(prior, field.path) && isAstray(planned, field.path)
      ? [
          {
            path: field.path,
            rule: 'is said to force replacement, but is in neither the prior nor the planned object',
          },
        ]
      : [],
  );
  return [
    ...found('invalid-plan', planViolations(block, { prior, config, planned }), PLANNED, isTolerated),
    ...found('invalid-plan', astray, []),
  ];
}

const isAstray = (value: Value, path: Path): boolean => valueAt(value, path) === undefined;

function inApply(block: BlockSchema, { requests: [request], responses: [response] }: DecodedCall): Finding[] {
  const [planned, result] = [valueIn(request, 'plannedState'), valueIn(response, 'newState')];
  if (!planned || (!result && response?.newState)) return [];
  if (isNull(planned) !== isNull(result ?? nullValue())) {
    const rule = isNull(planned)
      ? 'was to be destroyed, but is still described'
      : 'was planned, but is not described';
    return found('inconsistent-result', [{ path: [], rule }], APPLIED);
  }
  if (!result || remainingUnknowns(result).length > 0) return [];
  const kept = writeOnlyPaths(block, result).filter((path) => !isNull(valueAt(result, path) ?? nullValue()));
  const differences = changes(block, planned, result);
  const leaks =
    differences.length > 0
      ? []
      : kept.map((path) => ({ path, rule: 'is write-only, but came back with a value' }));
  return found(
    'inconsistent-result',
    [...differences, ...leaks],
    APPLIED,
    flagIn(response, 'legacyTypeSystem'),
  );
}

function isUsable({ responses: [response] }: DecodedCall): boolean {
  return response !== undefined && !response.deferred && !hasErrors(diagnosticsIn(response));
}

/** Whether `final` asks again what `first` asked, with no more than some unknowns filled in. */
export function asksAgain(first: DecodedCall, final: DecodedCall): boolean {
  const [firstPrior, prior] = [first, final].map(({ requests }) => valueIn(requests[0], 'priorState'));
  const [firstConfig, config] = [first, final].map(({ requests }) => valueIn(requests[0], 'config'));
  if (!firstPrior || !prior || !firstConfig || !config || !isUsable(first)) return false;
  return valuesEqual(firstPrior, prior) && inconsistencies(firstConfig, config).length === 0;
}

/** `first` is the plan that this call repeats while applying. */
export function findBrokenRules(
  call: DecodedCall,
  schema: CallSchema | undefined,
  first?: DecodedCall,
): Finding[] {
  const { method, typeName, responses } = call;
  const findings = responses.flatMap((response) =>
    leavesOf(response).flatMap(([[name = '', ...inner], field]) => {
      if (field.kind === 'undecoded' && field.path)
        return found(
          'wrong-type',
          [{ path: field.path, rule: `in ${name} has another type than the schema says` }],
          [['Sent', 'response', String(name)]],
        );
      if (field.kind !== 'value' || !WHOLLY_KNOWN.has(String(inner.at(-1) ?? name)) || !isUsable(call))
        return [];
      const versions =
        method === 'applyResourceChange' ? APPLIED : [['Result', 'response', String(name)] as const];
      return found('unknown-result', remainingUnknowns(field.value), versions);
    }),
  );
  const block = slotOf(method, typeName, ['config'], schema)?.block;
  if (!block || !isUsable(call)) return findings;
  if (method === 'applyResourceChange') return [...findings, ...inApply(block, call)];
  if (method !== 'planResourceChange') return findings;
  const [before, now] = [first, call].map((plan) => valueIn(plan?.responses[0], 'plannedState'));
  return [
    ...findings,
    ...inPlan(block, call),
    ...found('changed-plan', before && now ? changes(block, before, now) : [], REPLANNED),
  ];
}

/** A path ends at a set, whose elements have no address, and at a secret, whose keys are secret too. */
function reachable(value: Value, path: Path): number {
  let part: Value | undefined = value;
  for (const [depth, step] of path.entries()) {
    if (part?.marks || part?.kind === 'set') return depth;
    part = part && childAt(part, step);
  }
  return path.length;
}

/** Both calls are masked. */
export function explain(
  finding: Finding,
  call: DecodedCall,
  first: DecodedCall | undefined,
  maskPath: (path: Path) => Path,
): BrokenRule {
  const { kind, versions, isTolerated } = finding;
  const messages = { request: call.requests[0], response: call.responses[0], first: first?.responses[0] };
  const objects = versions.flatMap(([label, source, name]) => {
    const field = messages[source]?.[name];
    const value =
      field?.kind === 'value' ? field.value : field?.kind === 'undecoded' ? field.loose : undefined;
    return value ? [{ label, value }] : [];
  });
  const whole = maskPath(finding.path);
  const path = whole.slice(0, Math.min(whole.length, ...objects.map(({ value }) => reachable(value, whole))));
  const parts = objects.map(({ label, value }) => ({ label, value: valueAt(value, path) ?? nullValue() }));
  // What replaced a secret is likely to be one too.
  const marks = parts.reduce((all, { value }) => all | (value.marks ?? 0), 0);
  const subject = `${path.length < whole.length ? 'A part of ' : ''}${formatPath(path) || (whole.length > 0 ? 'the object' : 'The object')}`;
  const [title, principle] = WORDING[kind];
  return {
    kind,
    title,
    path,
    isTolerated,
    rule: `${subject} ${finding.rule}. ${principle}`,
    values: parts.map(({ label, value }) => ({
      label,
      value: isNull(value) || value.kind === 'unknown' ? value : withMarks(value, marks),
    })),
  };
}
