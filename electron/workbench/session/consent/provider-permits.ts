import { identifyBinary } from '../../../catalog/binary.ts';
import { listProviders } from '../../../catalog/inventory.ts';
import type { Method } from '../../../common/calls/methods.ts';
import type { Origin } from '../../../common/contract/catalog.ts';
import { fail } from '../../../common/values/diagnostics.ts';
import type { Permit } from '../../../plugin/permit.ts';
import { createQueue } from '../../../workspace/queue.ts';
import type { Base } from '../../../workspace/reach.ts';
import type { Ask } from '../desktop.ts';
import { including, type SettingsFile } from '../settings.ts';
import { type OpenedFolder, providersNamedBy } from './opened-folder.ts';
import { providerQuestion } from './questions.ts';

/** Enough to browse a provider and to fill in its forms. */
const ONLY_DESCRIBES =
  /^(?:get(?:Metadata|ProviderSchema|ResourceIdentitySchemas|Functions)$|validate|stopProvider$)/;

/** The user named these places to this program. The others are the CLIs', where anything may lie. */
const GIVEN: readonly Origin[] = ['plugin-dir', 'plugin-path', 'added', 'installed'];

/** The calls that were waiting beside the one that was declined are not asked about again. */
const DECLINED_FOR_MS = 1000;

export interface PermitOptions {
  readonly settings: SettingsFile;
  readonly env: NodeJS.ProcessEnv;
  readonly pluginDirs?: readonly string[];
  readonly ask: Ask;
}

/**
 * A provider can read, write and run anything, and the page can name any that is on the machine. So it operates
 * only those that the user opened or allowed. They go by the type of the binary, whatever address it serves.
 */
export class ProviderPermits {
  readonly #options: PermitOptions;
  readonly #inTurn = createQueue();
  readonly #opened = new Map<string, OpenedFolder>();
  readonly #declinedAt = new Map<string, number>();

  constructor(options: PermitOptions) {
    this.#options = options;
  }

  noteOpened(folder: string, opened: OpenedFolder): void {
    this.#opened.set(folder, opened);
  }

  /** For a binary that the user has chosen. */
  async allow(binary: string): Promise<void> {
    const { type } = (await identifyBinary(binary)).address;
    const { settings } = this.#options;
    if (!settings.current.allowedProviders.includes(type))
      await settings.update(({ allowedProviders }) => ({
        allowedProviders: including(allowedProviders, type),
      }));
  }

  /** For one process, of that workspace if there is one. */
  permitOf(binary: string, workspace: Base | undefined): Permit {
    let isAllowed = false;
    return (method) => {
      if (isAllowed || ONLY_DESCRIBES.test(method)) return undefined;
      return this.#inTurn(async () => {
        if (!isAllowed) await this.#decide(binary, workspace, method);
        isAllowed = true;
      });
    };
  }

  async #decide(binary: string, workspace: Base | undefined, method: Method): Promise<void> {
    const { type } = (await identifyBinary(binary)).address;
    if ((await this.#options.settings.load()).allowedProviders.includes(type)) return;
    if ((await this.#wasOpened(type, workspace)) || (await this.#ask(type, binary, method)))
      return this.allow(binary);
    fail(
      `The provider ${type} was not allowed`,
      'Nothing was sent to it. Plan, and allow it when you are asked.',
    );
  }

  async #ask(type: string, binary: string, method: Method): Promise<boolean> {
    const since = performance.now() - (this.#declinedAt.get(type) ?? -Infinity);
    // Functions are called by typing, which must not bring the question back.
    if (since < (method === 'callFunction' ? Infinity : DECLINED_FOR_MS)) return false;
    if (await this.#options.ask(providerQuestion(type, binary))) return true;
    this.#declinedAt.set(type, performance.now());
    return false;
  }

  async #wasOpened(type: string, workspace: Base | undefined): Promise<boolean> {
    const { settings, env, pluginDirs } = this.#options;
    const isTrusted = workspace !== undefined && settings.current.trustedFolders.includes(workspace.folder);
    const { packages } = await listProviders({ folder: workspace?.folder, env, pluginDirs });
    const isGiven = packages.some(
      (found) =>
        found.type === type &&
        (found.namedByWorkspace ? isTrusted && found.origin !== 'remembered' : GIVEN.includes(found.origin)),
    );
    if (isGiven || !workspace) return isGiven;
    const opened = this.#opened.get(workspace.folder);
    return opened !== undefined && (await providersNamedBy(opened, { ...workspace, env })).includes(type);
  }
}
