import {
  formatAddress,
  formatBlockAddress,
  formatModulePath,
  type InstanceAddress,
  parseAddress,
} from '../../common/addresses/resource.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { reachable, type ReadonlyEdges } from '../graph/dag.ts';
import type { Dependencies } from '../graph/dependencies.ts';
import { type Graph, resourceNodes } from '../graph/nodes.ts';
import { append } from '../groups.ts';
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

export const isTargeted = (targets: readonly Pattern[], segments: Pattern): boolean =>
  targets.some((target) => selects(target, segments));

export interface SelectionInput {
  readonly graph: Graph;
  /** The graph's, and those of the blocks that are only in state. */
  readonly edges: ReadonlyEdges;
  readonly dependencies: Dependencies;
  readonly entries: readonly StateEntry[];
  readonly targets: readonly Pattern[];
  readonly destroying: boolean;
}

/** The objects that the state says depend on these. Within one module, its instances have nothing to do with each other. */
function withDependants(start: readonly StateEntry[], entries: readonly StateEntry[]): Set<StateEntry> {
  const inInstanceOf = ({ module }: InstanceAddress, block: string): string =>
    `${formatModulePath(module)} ${block}`;
  const dependants = new Map<string, StateEntry[]>();
  for (const entry of entries) {
    const prefix = entry.address.module.map(({ name }) => `module.${name}.`).join('');
    for (const block of entry.stored.dependencies) {
      const sameModule = block.startsWith(prefix) && !block.startsWith('module.', prefix.length);
      append(dependants, sameModule ? inInstanceOf(entry.address, block) : block, entry);
    }
  }
  const found = new Set(start);
  for (const { address } of found) {
    const block = formatBlockAddress(address);
    for (const key of [block, inInstanceOf(address, block)]) {
      for (const dependant of dependants.get(key) ?? []) found.add(dependant);
      dependants.delete(key);
    }
  }
  return found;
}

export function select(input: SelectionInput): Selection {
  const { graph, edges, dependencies, entries, targets, destroying } = input;
  const blockOf = ({ address }: StateEntry): string => formatBlockAddress(address);
  // A destroy has no use for most values, but a variable's validation is there to stop it too.
  const variables = [...(destroying ? graph.root.module.variables.keys() : [])].map((name) => `var.${name}`);
  if (targets.length === 0) {
    const roots = destroying
      ? [...entries.map(blockOf), ...variables]
      : [...edges.keys()].filter((id) => graph.nodes.get(id)?.kind !== 'provider');
    return { nodes: reachable(edges, roots), plans: () => true, destroys: () => true };
  }
  const hit = (address: InstanceAddress): boolean => isTargeted(targets, segmentsOf(address));
  const stored = entries.filter(({ address }) => hit(address));
  const named = new Set([
    ...resourceNodes(graph)
      .filter(({ site, name }) => isTargeted(targets, [...anyInstanceOf(site.path), { name, key: ANY_KEY }]))
      .map(({ id }) => id),
    ...stored.map(blockOf),
  ]);
  const doomed = destroying ? [...withDependants(stored, entries)] : [];
  const doomedIds = new Set(doomed.map(({ address }) => formatAddress(address)));
  const roots = [...new Set([...named, ...doomed.map(blockOf)])];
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
    hit(address) || doomedIds.has(formatAddress(address));
  return {
    nodes: reachable(edges, [...covered, ...outputs]),
    plans(address) {
      const block = formatBlockAddress(address);
      // A target that names some instances of a block keeps the others out, even if another target needs the block.
      return destroys(address) || (needed.has(block) && (destroying || !named.has(block)));
    },
    destroys,
  };
}
