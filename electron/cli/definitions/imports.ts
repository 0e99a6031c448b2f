import { InvalidArgumentError } from 'commander';
import type { WorkspaceOptions } from '../options.ts';
import { AUTO_APPROVE_OPTION, type Definitions } from './command.ts';
import { addWorkspaceCommand } from './workspace.ts';

export interface ImportOptions extends WorkspaceOptions {
  readonly from: string;
  readonly autoApprove?: boolean;
  readonly configOnly?: boolean;
  readonly dryRun?: boolean;
  /** In seconds. */
  readonly timeout?: number;
}

function seconds(text: string): number {
  if (!/^[1-9]\d{0,5}$/.test(text))
    throw new InvalidArgumentError('It must be a whole number of seconds, 1 or more.');
  return Number(text);
}

export const defineImportCommands: Definitions = (program, terminal, finish) => {
  addWorkspaceCommand(program, 'import', 'write configuration for existing objects, and import them')
    .requiredOption('--from <file>', 'rows of type, name and id, as CSV, TSV or JSON; - for standard input')
    .option(...AUTO_APPROVE_OPTION)
    .option('--config-only', 'write import blocks, and leave the state alone')
    .option('--dry-run', 'give the verdicts, and write nothing')
    .option(
      '--timeout <seconds>',
      'give up a row whose provider is silent for this long (default: 120)',
      seconds,
    )
    .option('--json', 'print JSON; it holds sensitive values')
    .action(async (folder: string, options: ImportOptions) => {
      finish(await (await import('../commands/import.ts')).importRows(terminal, folder, options));
    });
};
