import { isJsonObject, printJson } from '../../common/json/json.ts';
import { REHEARSAL_STEPS, verdictOf } from '../../common/upgrades/rehearsal.ts';
import { rehearse as runRehearsal } from '../../workbench/upgrades/rehearse.ts';
import { rehearsalJson } from '../../workbench/upgrades/upgrade-json.ts';
import { binaryArgument } from '../binary-argument.ts';
import type { RehearseOptions } from '../definitions/upgrades.ts';
import { validationJson } from '../diagnostic-json.ts';
import { reportFailure } from '../diagnostic-text.ts';
import { watchInterrupts } from '../interrupts.ts';
import { rehearsalLines } from '../rehearsal-text.ts';
import { sourceReader } from '../source-quote.ts';
import { styled } from '../styled.ts';
import type { Terminal } from '../terminal.ts';
import { projectOptions } from '../workspace.ts';

export async function rehearse(
  terminal: Terminal,
  folder: string,
  given: string,
  options: RehearseOptions,
): Promise<number> {
  const { out, err } = terminal;
  const { pluginDir, old, provider, parallelism } = options;
  const workspace = await projectOptions(folder, options);
  const read = sourceReader(workspace.folder);
  try {
    const rehearsed = await runRehearsal({
      ...workspace,
      binary: await binaryArgument(given, pluginDir),
      oldBinary: old === undefined ? undefined : await binaryArgument(old, pluginDir),
      provider,
      parallelism,
      signal: watchInterrupts(terminal).signal,
      onStep: (step) => err.print([], [[styled(`${REHEARSAL_STEPS[step]}…`, 'dim')]]),
    }).finally(() => err.print([]));
    if (options.json) {
      const json = rehearsalJson(rehearsed, (diagnostics) => {
        const validation = validationJson(diagnostics, read);
        return (isJsonObject(validation) && validation.get('diagnostics')) || [];
      });
      out.printJson(printJson(json));
    } else out.print(rehearsalLines(rehearsed, read, out.width));
    return ['breaks', 'inconclusive'].includes(verdictOf(rehearsed.view)) ? 1 : 0;
  } catch (error) {
    reportFailure(terminal, error, read);
    return 1;
  }
}
