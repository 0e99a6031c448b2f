import fs from 'node:fs/promises';
import path from 'node:path';
import type { Plan as InnerPlan } from '../common/changes/plan.ts';
import type { ProgressEvent } from '../common/changes/progress.ts';
import { fail } from '../common/values/diagnostics.ts';
import { dynamicType } from '../common/values/type.ts';
import { isWhollyKnown, objectValue, type Value } from '../common/values/value.ts';
import type { Project } from '../workbench/project.ts';
import { checkPath, type Expected } from './arguments.ts';
import { valueFromPlain } from './from-plain.ts';
import { importRows } from './import-rows.ts';
import { plainDiagnostics, reporting, reportingWith, succeeded } from './outcomes.ts';
import { plainPlan } from './plain-plan.ts';
import { toAttributes } from './to-plain.ts';
import type {
  ApplyOptions,
  ImportOptions,
  OpenWorkspaceOptions,
  Plan,
  PlanOptions,
  Progress,
  Workspace,
} from './workspace-types.ts';

const MODES = ['normal', 'destroy', 'refresh-only'];

const OPEN_OPTIONS: Expected<OpenWorkspaceOptions> = {
  pluginDirs: 'an array of strings',
  env: 'a plain object',
  variableFiles: 'an array of strings',
  variables: 'a plain object',
  cache: 'true or false',
};
const RUN_OPTIONS = { signal: 'an AbortSignal', parallelism: 'a positive whole number' } as const;
const APPLY_OPTIONS: Expected<ApplyOptions> = { ...RUN_OPTIONS, onProgress: 'a function' };
const PLAN_OPTIONS: Expected<PlanOptions> = {
  ...APPLY_OPTIONS,
  mode: 'a string',
  replace: 'an array of strings',
  targets: 'an array of strings',
};
const IMPORT_OPTIONS: Expected<ImportOptions> = {
  ...RUN_OPTIONS,
  configOnly: 'true or false',
  dryRun: 'true or false',
};

function variableFromPlain(name: string, plain: unknown): { name: string; value: Value } {
  const value = valueFromPlain(`variables.${name}`, plain, dynamicType);
  if (!isWhollyKnown(value)) fail('Invalid value', `variables.${name}: a variable cannot be unknown`);
  return { name, value };
}

function plainProgress({ id, step, kind: status }: Exclude<ProgressEvent, { kind: 'stopping' }>): Progress {
  const [, address = id, deposed] = /^(.*) \(deposed ([^)]*)\)$/s.exec(id) ?? [];
  return { address, ...(deposed !== undefined && { deposed }), step, status };
}

/** What the caller's listener throws must not cut an apply short, so it becomes a warning. */
function runSettings({
  signal,
  parallelism,
  onProgress,
}: ApplyOptions): Omit<ApplyOptions, 'onProgress'> & { onProgress: (event: ProgressEvent) => void } {
  return {
    signal,
    parallelism,
    onProgress(event) {
      try {
        if (event.kind !== 'stopping') onProgress?.(plainProgress(event));
      } catch (error) {
        process.emitWarning(error instanceof Error ? error : String(error));
      }
    },
  };
}

function withPlainValues(project: Project): Workspace {
  const plans = new WeakMap<Plan, InnerPlan>();
  let isClosed = false;
  const opened = (): Project => (isClosed ? fail('The workspace is closed') : project);
  return {
    validate: (options) =>
      reporting(options, async () => ({
        diagnostics: plainDiagnostics(await opened().validate({ signal: options?.signal })),
      })),

    plan: (options = {}) =>
      reportingWith(PLAN_OPTIONS, options, async () => {
        const { mode = 'normal', replace, targets } = options;
        if (!MODES.includes(mode))
          fail(
            'Invalid argument',
            `options.mode: ${JSON.stringify(mode)} is not one of ${MODES.join(', ')}.`,
          );
        // An empty list is what a filter leaves, and must not come to mean everything.
        if (targets?.length === 0)
          fail('Invalid argument', 'options.targets: the list is empty. To plan everything, leave it out.');
        const plan = await project.plan({ mode, replace, targets, ...runSettings(options) });
        const plain = plainPlan(plan);
        plans.set(plain, plan);
        return plain;
      }),

    apply: (plain, options = {}) =>
      reportingWith(APPLY_OPTIONS, options, async () => {
        const plan =
          plans.get(plain) ?? fail('Unknown plan', "Pass the very object that this workspace's plan() gave.");
        const { diagnostics, counts, cancelled, outputs } = await project.apply(plan, runSettings(options));
        return succeeded(
          { diagnostics },
          { counts, cancelled, outputs: toAttributes(objectValue(outputs)) ?? {} },
        );
      }),

    import: (rows, options = {}) =>
      reportingWith(IMPORT_OPTIONS, options, () => importRows(opened(), rows, options)),

    close() {
      isClosed = true;
      return project.close();
    },
  };
}

/** Opens a folder of `.tf` files. Providers start when a call needs them; call `close` when done. */
export function openWorkspace(folder: string, options: OpenWorkspaceOptions = {}): Promise<Workspace> {
  return reportingWith(OPEN_OPTIONS, options, async () => {
    checkPath('folder', folder);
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
