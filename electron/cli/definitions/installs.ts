import { Option } from 'commander';
import type { InstallFlags } from '../commands/install.ts';
import { addCommand, type Definitions, WORKSPACE_HELP } from './command.ts';

export const defineInstallCommands: Definitions = (program, terminal, finish) => {
  addCommand(program, 'install', 'install a provider, or all that a workspace lacks')
    .argument('[source]', 'an address such as hashicorp/random, a local name, or a ./folder')
    .argument('[constraint]', 'a version, or a constraint such as "~> 3.6"')
    .option('--dir <dir>', WORKSPACE_HELP)
    .option('--upgrade', 'take the newest version that fits, whatever the lock file selects')
    .addOption(new Option('--list', 'list the versions on offer, and install nothing').conflicts('upgrade'))
    .action(async (source: string | undefined, constraint: string | undefined, flags: InstallFlags) =>
      finish(await (await import('../commands/install.ts')).install(terminal, { source, constraint }, flags)),
    );
};
