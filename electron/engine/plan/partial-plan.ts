import {
  type Diagnostic,
  DiagnosticError,
  errorDiagnostic,
  fail,
  isError,
} from '../../common/values/diagnostics.ts';
import { attributeStep } from '../../common/values/path.ts';
import { isMapping, isWhollyKnown, type Value } from '../../common/values/value.ts';
import type { Reference, Scope } from '../../language/expressions/scope.ts';
import type { State } from '../../state/model.ts';
import { addEdge, type Edges, findCycle, reachable, subgraph, unordered } from '../graph/dag.ts';
import { dependenciesOf } from '../graph/dependencies.ts';
import type { Need } from '../graph/needs.ts';
import type { GraphNode, ProviderNode } from '../graph/nodes.ts';
import { referenceTargets } from '../graph/references.ts';
import { subjectOf } from '../graph/subject.ts';
import { append } from '../groups.ts';
import { Pace } from '../pace.ts';
import type { EngineProvider } from '../providers.ts';
import { ConfiguredProviders, providerSettings } from '../walk/configured-providers.ts';
import { Cancelled, failureOf, placed, Report } from '../walk/report.ts';
import { type RunOptions, Walk, type WalkSetting } from '../walk/walk.ts';
import { movedState } from './moves.ts';
import { edgesWithOrphans } from './orphans.ts';
import { runNode, timestampNow } from './plan.ts';
import { Planning, type PlanningInput } from './planning.ts';

/** Remembers whose fault each error is, since each request hears only of those that it rests on. */
class NodeReport extends Report {
  readonly failures = new Map<string, Diagnostic[]>();

  override attempt(
    node: GraphNode | undefined,
    address: string | undefined,
    work: () => Promise<unknown>,
  ): Promise<boolean> {
    return super.attempt(node, address, () =>
      work().catch((error: unknown) => {
        for (const found of failureOf(error))
          append(this.failures, node?.id ?? '', placed(found, node, address));
        throw error;
      }),
    );
  }
}

function refuseUnknownSettings(node: ProviderNode, settings: Value): void {
  const [name] = [...(isMapping(settings) ? settings.entries : [])].find(([, v]) => !isWhollyKnown(v)) ?? [];
  if (name === undefined) return;
  fail(
    'Provider settings are not known yet',
    `"${name}" of the provider ${node.name} depends on something that is known only after an apply. Apply that first.`,
    { path: [attributeStep(name)] },
  );
}

/**
 * A plan that goes only as far as it is asked to, so that a fault elsewhere in the configuration does not stand in
 * the way. It changes nothing, and its providers stay configured until it is closed.
 */
export class PartialPlan {
  readonly walk: Walk;
  readonly planning: Planning;
  private readonly report: NodeReport;
  private readonly state: State;
  private readonly edges: Edges;
  private readonly onCycle: ReadonlySet<string>;
  /** Of building the graph, by address. */
  private readonly faults = new Map<string, Diagnostic[]>();
  private readonly outcomes = new Map<string, Promise<readonly Diagnostic[]>>();
  private readonly pace = new Pace();
  private readonly extras: ConfiguredProviders[] = [];
  private running = 0;
  private closed = false;

  private constructor(
    planning: Planning,
    report: NodeReport,
    edges: Edges,
    faults: readonly Diagnostic[],
    state: State,
  ) {
    this.state = state;
    this.walk = planning.walk;
    this.planning = planning;
    this.report = report;
    this.edges = edges;
    this.onCycle = unordered(edges);
    for (const fault of faults.filter(isError)) append(this.faults, fault.address ?? '', fault);
  }

  /** `faults` are those of building the graph. Throws `DiagnosticError`. */
  static async open(
    setting: WalkSetting,
    faults: readonly Diagnostic[],
    state: State,
    options: RunOptions & Pick<PlanningInput, 'adopted'>,
  ): Promise<PartialPlan> {
    const { graph } = setting;
    const report = new NodeReport();
    const { entries } = movedState(graph.root, state);
    const edges = await edgesWithOrphans(graph, entries, report);
    const walk = new Walk(
      { ...setting, mode: 'normal', planTimestamp: timestampNow() },
      'plan',
      report,
      options,
    );
    const planning = new Planning(walk, {
      mode: 'normal',
      dependencies: dependenciesOf(graph, edges),
      selection: { nodes: new Set(edges.keys()), plans: () => true, destroys: () => true },
      entries,
      replace: new Set(),
      adopted: options.adopted,
    });
    return new PartialPlan(planning, report, edges, faults, state);
  }

  /** Another plan of the same workspace, with these objects imported. `start` gives it its processes. */
  fork(
    start: WalkSetting['start'],
    options: RunOptions & Pick<PlanningInput, 'adopted'>,
  ): Promise<PartialPlan> {
    return PartialPlan.open(
      { ...this.walk.setting, start },
      [...this.faults.values()].flat(),
      this.state,
      options,
    );
  }

  /** Plans these nodes and all that they rest on, each at most once. Rejects with `DiagnosticError`. */
  async settle(ids: Iterable<string>): Promise<void> {
    const problems = await this.outcomeOfAll(ids);
    if (this.walk.signal?.aborted) fail('Cancelled', 'Nothing was changed.');
    if (problems.length > 0) throw new DiagnosticError(problems);
  }

  /** Settles what a node rests on, but not the node. */
  async prepare(id: string): Promise<void> {
    const node = this.walk.setting.graph.nodes.get(id);
    const faults = node ? this.faultsOf(node) : [];
    if (faults.length > 0) throw new DiagnosticError(faults);
    await this.settle(this.edges.get(id) ?? []);
  }

  /** The configured process. One that has ended or was refused is started again. */
  async process(node: ProviderNode): Promise<EngineProvider> {
    const { providers } = this.planning;
    const before = this.outcomes.get(node.id);
    const stale = before && ((await before).length > 0 || providers.of(node).alive === false);
    if (stale && this.outcomes.get(node.id) === before) this.outcomes.delete(node.id);
    addEdge(this.edges, node.id);
    await this.settle([node.id]);
    return providers.of(node);
  }

  /** A further process, with other settings than its block's. */
  async processWith(node: ProviderNode, settings: Value): Promise<EngineProvider> {
    refuseUnknownSettings(node, settings);
    this.report.secrets.note(settings, node.provider.schema.provider.block);
    const providers = new ConfiguredProviders(this.walk);
    this.extras.push(providers);
    try {
      await providers.configure(node, settings);
      if (this.closed) fail('Cancelled', 'Nothing was changed.');
      return providers.of(node);
    } catch (error) {
      providers.release();
      throw error instanceof Cancelled ? new DiagnosticError([errorDiagnostic('Cancelled')]) : error;
    }
  }

  satisfy(needs: readonly Need[]): Promise<void> {
    const { nodes } = this.walk.setting.graph;
    return this.settle(
      needs.flatMap(({ references, context }) =>
        references.flatMap((each) => referenceTargets(each, context, nodes)),
      ),
    );
  }

  /** Runs `work` in the root module's scope, once what the references name has its value. */
  async inRootScope<Result>(
    references: readonly Reference[],
    work: (scope: Scope) => Result,
  ): Promise<Result> {
    await this.satisfy([{ references, context: { site: this.walk.root.site } }]);
    return this.walk.evaluate(this.walk.root, {}, work);
  }

  /** `cancel` must abort the walk's signal. That stops the providers, so it is done only if something is being planned. */
  async close(cancel: AbortController): Promise<void> {
    this.closed = true;
    if (this.running > 0) cancel.abort();
    await Promise.all(this.outcomes.values());
    await this.planning.ephemerals.closeAll();
    for (const providers of [this.planning.providers, ...this.extras]) providers.release();
  }

  /** What building the graph found wrong with a block. */
  faultsAt(address: string): readonly Diagnostic[] {
    return this.faults.get(address) ?? [];
  }

  private faultsOf(node: GraphNode): readonly Diagnostic[] {
    return this.faultsAt(subjectOf(node).address ?? '');
  }

  private async outcomeOfAll(ids: Iterable<string>): Promise<Diagnostic[]> {
    return [...new Set((await Promise.all([...ids].map((id) => this.outcomeOf(id)))).flat())];
  }

  private outcomeOf(id: string): Promise<readonly Diagnostic[]> {
    const known = this.outcomes.get(id);
    if (known) return known;
    this.running++;
    const outcome = this.pace
      .turn()
      .then(() => this.run(id))
      .catch(failureOf)
      .finally(() => this.running--);
    this.outcomes.set(id, outcome);
    return outcome;
  }

  private async run(id: string): Promise<readonly Diagnostic[]> {
    const { walk, report, edges } = this;
    if (this.onCycle.has(id)) {
      const cycle = findCycle(subgraph(edges, reachable(edges, [id]))) ?? [];
      fail('Cycle', `These depend on each other: ${[...cycle, cycle[0]].join(' → ')}.`);
    }
    const node = walk.setting.graph.nodes.get(id);
    const problems = [
      ...(node ? this.faultsOf(node) : []),
      ...(await this.outcomeOfAll(edges.get(id) ?? [])),
    ];
    if (problems.length > 0) return problems;
    report.failures.delete(id);
    const ready =
      node?.kind !== 'provider' ||
      (await report.attempt(node, undefined, async () =>
        refuseUnknownSettings(node, await providerSettings(walk, node)),
      ));
    if (!this.closed && !walk.signal?.aborted && ready && (await runNode(this.planning, id))) return [];
    return report.failures.get(id) ?? report.failures.get('') ?? fail('Cancelled', 'Nothing was changed.');
  }
}
