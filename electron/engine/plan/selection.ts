import { formatBlockAddress, type InstanceAddress, parseAddress } from '../../common/addresses/resource.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { reachable, type ReadonlyEdges } from '../graph/dag.ts';
import type { Dependencies } from '../graph/dependencies.ts';
import { type Graph, resourceNodes } from '../graph/nodes.ts';
import type { StateEntry } from './moves.ts';
import {
  ANY_KEY,
  anyInstanceOf,
  parsedSegments,
  type Pattern,
  segmentsOf,
  selects,
  withLastKey,
} from './patterns.ts';

/** The part of the graph that a plan covers. */
export interface Selection {
  readonly nodes: ReadonlySet<string>;
  /** Whether an instance of one of those nodes is planned, rather than taken from state as it is. */
  plans(address: InstanceAddress): boolean;
  /** In destroy mode, whether the instance goes. What it depends on is only refreshed. */
  destroys(address: InstanceAddress): boolean;
}

export function parseTarget(text: string): Pattern {
  const parsed =
    parseAddress(text) ??
    fail(
      'Invalid target',
      `${JSON.stringify(text)} is not the address of a resource, an instance or a module.`,
    );
  const segments = parsedSegments(parsed);
  return withLastKey(segments, segments.at(-1)?.key ?? ANY_KEY);
}

export interface SelectionInput {
  readonly graph: Graph;
  /** The graph's, and those of the blocks that are only in state. */
  readonly edges: ReadonlyEdges;
  readonly dependencies: Dependencies;
  readonly entries: readonly StateEntry[];
  readonly targets: readonly Pattern[];
  readonly destroying: boolean;
}

/** Destroying something means destroying what depends on it, by the configuration or by the state. */
function dependantsOf(blocks: ReadonlySet<string>, { entries, dependencies }: SelectionInput): Set<string> {
  const dependants = new Map<string, Set<string>>();
  for (const { address, stored } of entries) {
    const block = formatBlockAddress(address);
    for (const other of [...stored.dependencies, ...dependencies.all(block)]) {
      dependants.set(other, (dependants.get(other) ?? new Set<string>()).add(block));
    }
  }
  return reachable(
    dependants,
    [...blocks].flatMap((block) => [...(dependants.get(block) ?? [])]),
  );
}

export function select(input: SelectionInput): Selection {
  const { graph, edges, dependencies, entries, targets, destroying } = input;
  if (targets.length === 0) {
    const stored = entries.map(({ address }) => formatBlockAddress(address));
    const roots = destroying
      ? stored
      : [...edges.keys()].filter((id) => graph.nodes.get(id)?.kind !== 'provider');
    return {
      nodes: reachable(
        edges,
        roots.filter((id) => edges.has(id)),
      ),
      plans: () => true,
      destroys: () => true,
    };
  }
  const hit = (segments: Pattern): boolean => targets.some((target) => selects(target, segments));
  const named = new Set([
    ...resourceNodes(graph)
      .filter(({ site, name }) => hit([...anyInstanceOf(site.path), { name, key: ANY_KEY }]))
      .map(({ id }) => id),
    ...entries
      .filter(({ address }) => hit(segmentsOf(address)))
      .map(({ address }) => formatBlockAddress(address)),
  ]);
  const dependants = destroying ? dependantsOf(named, input) : new Set<string>();
  const roots = [...named, ...dependants].filter((id) => edges.has(id));
  const needed = reachable(
    edges,
    roots.flatMap((id) => [...(edges.get(id) ?? [])]),
  );
  const covered = new Set([...roots, ...needed]);
  const outputs = [...graph.root.module.outputs.keys()]
    .map((name) => `output.${name}`)
    .filter(
      (id) =>
        !destroying &&
        dependencies.all(id).length > 0 &&
        dependencies.all(id).every((block) => covered.has(block)),
    );
  const destroys = (address: InstanceAddress): boolean =>
    hit(segmentsOf(address)) || dependants.has(formatBlockAddress(address));
  return {
    nodes: reachable(edges, [...covered, ...outputs]),
    plans: (address) => destroys(address) || needed.has(formatBlockAddress(address)),
    destroys,
  };
}
