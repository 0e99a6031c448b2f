import path from 'node:path';
import { z } from 'zod';
import { OPENTOFU_REGISTRY, TERRAFORM_REGISTRY } from '../../common/addresses/provider.ts';
import { fail } from '../../common/values/diagnostics.ts';
import type { Scope } from '../expressions/scope.ts';
import { readJsonRecord } from './data-folder.ts';
import type { CallBlock } from './module-call.ts';
import { staticString } from './static-scope.ts';
import { meetsBounds, parseBounds } from './version-constraint.ts';

const RECORD = z.object({
  Key: z.string(),
  Source: z.string(),
  Version: z.string().optional(),
  Dir: z.string(),
});
const MANIFEST = z.object({ Modules: z.array(RECORD).nullish() });

/** What a CLI's init installed, by the names of the calls that lead to each module, joined by dots. */
export type Manifest = ReadonlyMap<string, z.infer<typeof RECORD>>;

export const RUN_INIT = 'Run "tofu init" or "terraform init" in this folder to install it.';

const LOCAL = /^\.\.?[/\\]/;
const REGISTRY = /^(?:([^/:]+\.[^/:]+(?::\d+)?)\/)?([\w-]+\/[\w-]+\/[a-z\d]+)(\/\/.*)?$/;
const CODE_HOST = /^(?:github\.com|bitbucket\.org)\//;

export async function readManifest(dataFolder: string): Promise<Manifest> {
  const manifest = await readJsonRecord(path.join(dataFolder, 'modules', 'modules.json'), MANIFEST);
  return new Map(manifest?.Modules?.map((record) => [record.Key, record]));
}

const isRegistrySource = (source: string): boolean => REGISTRY.test(source) && !CODE_HOST.test(source);

/** Init records a source in its long form. This gives one text for all the spellings of a source. */
function canonicalSource(source: string): string {
  if (isRegistrySource(source)) {
    const [, host = OPENTOFU_REGISTRY, name = '', inner = ''] = REGISTRY.exec(source) ?? [];
    return path.posix.join(
      host.toLowerCase().replace(TERRAFORM_REGISTRY, OPENTOFU_REGISTRY),
      name,
      inner,
      '.',
    );
  }
  const [location = '', query = ''] = source.split('?');
  const bare = location
    .replace(/^\w+::/, '')
    .replace(/^\w+:\/\//, '')
    .replace(/^([\w.-]+@[\w.-]+):(?!\d+\/)/, '$1/')
    .replace(/^([^/]+)\.(s3[\w.-]*\.amazonaws\.com)\//, '$2/$1/')
    .replace(/^s3[.-]/, 's3-')
    .replace(/\.git(?=\/|$)/, '');
  const parameters = new URLSearchParams(query);
  parameters.sort();
  return `${path.posix.join(bare, '.')}?${parameters.toString()}`;
}

export interface CallSite {
  readonly call: CallBlock;
  /** The names of the calls from the root, with this one. */
  readonly names: readonly string[];
  readonly callerFolder: string;
  readonly scope: Scope;
}

/** The folder of a called module, relative to the workspace unless init recorded otherwise. Throws `DiagnosticError`. */
export async function locateModule(site: CallSite, manifest: () => Promise<Manifest>): Promise<string> {
  const { call, names, callerFolder, scope } = site;
  const subject = { range: call.source?.range ?? call.range };
  const source =
    staticString(call.source, 'source', scope) || fail('Invalid module source', 'It is empty.', subject);
  const version = staticString(call.version, 'version', scope);
  const bounds = call.version && version !== undefined ? parseBounds(version, call.version) : undefined;
  if (bounds && !isRegistrySource(source)) {
    fail('Invalid module version', 'Only a module from a registry has versions. Remove "version".', subject);
  }
  if (LOCAL.test(source)) return path.posix.join(callerFolder, source.replaceAll('\\', '/'), '.');
  const record = (await manifest()).get(names.join('.'));
  if (!record) {
    const hint =
      /[.:]/.test(source) || isRegistrySource(source) ? '' : ' A local path starts with "./" or "../".';
    fail('Module not installed', `Provider Workbench does not download modules. ${RUN_INIT}${hint}`, subject);
  }
  if (canonicalSource(record.Source) !== canonicalSource(source)) {
    fail('Module source has changed', `The installed module came from another source. ${RUN_INIT}`, subject);
  }
  if (bounds && !meetsBounds(record.Version ?? '', bounds)) {
    const detail = `The installed version (${record.Version ?? 'none'}) does not meet "${version}". ${RUN_INIT}`;
    fail('Module version requirements have changed', detail, subject);
  }
  return path.posix.join(record.Dir.replaceAll('\\', '/'), '.');
}
