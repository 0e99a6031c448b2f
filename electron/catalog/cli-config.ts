import path from 'node:path';
import {
  isPublicRegistry,
  parseProviderAddress,
  type ProviderAddress,
} from '../common/addresses/provider.ts';
import { type Diagnostic, diagnosticsOf, fail } from '../common/values/diagnostics.ts';

import { type Entry, parseSettings, refuseSetting, type Setting } from './cli-config-syntax.ts';
import { cliConfigPlaces, isNullDevice } from './cli-folders.ts';
import { isFile, isFolder, namesIn, readIfPresent } from './files.ts';

export interface AddressFilter {
  /** Patterns such as `example.com/acme/*`. None means every provider. */
  readonly include: readonly string[];
  readonly exclude: readonly string[];
}

export type InstallationMethod = AddressFilter & { readonly file: string } & (
    | { readonly kind: 'direct' | 'oci_mirror' }
    /** The path is as written. A relative one starts at the workspace. */
    | { readonly kind: 'filesystem_mirror'; readonly path: string }
    | { readonly kind: 'network_mirror'; readonly url: string }
  );

export interface DevOverride {
  /** Its host is empty if none is written. */
  readonly address: ProviderAddress;
  readonly path: string;
  readonly file: string;
}

/** What `.tofurc`, `.terraformrc` and their companions say. It holds tokens, so it stays in the main process. */
export interface CliConfig {
  readonly files: string[];
  /** Absent without a `provider_installation` block: the implicit mirrors and `direct` then apply. */
  methods?: readonly InstallationMethod[];
  readonly devOverrides: DevOverride[];
  pluginCacheDir?: string;
  /** From `host` blocks: by host, the URL of each service, such as `providers.v1`. */
  readonly services: Map<string, ReadonlyMap<string, string>>;
  /** From `credentials` blocks, by host. `TF_TOKEN_` variables are not included. */
  readonly tokens: Map<string, string>;
  /** Errors. As in the CLIs, a broken file is left out and the others still count. */
  readonly problems: Diagnostic[];
}

const PATTERN = /^(?:(?:[^/*\s]+\/)?[^/*\s]+\/(?:[^/*\s]+|\*)|(?:(?:[^/*\s]+|\*)\/)?\*\/\*)$/;

/** A pattern without a host stands for either CLI's own registry. */
function matches(pattern: string, { host, namespace, type }: ProviderAddress): boolean {
  const [wantedType, wantedNamespace, wantedHost] = pattern.toLowerCase().split('/').toReversed();
  return (
    [type, '*'].includes(wantedType ?? '') &&
    [namespace, '*'].includes(wantedNamespace ?? '') &&
    (wantedHost === undefined ? isPublicRegistry(host) : [host, '*'].includes(wantedHost))
  );
}

/** Whether an installation method serves this full address. Exclusion wins. */
export function admits({ include, exclude }: AddressFilter, address: ProviderAddress): boolean {
  const named = (pattern: string): boolean => matches(pattern, address);
  return (include.length === 0 || include.some(named)) && !exclude.some(named);
}

/** JSON may repeat a block by listing it. */
function bodiesOf(file: string, { key, value, line }: Entry): (readonly Entry[])[] {
  return (value.kind === 'list' ? value.items : [value]).map((item) =>
    item.kind === 'block' ? item.entries : refuseSetting(file, line, `${key} must be a block, in braces.`),
  );
}

function textOf(file: string, { key, line }: Entry, value: Setting): string {
  return value.kind === 'text' ? value.text : refuseSetting(file, line, `${key} takes text in quotes.`);
}

function methodOf(file: string, { key: kind, line }: Entry, body: readonly Entry[]): InstallationMethod {
  const required = (name: string): string => {
    const entry = body.findLast(({ key }) => key === name);
    return (
      (entry && textOf(file, entry, entry.value)) || refuseSetting(file, line, `${kind} needs a ${name}.`)
    );
  };
  const patterns = (name: string): string[] =>
    body
      .filter(({ key }) => key === name)
      .flatMap((entry) => {
        if (entry.value.kind !== 'list') refuseSetting(file, entry.line, `${name} must be a list.`);
        const texts = entry.value.items.map((item) => textOf(file, entry, item));
        const wrong = texts.find((text) => !PATTERN.test(text));
        if (wrong !== undefined)
          refuseSetting(file, entry.line, `"${wrong}" is not a pattern such as example.com/acme/*.`);
        return texts;
      });
  const shared = { file, include: patterns('include'), exclude: patterns('exclude') };
  if (kind === 'direct' || kind === 'oci_mirror') return { ...shared, kind };
  if (kind === 'filesystem_mirror') return { ...shared, kind, path: required('path') };
  if (kind === 'network_mirror') return { ...shared, kind, url: required('url') };
  return refuseSetting(
    file,
    line,
    `"${kind}" is none of dev_overrides, filesystem_mirror, network_mirror, oci_mirror and direct.`,
  );
}

function addInstallation(config: CliConfig, file: string, block: Entry): void {
  if (config.methods) refuseSetting(file, block.line, 'only one provider_installation block is allowed.');
  const entries = bodiesOf(file, block).flat();
  const overrides = entries
    .filter(({ key }) => key === 'dev_overrides')
    .flatMap((entry) => bodiesOf(file, entry).flat())
    .map((entry) => ({
      address:
        parseProviderAddress(entry.key) ??
        refuseSetting(file, entry.line, `"${entry.key}" is not a provider address.`),
      path: textOf(file, entry, entry.value),
      file,
    }));
  config.methods = entries
    .filter(({ key }) => key !== 'dev_overrides')
    .flatMap((entry) => bodiesOf(file, entry).map((body) => methodOf(file, entry, body)));
  config.devOverrides.push(...overrides);
}

function addEntry(config: CliConfig, file: string, entry: Entry, env: NodeJS.ProcessEnv): void {
  const inside = (outer: Entry): Entry[] => bodiesOf(file, outer).flat();
  if (entry.key === 'provider_installation') addInstallation(config, file, entry);
  if (entry.key === 'plugin_cache_dir') {
    config.pluginCacheDir ||= textOf(file, entry, entry.value).replace(
      /\$(?:\{(\w+)\}|(\w+))/g,
      (_, braced?: string, bare?: string) => env[braced ?? bare ?? ''] ?? '',
    );
  }
  for (const host of entry.key === 'credentials' ? inside(entry) : []) {
    const token = inside(host).findLast(({ key }) => key === 'token');
    if (token) config.tokens.set(host.key.toLowerCase(), textOf(file, token, token.value));
  }
  for (const host of entry.key === 'host' ? inside(entry) : []) {
    const services = inside(host)
      .filter(({ key }) => key === 'services')
      .flatMap(inside)
      .flatMap(({ key, value }) => (value.kind === 'text' ? [[key, value.text] as const] : []));
    config.services.set(host.key.toLowerCase(), new Map(services));
  }
}

async function usualFiles(env: NodeJS.ProcessEnv): Promise<string[]> {
  const { files, folders } = cliConfigPlaces(env);
  const present = await Promise.all(files.map(isFile));
  const folder = folders[(await Promise.all(folders.map(isFolder))).indexOf(true)];
  const companions = folder ? (await namesIn(folder)).map((name) => path.join(folder, name)) : [];
  return [
    ...files.filter((_, index) => present[index]).slice(0, 1),
    ...companions.filter((file) => /\.tfrc(?:\.json)?$/.test(file)),
  ];
}

async function contentOf(file: string): Promise<string> {
  if (isNullDevice(file)) return '';
  return (await readIfPresent(file)) ?? fail('CLI configuration not found', `There is no file ${file}.`);
}

/** Reads the files that OpenTofu would, which include Terraform's. Never rejects. */
export async function readCliConfig(env: NodeJS.ProcessEnv): Promise<CliConfig> {
  const named = env.TF_CLI_CONFIG_FILE || env.TERRAFORM_CONFIG;
  const config: CliConfig = {
    files: named ? [path.resolve(named)] : await usualFiles(env),
    devOverrides: [],
    pluginCacheDir: env.TF_PLUGIN_CACHE_DIR || undefined,
    services: new Map(),
    tokens: new Map(),
    problems: [],
  };
  for (const file of config.files) {
    try {
      for (const entry of parseSettings(await contentOf(file), file)) addEntry(config, file, entry, env);
    } catch (error) {
      // A range would be taken for a place in the workspace.
      config.problems.push(...diagnosticsOf(error).map((problem) => ({ ...problem, range: undefined })));
    }
  }
  return config;
}
