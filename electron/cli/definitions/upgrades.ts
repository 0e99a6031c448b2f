import fs from 'node:fs';
import type { Command } from 'commander';
import type { CommonOptions, WorkspaceOptions } from '../options.ts';
import { addCommand, BINARY_HELP, type Definitions, withCacheOption } from './command.ts';
import { addWorkspaceCommand } from './workspace.ts';

export interface SchemaDiffOptions extends CommonOptions {
  readonly json?: boolean;
  readonly all?: boolean;
  readonly dir?: string;
  readonly provider?: string;
}

export interface RehearseOptions extends WorkspaceOptions {
  readonly old?: string;
  readonly provider?: string;
}

const PROVIDER_OPTION = [
  '--provider <name>',
  "the workspace's name or source for the provider, if the binary's own name does not tell",
] as const;

export const defineUpgradeCommands: Definitions = (program, terminal, finish) => {
  withCacheOption(addCommand(program, 'schema-diff', 'show what changed between two provider binaries'))
    .argument('<old>', BINARY_HELP)
    .argument('<new>', 'the binary to compare it with, named in the same way')
    .option('--dir <dir>', 'only the types and functions that this workspace uses')
    .option(...PROVIDER_OPTION)
    .option('--all', 'name every type that a change occurs in')
    .option('--json', 'print JSON')
    .action(async (old: string, current: string, options: SchemaDiffOptions) => {
      finish(await (await import('../commands/schema-diff.ts')).schemaDiff(terminal, old, current, options));
    });

  addWorkspaceCommand(program, 'rehearse', 'try a workspace with another provider binary, writing nothing')
    .usage('[options] [dir] <binary>')
    .argument('[binary]', 'the new binary; with --plugin-dir, also a name such as hashicorp/random@3.9.0')
    .option('--old <binary>', 'the old binary (default: the one that the workspace uses)')
    .option(...PROVIDER_OPTION)
    .option('--json', 'print JSON, without secrets')
    .action(async (first: string, second: string | undefined, options: RehearseOptions, command: Command) => {
      // Given alone, the folder is no binary. It is also what stands here when nothing was given.
      if (second === undefined && fs.existsSync(first) && fs.statSync(first).isDirectory())
        command.error("error: missing required argument 'binary'");
      const [folder, binary] = second === undefined ? ['.', first] : [first, second];
      finish(await (await import('../commands/rehearse.ts')).rehearse(terminal, folder, binary, options));
    });
};
