import fs from 'node:fs/promises';
import path from 'node:path';
import { fail } from '../../common/values/diagnostics.ts';
import { evaluate } from '../expressions/evaluate.ts';
import type { Scope } from '../expressions/scope.ts';
import { checkRemovals } from './address-checks.ts';
import { checkAliases, checkArguments, checkOwnProviders, checkPassedProviders } from './call-checks.ts';
import { type Declarations, readDeclarations } from './declarations.ts';
import { type Parse, parseFolder } from './files.ts';
import type { Module, ModuleCall, ProviderName } from './model.ts';
import type { CallBlock } from './module-call.ts';
import { moduleLocator, RUN_INIT } from './module-source.ts';
import { impliedRequirement, type ProviderUse } from './providers.ts';
import type { Report } from './report.ts';
import { type StaticPlace, staticScope } from './static-scope.ts';

export const MAX_MODULE_DEPTH = 64;
const MAX_MODULE_CALLS = 20_000;

export interface TreeOptions extends StaticPlace {
  readonly dataFolder: string;
  readonly report: Report;
  readonly parse: Parse;
  /** Receives the text of every file that is read. */
  readonly sources: Map<string, string>;
}

interface ReadFolder {
  readonly declarations: Declarations;
  readonly realFolder: string;
}

/** A module in its place in the tree. */
interface Node {
  readonly declarations: Declarations;
  readonly scope: Scope;
  /** From the root down to this module. */
  readonly calls: readonly CallBlock[];
  readonly realFolders: readonly string[];
}

const withoutRange = ({ range: _range, ...name }: ProviderUse): ProviderName => name;

function checkChild({ settings, imports }: Declarations, report: Report): void {
  for (const { headerRange } of [...settings.storage, ...settings.encryption]) {
    report.warn('State settings ignored', 'Only the root module says how the state is kept.', headerRange);
  }
  for (const { range } of imports) {
    report.error('Invalid import configuration', 'Import blocks belong in the root module.', range);
  }
}

function assemble(declarations: Declarations, calls: Module['calls'], call: CallBlock | undefined): Module {
  const { settings: _settings, placeholders: _placeholders, ...module } = declarations;
  if (!call) return { ...module, calls };
  const requiredProviders = new Map(module.requiredProviders);
  for (const { inChild, range } of call.passed.values()) {
    if (!requiredProviders.has(inChild.name))
      requiredProviders.set(inChild.name, impliedRequirement(inChild.name, range));
  }
  // An empty provider block gives way to the configuration that is passed in.
  const providers = new Map([...module.providers].filter(([key]) => !call.passed.has(key)));
  return { ...module, calls, requiredProviders, providers, imports: [] };
}

/** Reads the modules that the root calls, and theirs. A call whose module cannot be read is left out. */
export async function loadTree(root: Declarations, rootScope: Scope, options: TreeOptions): Promise<Module> {
  const { report, sources } = options;
  const folders = new Map<string, ReadFolder>();
  const locate = moduleLocator(options, options.dataFolder);
  let callCount = 0;

  const realFolderOf = (folder: string): Promise<string | undefined> =>
    fs.realpath(path.resolve(options.folder, folder)).catch(() => undefined);

  async function readFolder(folder: string, { source, range }: CallBlock): Promise<ReadFolder> {
    const advice = folder.includes('.terraform/') ? RUN_INIT : 'Check the path in "source".';
    const realFolder =
      (await realFolderOf(folder)) ??
      fail('Module folder not found', `There is no folder ${folder}. ${advice}`, {
        range: source?.range ?? range,
      });
    const files = await parseFolder(options, folder, options.parse).catch(() =>
      fail('Unreadable module folder', `${folder} is not a folder that can be read.`, { range }),
    );
    for (const { name, text } of files) if (text !== undefined) sources.set(name, text);
    const read = { declarations: readDeclarations(folder, files, report), realFolder };
    checkChild(read.declarations, report);
    folders.set(folder, read);
    return read;
  }

  async function loadCall(call: CallBlock, caller: Node): Promise<ModuleCall> {
    const calls = [...caller.calls, call];
    const subject = { range: call.range };
    if (calls.length > MAX_MODULE_DEPTH) {
      fail('Modules nested too deeply', `Modules may go ${MAX_MODULE_DEPTH} levels deep.`, subject);
    }
    const names = calls.map(({ name }) => name);
    const folder = await locate({
      call,
      names,
      callerFolder: caller.declarations.folder,
      scope: caller.scope,
    });
    const { declarations, realFolder } = folders.get(folder) ?? (await readFolder(folder, call));
    if (caller.realFolders.includes(realFolder)) {
      fail(
        'Module calls itself',
        `module.${names.join('.module.')} leads back to the folder "${folder}".`,
        subject,
      );
    }
    const given = checkArguments(call, declarations, report);
    checkPassedProviders(call, caller.declarations, declarations, report);
    const scope = staticScope(declarations, options, (name) => {
      const argument = given.get(name);
      return argument && evaluate(argument.expression, caller.scope);
    });
    const module = await loadNode({
      declarations,
      scope,
      calls,
      realFolders: [...caller.realFolders, realFolder],
    });
    const { source: _source, version: _version, passed, ...common } = call;
    const providers = [...passed].map(([key, { inCaller }]) => [key, withoutRange(inCaller)] as const);
    return { ...common, module, arguments: given, providers: new Map(providers) };
  }

  async function loadNode(node: Node): Promise<Module> {
    const { declarations } = node;
    const restricted = node.calls.findLast(({ repetition, dependsOn }) => repetition ?? dependsOn.length > 0);
    if (restricted) checkOwnProviders(declarations, restricted, report);
    checkAliases(declarations, node.calls.at(-1), report);
    const calls = new Map<string, ModuleCall>();
    for (const call of declarations.calls.values()) {
      if (++callCount === MAX_MODULE_CALLS + 1) {
        const detail = `A configuration may have ${MAX_MODULE_CALLS} module calls, counting those in called modules.`;
        report.error('Too many module calls', detail, call.range);
      }
      if (callCount > MAX_MODULE_CALLS || !call.source) continue;
      const loaded = await loadCall(call, node).catch((error: unknown) => report.caught(error));
      if (loaded) calls.set(call.name, loaded);
    }
    const module = assemble(declarations, calls, node.calls.at(-1));
    checkRemovals(module, report);
    return module;
  }

  const realFolders = [(await realFolderOf('.')) ?? options.folder];
  return loadNode({ declarations: root, scope: rootScope, calls: [], realFolders });
}
