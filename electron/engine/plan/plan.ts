import { compareAddresses, type InstanceAddress } from '../../common/addresses/resource.ts';
import type { Plan, PlanMode } from '../../common/changes/plan.ts';
import { DiagnosticError, fail, hasErrors } from '../../common/values/diagnostics.ts';
import { compareText } from '../../common/values/text.ts';
import type { Value } from '../../common/values/value.ts';
import type { State, StateEdit } from '../../state/model.ts';
import { runGraph, subgraph } from '../graph/dag.ts';
import { type Dependencies, dependenciesOf } from '../graph/dependencies.ts';
import { resourceNodes } from '../graph/nodes.ts';
import type { LiveObject } from '../lifecycle/objects.ts';
import { validateGraph } from '../validate.ts';
import { variableValue } from '../walk/named-values.ts';
import type { Report } from '../walk/report.ts';
import { runValueNode } from '../walk/value-nodes.ts';
import { type RunOptions, Walk, type WalkSetting } from '../walk/walk.ts';
import { movedState } from './moves.ts';
import { edgesWithOrphans } from './orphans.ts';
import { outputChanges } from './outputs.ts';
import { planBlock, planLeftovers } from './plan-block.ts';
import { type PlannedStep, Planning } from './planning.ts';
import { checkRequests, checkTargets, replacedInstances } from './requests.ts';
import { parseTarget, select } from './selection.ts';

export interface PlanOptions extends RunOptions {
  readonly mode?: PlanMode;
  /** Addresses of instances to replace although nothing calls for it. */
  readonly replace?: readonly string[];
  /** Addresses of resources, instances or modules to limit the plan to, with what they depend on. */
  readonly targets?: readonly string[];
}

/** A plan, with everything that applying it takes. */
export interface ExecutablePlan {
  readonly plan: Plan;
  readonly setting: WalkSetting;
  readonly dependencies: Dependencies;
  /** The ids of the graph's nodes that it covers. */
  readonly nodes: ReadonlySet<string>;
  readonly steps: readonly PlannedStep[];
  readonly objects: ReadonlyMap<string, LiveObject>;
  readonly values: ReadonlyMap<string, Value>;
  /** Moves, imports and the refresh, which are saved only when the plan is applied. */
  readonly stateEdits: readonly StateEdit[];
  /** What leaves the state once a destroy has gone through. */
  readonly finalEdits: readonly StateEdit[];
}

function stopIfFailed(report: Report, signal: AbortSignal | undefined): void {
  if (signal?.aborted) fail('Plan cancelled', 'Nothing was changed.');
  if (hasErrors(report.diagnostics)) throw new DiagnosticError(report.diagnostics);
}

export async function runNode(planning: Planning, id: string): Promise<boolean> {
  const { walk } = planning;
  const { graph } = walk.setting;
  const node = graph.nodes.get(id);
  if (!node)
    return planLeftovers(planning, planning.entriesByBlock.get(id) ?? [], ({ stored }) =>
      graph.providerOf(stored.provider),
    );
  if (node.kind === 'provider')
    return walk.report.attempt(node, undefined, () => planning.providers.configure(node));
  if (node.kind !== 'resource') return runValueNode(walk, node);
  let succeeded = false;
  await walk.report.attempt(node, undefined, async () => (succeeded = await planBlock(planning, node)));
  return succeeded;
}

interface Addressed {
  readonly address: InstanceAddress;
  readonly deposed?: string;
}

export const compareObjects = (a: Addressed, b: Addressed): number =>
  compareAddresses(a.address, b.address) || compareText(a.deposed ?? '', b.deposed ?? '');

const inOrder = <Item extends Addressed>(items: Iterable<Item>): Item[] => [...items].sort(compareObjects);

function assemble(planning: Planning, state: State, targeted: boolean): ExecutablePlan {
  const {
    walk,
    input: { mode, dependencies, selection },
    objects,
    values,
  } = planning;
  const { setting } = walk;
  const declaredOutputs = setting.graph.root.module.outputs;
  const plannedOutputs = new Map<string, Value>();
  for (const name of mode === 'destroy' ? [] : declaredOutputs.keys()) {
    const value = walk.root.values.get(`output.${name}`);
    if (value) plannedOutputs.set(name, value);
  }
  const steps = [...planning.steps.values()];
  const data =
    mode === 'destroy' ? planning.input.entries.filter(({ address }) => address.mode === 'data') : [];
  const dataAddresses = [...data, ...(mode === 'destroy' ? objects.values() : [])].map(
    ({ address }) => address,
  );
  const plan: Plan = {
    mode,
    createdAt: setting.planTimestamp ?? '',
    changes: inOrder(steps.map(({ change }) => change)),
    drift: inOrder(planning.drift),
    outputs: outputChanges(
      state,
      plannedOutputs,
      (name) => !targeted && (mode === 'destroy' || !declaredOutputs.has(name)),
    ),
    prior: inOrder(objects.values()),
    dependencies: new Map(resourceNodes(setting.graph).map(({ id }) => [id, dependencies.direct(id)])),
    warnings: walk.report.diagnostics,
  };
  const finalEdits = dataAddresses
    .filter((address) => address.mode === 'data' && selection.destroys(address))
    .map((address): StateEdit => ({ kind: 'remove', address }));
  return {
    plan,
    setting,
    dependencies,
    nodes: selection.nodes,
    steps,
    objects,
    values,
    stateEdits: planning.stateEdits,
    finalEdits,
  };
}

export const timestampNow = (): string => new Date().toISOString().replace(/\.\d+/, '');

/** Changes nothing, remote or stored. Throws `DiagnosticError`. */
export async function makePlan(
  given: WalkSetting,
  state: State,
  report: Report,
  options: PlanOptions,
): Promise<ExecutablePlan> {
  const { mode = 'normal', signal } = options;
  const setting = { ...given, mode, planTimestamp: timestampNow() };
  const { graph } = setting;
  const replace = replacedInstances(options.replace ?? [], mode);
  const targets = (options.targets ?? []).map(parseTarget);
  const targeted = targets.length > 0;

  const { entries, warnings, written } = movedState(graph.root, state);
  report.add([...warnings, ...checkTargets(targets, entries)]);
  const edges = await edgesWithOrphans(graph, entries, report);

  // Before any provider is configured, and also for variables that a target or a destroy does not need.
  for (const node of graph.nodes.values()) {
    if (node.kind !== 'variable' || node.site !== graph.root) continue;
    await report.attempt(node, undefined, async () =>
      variableValue(node.variable, given.inputs.get(node.variable.name)),
    );
  }

  const complete = mode === 'normal' && !targeted;
  await validateGraph(given, report, options, (node) => {
    const alwaysPlanned =
      node.kind === 'provider' ||
      (node.resource.mode !== 'data' && !node.resource.repetition && node.site.path.length === 0);
    return !(complete && alwaysPlanned);
  });
  stopIfFailed(report, signal);

  const dependencies = dependenciesOf(graph, edges);
  const selection = select({ graph, edges, dependencies, entries, targets, destroying: mode === 'destroy' });
  const planning = new Planning(new Walk(setting, 'plan', report, options), {
    mode,
    dependencies: targeted ? dependenciesOf(graph, edges, selection.nodes) : dependencies,
    selection,
    entries,
    replace,
  });
  try {
    await runGraph(subgraph(edges, selection.nodes), (id) => runNode(planning, id));
    await planning.ephemerals.closeAll();
  } finally {
    planning.providers.release();
  }
  stopIfFailed(report, signal);
  report.add(checkRequests(planning, written));
  stopIfFailed(report, signal);
  return assemble(planning, state, targeted);
}
