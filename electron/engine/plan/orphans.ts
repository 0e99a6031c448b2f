import { formatBlockAddress } from '../../common/addresses/resource.ts';
import { addEdge, addEdgesAvoidingCycles, copyOf, type Edges } from '../graph/dag.ts';
import { closeModuleId, type Graph, openModuleId, siteAt } from '../graph/nodes.ts';
import type { Report } from '../walk/report.ts';
import type { StateEntry } from './moves.ts';

/** The graph's edges, and a node for each block that only the state still has. It remains part of its module. */
export async function edgesWithOrphans(
  graph: Graph,
  entries: readonly StateEntry[],
  report: Report,
): Promise<Edges> {
  const edges = copyOf(graph.edges);
  const memberships: [string, string][] = [];
  for (const { id, address, stored } of entries) {
    const block = formatBlockAddress(address);
    if (graph.nodes.has(block)) continue;
    const site = siteAt(
      graph.root,
      address.module.map(({ name }) => name),
    );
    if (site?.caller && !edges.has(block))
      memberships.push([closeModuleId(site), block], [block, openModuleId(site)]);
    addEdge(edges, block);
    if (address.mode === 'managed')
      await report.attempt(undefined, id, async () =>
        addEdge(edges, block, graph.providerOf(stored.provider).id),
      );
  }
  // Its provider's settings may by now refer to that very module.
  addEdgesAvoidingCycles(edges, memberships);
  return edges;
}
