// The rows of an import taken together: which are one object, what each is called, and what its verdict is.
import { formatAddress, type InstanceAddress } from '../../common/addresses/resource.ts';
import { isReplace, type ResourceChange } from '../../common/changes/plan.ts';
import { blockNameFor, UniqueNames } from '../../common/imports/names.ts';
import type { RowStatus } from '../../common/imports/status.ts';
import { markSensitiveAttributes } from '../../common/schema/block-values.ts';
import { type Diagnostic, errorDiagnostic } from '../../common/values/diagnostics.ts';
import type { Draft } from '../../engine/import/draft.ts';
import type { Judgement } from '../../engine/import/existing-blocks.ts';
import { callingName } from '../../engine/import/object-name.ts';
import type { Referable } from '../../engine/import/references.ts';
import { fingerprintsOf } from '../../engine/import/sameness.ts';
import type { LiveObject } from '../../engine/lifecycle/objects.ts';
import type { Candidate } from './examiner.ts';

export interface Entrant {
  readonly key: number;
  readonly selected: boolean;
  readonly candidate: Candidate;
  /** Cancels what is still asked of a provider about it. */
  readonly signal?: AbortSignal;
}

/** A row on its way through `compose`, each step of which fills in more. */
export interface Member extends Entrant, Referable {
  address: InstanceAddress;
  status: RowStatus;
  diagnostics: readonly Diagnostic[];
  /** As it would be stored. */
  object: LiveObject;
  change?: ResourceChange;
  original?: Member;
  /** Its address is another row's, or none that the configuration makes. */
  isMisplaced?: boolean;
  isSecret: (text: string) => boolean;
}

function draftChange(
  { address, provider, schema, value }: LiveObject,
  { verdict, config }: Draft,
): ResourceChange | undefined {
  if (verdict.kind === 'invalid') return undefined;
  return {
    address,
    provider,
    schema,
    action: verdict.kind === 'clean' ? 'no-op' : verdict.kind === 'update' ? 'update' : 'delete-then-create',
    before: value,
    after: verdict.kind === 'clean' ? value : verdict.after,
    config: markSensitiveAttributes(schema.block, config),
    replacePaths: verdict.kind === 'replace' ? verdict.replacePaths : [],
  };
}

export function memberOf(entrant: Entrant): Member {
  const {
    placement: { provider, target },
    found: { object },
    draft,
    warnings,
  } = entrant.candidate;
  return {
    ...entrant,
    type: object.address.type,
    provider: provider.id,
    block: object.schema.block,
    value: object.value,
    address: target.kind === 'existing' ? target.address : object.address,
    status: draft?.verdict.kind ?? 'running',
    diagnostics: [...warnings, ...(draft?.verdict.diagnostics ?? [])],
    object,
    change: draft && draftChange(object, draft),
    isSecret: () => false,
  };
}

export function reject(member: Member, summary: string, detail: string): void {
  member.status = 'invalid';
  member.diagnostics = [errorDiagnostic(summary, detail)];
  member.change = undefined;
}

const fingerprints = new WeakMap<Candidate['found'], string[]>();

/** Remembers the rows that it has seen, and marks a later one that names the same object or the same block. */
export function rivalFinder(): (member: Member) => void {
  const seen = new Map<string, Member>();
  return (member) => {
    const {
      found,
      placement: { target },
    } = member.candidate;
    const own = fingerprints.get(found) ?? fingerprintsOf(found);
    fingerprints.set(found, own);
    member.original = own.map((each) => seen.get(each)).find((other) => other !== undefined);
    const block = target.kind === 'existing' ? [formatAddress(target.address)] : [];
    if (member.original) Object.assign(member, { status: 'duplicate', diagnostics: [], change: undefined });
    else if (block.some((id) => seen.has(id))) {
      reject(member, 'The address is taken', `An earlier row goes into ${block.join('')}.`);
      member.isMisplaced = true;
    } else for (const each of [...own, ...block]) seen.set(each, member);
  };
}

export function applyJudgement(member: Member, { planned, diagnostics, isAbsent }: Judgement): void {
  member.isMisplaced = isAbsent;
  member.diagnostics = [...member.diagnostics, ...diagnostics];
  member.status = member.signal?.aborted ? 'cancelled' : 'invalid';
  if (!planned) return;
  const { action } = planned.change;
  member.status = action === 'no-op' ? 'clean' : isReplace(action) ? 'replace' : 'update';
  member.change = { ...planned.change, importing: undefined };
  member.object = planned.object;
}

const inventedName = ({ object, isSecret, type }: Member): string =>
  blockNameFor(type, callingName(object, isSecret));

/** Names that rows ask for go first. A row keeps its name whether or not it is taken. */
export function nameGivers(members: readonly Member[], taken: Iterable<string>): (() => void)[] {
  const names = new UniqueNames(taken);
  const wishes = members.flatMap((member) => {
    const { target } = member.candidate.placement;
    return target.kind === 'new' && !member.original ? [{ member, wish: target.name }] : [];
  });
  const asked = new Set<string>();
  const rank = ({ member, wish }: (typeof wishes)[number]): number => {
    if (wish === undefined) return 2;
    const id = `${member.type}.${wish}`;
    return asked.has(id) || !asked.add(id) || names.has(id) ? 1 : 0;
  };
  return wishes
    .map((each) => ({ ...each, rank: rank(each) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ member, wish }) => () => {
      const name = names.take(`${member.type}.${wish ?? inventedName(member)}`).slice(member.type.length + 1);
      member.address = { module: [], mode: 'managed', type: member.type, name };
    });
}
