import { installElectron } from '../setup/electron.ts';
import { prepareSystem } from '../setup/system.ts';
import { motoServer, oldProviders, referenceTools } from '../setup/tools.ts';
import { install } from '../setup/toolset.ts';

/** Installs everything that the tests run. */
export async function main(): Promise<void> {
  await prepareSystem(await installElectron(), { virtualDisplay: true });
  for (const toolset of [referenceTools, oldProviders, motoServer]) await install(toolset);
}
