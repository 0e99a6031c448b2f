import fs from 'node:fs';
import path from 'node:path';
import { temporaryFolder } from '../support/folders.ts';
import { actionsOf, openProject } from './engine.testing.ts';

export const block = (header: string, ...lines: string[]) => `${header} {\n${lines.join('\n')}\n}\n`;
export const lifecycle = (...lines: string[]) => block('lifecycle', ...lines);
export const data = (name: string, ...lines: string[]) =>
  block(`resource "terraform_data" "${name}"`, ...lines);
export const output = (name: string, value: string, ...lines: string[]) =>
  block(`output "${name}"`, `value = ${value}`, ...lines);
export const call = (name: string, ...lines: string[]) =>
  block(`module "${name}"`, 'source = "./m"', ...lines);
export const moved = (from: string, to: string) => block('moved', `from = ${from}`, `to = ${to}`);
export const removed = (from: string, destroy: boolean) =>
  block('removed', `from = ${from}`, lifecycle(`destroy = ${destroy}`));
export const condition = (kind: string, test: string) =>
  block(kind, `condition = ${test}`, 'error_message = "No."');

/** Reads `other.tfstate`, which every workspace here starts with. */
export const reader = (name: string, ...lines: string[]) =>
  block(
    `data "terraform_remote_state" "${name}"`,
    'backend = "local"',
    'config = { path = "other.tfstate" }',
    ...lines,
  );

/** A workspace of the built-in provider, which starts no process. `child` is the module that `call` calls. */
export function builtinProject(root: string, child = '') {
  const other = {
    version: 4,
    terraform_version: '1.11.5',
    serial: 1,
    lineage: 'other',
    outputs: {},
    resources: [],
  };
  const folder = temporaryFolder({
    'main.tf': root,
    'm/main.tf': child,
    'other.tfstate': JSON.stringify(other),
  });
  const opened = openProject({ folder, pluginDirs: [] });
  return {
    ...opened,
    folder,
    writeChild: (text: string) => fs.writeFileSync(path.join(folder, 'm/main.tf'), text),
    /** What a plan would do, as `create module.m.a`: without the types, and without what stays as it is. */
    planned: async (settings?: Parameters<typeof opened.project.plan>[0]) =>
      Object.entries(actionsOf(await opened.project.plan(settings)))
        .filter(([, action]) => action !== 'no-op')
        .map(([id, action]) => `${action} ${id.replace(/(data\.)?terraform_(data|remote_state)\./, '')}`)
        .sort(),
  };
}
