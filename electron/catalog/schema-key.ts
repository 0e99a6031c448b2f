// What a cached schema depends on: the build of the binary, and how it is launched.
import { createHash } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import { SECRET_NAME } from '../common/launch/profile.ts';

export interface Launch {
  readonly path: string;
  /** Where the provider runs. */
  readonly cwd: string;
  /** The whole environment. */
  readonly env: NodeJS.ProcessEnv;
  /** What the user chose for this provider alone, by any names. Each entry counts, whatever it is called. */
  readonly settings?: ReadonlyMap<string, string>;
}

export interface Build {
  /** With symbolic links resolved. */
  readonly realPath: string;
  /** Differs after any change to the file. No program can set `ctime` back. */
  readonly stamp: string;
  /** False if the file could still change and keep its stamp, or cannot be read. */
  readonly isSettled: boolean;
}

/** These differ between terminals, launchers and runs, and say nothing to a provider about its schema. */
const SESSION_PREFIXES =
  'XDG_ DBUS_ SSH_ GPG_ TERM_ TMUX ITERM_ KITTY_ WEZTERM_ ALACRITTY_ KONSOLE_ GNOME_ GDK_ GTK_ GIO_ QT_ VTE_ WT_ ' +
  'VSCODE_ XPC_ __CF DESKTOP_ npm_ ELECTRON_ PWB_ TF_VAR_ TF_LOG TF_CLI_ TF_REATTACH_ DIRENV_';
const SESSION_NAMES =
  '_ PWD OLDPWD INIT_CWD SHLVL SHELL PS1 NODE EDITOR PAGER TERM COLOR COLORTERM NO_COLOR FORCE_COLOR LS_COLORS ' +
  'COLUMNS LINES STY WINDOW WINDOWID DISPLAY WAYLAND_DISPLAY XAUTHORITY SESSION_MANAGER CHROME_DESKTOP ' +
  'FC_FONTATIONS ORIGINAL_XDG_CURRENT_DESKTOP NO_AT_BRIDGE INVOCATION_ID JOURNAL_STREAM SYSTEMD_EXEC_PID TMPDIR TMP TEMP ' +
  'SESSIONNAME PROMPT PSModulePath SECURITYSESSIONID LaunchInstanceID COMMAND_MODE MallocNanoZone';
const anyOf = (words: string): string => words.replaceAll(' ', '|');
const OF_THE_SESSION = new RegExp(`^(?:${anyOf(SESSION_NAMES)})$|^(?:${anyOf(SESSION_PREFIXES)})`);
const RELATIVE_PATH = /^\.\.?(?:[/\\]|$)|^[\w.-]+(?:[/\\][\w.-]+)*\.(?:json|ya?ml|toml|hcl)$/;
/** The coarsest file systems keep times in steps of this length. */
const COARSE_TICK_MS = 2000;

/** Windows spells it `Path`. */
const isSearchPath = (name: string): boolean => name.toUpperCase() === 'PATH';

function countedValue(name: string, value: string): string {
  // Credentials rotate, and not even a digest of one should lie on disk.
  if (SECRET_NAME.test(name)) return '';
  if (!isSearchPath(name)) return value;
  // npm and npx put folders of their own in front.
  return value
    .split(path.delimiter)
    .filter((folder) => !folder.includes('node_modules'))
    .join(path.delimiter);
}

function counted(entries: Iterable<readonly [string, string | undefined]>): [string, string][] {
  return [...entries]
    .flatMap(([name, value]): [string, string][] =>
      value === undefined ? [] : [[name, countedValue(name, value)]],
    )
    .sort(([a], [b]) => (a < b ? -1 : 1));
}

/** Names the cache entry. A rebuilt binary keeps its key, and so replaces its own entry. */
export function schemaKey({ path: file, cwd, env, settings }: Launch, { realPath }: Build): string {
  const variables = counted(Object.entries(env).filter(([name]) => !OF_THE_SESSION.test(name)));
  const chosen = counted(settings ?? []);
  const usesFolder = [...variables, ...chosen].some(
    ([name, value]) => !isSearchPath(name) && RELATIVE_PATH.test(value),
  );
  // One program may be several providers, by the name that it is started under.
  const facts = [realPath, path.basename(file), variables, chosen, usesFolder && path.resolve(cwd)];
  return createHash('sha256').update(JSON.stringify(facts)).digest('hex').slice(0, 32);
}

/** Never rejects: starting a file that cannot be read gives the better message. */
export async function buildOf(file: string): Promise<Build> {
  try {
    const realPath = await fs.realpath(file);
    const { dev, ino, size, mtimeNs, ctimeNs, ctimeMs } = await fs.stat(realPath, { bigint: true });
    const isCoarse = ctimeNs % 1_000_000_000n === 0n;
    return {
      realPath,
      stamp: [realPath, dev, ino, size, mtimeNs, ctimeNs].join('\n'),
      isSettled: !isCoarse || Date.now() - Number(ctimeMs) > COARSE_TICK_MS,
    };
  } catch {
    return { realPath: file, stamp: file, isSettled: false };
  }
}

/** What a script starts can change while the script stays the same. */
export async function isScript(file: string): Promise<boolean> {
  const handle = await fs.open(file);
  try {
    return (await handle.read(Buffer.alloc(2), 0, 2, 0)).buffer.toString('latin1') === '#!';
  } finally {
    await handle.close();
  }
}
