import fs from 'node:fs';
import path from 'node:path';
import { temporaryFolder } from '../support/folders.ts';

interface Written {
  readonly type: string;
  readonly name: string;
  /** A source, under Terraform's registry unless it names a host. */
  readonly source: string;
  readonly instances: readonly object[];
  readonly [field: string]: unknown;
}

export function stateText(resources: readonly Written[], outputs: object = {}): string {
  const entries = resources.map(({ source, alias, ...resource }) => ({
    mode: 'managed',
    provider: `provider["${source.split('/').length < 3 ? 'registry.terraform.io/' : ''}${source}"]${alias ? `.${alias as string}` : ''}`,
    ...resource,
  }));
  return JSON.stringify({
    version: 4,
    terraform_version: '1.5.7',
    serial: 7,
    lineage: 'l',
    outputs,
    resources: entries,
  });
}

/** A state file alone in a new folder. */
export const stateFile = (content: string | Uint8Array): string =>
  path.join(temporaryFolder({ 'pulled.json': content }), 'pulled.json');

/** Differs once anything in the folder is made, written or removed. */
export const folderStamp = (folder: string): string[] =>
  ['.', ...fs.readdirSync(folder)].map((name) => `${name} ${fs.statSync(path.join(folder, name)).mtimeMs}`);
