import fs from 'node:fs/promises';
import path from 'node:path';
import type { Plan as InnerPlan } from '../common/changes/plan.ts';
import type { ProgressEvent } from '../common/changes/progress.ts';
import { errorDiagnostic, fail, hasErrors } from '../common/values/diagnostics.ts';
import { dynamicType } from '../common/values/type.ts';
import { isWhollyKnown, objectValue, type Value } from '../common/values/value.ts';
import type { Project } from '../workbench/project.ts';
import { valueFromPlain } from './from-plain.ts';
import { importRows } from './import-rows.ts';
import { plainDiagnostics, reporting, succeeded } from './outcomes.ts';
import { plainPlan } from './plain-plan.ts';
import { toAttributes } from './to-plain.ts';
import type { OpenWorkspaceOptions, Plan, RunOptions, Workspace } from './workspace-types.ts';

const MODES = ['normal', 'destroy', 'refresh-only'];

function variableFromPlain(name: string, plain: unknown): { name: string; value: Value } {
  const value = valueFromPlain(`variables.${name}`, plain, dynamicType);
  if (!isWhollyKnown(value)) fail('Invalid value', `variables.${name}: a variable cannot be unknown`);
  return { name, value };
}

/** What the caller's listener throws must not cut an apply short, so it becomes a warning. */
function runSettings({
  signal,
  parallelism,
  onProgress,
}: RunOptions): Omit<RunOptions, 'onProgress'> & { onProgress: (event: ProgressEvent) => void } {
  if (parallelism !== undefined && !(Number.isInteger(parallelism) && parallelism > 0)) {
    fail('Invalid parallelism', `It must be a positive whole number, not ${parallelism}.`);
  }
  return {
    signal,
    parallelism,
    onProgress(event) {
      try {
        if (event.kind !== 'stopping')
          onProgress?.({ address: event.id, step: event.step, status: event.kind });
      } catch (error) {
        process.emitWarning(error instanceof Error ? error : String(error));
      }
    },
  };
}

function withPlainValues(project: Project): Workspace {
  const plans = new WeakMap<Plan, InnerPlan>();
  return {
    validate: (options) =>
      reporting(options, async () => ({
        diagnostics: plainDiagnostics(await project.validate({ signal: options?.signal })),
      })),

    plan: (options = {}) =>
      reporting(options, async () => {
        const { mode = 'normal', replace, targets } = options;
        if (!MODES.includes(mode))
          fail('Invalid mode', `${JSON.stringify(mode)} is not one of ${MODES.join(', ')}.`);
        const plan = await project.plan({ mode, replace, targets, ...runSettings(options) });
        const plain = plainPlan(plan);
        plans.set(plain, plan);
        return plain;
      }),

    apply: (plain, options = {}) =>
      reporting(options, async () => {
        const plan =
          plans.get(plain) ?? fail('Unknown plan', "Pass the very object that this workspace's plan() gave.");
        const { diagnostics, counts, cancelled, outputs } = await project.apply(plan, runSettings(options));
        const unexplained = cancelled && !hasErrors(diagnostics);
        const reasons = unexplained ? [errorDiagnostic('Cancelled', 'What had been applied is saved.')] : [];
        return succeeded(
          { diagnostics: [...diagnostics, ...reasons] },
          { counts, cancelled, outputs: toAttributes(objectValue(outputs)) ?? {} },
        );
      }),

    import: (rows, options = {}) => reporting(options, () => importRows(project, rows, options)),

    close: () => project.close(),
  };
}

/** Opens a folder of `.tf` files. Providers start when a call needs them; call `close` when done. */
export function openWorkspace(folder: string, options: OpenWorkspaceOptions = {}): Promise<Workspace> {
  return reporting({}, async () => {
    const stats = await fs.stat(folder).catch(() => undefined);
    if (!stats?.isDirectory()) fail('Workspace not found', `${folder} is not a folder.`);
    const values = Object.entries(options.variables ?? {}).filter(([, plain]) => plain !== undefined);
    const variables = [
      ...(options.variableFiles ?? []).map((file) => ({ file })),
      ...values.map(([name, plain]) => variableFromPlain(name, plain)),
    ];
    // Loaded here, so that a program that only opens providers does not wait for the engine.
    const { Project } = await import('../workbench/project.ts');
    const pluginDirs = options.pluginDirs?.map((directory) => path.resolve(directory));
    return withPlainValues(
      new Project({
        folder: path.resolve(folder),
        pluginDirs,
        env: options.env,
        cache: options.cache,
        variables,
      }),
    );
  });
}
