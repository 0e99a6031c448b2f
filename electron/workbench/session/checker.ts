import { formatProviderAddress } from '../../common/addresses/provider.ts';
import type { WorkspaceEvent } from '../../common/contract/contract.ts';
import type { ProviderView } from '../../common/contract/views.ts';
import { diagnosticsOf } from '../../common/values/diagnostics.ts';
import type { Project } from '../project.ts';

const TYPING_PAUSE_MS = 250;

export type ProviderStatus = Awaited<ReturnType<Project['providers']>>[number];

function providerView({
  name,
  address,
  binary,
  schema,
  protocol,
  running,
  blocked,
  problems,
}: ProviderStatus): ProviderView {
  return {
    name,
    source: formatProviderAddress(binary?.address ?? address),
    path: binary?.path,
    version: binary?.version,
    protocol,
    status: blocked ? 'blocked' : !schema ? 'unavailable' : running ? 'running' : 'stopped',
    problems,
  };
}

/** Keeps the window told of a project's providers and problems. Only the latest check is ever reported. */
export class Checker {
  readonly #project: Project;
  readonly #emit: (event: WorkspaceEvent) => void;
  readonly #closing = new AbortController();
  #timer: NodeJS.Timeout | undefined;
  #requests = 0;
  #running = false;

  constructor(project: Project, emit: (event: WorkspaceEvent) => void) {
    this.#project = project;
    this.#emit = emit;
  }

  /** Checks once the typing pauses. */
  soon(delay = TYPING_PAUSE_MS): void {
    this.#requests++;
    clearTimeout(this.#timer);
    if (!this.#closing.signal.aborted) this.#timer = setTimeout(() => void this.#check(), delay);
  }

  providers(): Promise<ProviderStatus[]> {
    return this.#project.providers(this.#closing.signal);
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#closing.abort();
  }

  async #check(): Promise<void> {
    if (this.#running) return;
    this.#running = true;
    const request = this.#requests;
    const { signal } = this.#closing;
    const problems = await this.providers()
      .then((providers) => {
        if (!signal.aborted) this.#emit({ kind: 'providers', providers: providers.map(providerView) });
        return this.#project.validate({ signal });
      })
      .catch(diagnosticsOf);
    this.#running = false;
    if (request !== this.#requests) this.soon();
    else if (!signal.aborted) this.#emit({ kind: 'problems', problems });
  }
}
