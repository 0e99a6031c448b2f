import { capture, type Output } from '../../scripts/setup/commands.ts';
import { labEnv, tofuBinary } from './lab.ts';

export interface TofuOptions {
  /** Laid over `labEnv()`. */
  env?: NodeJS.ProcessEnv;
  /** Another CLI to run, such as `terraformBinary`. */
  binary?: string;
  /** Leaves out `QUICKER`, as a benchmark must. */
  asShipped?: boolean;
}

export interface InitOptions extends TofuOptions {
  /** Mirrors to take providers from, in place of `pluginDir`. */
  pluginDirs?: readonly string[];
}

/** The CLIs start each provider several times, and making its certificates is half of a small plan's time. */
const QUICKER = { TF_DISABLE_PLUGIN_TLS: '1', TF_LOG_SDK: 'off', GOGC: '400' };

/** Runs OpenTofu in a folder. A failure is a `status`, not an exception. */
export function tofu(folder: string, args: readonly string[], options: TofuOptions = {}): Promise<Output> {
  return capture([options.binary ?? tofuBinary, ...args], {
    cwd: folder,
    env: { ...labEnv(), ...(!options.asShipped && QUICKER), ...options.env },
  });
}

/** Runs OpenTofu and returns its standard output, or throws all it printed unless it exits with 0. */
export async function tofuOutput(
  folder: string,
  args: readonly string[],
  options?: TofuOptions,
): Promise<string> {
  const { status, stdout, stderr } = await tofu(folder, args, options);
  if (status !== 0)
    throw new Error(`tofu ${args.join(' ')} exited with ${status} in ${folder}\n${stdout}${stderr}`);
  return stdout;
}

export async function tofuInit(folder: string, options: InitOptions = {}): Promise<void> {
  const mirrors = (options.pluginDirs ?? []).map((mirror) => `-plugin-dir=${mirror}`);
  await tofuOutput(folder, ['init', '-input=false', '-no-color', ...mirrors], options);
}

/** Hands the folder over to OpenTofu, and throws its plan unless that is empty. */
export async function expectNoChanges(folder: string, options?: InitOptions): Promise<void> {
  await tofuInit(folder, options);
  await tofuOutput(folder, ['plan', '-detailed-exitcode', '-input=false', '-no-color'], options);
}
