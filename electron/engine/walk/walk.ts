import pLimit, { type LimitFunction } from 'p-limit';
import type { PlanMode } from '../../common/changes/plan.ts';
import type { ProgressEvent, StepKind } from '../../common/changes/progress.ts';
import type { BlockSchema } from '../../common/schema/schema.ts';
import type { Body } from '../../common/syntax/ast.ts';
import { DiagnosticError, type SourceRange } from '../../common/values/diagnostics.ts';
import type { Value } from '../../common/values/value.ts';
import { decodeBody } from '../../language/blocks/decode.ts';
import type { Scope } from '../../language/expressions/scope.ts';
import type { Base } from '../../workspace/reach.ts';
import type { Graph, ModuleSite, ProviderNode } from '../graph/nodes.ts';
import type { AvailableProvider, EngineProvider, ProviderLookup } from '../providers.ts';
import { type ModuleInstance, moduleInstance } from './instances.ts';
import type { GivenValue } from './named-values.ts';
import { ProviderFunctions } from './provider-functions.ts';
import { Cancelled, failureOf, type Report } from './report.ts';
import { type Bindings, resolveReference, type Surroundings } from './scope.ts';

export const DEFAULT_PARALLELISM = 10;

export interface RunOptions {
  /** How many objects are worked on at once. */
  readonly parallelism?: number;
  readonly signal?: AbortSignal;
  readonly onProgress?: (event: ProgressEvent) => void;
}

/** What validating, planning and applying one configuration all start from. */
export interface WalkSetting extends Base {
  readonly graph: Graph;
  readonly lookup: ProviderLookup;
  /** Those that the providers are masked by. */
  readonly secrets?: AvailableProvider['secrets'];
  readonly workspace: string;
  readonly inputs: ReadonlyMap<string, GivenValue>;
  readonly planTimestamp?: string;
  /** Absent while validating. */
  readonly mode?: PlanMode;
  /** Gives the process to configure, in place of the provider's own `start`. */
  readonly start?: (node: ProviderNode) => Promise<EngineProvider>;
  /** Gives the process that validates, in place of the provider's own `unconfigured`. */
  readonly unconfigured?: (node: ProviderNode) => Promise<EngineProvider>;
  /**
   * Spends further validation calls on finding the very field that a provider's diagnostic is about. A plan
   * does so only once it has failed, since a provider may crash on a call that the CLIs would not make.
   */
  readonly pinpoints?: 'always' | 'on-error';
  /** And on finding mistakes that an unknown hides. Never in a plan, which must refuse no more than the CLIs do. */
  readonly looksPastUnknowns?: boolean;
}

/** One pass over the graph: the module instances, their values so far, and the means to evaluate more. */
export class Walk {
  readonly setting: WalkSetting;
  readonly phase: Surroundings['phase'];
  readonly report: Report;
  readonly signal: AbortSignal | undefined;
  readonly root: ModuleInstance;
  private readonly instances = new Map<ModuleSite, ModuleInstance[]>();
  private readonly surroundings: Surroundings;
  private readonly functions: ProviderFunctions;
  private readonly limit: LimitFunction;
  private readonly onProgress: RunOptions['onProgress'];

  constructor(setting: WalkSetting, phase: Surroundings['phase'], report: Report, options: RunOptions) {
    const { folder, workspace, planTimestamp } = setting;
    this.setting = setting;
    this.phase = phase;
    this.report = report;
    if (setting.secrets) report.secrets = setting.secrets;
    this.signal = options.signal;
    this.root = moduleInstance(setting.graph.root);
    this.instances.set(setting.graph.root, [this.root]);
    this.functions = new ProviderFunctions(setting.lookup, options.signal);
    // A plan that is refused a path can be made again, but an apply would be left half done.
    const reach = phase === 'apply' && setting.reach ? this.functions.asking(setting.reach) : setting.reach;
    this.surroundings = { folder, reach, workspace, phase, ...(phase !== 'validate' && { planTimestamp }) };
    this.limit = pLimit(options.parallelism ?? DEFAULT_PARALLELISM);
    this.onProgress = options.onProgress;
  }

  instancesOf(site: ModuleSite): ModuleInstance[] {
    const found = this.instances.get(site) ?? [];
    this.instances.set(site, found);
    return found;
  }

  evaluate<Result>(
    instance: ModuleInstance,
    bindings: Bindings,
    work: (scope: Scope) => Result,
  ): Promise<Result> {
    return this.functions.settle((draw) =>
      work({
        resolve: (reference) => resolveReference(reference, instance, bindings, this.surroundings),
        providerFunction: (name, range) => this.functions.find(instance.site, name, range),
        functions: { ...this.surroundings, draw },
      }),
    );
  }

  async decode(
    instance: ModuleInstance,
    bindings: Bindings,
    written: { body: Body; range: SourceRange },
    schema: BlockSchema,
  ): Promise<Value> {
    const decoded = await this.evaluate(instance, bindings, (scope) =>
      decodeBody(written.body, schema, scope, written.range),
    );
    if (decoded.diagnostics.length > 0) throw new DiagnosticError(decoded.diagnostics);
    this.report.secrets.note(decoded.value, schema);
    return decoded.value;
  }

  throwIfCancelled(): void {
    if (this.signal?.aborted) throw new Cancelled();
  }

  /** Waits for one of the parallel slots. The work must not ask for another. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.limit(() => {
      this.throwIfCancelled();
      return work();
    });
  }

  emit(event: ProgressEvent): void {
    try {
      this.onProgress?.(event);
    } catch (error) {
      // A listener's fault must not come between a provider's answer and the state.
      this.report.add(failureOf(error).map((diagnostic) => ({ ...diagnostic, severity: 'warning' })));
    }
  }

  async step<Result>(id: string, step: StepKind, work: () => Promise<Result>): Promise<Result> {
    const started = performance.now();
    this.emit({ kind: 'started', id, step });
    try {
      const result = await work();
      this.emit({ kind: 'finished', id, step, milliseconds: performance.now() - started });
      return result;
    } catch (error) {
      this.emit({
        kind: 'failed',
        id,
        step,
        milliseconds: performance.now() - started,
        diagnostics: failureOf(error),
      });
      throw error;
    }
  }
}
