import type { Command } from 'commander';
import type { Terminal } from '../terminal.ts';

/** Adds commands to the program. Their code loads only when one runs, which then gives `finish` its exit status. */
export type Definitions = (program: Command, terminal: Terminal, finish: (status: number) => void) => void;

export const repeatable = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value];

export const WORKSPACE_HELP = 'the workspace folder (default: the current one)';
export const BINARY_HELP = 'a provider binary; with --plugin-dir, also a name such as hashicorp/random@3.9.0';

export const AUTO_APPROVE_OPTION = ['--auto-approve', 'do not ask; needed without a terminal'] as const;
export const WITH_SECRETS_OPTION = ['--with-secrets', 'leave the secrets in the recording'] as const;

export function addCommand(program: Command, name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .option(
      '--plugin-dir <dir>',
      'look for providers here, and not in the usual places (repeatable)',
      repeatable,
    );
}

/** A command with commands of its own, which take its options too. */
export function addGroup(program: Command, name: string, description: string): Command {
  const group = addCommand(program, name, description).helpCommand(false);
  return group.configureHelp({
    showGlobalOptions: true,
    visibleGlobalOptions: (command) => (command === group ? [] : [...group.options]),
  });
}

/** For a command that loads schemas. It sets the option `cache`. */
export function withCacheOption(command: Command): Command {
  return command.option('--no-cache', 'ask each provider for its schema, whatever the cache holds');
}
