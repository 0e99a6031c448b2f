import fs from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { readOwnFile, writeOwnFile } from '../../catalog/own-file.ts';
import { type Diagnostic, diagnosticsOf } from '../../common/values/diagnostics.ts';
import { attempt } from '../../state/private-files.ts';
import { whileEditing } from '../../workspace/edit-lock.ts';
import { ownFolder } from '../../workspace/own-folders.ts';
import { createQueue } from '../../workspace/queue.ts';

const settingsSchema = z.object({
  /** Newest first. */
  recent: z.array(z.object({ kind: z.enum(['folder', 'binary']), path: z.string() })),
  /** Real paths. */
  trustedFolders: z.array(z.string()),
  /** Every provider binary that this user opened by hand. */
  openedBinaries: z.array(z.string()),
  /** The types of the providers that the window may operate. */
  allowedProviders: z.array(z.string()).default([]),
  /** Where a workspace, or the settings for a state file, may reach beyond it. Real paths. */
  allowedPaths: z
    .array(z.object({ from: z.string(), path: z.string(), access: z.enum(['read', 'write']) }))
    .default([]),
  window: z
    .object({
      bounds: z.object({ x: z.int(), y: z.int(), width: z.int().positive(), height: z.int().positive() }),
      maximized: z.boolean(),
      zoom: z.number().min(-8).max(8),
    })
    .optional()
    .catch(undefined),
  /** The window's own: pane sizes, favourites and the like. */
  preferences: z.record(z.string(), z.json()).default({}),
});

export type Settings = z.infer<typeof settingsSchema>;

const DEFAULTS: Settings = {
  recent: [],
  trustedFolders: [],
  openedBinaries: [],
  allowedProviders: [],
  allowedPaths: [],
  preferences: {},
};

const FORMAT = {
  version: 1,
  shape: settingsSchema,
  advice:
    'It holds the recent items, what you have trusted and allowed, and the window’s layout. It is left as it is: until you mend or delete it, changes to those last only while this window is open.',
};

/** Read afresh for each change, since several windows share the file. */
export class SettingsFile {
  readonly #file: string;
  readonly #inTurn = createQueue();
  #current = DEFAULTS;
  /** Why the file cannot be read. It is then never written. */
  #problems: readonly Diagnostic[] = [];
  /** False once a write has failed: changes then last for this run. */
  #usesFile = true;

  constructor(env: NodeJS.ProcessEnv) {
    this.#file = path.join(ownFolder('config', env), 'settings.json');
  }

  get current(): Settings {
    return this.#current;
  }

  load(): Promise<Settings> {
    return this.#inTurn(() => this.#read());
  }

  async problems(): Promise<readonly Diagnostic[]> {
    await this.load();
    return this.#problems;
  }

  update(change: (settings: Settings) => Partial<Settings>): Promise<void> {
    return this.#inTurn(async () => {
      await attempt(fs.mkdir(path.dirname(this.#file), { recursive: true }));
      await whileEditing(this.#file, async () => {
        const settings = await this.#read();
        this.#current = { ...settings, ...change(settings) };
        if (this.#usesFile && this.#problems.length === 0)
          await writeOwnFile(this.#file, FORMAT, this.#current).catch(() => (this.#usesFile = false));
      });
    });
  }

  async #read(): Promise<Settings> {
    if (!this.#usesFile) return this.#current;
    try {
      this.#current = (await readOwnFile(this.#file, FORMAT)) ?? this.#current;
      this.#problems = [];
    } catch (error) {
      this.#problems = diagnosticsOf(error);
    }
    return this.#current;
  }
}

const RECENT_LIMIT = 12;

export function withRecent({ recent }: Settings, item: Settings['recent'][number]): Pick<Settings, 'recent'> {
  return { recent: [item, ...recent.filter((other) => other.path !== item.path)].slice(0, RECENT_LIMIT) };
}

export const including = (paths: readonly string[], added: string): string[] => [
  ...new Set([...paths, added]),
];
