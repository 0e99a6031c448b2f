import { type Command, InvalidArgumentError, Option } from 'commander';
import type {
  ApplyOptions,
  CommonOptions,
  PlanOptions,
  VariableArgument,
  WorkspaceOptions,
} from '../options.ts';
import {
  addCommand,
  AUTO_APPROVE_OPTION,
  type Definitions,
  repeatable,
  WITH_SECRETS_OPTION,
  withCacheOption,
} from './command.ts';

function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('It must be a whole number, 1 or more.');
  return Number(text);
}

export function addWorkspaceCommand(program: Command, name: string, description: string): Command {
  const command = withCacheOption(addCommand(program, name, description));
  const variables: VariableArgument[] = [];
  return command
    .argument('[dir]', 'the workspace folder', '.')
    .option('--var <name=value>', 'set an input variable (repeatable)')
    .option('--var-file <file>', 'set input variables from a file (repeatable)')
    .option('--parallelism <n>', 'the most operations to run at once (default: 10)', positiveInteger)
    .setOptionValue('variables', variables)
    .on('option:var-file', (file: string) => variables.push({ file }))
    .on('option:var', (assignment: string) => {
      const [, variable, text] = /^([^=]+)=(.*)$/s.exec(assignment) ?? [];
      // The argument may be a secret, so the message does not repeat it.
      if (variable === undefined || text === undefined) command.error('error: --var takes NAME=VALUE');
      else variables.push({ name: variable.trim(), text });
    });
}

function addPlanningCommand(program: Command, name: string, description: string): Command {
  return addWorkspaceCommand(program, name, description)
    .addOption(new Option('--destroy', 'destroy every object in state').conflicts(['refreshOnly', 'replace']))
    .addOption(
      new Option('--refresh-only', 'only bring state in line with the real objects').conflicts('replace'),
    )
    .option('--replace <address>', 'replace this object even if it has not changed (repeatable)', repeatable)
    .option(
      '--target <address>',
      'limit to this resource or module and what it needs (repeatable)',
      repeatable,
    )
    .option(
      '--record <file>',
      'save every call to the providers, for "pwb calls", "pwb replay" and the window',
    )
    .option(...WITH_SECRETS_OPTION);
}

export const defineWorkspaceCommands: Definitions = (program, terminal, finish) => {
  withCacheOption(addCommand(program, 'open', 'open the window on a folder, a provider binary, or both'))
    .argument(
      '[path...]',
      'a workspace folder, provider binaries, or a plan, state or recording; switches for Electron go after --',
    )
    .action(async (paths: string[], options: CommonOptions) => {
      // The window inherits it.
      if (options.cache === false) process.env.PWB_NO_CACHE = '1';
      finish(await (await import('../commands/open.ts')).open(paths, options));
    });

  addWorkspaceCommand(program, 'validate', 'check the configuration, without reaching anything remote')
    .option('--json', 'print JSON, as "tofu validate -json" does')
    .action(async (folder: string, options: WorkspaceOptions) => {
      finish(await (await import('../commands/validate.ts')).validate(terminal, folder, options));
    });

  addPlanningCommand(program, 'plan', 'show what an apply would change')
    .option('--json', 'print JSON, as "tofu show -json" does for a plan; it holds sensitive values')
    .option('--detailed-exitcode', 'exit with 2 if there are changes')
    .action(async (folder: string, options: PlanOptions) => {
      finish(await (await import('../commands/plan.ts')).plan(terminal, folder, options));
    });

  addPlanningCommand(program, 'apply', 'plan, ask, and make the changes')
    .option(...AUTO_APPROVE_OPTION)
    .action(async (folder: string, options: ApplyOptions) => {
      finish(await (await import('../commands/apply.ts')).apply(terminal, folder, options));
    });
};
