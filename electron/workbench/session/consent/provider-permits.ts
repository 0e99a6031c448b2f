import { identifyBinary } from '../../../catalog/binary.ts';
import { listProviders } from '../../../catalog/inventory.ts';
import type { OperationKind } from '../../../common/calls/call.ts';
import type { Method } from '../../../common/calls/methods.ts';
import type { Origin } from '../../../common/contract/catalog.ts';
import { fail } from '../../../common/values/diagnostics.ts';
import type { Permit } from '../../../plugin/permit.ts';
import { createQueue } from '../../../workspace/queue.ts';
import type { Base } from '../../../workspace/reach.ts';
import { currentOperation } from '../../calls/operations.ts';
import type { Ask } from '../desktop.ts';
import { including, type SettingsFile } from '../settings.ts';
import { type OpenedFolder, providersNamedBy } from './opened-folder.ts';
import { providerQuestion } from './questions.ts';

/** Enough to browse a provider and to fill in its forms. */
const ONLY_DESCRIBES =
  /^(?:get(?:Metadata|ProviderSchema|ResourceIdentitySchemas|Functions)$|validate|stopProvider$)/;

/** The user named these places to this program. The others are the CLIs', where anything may lie. */
const GIVEN: readonly Origin[] = ['plugin-dir', 'plugin-path', 'added', 'installed'];

/** These run while the user types, and so do the calls that belong to no operation. */
const OF_TYPING: readonly (OperationKind | undefined)[] = ['validation', 'preview', undefined];

/** Functions are the one kind of call beyond validation that typing leads to. */
const comesOfTyping = (method: Method): boolean =>
  method === 'callFunction' && OF_TYPING.includes(currentOperation()?.kind);

type WasOpened = (type: string) => Promise<boolean> | boolean;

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

  constructor(options: PermitOptions) {
    this.#options = options;
  }

  noteOpened(folder: string, opened: OpenedFolder): void {
    this.#opened.set(folder, opened);
  }

  noteMoved(from: string, to: string): void {
    const opened = this.#opened.get(from);
    this.#opened.delete(from);
    if (opened) this.#opened.set(to, opened);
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
    return this.#permit(binary, (type) => this.#wasOpened(type, workspace));
  }

  /** For one process of a provider that a state file names. */
  permitForState(binary: string, isAsOpened: boolean): Permit {
    return this.#permit(binary, (type) => isAsOpened || this.#wasOpened(type, undefined));
  }

  #permit(binary: string, wasOpened: WasOpened): Permit {
    let isAllowed = false;
    return (method) => {
      if (isAllowed || ONLY_DESCRIBES.test(method)) return undefined;
      const mayAsk = !comesOfTyping(method);
      return this.#inTurn(async () => {
        if (!isAllowed) await this.#decide(binary, wasOpened, mayAsk);
        isAllowed = true;
      });
    };
  }

  async #decide(binary: string, wasOpened: WasOpened, mayAsk: boolean): Promise<void> {
    const { settings, ask } = this.#options;
    const { type } = (await identifyBinary(binary)).address;
    if ((await settings.load()).allowedProviders.includes(type)) return;
    if ((await wasOpened(type)) || (mayAsk && (await ask(providerQuestion(type, binary)))))
      return this.allow(binary);
    fail(
      `The provider ${type} was not allowed`,
      `Nothing was sent to it. ${mayAsk ? 'Try again' : 'Plan'}, and allow it when you are asked.`,
    );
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
