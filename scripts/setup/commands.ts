import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { projectRoot } from './locations.ts';

/** A failure whose message says all there is to say: it is shown without a stack. */
export class SetupError extends Error {}

/** A command that ran on this terminal failed, and has said why itself. */
export class CommandFailed extends Error {
  constructor(readonly status: number) {
    super(`A command exited with ${status}.`);
  }
}

export type Command = readonly [program: string, ...args: string[]];

export interface Output {
  /** The exit code, or as in a shell 128 plus the number of the signal that ended the program. */
  status: number;
  stdout: string;
  stderr: string;
}

const firstParent = process.ppid;

function statusOf([code, signal]: unknown[]): number {
  return typeof code === 'number' ? code : 128 + os.constants.signals[signal as NodeJS.Signals];
}

/** Runs a command and collects what it prints. */
export async function capture([program, ...args]: Command, options: SpawnOptions = {}): Promise<Output> {
  const child = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  const [ending, stdout, stderr] = await Promise.all([
    once(child, 'close'),
    text(child.stdout),
    text(child.stderr),
  ]);
  return { status: statusOf(ending), stdout, stderr };
}

/** Runs a command silently and returns its standard output. If it fails, all it printed is the error. */
export async function runQuietly(command: Command, options?: SpawnOptions): Promise<string> {
  const { status, stdout, stderr } = await capture(command, options);
  if (status !== 0) throw new SetupError(`${command.join(' ')} failed:\n${stdout}${stderr}`.trimEnd());
  return stdout;
}

/** Runs a command on this terminal, by default in the project's folder. Ending us ends it first. */
export async function run([program, ...args]: Command, options: SpawnOptions = {}): Promise<void> {
  const child = spawn(program, args, { cwd: projectRoot, stdio: 'inherit', ...options });
  const forward = (signal: NodeJS.Signals): void => {
    // A terminal has already sent its Ctrl-C to the child, and a second one would mean "don't tidy up".
    if (signal !== 'SIGINT' || !process.stdin.isTTY) child.kill(signal);
  };
  process.on('SIGINT', forward).on('SIGTERM', forward);
  // npm signals only the shell between it and us, which dies without passing the signal on.
  const orphanWatch = setInterval(() => {
    if (process.ppid === firstParent) return;
    clearInterval(orphanWatch);
    child.kill();
  }, 500);
  try {
    const status = statusOf(await once(child, 'close'));
    if (status !== 0) throw new CommandFailed(status);
  } finally {
    clearInterval(orphanWatch);
    process.off('SIGINT', forward).off('SIGTERM', forward);
  }
}

/** The command line of a dependency's Node program. Unlike node_modules/.bin, it needs no shell on Windows. */
export function packageCommand(packageName: string, program: string, ...args: string[]): Command {
  const folder = path.join(projectRoot, 'node_modules', packageName);
  const manifest = fs.readFileSync(path.join(folder, 'package.json'), 'utf8');
  const script = (JSON.parse(manifest) as { bin: Partial<Record<string, string>> }).bin[program];
  if (!script) throw new SetupError(`The package ${packageName} has no program named ${program}.`);
  return [process.execPath, path.join(folder, script), ...args];
}

export function findOnPath(program: string): string | undefined {
  const fileName = process.platform === 'win32' ? `${program}.exe` : program;
  return (process.env.PATH ?? '')
    .split(path.delimiter)
    .filter(Boolean)
    .map((folder) => path.join(folder, fileName))
    .find((file) => fs.existsSync(file));
}

export function isRoot(): boolean {
  return process.getuid?.() === 0;
}

/** Runs a step that the task can do without: a failure is a warning. */
export async function optionally(consequence: string, step: () => Promise<unknown>): Promise<void> {
  try {
    await step();
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    console.error(`${error.message}\n${consequence}`);
  }
}
