import { formatProviderAddress } from '../../common/addresses/provider.ts';
import type { WorkspaceEvent } from '../../common/contract/contract.ts';
import type { ProviderView } from '../../common/contract/providers.ts';
import type { ProviderSchema } from '../../common/schema/schema.ts';
import { diagnosticsOf } from '../../common/values/diagnostics.ts';
import { duringOperation } from '../calls/operations.ts';
import type { LiveProject } from '../live/live-project.ts';
import type { Project, ProjectProvider } from '../project.ts';

const TYPING_PAUSE_MS = 250;

function providerView({
  name,
  address,
  binary,
  schema,
  protocol,
  running,
  blocked,
  problems,
}: ProjectProvider): ProviderView {
  return {
    name,
    source: formatProviderAddress(binary?.address ?? address),
    path: binary?.path,
    version: binary?.version,
    attached: binary?.attached,
    protocol,
    status: blocked ? 'blocked' : !schema ? 'unavailable' : running ? 'running' : 'stopped',
    problems,
  };
}

/** Keeps the window told of a project's providers and problems. Only the latest check is ever reported. */
export class Checker {
  readonly live: LiveProject;
  /** The providers that the window was last told of. */
  reported: readonly ProjectProvider[] = [];
  readonly #project: Project;
  readonly #emit: (event: WorkspaceEvent) => void;
  readonly #closing = new AbortController();
  readonly #schemas = new Map<string, ProviderSchema>();
  #timer: NodeJS.Timeout | undefined;
  #running: AbortController | undefined;
  #reports = 0;
  #reported = 0;

  constructor(project: Project, emit: (event: WorkspaceEvent) => void) {
    this.#project = project;
    this.#emit = emit;
    this.live = project.goLive();
    project.pool.holdsBuilds = () => this.live.lastRun.busy;
    this.live.observed.onChange = () => emit({ kind: 'observed' });
  }

  /** Checks once the typing pauses. */
  soon(delay = TYPING_PAUSE_MS): void {
    this.#running?.abort();
    clearTimeout(this.#timer);
    if (!this.#closing.signal.aborted) this.#timer = setTimeout(() => void this.#check(), delay);
  }

  /** Drops the check that is waiting, for something that validates by itself. */
  postpone(): void {
    clearTimeout(this.#timer);
  }

  providers(): Promise<ProjectProvider[]> {
    return this.#project.providers(this.#closing.signal);
  }

  /** Does not validate, which would restart a provider that validation has just crashed, over and over. */
  async reportProviders(): Promise<void> {
    const report = ++this.#reports;
    // Validation says why they cannot be listed.
    const providers = await this.providers().catch(() => []);
    if (report < this.#reported || this.#closing.signal.aborted) return;
    this.#reported = report;
    this.reported = providers;
    this.#emit({ kind: 'providers', providers: providers.map(providerView) });
    for (const { name, schema } of providers) {
      const before = this.#schemas.get(name);
      if (!schema || schema === before) continue;
      this.#schemas.set(name, schema);
      if (!before) continue;
      this.#emit({ kind: 'schema-changed', provider: name });
      this.soon();
    }
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#running?.abort();
    this.#closing.abort();
  }

  async #check(): Promise<void> {
    this.#running = new AbortController();
    const { signal } = this.#running;
    await this.reportProviders();
    const problems = await duringOperation('validation', () => this.live.validate(signal)).catch(
      diagnosticsOf,
    );
    if (!signal.aborted) this.#emit({ kind: 'problems', problems });
  }
}
