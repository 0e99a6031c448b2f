import { destroysObject } from '../../common/changes/plan.ts';
import { addEdge, addEdgesAvoidingCycles, type Edges, reachable, subgraph } from '../graph/dag.ts';
import type { ResourceNode } from '../graph/nodes.ts';
import type { ExecutablePlan } from '../plan/plan.ts';
import type { PlannedStep } from '../plan/planning.ts';

export type Task =
  /** Evaluates `count` or `for_each` again. The block's own node then waits for its instances. */
  | { readonly kind: 'expand'; readonly node: ResourceNode }
  | { readonly kind: 'write'; readonly step: PlannedStep; readonly node: ResourceNode }
  | { readonly kind: 'remove'; readonly step: PlannedStep };

export interface ApplyOrder {
  /** Over the configuration's nodes, the tasks, and junctions that do nothing but wait. */
  readonly edges: Edges;
  readonly tasks: ReadonlyMap<string, Task>;
}

// Junctions keep the number of edges linear where many instances depend on many.
const expanded = (block: string): string => `expanded ${block}`;
const written = (block: string): string => `written ${block}`;
const removedEarly = (block: string): string => `removed early ${block}`;
const dependantsRemoved = (block: string): string => `dependants removed ${block}`;
const dependantsRemovedEarly = (block: string): string => `dependants removed early ${block}`;
const dependantsWritten = (block: string): string => `dependants written ${block}`;

/**
 * Creations and updates follow the configuration's dependencies, and destructions run against the stored ones.
 * An object is destroyed before its neighbours are written, or after them under `create_before_destroy`.
 * The order that state implies yields where it would close a cycle, as when a provider's settings refer to
 * an object that is being replaced.
 */
export function applyOrder({
  plan,
  setting: { graph },
  nodes,
  steps,
  objects,
  dependencies,
}: ExecutablePlan): ApplyOrder {
  const edges = subgraph(graph.edges, new Set([...nodes].filter((id) => graph.nodes.has(id))));
  const tasks = new Map<string, Task>();
  const wishes: [string, string][] = [];
  const roots: string[] = [];

  for (const id of nodes) {
    const node = graph.nodes.get(id);
    const guarded =
      node?.kind === 'resource' &&
      node.resource.preconditions.length + node.resource.postconditions.length > 0;
    const wanted =
      node?.kind === 'check' ||
      node?.kind === 'output' ||
      node?.kind === 'variable' ||
      (guarded && node.resource.mode !== 'ephemeral');
    if (wanted && plan.mode === 'normal') roots.push(id);
    if (node?.kind !== 'resource') continue;
    // Unchanged blocks need no provider, but keep their place after whatever its settings refer to.
    const before = [...(edges.get(id) ?? [])].flatMap((other) =>
      other === node.provider.id && node.resource.mode !== 'ephemeral'
        ? [...(edges.get(other) ?? [])]
        : other,
    );
    edges.set(id, new Set());
    addEdge(edges, id, expanded(id));
    addEdge(edges, expanded(id), ...before);
    tasks.set(expanded(id), { kind: 'expand', node });
  }

  for (const step of steps) {
    const {
      id,
      block,
      change: { action, deposed },
      provider,
    } = step;
    const node = graph.nodes.get(block);
    const object = objects.get(id);
    const neighbours = (object?.dependencies ?? dependencies.all(block)).filter((other) => other !== block);
    const [write, remove] = [`write ${id}`, `remove ${id}`];
    const writes =
      node?.kind === 'resource' && action !== 'no-op' && action !== 'delete' && action !== 'forget';

    if (writes) {
      tasks.set(write, { kind: 'write', step, node });
      addEdge(edges, write, expanded(block), provider.id, dependantsRemovedEarly(block));
      addEdge(edges, block, write);
      addEdge(edges, written(block), write);
      for (const other of neighbours) {
        addEdge(edges, dependantsWritten(other), write);
        wishes.push([write, removedEarly(other)]);
      }
      roots.push(block);
    }
    if (action === 'forget') {
      tasks.set(remove, { kind: 'remove', step });
      addEdge(edges, remove);
    }
    if (!destroysObject(action)) continue;

    tasks.set(remove, { kind: 'remove', step });
    addEdge(edges, remove, provider.id, dependantsRemoved(block));
    const late =
      action === 'create-then-delete' ||
      (action === 'delete' && (deposed !== undefined || object?.createBeforeDestroy === true));
    if (action === 'create-then-delete') addEdge(edges, remove, write);
    else if (writes) addEdge(edges, write, remove);
    if (late) wishes.push([remove, dependantsWritten(block)]);
    else addEdge(edges, removedEarly(block), remove);
    if (late && !writes) wishes.push([remove, written(block)]);
    for (const other of neighbours) {
      wishes.push(
        [dependantsRemoved(other), remove],
        late ? [remove, written(other)] : [dependantsRemovedEarly(other), remove],
      );
    }
  }

  const managedWrites = [...tasks].flatMap(([id, task]) =>
    task.kind === 'write' && task.node.resource.check === undefined ? id : [],
  );
  const lateReads = [...tasks].flatMap(([id, task]) =>
    task.kind === 'write' && task.node.resource.check !== undefined ? id : [],
  );
  if (lateReads.length > 0) {
    addEdge(edges, 'everything written', ...managedWrites);
    for (const id of lateReads) wishes.push([id, 'everything written']);
  }
  addEdgesAvoidingCycles(edges, wishes);
  const work = [...tasks].flatMap(([id, { kind }]) => (kind === 'expand' ? [] : id));
  return { edges: subgraph(edges, reachable(edges, [...roots, ...work])), tasks };
}
