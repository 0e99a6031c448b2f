import { compareText } from '../../common/values/text.ts';
import { type ReadonlyEdges, topologicalOrder } from './dag.ts';
import { type Graph, type ResourceNode, resourceNodes } from './nodes.ts';

/** How the resources and data sources of a graph depend on each other, through whatever lies between them. */
export interface Dependencies {
  /** Of any node: the nearest ones. */
  direct(id: string): readonly string[];
  /** Of any node: all of them, sorted, as state records them. */
  all(id: string): readonly string[];
  /** Set on the block, or forced on it because something that depends on it has it. */
  createsBeforeDestroy(node: ResourceNode): boolean;
}

/** `edges` also has the blocks that only the state still has. A block that `targeted` lacks forces nothing on others. */
export function dependenciesOf(
  graph: Graph,
  edges: ReadonlyEdges,
  targeted?: ReadonlySet<string>,
): Dependencies {
  const isStored = (id: string): boolean => {
    const node = graph.nodes.get(id);
    return !node || (node.kind === 'resource' && node.resource.mode !== 'ephemeral');
  };
  const nearest = new Map<string, readonly string[]>();
  const direct = (id: string): readonly string[] => nearest.get(id) ?? [];
  for (const id of topologicalOrder(edges)) {
    const found = [...(edges.get(id) ?? [])].flatMap((other) => (isStored(other) ? other : direct(other)));
    nearest.set(id, [...new Set(found)]);
  }
  const closure = (start: Iterable<string>): Set<string> => {
    const found = new Set(start);
    for (const id of found) for (const other of direct(id)) found.add(other);
    return found;
  };
  const transitive = new Map<string, readonly string[]>();
  const eager = closure(
    resourceNodes(graph).flatMap(({ id, resource }) =>
      resource.createBeforeDestroy && (!targeted || targeted.has(id)) ? [id] : [],
    ),
  );
  return {
    direct,
    all(id) {
      const found = transitive.get(id) ?? [...closure(direct(id))].sort(compareText);
      transitive.set(id, found);
      return found;
    },
    createsBeforeDestroy: ({ id, resource }) => resource.mode === 'managed' && eager.has(id),
  };
}
