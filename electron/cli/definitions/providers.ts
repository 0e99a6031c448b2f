import type { Command } from 'commander';
import type * as Commands from '../commands/providers.ts';
import { addGroup, AUTO_APPROVE_OPTION, type Definitions, WORKSPACE_HELP } from './command.ts';

export const defineProviderCommands: Definitions = (program, terminal, finish) => {
  const run =
    (name: keyof typeof Commands) =>
    async (...given: unknown[]): Promise<void> => {
      const command = given.at(-1) as Command;
      finish(
        await (
          await import('../commands/providers.ts')
        )[name](terminal, command.args, command.optsWithGlobals()),
      );
    };
  const folder = ['[dir]', WORKSPACE_HELP] as const;
  const provider = ['<provider>', 'a local name or a source address'] as const;
  const binary = [
    '--binary <path>',
    'an executable or a zip file (default: the one that was found)',
  ] as const;

  const providers = addGroup(
    program,
    'providers',
    'list the providers on this machine, or choose among them',
  ).usage('[options] [dir | command]');
  providers
    .command('list', { isDefault: true })
    .description('list the providers, and what a workspace resolves to (the default); takes --json')
    .argument(...folder)
    .option('--json', 'print JSON')
    .action(run('list'));
  providers
    .command('use')
    .description('run a binary in this workspace, whatever its address or the lock file say')
    .argument(...provider)
    .argument(...folder)
    .option(...binary)
    .action(run('use'));
  providers
    .command('forget')
    .description('undo "use", or the opening of a binary in this workspace')
    .argument(...provider)
    .argument(...folder)
    .action(run('forget'));
  providers
    .command('lock')
    .description("record a package's version and hash in the lock file")
    .argument(...provider)
    .argument(...folder)
    .option(...binary)
    .action(run('lock'));
  providers
    .command('replace')
    .description('replace a provider address in state and in required_providers, with a backup')
    .argument('<from>', 'the address in use')
    .argument('<to>', 'the new address')
    .argument(...folder)
    .option('--state-only', 'leave the configuration alone')
    .option(...AUTO_APPROVE_OPTION)
    .action(run('replace'));
  providers
    .command('add-folder')
    .description('search this folder from now on, here and in the window')
    .argument('<folder>')
    .action(run('addSearchFolder'));
  providers
    .command('remove-folder')
    .description('no longer search an added folder')
    .argument('<folder>')
    .action(run('removeSearchFolder'));
};
