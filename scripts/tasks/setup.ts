import { installElectron } from '../setup/electron.ts';
import { prepareSystem } from '../setup/system.ts';
import { motoServer, oldProviders, postgresServer, referenceTools, vaultServer } from '../setup/tools.ts';
import { install } from '../setup/toolset.ts';

/** Installs everything that the tests run. */
export async function main(): Promise<void> {
  await prepareSystem(await installElectron(), { virtualDisplay: true });
  for (const toolset of [referenceTools, oldProviders, motoServer, vaultServer, postgresServer])
    await install(toolset);
}
