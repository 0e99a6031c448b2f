import { run } from '../setup/commands.ts';
import { prepareLaunch, usersFolder } from '../setup/launch.ts';
import { projectRoot } from '../setup/locations.ts';
import { buildApp } from './build.ts';

export async function main(paths: string[]): Promise<void> {
  const { runtime, args, env } = await prepareLaunch(paths);
  await buildApp();
  await run([runtime.executable, projectRoot, ...args], { cwd: usersFolder, env });
}
