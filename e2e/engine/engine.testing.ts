import fs from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { objectId } from '../../electron/common/addresses/resource.ts';
import type { Plan } from '../../electron/common/changes/plan.ts';
import { describeDiagnostic, hasErrors } from '../../electron/common/values/diagnostics.ts';
import { Project, type ProjectOptions } from '../../electron/workbench/project.ts';
import { fixturePluginDirs, type FixtureProtocol, fixtureWorkspace } from '../support/fixture.ts';

/** A project that is closed when the test ends, with shorthands for what most tests do. */
export function openProject(options: ProjectOptions) {
  const project = new Project(options);
  onTestFinished(() => project.close());
  const stateFile = path.join(options.folder, 'terraform.tfstate');
  const state = () => JSON.parse(fs.readFileSync(stateFile, 'utf8'));
  const tryApply = async (settings: Parameters<Project['plan']>[0] = {}) =>
    project.apply(await project.plan(settings), settings);
  return {
    project,
    stateFile,
    state,
    tryApply,
    apply: async (settings?: Parameters<Project['plan']>[0]) => {
      const result = await tryApply(settings);
      if (hasErrors(result.diagnostics))
        throw new Error(result.diagnostics.map(describeDiagnostic).join('\n'));
      return result;
    },
    /** The stored instances of the resource with that name. */
    stored: (name: string) => state().resources.find((resource) => resource.name === name)?.instances ?? [],
    write: (text: string) => fs.writeFileSync(path.join(options.folder, 'main.tf'), text),
  };
}

export function fixtureProject(
  configuration: string,
  protocol: FixtureProtocol = 6,
  settings: Record<string, string> = {},
) {
  const { folder, env, remote } = fixtureWorkspace(configuration, protocol);
  const reopen = (more: Record<string, string>) =>
    openProject({ folder, env: { ...env, ...more }, pluginDirs: fixturePluginDirs });
  /** The calls that change something, as `create a`, in the order they began. */
  const changes = () => remote.calls('create', 'update', 'delete').map(({ call, name }) => `${call} ${name}`);
  return { ...reopen(settings), folder, env, remote, reopen, changes };
}

export const thing = (name: string, ...lines: string[]) =>
  `resource "fixture_thing" "${name}" {\n${[`name = "${name}"`, ...lines].join('\n')}\n}\n`;

export const actionsOf = (plan: Plan) =>
  Object.fromEntries(
    plan.changes.map(({ address, deposed, action }) => [objectId(address, deposed), action]),
  );

export function filesHolding(folder: string, text: string): string[] {
  return fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter(
      (name) =>
        fs.statSync(path.join(folder, name)).isFile() &&
        fs.readFileSync(path.join(folder, name)).includes(text),
    );
}
