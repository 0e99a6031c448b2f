import path from 'node:path';
import { run } from '../setup/commands.ts';
import { installElectron } from '../setup/electron.ts';
import { prepareSystem, withDisplay } from '../setup/system.ts';

/** Renders assets/icon.png and assets/icons/ from assets/icon.svg. */
export async function main(): Promise<void> {
  const runtime = await installElectron();
  await prepareSystem(runtime, { virtualDisplay: true });
  await run(withDisplay([runtime.executable, path.join('scripts', 'render-icon.js'), ...runtime.flags]));
}
