import os from 'node:os';
import path from 'node:path';
import { isFolder } from '../../../catalog/files.ts';
import { installedFolder } from '../../../catalog/places.ts';
import type { AllowedPath } from '../../../common/contract/consent.ts';
import { dataFolderOf } from '../../../language/config/data-folder.ts';
import { isWithin } from '../../../workspace/files.ts';
import { destinationOf } from '../../../workspace/links.ts';
import { createQueue } from '../../../workspace/queue.ts';
import type { Reach } from '../../../workspace/reach.ts';
import type { Ask } from '../desktop.ts';
import type { SettingsFile } from '../settings.ts';
import { pathsQuestion } from './questions.ts';

/** A native dialog does not scroll, and nothing is allowed unseen. */
const PATHS_PER_QUESTION = 8;

export interface OutsideOptions {
  readonly settings: SettingsFile;
  readonly env: NodeJS.ProcessEnv;
  readonly ask: Ask;
  readonly onAllowed: () => void;
}

/** On Windows, a mere look at such a path sends the user's credentials to that server. */
const isOnServer = (file: string): boolean => path.parse(file).root.startsWith('\\\\');

const covers = (allowed: AllowedPath, wanted: AllowedPath): boolean =>
  allowed.from === wanted.from &&
  (allowed.access === 'write' || wanted.access === 'read') &&
  isWithin(allowed.path, wanted.path);

/** The nearest folder that holds them all, unless that is the home folder, above it or hidden, as keys are. */
function folderAround(files: readonly string[], home: string): string | undefined {
  let folder = path.dirname(files[0] ?? home);
  while (folder !== path.dirname(folder) && !files.every((file) => isWithin(folder, file)))
    folder = path.dirname(folder);
  const isTooWide = folder === path.dirname(folder) || isWithin(folder, home);
  return isTooWide || path.basename(folder).startsWith('.') ? undefined : folder;
}

/** Keeps what the page can have read or written to what the user opened, and to the paths that they allowed. */
export class OutsidePaths {
  readonly #options: OutsideOptions;
  /** By ticket. */
  readonly #refused: AllowedPath[] = [];
  readonly #tickets = new Map<string, number>();
  readonly #inTurn = createQueue();

  constructor(options: OutsideOptions) {
    this.#options = options;
  }

  /** `from` is the real path of what the user opened: a folder, or a state file. */
  reachOf(from: string): Reach {
    // The user set TF_DATA_DIR. A link in the folder is its author's doing.
    const data = dataFolderOf(from, this.#options.env);
    const own = isWithin(from, data) ? [from] : [from, destinationOf(data)];
    // An installation links to these from the folder, where `fileset` comes upon them.
    const open = { write: own, read: [...own, destinationOf(installedFolder(this.#options.env))] };
    return {
      refusal: (file, access) => {
        const isAllowed = (place: string): boolean =>
          open[access].some((each) => isWithin(each, place)) ||
          this.#isAllowed({ from, path: place, access });
        const place = isOnServer(file) && !isAllowed(file) ? file : destinationOf(file);
        return isAllowed(place) ? undefined : this.#ticketFor({ from, path: place, access });
      },
      ask: (tickets) => this.ask(tickets),
      stamp: () =>
        JSON.stringify(this.#options.settings.current.allowedPaths.filter((each) => each.from === from)),
    };
  }

  /** Whether all of them are allowed afterwards. */
  ask(tickets: readonly number[]): Promise<boolean> {
    return this.#inTurn(async () => {
      // Another window may have allowed them.
      await this.#options.settings.load();
      const wanted = tickets.flatMap((ticket) => this.#refused[ticket] ?? []);
      const waiting = (): AllowedPath[] => wanted.filter((each) => !this.#isAllowed(each));
      while (waiting().length > 0) if (!(await this.#askAboutSome(waiting()))) break;
      if (waiting().length < wanted.length) this.#options.onAllowed();
      return waiting().length === 0;
    });
  }

  /** What a workspace was allowed goes with it to its new folder, or ends with it. */
  handOver(from: string, to: string | undefined): Promise<void> {
    return this.#options.settings.update(({ allowedPaths }) => ({
      allowedPaths: allowedPaths.flatMap((each) =>
        each.from !== from ? each : to === undefined ? [] : { ...each, from: to },
      ),
    }));
  }

  /** Asks about as many as one question holds. Whether the user allowed those. */
  async #askAboutSome(waiting: readonly AllowedPath[]): Promise<boolean> {
    const { settings, env, ask } = this.#options;
    const from = waiting[0]?.from ?? '';
    const all = waiting.filter((each) => each.from === from);
    const shown = all.slice(0, PATHS_PER_QUESTION);
    const read = all.filter(({ access }) => access === 'read').map((each) => each.path);
    const around = read.length > 0 ? folderAround(read, destinationOf(env.HOME || os.homedir())) : undefined;
    const paths = await Promise.all(
      shown.map(async (each) => ({
        ...each,
        isFolder: !isOnServer(each.path) && (await isFolder(each.path)),
      })),
    );
    const consent = await ask(pathsQuestion(from, paths, around));
    if (!consent) return false;
    const added: AllowedPath[] =
      around !== undefined && consent.isChecked ? [...shown, { from, path: around, access: 'read' }] : shown;
    await settings.update(({ allowedPaths }) => ({
      allowedPaths: added.reduce(
        (kept, one) => [...kept.filter((other) => !covers(one, other)), one],
        allowedPaths,
      ),
    }));
    return true;
  }

  #isAllowed(wanted: AllowedPath): boolean {
    return this.#options.settings.current.allowedPaths.some((allowed) => covers(allowed, wanted));
  }

  #ticketFor(wanted: AllowedPath): number {
    const key = JSON.stringify(wanted);
    const ticket = this.#tickets.get(key) ?? this.#refused.push(wanted) - 1;
    this.#tickets.set(key, ticket);
    return ticket;
  }
}
