import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { fail, messageOf } from '../../common/values/diagnostics.ts';
import { RunRecorder } from '../../workbench/debugging/run-recorder.ts';
import type { RecordOptions } from '../definitions/recordings.ts';
import { reportDiagnostics } from '../diagnostic-text.ts';
import type { VariableArgument } from '../options.ts';
import { recordedInto } from '../recording.ts';
import { sourceReader } from '../source-quote.ts';
import type { Terminal } from '../terminal.ts';
import { projectOptions } from '../workspace.ts';

/** The CLI's own `-var` and `-var-file`, whose sensitive values have to be masked. */
function variablesIn(args: readonly string[]): VariableArgument[] {
  return args.flatMap((arg, index): VariableArgument[] => {
    const [, flag, given = args[index + 1] ?? ''] = /^--?(var|var-file)(?:=(.*))?$/s.exec(arg) ?? [];
    if (flag === 'var-file') return [{ file: given }];
    const [, name, text] = (flag && /^([^=]+)=(.*)$/s.exec(given)) || [];
    return name === undefined || text === undefined ? [] : [{ name, text }];
  });
}

async function run(
  [program = '', ...args]: readonly string[],
  cwd: string,
  variable: string,
): Promise<number> {
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, TF_REATTACH_PROVIDERS: variable },
    stdio: 'inherit',
  });
  // The command needs its providers until it has saved its state. A terminal has already sent it Ctrl-C.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.on(signal, () => (signal !== 'SIGINT' || !process.stdin.isTTY) && child.kill(signal));
  const [code]: unknown[] = await once(child, 'exit').catch((error: unknown) =>
    fail(`Cannot run ${program}`, messageOf(error)),
  );
  return typeof code === 'number' ? code : 1;
}

/** Exits as the command does. */
export async function record(
  terminal: Terminal,
  file: string,
  command: readonly string[],
  { dir, pluginDir, provider: providers, withSecrets = false }: RecordOptions,
): Promise<number> {
  if (command.some((word) => /^--?chdir=/.test(word)))
    fail(
      'The providers would start in the wrong folder',
      'Give the folder to pwb with --dir, in place of -chdir.',
    );
  const { folder, pluginDirs, variables } = await projectOptions(dir, {
    pluginDir,
    variables: variablesIn(command),
  });
  const label = [path.basename(command[0] ?? ''), command.slice(1).find((word) => /^[a-z]+$/.test(word))]
    .join(' ')
    .trim();
  return recordedInto(terminal, file, withSecrets, async (calls) => {
    const recorder = await RunRecorder.start({
      folder,
      pluginDirs,
      variables,
      env: process.env,
      calls,
      providers,
      label,
    });
    try {
      return await run(command, folder, recorder.variable);
    } finally {
      await recorder.close();
      reportDiagnostics(terminal, recorder.problems, sourceReader(folder));
    }
  });
}
