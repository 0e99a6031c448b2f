import { type Command, packageCommand, run } from '../setup/commands.ts';
import { withDisplay } from '../setup/system.ts';
import { buildApp, buildNode } from './build.ts';
import { main as setUp } from './setup.ts';

const vitest = (...args: string[]): Command => packageCommand('vitest', 'vitest', 'run', ...args);
const playwright = (...args: string[]): Command =>
  packageCommand('@playwright/test', 'playwright', 'test', ...args);

function runnersFor(args: string[]): Command[] {
  const [first, ...rest] = args;
  if (first === undefined) return [vitest('--project=unit', '--project=e2e'), playwright()];
  if (first === 'e2e' || first === 'parity') return [vitest(`--project=${first}`, ...rest)];
  if (first === 'window') return [playwright(...rest)];
  return [/e2e[\\/]window|\.spec\.ts/.test(first) ? playwright(...args) : vitest(...args)];
}

/** Arguments: none for all but the parity suite, or `unit`, `e2e`, `window`, `parity` or a path, and then the runner's own. */
export async function main(args: string[]): Promise<void> {
  // Unit tests need neither tools nor a build.
  if (args[0] === 'unit') return run(vitest('--project=unit', ...args.slice(1)));
  await setUp();
  await buildNode();
  await buildApp();
  for (const runner of runnersFor(args)) await run(withDisplay(runner));
}
