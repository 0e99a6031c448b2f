import path from 'node:path';
import { optionally } from './commands.ts';
import { type ElectronRuntime, installElectron } from './electron.ts';
import { prepareSystem, requireRealDisplay } from './system.ts';
import { exampleProviders, mirrorOf } from './tools.ts';
import { install, isInstalled } from './toolset.ts';

export interface Launch {
  runtime: ElectronRuntime;
  /** What follows the app's folder on Electron's command line. */
  args: string[];
  env: NodeJS.ProcessEnv;
}

/** npm runs scripts in the project's folder, and keeps the folder where the user typed in INIT_CWD. */
export const usersFolder = process.env.INIT_CWD ?? process.cwd();

/** Installs what the window and its example need, and says how to start it on the user's arguments. */
export async function prepareLaunch(usersArgs: readonly string[]): Promise<Launch> {
  const runtime = await installElectron();
  await prepareSystem(runtime, { virtualDisplay: false });
  await optionally('The example will say which providers it lacks.', () => install(exampleProviders));
  requireRealDisplay();

  // Editors built on Electron leave ELECTRON_RUN_AS_NODE set in their terminals.
  const env: NodeJS.ProcessEnv = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  if (isInstalled(exampleProviders)) {
    env.PWB_PLUGIN_PATH = [env.PWB_PLUGIN_PATH, mirrorOf(exampleProviders)]
      .filter(Boolean)
      .join(path.delimiter);
  }
  const args = usersArgs.map((arg) => (arg.startsWith('-') ? arg : path.resolve(usersFolder, arg)));
  return { runtime, args: [...runtime.flags, ...args], env };
}
