import fs from 'node:fs/promises';
import type { Handlers } from '../../common/contract/contract.ts';
import { PATH_USES, pathsIn, type PathUse, takesPaths } from '../../common/contract/path-arguments.ts';
import type { Method } from '../../common/contract/requests.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { isUnchangedSince } from './stamps.ts';

/** What is missing is reported by whatever tries to use it. */
const realPath = (file: string): Promise<string | undefined> => fs.realpath(file).catch(() => undefined);

/**
 * The paths that the window may name: those that the user gave, and those that the main process offered.
 * A grant is for one path, spelt one way. It does not cover what lies in a folder, whose programs need trust.
 */
export class PathGrants {
  /** Where each path led when it was granted. */
  readonly #targets: Readonly<Record<PathUse, Map<string, Promise<string | undefined>>>> = {
    read: new Map(),
    open: new Map(),
    fill: new Map(),
  };

  readonly #grantedAt = new Map<string, number>();
  readonly #chosen = new Set<string>();

  /** Whether the page has had anything opened or read. */
  wasUsed = false;

  /** It counts at once, for calls that arrive before it settles too. */
  async grant(use: PathUse, ...files: readonly string[]): Promise<void> {
    const granting = files.map((file) => {
      const target = realPath(file);
      this.#targets[use].set(file, target);
      this.#grantedAt.set(file, Date.now());
      if (use === 'open') this.#targets.read.set(file, target);
      return target;
    });
    await Promise.all(granting);
  }

  /** For what the user has just named to be opened, in a way that the page cannot imitate. */
  grantChosen(...files: readonly string[]): Promise<void> {
    for (const file of files) this.#chosen.add(file);
    return this.grant('open', ...files);
  }

  /** Whether opening this is the user's own doing. It says so once, since the page may open it again. */
  takeChoice(file: string): boolean {
    return this.#chosen.delete(file);
  }

  /** Whether the file is still as the user gave it. The page can edit one that lies in the workspace. */
  isAsGranted(file: string): Promise<boolean> {
    return isUnchangedSince(this.#grantedAt.get(file) ?? 0, file);
  }

  /** The same handlers, each refusing a path that is not granted for what it does with it. */
  guard(handlers: Handlers): Handlers {
    const guarded = Object.entries(handlers as Record<string, (request: unknown) => unknown>).flatMap(
      ([name, handle]) => {
        const method = name as Method;
        const use = PATH_USES[method];
        if (use === 'listed' || use === 'granting' || !takesPaths(method)) return [];
        const checked = (request: unknown): Promise<unknown> =>
          this.#check(use, pathsIn(method, request)).then(() => handle(request));
        return [[method, checked] as const];
      },
    );
    return { ...handlers, ...Object.fromEntries(guarded) };
  }

  async #check(use: PathUse | undefined, files: readonly string[]): Promise<void> {
    for (const file of files) {
      // Nothing is asked of the disk about any other path: on Windows, that alone can reach a server.
      const target = use && this.#targets[use].get(file);
      if (!target) fail(`${file} was not opened by you`, 'Choose it in a dialog, or drop it on the window.');
      this.wasUsed = true;
      const [then, now] = await Promise.all([target, realPath(file)]);
      if (now !== undefined && now !== then)
        fail(`${file} has changed since you chose it`, `It now leads to ${now}. Choose it again.`);
    }
  }
}
