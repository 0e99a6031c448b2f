import fs from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { OPENTOFU_REGISTRY, TERRAFORM_REGISTRY } from '../../common/addresses/provider.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { type Base, checkReach, type Reach, type Visit } from '../../workspace/reach.ts';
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
type Manifest = ReadonlyMap<string, z.infer<typeof RECORD>>;

export const RUN_INIT = 'Run "tofu init" or "terraform init" in this folder to install it.';

const MAX_LINKS = 40;
const LOCAL = /^\.\.?[/\\]/;
const REGISTRY = /^(?:([^/:]+\.[^/:]+(?::\d+)?)\/)?([\w-]+\/[\w-]+\/[a-z\d]+)(\/\/.*)?$/;
const CODE_HOST = /^(?:github\.com|bitbucket\.org)\//;

async function readManifest(dataFolder: string, reach: Reach | undefined): Promise<Manifest> {
  const manifest = await readJsonRecord(path.join(dataFolder, 'modules', 'modules.json'), MANIFEST, reach);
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

/**
 * The CLIs put a link's target in place of the link, keeping a relative path relative. That shows in
 * `path.module`, and decides where the module's own "../" leads.
 */
async function followLinks(workspaceFolder: string, folder: string): Promise<string> {
  const partsOf = (text: string): string[] => text.replaceAll('\\', '/').split('/');
  let followed = folder.startsWith('/') ? '/' : '.';
  const remaining = partsOf(folder);
  for (let links = 0, part = remaining.shift(); part !== undefined; part = remaining.shift()) {
    const next = path.posix.join(followed, part);
    const target = await fs.readlink(path.resolve(workspaceFolder, next)).catch(() => undefined);
    if (target === undefined) followed = next;
    // A loop of links is reported when the folder is opened.
    else if (++links > MAX_LINKS) return folder;
    else {
      const { root } = path.parse(target);
      if (root) followed = partsOf(root).join('/');
      remaining.unshift(...partsOf(target.slice(root.length)));
    }
  }
  return followed;
}

export interface CallSite {
  readonly call: CallBlock;
  /** The names of the calls from the root, with this one. */
  readonly names: readonly string[];
  readonly callerFolder: string;
  readonly scope: Scope;
}

interface Disk {
  manifest(): Promise<Manifest>;
  followLinks(folder: string): Promise<string>;
  check(folder: string, visit: Visit): void;
}

async function locateModule({ call, names, callerFolder, scope }: CallSite, disk: Disk): Promise<string> {
  const subject = { range: call.source?.range ?? call.range };
  const source =
    staticString(call.source, 'source', scope) || fail('Invalid module source', 'It is empty.', subject);
  const version = staticString(call.version, 'version', scope);
  const bounds = call.version && version !== undefined ? parseBounds(version, call.version) : undefined;
  if (bounds && !isRegistrySource(source)) {
    fail('Invalid module version', 'Only a module from a registry has versions. Remove "version".', subject);
  }
  const what = `The module ${JSON.stringify(source)}`;
  const withinReach = (folder: string): string => {
    disk.check(folder, { ...subject, what, access: 'read' });
    return folder;
  };
  if (LOCAL.test(source)) {
    const folder = path.posix.join(callerFolder, source.replaceAll('\\', '/'));
    return withinReach(await disk.followLinks(folder));
  }
  const record = (await disk.manifest()).get(names.join('.'));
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
  return withinReach(path.posix.join(record.Dir.replaceAll('\\', '/'), '.'));
}

/** Finds the folders of called modules, as `path.module` gives them. The locator throws `DiagnosticError`. */
export function moduleLocator(
  { folder: workspaceFolder, reach }: Base,
  dataFolder: string,
): (site: CallSite) => Promise<string> {
  let manifest: Promise<Manifest> | undefined;
  const followed = new Map<string, string>();
  const disk: Disk = {
    manifest: () => (manifest ??= readManifest(dataFolder, reach)),
    check: (folder, visit) => checkReach(reach, path.resolve(workspaceFolder, folder), visit),
    async followLinks(folder) {
      const target = followed.get(folder) ?? (await followLinks(workspaceFolder, folder));
      followed.set(folder, target);
      return target;
    },
  };
  return (site) => locateModule(site, disk);
}
