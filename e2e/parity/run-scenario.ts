// Takes a scenario through its steps in one folder. README.md beside this file describes the format.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { capture, type Output } from '../../scripts/setup/commands.ts';
import { fixtureEnv, fixturePluginDirs } from '../support/fixture.ts';
import { temporaryFolder } from '../support/folders.ts';
import { pwb } from '../support/pwb.ts';
import { tofu } from '../support/tofu.ts';
import { pendingChanges, summarizePlan } from './plan-summary.ts';

const scenariosFolder = path.join(import.meta.dirname, 'scenarios');
type Env = Record<string, string>;

interface Tool {
  plan(flags: string[]): Promise<Output>;
  /** What a plan would still do. */
  pending(flags: string[], what: string): Promise<string[]>;
  apply(flags: string[]): Promise<Output>;
}

function toolsIn(folder: string, env: Env): Record<'pwb' | 'tofu', Tool> {
  const ours = (command: string[], flags: string[]) =>
    pwb(
      folder,
      [
        ...command,
        ...fixturePluginDirs.map((mirror) => `--plugin-dir=${mirror}`),
        ...flags.map((flag) => `-${flag}`),
      ],
      { env },
    );
  const theirs = (command: string[], flags: string[]) =>
    tofu(folder, [...command, '-no-color', '-input=false', ...flags], { env });
  const show = () => tofu(folder, ['show', '-json', '.plan'], { env });
  let initializedFor: string | undefined;
  return {
    pwb: {
      plan: (flags) => ours(['plan', '--json'], flags),
      pending: async (flags, what) => pendingChanges(succeeded(await ours(['plan', '--json'], flags), what)),
      apply: (flags) => ours(['apply', '--auto-approve'], flags),
    },
    tofu: {
      async plan(flags) {
        const sources =
          fs
            .readFileSync(path.join(folder, 'main.tf'), 'utf8')
            .match(/^\s*(source|module)\b.*/gm)
            ?.join() ?? '';
        if (sources !== initializedFor) {
          const init = await theirs(['init'], []);
          if (init.status !== 0) return init;
          initializedFor = sources;
        }
        const planned = await theirs(['plan', '-out=.plan'], flags);
        return planned.status === 0 ? show() : planned;
      },
      async pending(flags, what) {
        // Showing a plan starts every provider again, so an empty one is not shown.
        const planned = await theirs(['plan', '-out=.plan', '-detailed-exitcode'], flags);
        if (planned.status === 0) return [];
        return pendingChanges(succeeded(planned.status === 2 ? await show() : planned, what));
      },
      apply: (flags) => theirs(['apply', '-auto-approve'], flags),
    },
  };
}

function succeeded({ status, stdout, stderr }: Output, what: string): string {
  if (status !== 0) throw new Error(`${what} failed:\n${stderr || stdout}`);
  return stdout;
}

async function runScenario(name: string, serverEnv: Env, applier: 'pwb' | 'tofu'): Promise<void> {
  const scenario = path.join(scenariosFolder, name);
  const folder = temporaryFolder();
  const env = {
    ...fixtureEnv(),
    ...serverEnv,
    TF_CLI_CONFIG_FILE: fixtureEnv().TF_CLI_CONFIG_FILE,
    FIXTURE_REMOTE: temporaryFolder(),
    // Hundreds of short Go processes: collecting less often saves a quarter of their time.
    GOGC: '400',
  };
  const tools = toolsIn(folder, env);
  const checker = applier === 'pwb' ? 'tofu' : 'pwb';
  if (fs.existsSync(path.join(scenario, 'files')))
    fs.cpSync(path.join(scenario, 'files'), folder, { recursive: true });

  for (let step = 1; step === 1 || fs.existsSync(path.join(scenario, `${step}.tf`)); step++) {
    const text = fs.readFileSync(path.join(scenario, `${step}.tf`), 'utf8');
    const expected = /^# expect: (\S+)/m.exec(text)?.[1];
    const flags = /^# flags: (.+)/m.exec(text)?.[1].split(' ') ?? [];
    const script = path.join(scenario, `${step}.sh`);
    fs.writeFileSync(path.join(folder, 'main.tf'), text);
    if (fs.existsSync(script))
      succeeded(await capture(['bash', script], { cwd: folder, env }), `step ${step}: the script`);

    const reference = await tools.tofu.plan(flags);
    const ours = await tools.pwb.plan(flags);
    if (expected === 'plan-error') {
      expect({ step, tofu: reference.status, pwb: ours.status }).toEqual({ step, tofu: 1, pwb: 1 });
      expect(ours.stderr).not.toContain('Unexpected error');
      continue;
    }
    const wanted = summarizePlan(succeeded(reference, `step ${step}: tofu plan`));
    expect(summarizePlan(succeeded(ours, `step ${step}: pwb plan`)), `step ${step}`).toEqual(wanted);

    const applied = await tools[applier].apply(flags);
    if (expected === 'apply-error') expect(applied.status, `step ${step}: ${applier} apply`).toBe(1);
    else succeeded(applied, `step ${step}: ${applier} apply`);
    if (expected !== undefined) continue;
    const pending = await tools[checker].pending(
      flags.filter((flag) => !flag.startsWith('-replace')),
      `step ${step}: ${checker} plan after the apply`,
    );
    expect(pending, `after step ${step}`).toEqual([]);
  }

  succeeded(await tools[applier].apply(['-destroy']), `${applier} destroy`);
  const state = JSON.parse(fs.readFileSync(path.join(folder, 'terraform.tfstate'), 'utf8'));
  expect({ resources: state.resources, outputs: state.outputs }).toEqual({ resources: [], outputs: {} });
}

/** Declares a test for each scenario whose name matches. */
export function testScenarios(names: RegExp, serverEnv: () => Env = () => ({})): void {
  const applier = process.env.PARITY_APPLIER === 'tofu' ? 'tofu' : 'pwb';
  test.for(fs.readdirSync(scenariosFolder).filter((name) => names.test(name)))('%s', (name) =>
    runScenario(name, serverEnv(), applier),
  );
}
