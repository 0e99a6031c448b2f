import { countOf } from '../../common/changes/describe.ts';
import { printJson } from '../../common/json/json.ts';
import { type Diagnostic, diagnosticsOf, isError } from '../../common/values/diagnostics.ts';
import { validationJson } from '../diagnostic-json.ts';
import { reportDiagnostics } from '../diagnostic-text.ts';
import { watchInterrupts } from '../interrupts.ts';
import type { WorkspaceOptions } from '../options.ts';
import { withProgress } from '../progress.ts';
import { sourceReader } from '../source-quote.ts';
import { type Line, styled } from '../styled.ts';
import type { Terminal } from '../terminal.ts';
import { openProject } from '../workspace.ts';

async function check(
  terminal: Terminal,
  folder: string,
  options: WorkspaceOptions,
): Promise<readonly Diagnostic[]> {
  const project = await openProject(folder, options);
  const { signal } = watchInterrupts(terminal);
  try {
    const found = await withProgress(terminal.err, { title: 'Validating', recorded: false }, () =>
      project.validate({ signal }),
    );
    if (signal.aborted) throw new Error('Validation was cancelled');
    return found;
  } finally {
    await project.close();
  }
}

function verdict(errors: number, warnings: number): Line {
  const counts = [errors && countOf(errors, 'error'), warnings && countOf(warnings, 'warning')]
    .filter(Boolean)
    .join(' and ');
  return errors > 0
    ? [styled('The configuration has ', 'bold'), styled(counts, 'red', 'bold'), '.']
    : [styled('The configuration is valid', 'green', 'bold'), counts ? `, with ${counts}.` : '.'];
}

export async function validate(
  terminal: Terminal,
  folder: string,
  options: WorkspaceOptions,
): Promise<number> {
  // With --json, whatever goes wrong must arrive as JSON too.
  const diagnostics = await check(terminal, folder, options).catch(diagnosticsOf);
  const errors = diagnostics.filter(isError).length;
  const read = sourceReader(folder);
  if (options.json) terminal.out.printJson(printJson(validationJson(diagnostics, read), '  '));
  else {
    reportDiagnostics(terminal, diagnostics, read);
    terminal.out.print([verdict(errors, diagnostics.length - errors)]);
  }
  return errors > 0 ? 1 : 0;
}
