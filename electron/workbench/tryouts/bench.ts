import type { BlockSchema, ProviderSchema } from '../../common/schema/schema.ts';
import { DiagnosticError } from '../../common/values/diagnostics.ts';
import type { Decoded } from '../../language/blocks/decode.ts';
import { bodyReferences } from '../../language/blocks/references.ts';
import type { Provider } from '../../plugin/provider.ts';
import { constantScope, decodeDraft, parseDraft } from '../draft.ts';
import type { LoadedBinary } from '../provider-pool.ts';
import type { OpenWorkspace } from '../session/open-workspace.ts';
import { providerNamed } from '../session/schemas.ts';
import type { WorkspaceAccess } from '../workspace-access.ts';

/**
 * What one try-out borrows from its workspace. It configures only processes of its own, which it starts while the
 * pool is sharing: otherwise it would be handed the unconfigured one, on which a plan may be relying.
 */
export class Bench {
  readonly #workspace: OpenWorkspace;
  readonly #provider: string;
  readonly #signal: AbortSignal;
  #access: Promise<WorkspaceAccess> | undefined;
  #own: Promise<Provider> | undefined;

  constructor(workspace: OpenWorkspace, provider: string, signal: AbortSignal) {
    this.#workspace = workspace;
    this.#provider = provider;
    this.#signal = signal;
  }

  async schema(): Promise<ProviderSchema> {
    return (await this.#binary()).schema;
  }

  /** Text that refers to nothing needs nothing of the workspace, which may then have any fault. */
  decode(text: string, schema: BlockSchema): Promise<Decoded> | Decoded {
    const { block, diagnostics } = parseDraft(text);
    const refers = bodyReferences(block.body, schema).length > 0 || text.includes('::');
    if (refers && diagnostics.length === 0)
      return this.withAccess((access) => access.decode(block.body, schema));
    return decodeDraft(text, schema, constantScope(this.#workspace.options));
  }

  /** The work may run twice. */
  async withAccess<Result>(work: (access: WorkspaceAccess) => Promise<Result>): Promise<Result> {
    const { project } = this.#workspace;
    const access = await (this.#access ??= project.access({ signal: this.#signal }));
    return project.pool.sharing(() => work(access));
  }

  /** Not yet configured. */
  async ownProcess(): Promise<Provider> {
    const binary = await this.#binary();
    return this.#workspace.project.pool.sharing(() => (this.#own ??= binary.start()));
  }

  /** The shared process answers at once, but a crash of it must not take a plan or an apply along. */
  async unconfigured<Result>(work: (provider: Provider) => Promise<Result>): Promise<Result> {
    if (this.#workspace.isBusy) return work(await this.ownProcess());
    return this.#workspace.project.pool.sharing(async () =>
      work(await (await this.#binary()).unconfigured()),
    );
  }

  /** Ends its processes. Never rejects. */
  async release(): Promise<void> {
    await Promise.allSettled([
      this.#own?.then((provider) => provider.close()),
      this.#access?.then((access) => access.close()),
    ]);
  }

  async #binary(): Promise<LoadedBinary> {
    const { binary, schema, problems } = providerNamed(await this.#workspace.providers(), this.#provider);
    // One that may not run has no schema.
    if (!binary || !schema) throw new DiagnosticError(problems);
    return this.#workspace.project.pool.load(binary);
  }
}
