import { type Plan, planHasChanges } from '../../common/changes/plan.ts';
import { printJson } from '../../common/json/json.ts';
import { planJson } from '../../workbench/plan-json.ts';
import { reportDiagnostics } from '../diagnostic-text.ts';
import { asOperation } from '../operation.ts';
import type { PlanOptions } from '../options.ts';
import { planLines } from '../plan-text.ts';
import { withProgress } from '../progress.ts';
import type { Terminal } from '../terminal.ts';
import { inWorkspace, type Workspace } from '../workspace.ts';

/** Plans, and prints the warnings and the plan. */
export async function showPlan(
  { terminal, project, interrupts, read }: Workspace,
  options: PlanOptions,
  kind: 'plan' | 'planToShow' = 'plan',
): Promise<Plan> {
  const planned = await withProgress(terminal.err, { title: 'Planning', recorded: false }, (onProgress) =>
    asOperation('plan', options, () =>
      project[kind]({
        mode: options.destroy ? 'destroy' : options.refreshOnly ? 'refresh-only' : 'normal',
        replace: options.replace,
        targets: options.target,
        parallelism: options.parallelism,
        signal: interrupts.signal,
        onProgress,
      }),
    ),
  );
  reportDiagnostics(terminal, planned.warnings, read);
  if (options.json) terminal.out.printJson(printJson(planJson(planned)));
  else terminal.out.print(planLines(planned, terminal.out.width));
  return planned;
}

export function plan(terminal: Terminal, folder: string, options: PlanOptions): Promise<number> {
  return inWorkspace(terminal, folder, options, async (workspace) => {
    const planned = await showPlan(workspace, options, 'planToShow');
    return options.detailedExitcode && planHasChanges(planned) ? 2 : 0;
  });
}
