import type { CommonOptions } from '../options.ts';
import { addCommand, BINARY_HELP, type Definitions, repeatable, WITH_SECRETS_OPTION } from './command.ts';

export interface RecordOptions extends CommonOptions {
  readonly dir: string;
  readonly provider?: readonly string[];
  readonly withSecrets?: boolean;
}

export interface CallsOptions {
  readonly call?: readonly string[];
  readonly json?: boolean;
}

export interface ReplayOptions extends CommonOptions {
  readonly provider?: string;
  readonly sendChanges?: boolean;
  readonly ignore?: readonly string[];
  readonly json?: boolean;
}

export const defineRecordingCommands: Definitions = (program, terminal, finish) => {
  addCommand(program, 'record', 'run Terraform or OpenTofu, and save its calls to the providers')
    .usage('[options] <file> -- <command...>')
    .argument('<file>', 'the recording to write')
    .argument('<command...>', 'such as: tofu apply')
    .option('--dir <dir>', 'the workspace folder, where the command runs', '.')
    .option('--provider <name>', 'record only this provider (repeatable)', repeatable)
    .option(...WITH_SECRETS_OPTION)
    .action(async (file: string, command: string[], options: RecordOptions) => {
      finish(await (await import('../commands/record.ts')).record(terminal, file, command, options));
    });

  addCommand(program, 'calls', 'list the calls of a recording, without the provider')
    .argument('<file>', 'a recording')
    .option('--call <n>', 'show this call in full (repeatable)', repeatable)
    .option('--json', 'print JSON, without secrets')
    .action(async (file: string, options: CallsOptions) => {
      finish(await (await import('../commands/calls.ts')).calls(terminal, file, options));
    });

  addCommand(program, 'replay', "send a recording's calls to another build; exit with 2 if an answer differs")
    .argument('<file>', 'a recording')
    .argument('<binary>', BINARY_HELP)
    .option(
      '--provider <name>',
      "the recorded provider that it stands for, if the binary's own name does not tell",
    )
    .option('--send-changes', 'also send the calls that change remote objects; no state records what they do')
    .option(
      '--ignore <name>',
      'a field or attribute that may differ, such as id or random_pet.id (repeatable)',
      repeatable,
    )
    .option('--json', 'print JSON, without secrets')
    .action(async (file: string, binary: string, options: ReplayOptions) => {
      finish(await (await import('../commands/replay.ts')).replay(terminal, file, binary, options));
    });
};
