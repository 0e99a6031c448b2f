import { countOf, describeApplyCounts } from '../../common/changes/describe.ts';
import { changesSomething, destroysObject, type Plan, planHasChanges } from '../../common/changes/plan.ts';
import { fail, hasErrors } from '../../common/values/diagnostics.ts';
import { reportDiagnostics } from '../diagnostic-text.ts';
import { asOperation } from '../operation.ts';
import type { ApplyOptions } from '../options.ts';
import { outputLines } from '../plan-text.ts';
import { withProgress } from '../progress.ts';
import { readLine } from '../read-line.ts';
import { spaced, styled } from '../styled.ts';
import type { Terminal } from '../terminal.ts';
import { inWorkspace, type Workspace } from '../workspace.ts';
import { showPlan } from './plan.ts';

const AT_RISK =
  'Finished objects are saved, but those still in progress may exist without being in state. The next plan names them.';

async function approved({ terminal, interrupts }: Workspace, { changes }: Plan): Promise<boolean> {
  const destroyed = changes.filter(({ action }) => destroysObject(action)).length;
  await terminal.out.flush();
  terminal.err.print([[]]);
  terminal.err.prompt([
    destroyed > 0 ? styled(`This destroys ${countOf(destroyed, 'object')}. `, 'red', 'bold') : '',
    styled('Apply this plan? ', 'bold'),
    'Type "yes" to go ahead:',
  ]);
  const answer = await readLine(interrupts.signal);
  if (answer === undefined) terminal.err.print([[]]);
  return answer?.trim() === 'yes';
}

async function carryOut(workspace: Workspace, plan: Plan, options: ApplyOptions): Promise<number> {
  const { terminal, project, interrupts, read } = workspace;
  interrupts.atRisk = AT_RISK;
  if (plan.changes.some(changesSomething)) terminal.err.print([[]]);
  const { diagnostics, counts, cancelled, outputs } = await withProgress(
    terminal.err,
    { title: 'Applying', recorded: true },
    (onProgress) =>
      asOperation('apply', options, () =>
        project.apply(plan, { parallelism: options.parallelism, signal: interrupts.signal, onProgress }),
      ),
  );
  terminal.out.print([[]]);
  reportDiagnostics(terminal, diagnostics, read);
  const done = `${describeApplyCounts(counts)}.`;
  if (cancelled || hasErrors(diagnostics)) {
    terminal.out.print([[styled(`Apply ${cancelled ? 'stopped' : 'failed'}: `, 'red', 'bold'), done]]);
    return 1;
  }
  terminal.out.print(spaced([[[styled('Apply complete: ', 'green', 'bold'), done]], outputLines(outputs)]));
  return 0;
}

export function apply(terminal: Terminal, folder: string, options: ApplyOptions): Promise<number> {
  if (!options.autoApprove && !process.stdin.isTTY) {
    fail(
      'Apply needs approval',
      'There is no terminal to ask on. Add --auto-approve to apply without being asked.',
    );
  }
  return inWorkspace(terminal, folder, options, async (workspace) => {
    const plan = await showPlan(workspace, options);
    // A plan without changes is applied too: that saves what the refresh found.
    const asks = !options.autoApprove && planHasChanges(plan);
    if ((asks && !(await approved(workspace, plan))) || workspace.interrupts.signal.aborted) {
      terminal.err.print([[styled('Apply cancelled. ', 'yellow', 'bold'), 'Nothing was changed.']]);
      return 1;
    }
    return carryOut(workspace, plan, options);
  });
}
