import { type Command, packageCommand, run } from '../setup/commands.ts';
import { withDisplay } from '../setup/system.ts';
import { buildApp, buildNode } from './build.ts';
import { main as setUp } from './setup.ts';

const vitest = (...args: string[]): Command => packageCommand('vitest', 'vitest', 'run', ...args);
const playwright = (...args: string[]): Command =>
  packageCommand('@playwright/test', 'playwright', 'test', ...args);

function runnersFor(args: string[]): Command[] {
  const [first, ...rest] = args;
  if (first === undefined) return [vitest('--project=unit', '--project=e2e'), playwright('--project=window')];
  if (first === 'slow') return [vitest('--project=slow', ...rest), playwright('--project=slow', ...rest)];
  if (first === 'e2e' || first === 'parity') return [vitest(`--project=${first}`, ...rest)];
  if (first === 'window') return [playwright('--project=window', ...rest)];
  return [/e2e[\\/]window|\.spec\.ts/.test(first) ? playwright(...args) : vitest(...args)];
}

/** Arguments: none for the first three of `unit`, `e2e`, `window`, `slow`, `parity` and `package`, or one of them, or a path; then the runner's own. */
export async function main(args: string[]): Promise<void> {
  // Unit tests need neither tools nor a build.
  if (args[0] === 'unit') return run(vitest('--project=unit', ...args.slice(1)));
  await setUp();
  // These build for themselves, as a user's commands do.
  if (args[0] === 'package')
    return run(withDisplay(playwright('--config=e2e/package/playwright.config.ts', ...args.slice(1))));
  await buildNode();
  await buildApp();
  for (const runner of runnersFor(args)) await run(withDisplay(runner));
}
