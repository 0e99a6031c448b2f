import { run } from '../setup/commands.ts';
import { withDisplay } from '../setup/system.ts';
import { buildApp } from './build.ts';
import { main as setUp } from './setup.ts';

export async function main(): Promise<void> {
  await setUp();
  await buildApp();
  await run(withDisplay([process.execPath, '--import=tsx', 'scripts/screenshots.ts']));
}
