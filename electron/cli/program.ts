import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { defineDriftCommands } from './definitions/drift.ts';
import { defineImportCommands } from './definitions/imports.ts';
import { defineInstallCommands } from './definitions/installs.ts';
import { defineProviderCommands } from './definitions/providers.ts';
import { defineRecordingCommands } from './definitions/recordings.ts';
import { defineSchemaCommands } from './definitions/schema.ts';
import { defineUpgradeCommands } from './definitions/upgrades.ts';
import { defineWorkspaceCommands } from './definitions/workspace.ts';
import type { Channel, Terminal } from './terminal.ts';

const DEFINITIONS = [
  defineWorkspaceCommands,
  defineImportCommands,
  defineDriftCommands,
  defineSchemaCommands,
  defineUpgradeCommands,
  defineRecordingCommands,
  defineProviderCommands,
  defineInstallCommands,
];

const writeTo = (channel: Channel) => (text: string) =>
  channel.print(
    text
      .replace(/\n$/, '')
      .split('\n')
      .map((line) => [line]),
  );

/** `finish` gets the exit status of the command that ran. */
export function createProgram(terminal: Terminal, finish: (status: number) => void): Command {
  const program = new Command('pwb')
    .description('Provider Workbench: operate Terraform and OpenTofu providers directly.')
    .version(manifest.version, '-v, --version', 'print the version')
    .helpOption('-h, --help', 'print this help')
    .helpCommand(false)
    .configureHelp({
      subcommandTerm: (command) => `${command.name()} ${command.usage().replace('[options]', '').trim()}`,
    })
    .configureOutput({ writeOut: writeTo(terminal.out), writeErr: writeTo(terminal.err) })
    .showHelpAfterError('(add --help for usage)')
    .exitOverride();
  for (const define of DEFINITIONS) define(program, terminal, finish);
  // Else the CLIs' `-var` would be taken for `-v`, and succeed. It comes last, since commands would inherit it.
  return program.enablePositionalOptions();
}
