// The commands and their options. Each command's code loads only when it runs.
import { Command, InvalidArgumentError, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import type {
  ApplyOptions,
  CommonOptions,
  PlanOptions,
  SchemaOptions,
  VariableArgument,
  WorkspaceOptions,
} from './options.ts';
import type { Channel, Terminal } from './terminal.ts';

const repeatable = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value];

function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('It must be a whole number, 1 or more.');
  return Number(text);
}

function addCommand(program: Command, name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .option(
      '--plugin-dir <dir>',
      'look for providers here, and not in the usual places (repeatable)',
      repeatable,
    );
}

function addWorkspaceCommand(program: Command, name: string, description: string): Command {
  const command = addCommand(program, name, description);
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
    );
}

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
    .configureOutput({ writeOut: writeTo(terminal.out), writeErr: writeTo(terminal.err) })
    .showHelpAfterError('(add --help for usage)')
    .exitOverride();

  addCommand(program, 'open', 'open the window on a folder, a provider binary, or both')
    .argument('[path...]', 'a workspace folder, provider binaries; switches for Electron go after --')
    .action(async (paths: string[], options: CommonOptions) => {
      finish(await (await import('./commands/open.ts')).open(paths, options));
    });

  addCommand(program, 'schema', "list a provider's types, or describe one")
    .argument('<binary>', 'a provider binary; with --plugin-dir, also a name such as hashicorp/random')
    .option('--type <name>', 'only this resource, data source or function')
    .option('--json', 'print JSON, as "tofu providers schema -json" does')
    .action(async (binary: string, options: SchemaOptions) => {
      finish(await (await import('./commands/schema.ts')).schema(terminal, binary, options));
    });

  addWorkspaceCommand(program, 'validate', 'check the configuration, without reaching anything remote')
    .option('--json', 'print JSON, as "tofu validate -json" does')
    .action(async (folder: string, options: WorkspaceOptions) => {
      finish(await (await import('./commands/validate.ts')).validate(terminal, folder, options));
    });

  addPlanningCommand(program, 'plan', 'show what an apply would change')
    .option('--json', 'print JSON, as "tofu show -json" does for a plan; it holds sensitive values')
    .option('--detailed-exitcode', 'exit with 2 if there are changes')
    .action(async (folder: string, options: PlanOptions) => {
      finish(await (await import('./commands/plan.ts')).plan(terminal, folder, options));
    });

  addPlanningCommand(program, 'apply', 'plan, ask, and make the changes')
    .option('--auto-approve', 'do not ask')
    .action(async (folder: string, options: ApplyOptions) => {
      finish(await (await import('./commands/apply.ts')).apply(terminal, folder, options));
    });

  return program;
}
