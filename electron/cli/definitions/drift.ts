import type { CommonOptions } from '../options.ts';
import { addCommand, type Definitions, withCacheOption } from './command.ts';

export interface DriftOptions extends CommonOptions {
  readonly settings?: string;
  readonly dir?: string;
  readonly json?: boolean;
  readonly detailedExitcode?: boolean;
}

export const defineDriftCommands: Definitions = (program, terminal, finish) => {
  withCacheOption(addCommand(program, 'drift', 'compare a state file with the real objects, writing nothing'))
    .argument(
      '<state-file>',
      'any version 4 state, such as the output of "tofu state pull"; - for standard input',
    )
    .option('--settings <file>', 'a file of provider blocks')
    .option('--dir <dir>', 'run the providers in this folder, and use those that it holds')
    .option('--json', 'print JSON; it holds sensitive values')
    .option('--detailed-exitcode', 'exit with 2 if there is drift')
    .action(async (file: string, options: DriftOptions) => {
      finish(await (await import('../commands/drift.ts')).drift(terminal, file, options));
    });
};
