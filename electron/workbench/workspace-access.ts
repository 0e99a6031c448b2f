import { formatProviderAddress, type ProviderAddress } from '../common/addresses/provider.ts';
import { markSensitiveAttributes } from '../common/schema/block-values.ts';
import type { BlockSchema } from '../common/schema/schema.ts';
import type { Body, Expression } from '../common/syntax/ast.ts';
import { DiagnosticError, fail, hasErrors } from '../common/values/diagnostics.ts';
import type { Value } from '../common/values/value.ts';
import type { ProviderNode } from '../engine/graph/nodes.ts';
import { PartialPlan } from '../engine/plan/partial-plan.ts';
import type { EngineProvider } from '../engine/providers.ts';
import { markedSettings, providerMeta } from '../engine/walk/configured-providers.ts';
import type { RunOptions } from '../engine/walk/walk.ts';
import { type Decoded, decodeBody } from '../language/blocks/decode.ts';
import { bodyReferences } from '../language/blocks/references.ts';
import { evaluate } from '../language/expressions/evaluate.ts';
import { referencesOf } from '../language/expressions/references.ts';
import type { Reference, Scope } from '../language/expressions/scope.ts';
import type { Provider } from '../plugin/provider.ts';
import { peekState, type StateSnapshot } from '../state/store.ts';
import { analyze } from './snapshots.ts';
import type { WorkspaceFiles } from './workspace-files.ts';
import { lookupIn, type ResolvedProvider, type ResolvedProviders } from './workspace-providers.ts';

/** A provider that the root module does not name. */
export interface UndeclaredProvider {
  /** As `required_providers` would have it. */
  readonly source: ProviderAddress;
  readonly resolved: ResolvedProvider;
}

/** What an access needs of its project. */
export interface AccessHost {
  readonly folder: string;
  read(): Promise<WorkspaceFiles>;
  resolve(files: WorkspaceFiles, stored: StateSnapshot): Promise<ResolvedProviders>;
  findUndeclared(name: string, files: WorkspaceFiles, stored: StateSnapshot): Promise<UndeclaredProvider>;
  onClosed(access: WorkspaceAccess): void;
}

interface Opened {
  readonly files: WorkspaceFiles;
  readonly stored: StateSnapshot;
  readonly providers: Map<string, ResolvedProvider>;
  readonly plan: PartialPlan;
  readonly closing: AbortController;
}

const isPlugin = (process: EngineProvider): process is Provider => 'pid' in process;

const asPlugin = (process: EngineProvider): Provider =>
  isPlugin(process) ? process : fail('Not a provider binary', 'This provider is built in.');

/**
 * A workspace as it was when this was opened, with providers that are configured on request, exactly as by a plan.
 * Only what a request rests on is evaluated, refreshed or read. It takes no lock and changes nothing.
 * Every method rejects with `DiagnosticError`.
 */
export class WorkspaceAccess {
  readonly files: WorkspaceFiles;
  readonly stored: StateSnapshot;
  readonly plan: PartialPlan;
  private readonly host: AccessHost;
  private readonly providers: Map<string, ResolvedProvider>;
  private readonly undeclared = new Map<string, Promise<ProviderAddress>>();
  private readonly closing: AbortController;
  private closed: Promise<void> | undefined;

  private constructor(host: AccessHost, { files, stored, providers, plan, closing }: Opened) {
    this.host = host;
    this.files = files;
    this.stored = stored;
    this.providers = providers;
    this.plan = plan;
    this.closing = closing;
  }

  static async open(host: AccessHost, options: RunOptions): Promise<WorkspaceAccess> {
    const files = await host.read();
    // A file that cannot be read may hold the provider's settings, and its defaults may reach another account.
    const faults = [...files.diagnostics, ...files.inputDiagnostics];
    if (hasErrors(faults)) throw new DiagnosticError(faults);
    const stored = await peekState(files.configuration.statePath);
    const providers = new Map(await host.resolve(files, stored));
    const { setting, diagnostics } = analyze(host.folder, files, providers);
    const closing = new AbortController();
    const signal = AbortSignal.any([closing.signal, ...(options.signal ? [options.signal] : [])]);
    const plan = await PartialPlan.open(setting, diagnostics, stored.state, { ...options, signal });
    return new WorkspaceAccess(host, { files, stored, providers, plan, closing });
  }

  /**
   * The configured process of `aws` or `aws.west`. Ask again for each use: it is the same process while that lives,
   * and a new one after a crash, a `stop` or a `close`. A provider that the folder does not declare gets no settings.
   */
  async provider(name: string): Promise<Provider> {
    return asPlugin(await this.plan.process(await this.providerNode(name)));
  }

  /** What the provider's block evaluates to, with all that is secret marked. */
  async settings(name: string): Promise<Value> {
    const node = await this.providerNode(name);
    await this.plan.prepare(node.id);
    return markSensitiveAttributes(
      node.provider.schema.provider.block,
      await markedSettings(this.plan.walk, node),
    );
  }

  /** The root module's `provider_meta` for it, if any. */
  async providerMeta(name: string): Promise<Value | undefined> {
    const { walk } = this.plan;
    return providerMeta(walk, walk.root.site, await this.providerNode(name));
  }

  /** Starts and configures nothing. */
  async providerNode(name: string): Promise<ProviderNode> {
    if (this.closed) fail('The workspace is closed');
    const { graph } = this.plan.walk.setting;
    const [local = '', ...rest] = name.split('.');
    const alias = rest.length > 0 ? rest.join('.') : undefined;
    if (alias !== undefined && !graph.root.module.providers.has(name))
      fail(
        'Provider configuration not present',
        `There is no provider block "${local}" with the alias "${alias}".`,
      );
    // As it is spelled, since a source without a host is not known under the one that it resolves to.
    const provider = await this.sourceOf(local);
    return graph.providerOf({ module: [], provider, ...(alias !== undefined && { alias }) });
  }

  /** What `required_providers` has for a local name, or would have to have. */
  sourceOf(name: string): Promise<ProviderAddress> {
    const declared = this.files.configuration.root.requiredProviders.get(name);
    if (declared) return Promise.resolve(declared.address);
    const found = this.undeclared.get(name) ?? this.findUndeclared(name);
    this.undeclared.set(name, found);
    return found;
  }

  /** Runs `work`, perhaps several times, in the root module's scope. Values come with their marks. */
  inScope<Result>(references: readonly Reference[], work: (scope: Scope) => Result): Promise<Result> {
    return this.plan.inRootScope(references, work);
  }

  evaluate(expression: Expression): Promise<Value> {
    return this.inScope(referencesOf(expression), (scope) => evaluate(expression, scope));
  }

  decode(body: Body, schema: BlockSchema): Promise<Decoded> {
    return this.inScope(bodyReferences(body, schema), (scope) => decodeBody(body, schema, scope, body.range));
  }

  /** Closes the ephemeral resources and ends the processes. Never rejects, and may be repeated. */
  close(): Promise<void> {
    this.closed ??= this.plan.close(this.closing).then(() => this.host.onClosed(this));
    return this.closed;
  }

  private async findUndeclared(name: string): Promise<ProviderAddress> {
    const { source, resolved } = await this.host.findUndeclared(name, this.files, this.stored);
    const { address } = lookupIn(new Map([[formatProviderAddress(source), resolved]]))(source);
    for (const spelling of [source, address]) this.providers.set(formatProviderAddress(spelling), resolved);
    return source;
  }
}
