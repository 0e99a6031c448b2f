import { packageCommand, run } from '../setup/commands.ts';
import { prepareLaunch } from '../setup/launch.ts';

export async function main(paths: string[]): Promise<void> {
  const { runtime, args, env } = await prepareLaunch(paths);
  await run(packageCommand('electron-vite', 'electron-vite', 'dev', '--watch', '--', ...args), {
    env: { ...env, ELECTRON_EXEC_PATH: runtime.executable },
  });
}
