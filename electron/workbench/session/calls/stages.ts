// An object as it goes through a plan, an apply or a read: configured, prior, proposed, planned and new.
import type { BrokenRule, DecodedCall } from '../../../common/calls/call.ts';
import { type Field, fieldIn } from '../../../common/calls/message.ts';
import type { Grid, GridRow } from '../../../common/contract/call-views.ts';
import { printKey } from '../../../common/syntax/quote.ts';
import type { Path } from '../../../common/values/path.ts';
import { makeGrid, type Reveals } from './grid.ts';
import { fieldNode, groupNode, type Node } from './nodes.ts';

/** A call with marks on its secret values and its text masked, and the same call as it was sent. */
export interface BothWays {
  readonly shown: DecodedCall;
  readonly real: DecodedCall;
}

const PRIVATE = '(private)';
const IDENTITY = '(identity)';
const OBJECT = '(whole object)';

interface Stage {
  readonly title: string;
  readonly value?: Node;
  /** A configuration is no state of the object, so nothing is compared with it. */
  readonly isConfig?: boolean;
  /** Absent where the stage has neither private bytes nor an identity. */
  readonly extras?: { readonly private?: Node; readonly identity?: Node };
}

function nodeOf(call: BothWays | undefined, side: 'requests' | 'responses', name: string): Node | undefined {
  const pick = (decoded: DecodedCall | undefined): Field | undefined => {
    const field = decoded?.[side][0]?.[name];
    return field?.kind === 'message' ? field.message.identityData : field;
  };
  const shown = pick(call?.shown);
  return shown && fieldNode(shown, pick(call?.real));
}

function stagesOf(call: BothWays, plan: BothWays | undefined): Stage[] | undefined {
  const sent = (name: string, of: BothWays | undefined = call): Node | undefined =>
    nodeOf(of, 'requests', name);
  const config = { title: 'Configuration', value: sent('config'), isConfig: true };
  const answered = (title: string, value: string, bytes: string, identity: string): Stage[] => {
    const got = (name: string): Node | undefined => nodeOf(call, 'responses', name);
    const stage = { title, value: got(value), extras: { private: got(bytes), identity: got(identity) } };
    return stage.value ? [stage] : [];
  };
  const before = (planning: BothWays | undefined): Stage[] => [
    config,
    {
      title: 'Prior',
      value: sent('priorState'),
      extras: planning && {
        private: sent('priorPrivate', planning),
        identity: sent('priorIdentity', planning),
      },
    },
    ...(planning ? [{ title: 'Proposed', value: sent('proposedNewState', planning) }] : []),
  ];
  const given = (title: string, value: string, bytes: string, identity: string): Stage => ({
    title,
    value: sent(value),
    extras: { private: sent(bytes), identity: sent(identity) },
  });
  const result = answered('New', 'newState', 'private', 'newIdentity');
  switch (call.shown.method) {
    case 'planResourceChange':
      return [...before(call), ...answered('Planned', 'plannedState', 'plannedPrivate', 'plannedIdentity')];
    case 'applyResourceChange':
      return [
        ...before(plan),
        given('Planned', 'plannedState', 'plannedPrivate', 'plannedIdentity'),
        ...result,
      ];
    case 'readResource':
      return [given('Current', 'currentState', 'private', 'currentIdentity'), ...result];
    default:
      return undefined;
  }
}

export function replacePathsOf({ responses }: DecodedCall): Path[] {
  const items = fieldIn(responses[0], 'requiresReplace', 'list')?.items ?? [];
  return items.flatMap((item) => (item.kind === 'path' ? [item.path] : []));
}

/** The row of a path, or the nearest above it. Providers spell a key and an attribute either way. */
function rowAt(rows: ReadonlySet<string>, path: Path): string {
  let found = '';
  for (const step of path) {
    const name = step.kind === 'attribute' ? step.name : step.kind === 'key' ? step.key : step.index;
    const spellings = [`[${JSON.stringify(name)}]`, `${found && '.'}${printKey(String(name))}`];
    const next = spellings.map((spelling) => found + spelling).find((spelling) => rows.has(spelling));
    if (next === undefined) break;
    found = next;
  }
  return found || OBJECT;
}

function withRemarks(grid: Grid, replacing: readonly Path[], rules: readonly BrokenRule[]): Grid {
  const paths = new Set(grid.rows.map(({ path }) => path));
  const replaced = new Set(replacing.map((path) => rowAt(paths, path)));
  const faults = new Map<string, GridRow['fault']>();
  for (const { path, isTolerated } of rules) {
    const row = rowAt(paths, path);
    if (faults.get(row) !== 'broken') faults.set(row, isTolerated ? 'tolerated' : 'broken');
  }
  // Rows above a fault count as differing too, so that folding never hides it.
  const leadsToFault = (path: string): boolean =>
    [...faults.keys()].some(
      (faulty) => faulty.startsWith(path) && /^$|^[.[]/.test(faulty.slice(path.length)),
    );
  const rows = grid.rows.map((row): GridRow => ({
    ...row,
    ...(replaced.has(row.path) && row.state === 'differs' && { forcesReplacement: true }),
    ...(faults.has(row.path) && { fault: faults.get(row.path) }),
    ...(leadsToFault(row.path) && { state: 'differs' }),
  }));
  return { ...grid, rows };
}

/** `plan` is the call that planned an apply. */
export function stagesGrid(
  call: BothWays,
  plan: BothWays | undefined,
  rules: readonly BrokenRule[],
  reveals: Reveals,
): Grid | undefined {
  const stages = stagesOf(call, plan);
  if (!stages) return undefined;
  const isWhole = stages.every(({ value }) => value?.value?.kind === 'object');
  const rootOf = ({ value, extras }: Stage): Node =>
    groupNode('', '', () => {
      const own = value?.children ? groupNode('object', 'object', () => []) : value;
      const parts: [string, Node | undefined][] = [
        [OBJECT, isWhole ? undefined : own],
        ...(value?.children?.() ?? []),
        [PRIVATE, extras?.private],
        [IDENTITY, extras?.identity],
      ];
      return parts.filter((part): part is [string, Node] => part[1] !== undefined);
    });
  const isExtra = (path: string): boolean => path.startsWith(PRIVATE) || path.startsWith(IDENTITY);
  const grid = makeGrid(
    'stages',
    stages.map((stage) => [stage.title, rootOf(stage)]),
    reveals,
    {
      isSilent: (column, path) => stages[column]?.isConfig || (isExtra(path) && !stages[column]?.extras),
    },
  );
  const rows = grid.rows.toSorted((a, b) => Number(isExtra(a.path)) - Number(isExtra(b.path)));
  const isCreation = nodeOf(call, 'requests', 'priorState')?.cell.kind === 'null';
  return withRemarks({ ...grid, rows }, isCreation ? [] : replacePathsOf((plan ?? call).shown), rules);
}
