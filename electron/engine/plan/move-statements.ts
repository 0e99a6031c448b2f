import type { InstanceAddress, InstanceKey } from '../../common/addresses/resource.ts';
import { fail, type SourceRange } from '../../common/values/diagnostics.ts';
import type { ModuleCall, Repetition } from '../../language/config/model.ts';
import { movesAllInstances } from '../../language/config/refactoring.ts';
import { addEdge, type Edges, findCycle, topologicalOrder } from '../graph/dag.ts';
import { allSites, type ModuleSite } from '../graph/nodes.ts';
import { PatternIndex } from './pattern-index.ts';
import {
  ANY_KEY,
  anyInstanceOf,
  formatPattern,
  parsedSegments,
  type Pattern,
  segmentsOf,
  selects,
  withLastKey,
} from './patterns.ts';

export interface MoveStatement {
  readonly from: Pattern;
  readonly to: Pattern;
  /** How many leading segments are the module that the statement stands in. None if it is implied. */
  readonly depth: number;
  /** What a moved resource becomes. Absent if a module is moved. */
  readonly resource?: Pick<InstanceAddress, 'mode' | 'type' | 'name'>;
  /** Absent if the move is implied. */
  readonly range?: SourceRange;
}

export function writtenMoves(root: ModuleSite): MoveStatement[] {
  return allSites(root).flatMap(({ module, path }) =>
    module.moves.map((move) => {
      const { from, to, range } = move;
      const [source, target] = [parsedSegments(from), parsedSegments(to)];
      const pattern = (segments: Pattern): Pattern => [
        ...anyInstanceOf(path),
        ...(movesAllInstances(move) ? withLastKey(segments, ANY_KEY) : segments),
      ];
      return { from: pattern(source), to: pattern(target), depth: path.length, resource: to.instance, range };
    }),
  );
}

function impliedKey(repetition: Repetition | undefined, key: InstanceKey): InstanceKey {
  if (repetition?.kind === 'count') return key ?? 0;
  return repetition?.kind !== 'for_each' && key === 0 ? undefined : key;
}

/**
 * Adding or removing `count` keeps the first instance. It does not for a resource that a `moved` block names,
 * nor for a module instance that one names or moves a resource in, or that has no objects but in its own modules.
 */
export function impliedMoves(
  root: ModuleSite,
  addresses: Iterable<InstanceAddress>,
  written: readonly MoveStatement[],
): MoveStatement[] {
  const mentioned = new PatternIndex(
    written.flatMap(({ from, to, resource }) =>
      [from, to].flatMap((end) =>
        (resource ? [end, end.slice(0, -1)] : [end]).map((named) => [named, true] as const),
      ),
    ),
  );
  const implied = new Map<string, MoveStatement>();
  const imply = (from: Pattern, key: InstanceKey, resource?: InstanceAddress): void => {
    if (key === from.at(-1)?.key) return;
    if (mentioned.at(resource ? withLastKey(from, ANY_KEY) : from).length > 0) return;
    implied.set(formatPattern(from), { from, to: withLastKey(from, key), depth: 0, resource });
  };
  for (const address of addresses) {
    let site: ModuleSite | undefined = root;
    let call: ModuleCall | undefined;
    for (const { name } of address.module)
      [call, site] = [site?.module.calls.get(name), site?.children.get(name)];
    const segments = segmentsOf(address);
    const block = site?.module.resources.get(segments.at(-1)?.name ?? '');
    if (block) imply(segments, impliedKey(block.repetition, address.key), address);
    if (call) imply(segments.slice(0, -1), impliedKey(call.repetition, address.module.at(-1)?.key));
  }
  return [...implied.values()];
}

const same = (a: Pattern, b: Pattern): boolean => a.length === b.length && selects(a, b);
const inside = (inner: Pattern, outer: Pattern): boolean =>
  inner.length > outer.length && selects(outer, inner);
const isWhole = (pattern: Pattern): boolean => pattern.at(-1)?.key === ANY_KEY;
const isInstanceOf = (instance: Pattern, whole: Pattern): boolean =>
  same(instance, whole) && isWhole(whole) && !isWhole(instance);
const isPartOf = (part: Pattern, whole: Pattern): boolean => inside(part, whole) || isInstanceOf(part, whole);
const rekeysOneInstance = ({ from, to }: MoveStatement): boolean =>
  !isWhole(from) && from.length === to.length && from.every(({ name }, depth) => name === to[depth]?.name);

/** The ends of a move that is written in a module, for the instances of that module that `place` lies in. */
function endsAt({ from, to, depth }: MoveStatement, place: Pattern): Record<'from' | 'to', string> {
  const narrowed = (end: Pattern): string =>
    formatPattern(end.map((own, at) => (at < depth && own.key === ANY_KEY ? (place[at] ?? own) : own)));
  return { from: narrowed(from), to: narrowed(to) };
}

function refuseAmbiguity(a: MoveStatement, b: MoveStatement, end: 'from' | 'to'): void {
  if (!same(a[end], b[end]) || isWhole(a.from) !== isWhole(b.from)) return;
  const [one, other] = [endsAt(a, b[end]), endsAt(b, a[end])];
  if (one.from === other.from && one.to === other.to) return;
  const detail =
    end === 'from'
      ? `${one.from} is moved both to ${one.to} and to ${other.to}.`
      : `Both ${one.from} and ${other.from} are moved to ${one.to}.`;
  const implied = a.range && b.range ? '' : ' One of these moves follows from adding or removing count.';
  fail('Ambiguous move statements', detail + implied, { range: b.range ?? a.range });
}

/** OpenTofu may carry such a move out again on its own result, a different number of times in each run. */
function refuseMoveIntoItself({ from, to, range }: MoveStatement): void {
  if (!inside(to, from)) return;
  const detail = `${formatPattern(to)} lies inside ${formatPattern(from)}. Move each of its resources and modules instead.`;
  fail('A module cannot be moved into itself', detail, { range });
}

/** In the order to carry them out: a chain from its start, and a module before what then lies inside it. */
export function orderMoves(statements: readonly MoveStatement[]): MoveStatement[] {
  statements.forEach(refuseMoveIntoItself);
  const edges: Edges = new Map(statements.map((_, index) => [String(index), new Set()]));
  const ends = statements.flatMap(({ from, to }, index) => [from, to].map((end) => [end, index] as const));
  const byEnd = new PatternIndex(ends);
  for (const [end, one] of ends) {
    for (const other of new Set([...byEnd.within(end), ...byEnd.around(end)])) {
      const [a, b] = [statements[one], statements[other]];
      if (!a || !b || one === other) continue;
      refuseAmbiguity(a, b, 'from');
      refuseAmbiguity(a, b, 'to');
      // A part arrives after its whole does, and is dealt with before its whole leaves.
      const isNested =
        [a.from, a.to].some((part) => isPartOf(part, b.to)) ||
        [b.from, b.to].some((part) => isPartOf(part, a.from));
      // A move written inside a module is about its instances under the old key and the new, and comes second.
      const goesFirst = a.depth < b.depth && rekeysOneInstance(a);
      if (same(a.from, b.to) || (isNested && !goesFirst)) addEdge(edges, String(one), String(other));
    }
  }
  const cycle = findCycle(edges)?.flatMap((index) => statements[Number(index)] ?? []);
  if (cycle) {
    const detail = `Each of these moves has to wait for another of them: ${cycle.map(({ from }) => formatPattern(from)).join(', ')}.`;
    fail('Cyclic move statements', detail, { range: cycle.find(({ range }) => range)?.range });
  }
  return topologicalOrder(edges).flatMap((index) => statements[Number(index)] ?? []);
}
