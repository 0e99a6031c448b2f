import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { type Diagnostic, DiagnosticError, isError } from '../../common/values/diagnostics.ts';
import type { Base } from '../../workspace/reach.ts';
import { collectInputs, type VariableFlag } from '../variables/inputs.ts';
import { checkImportTargets } from './address-checks.ts';
import { dataFolderOf } from './data-folder.ts';
import { type Declarations, readDeclarations } from './declarations.ts';
import { type Parse, type ParsedFile, parseFolder, parseSource, warnAboutExtensions } from './files.ts';
import type { Configuration } from './model.ts';
import { loadTree } from './module-tree.ts';
import { Report } from './report.ts';
import { DEFAULT_WORKSPACE, locateState, selectedWorkspace, STATE_FILE } from './state-location.ts';
import { staticScope } from './static-scope.ts';

export const NO_CONFIGURATION_FILES = 'No configuration files';

export interface LoadOptions extends Base {
  readonly env?: NodeJS.ProcessEnv;
  /** They matter only where a module's source or the backend uses one; their own faults are `collectInputs`'. */
  readonly variables?: readonly VariableFlag[];
}

export interface LoadedConfiguration {
  /** With errors, it holds what could be read. */
  readonly configuration: Configuration;
  readonly diagnostics: Diagnostic[];
  /** Those of the diagnostics that make `statePath` untrustworthy. */
  readonly stateProblems: Diagnostic[];
}

/** Stands for a state that cannot be located, where even the usual name may be a link out of reach. */
const NO_STATE = `${STATE_FILE}.${randomUUID()}`;

const TERRAFORM_BLOCK = /\bterraform(?:"\s*:|[ \t]*\{)/;
const STATE_SETTING =
  /(?:^|[{,])[ \t]*"?(?:backend|cloud|state_store|encryption)(?:"\s*:\s*[{[]|[ \t]*(?:\{|"\w+"|\w+[ \t]*\{))/m;

/** The errors that may hide a setting about the state. */
function hiddenStateSettings(
  files: readonly ParsedFile[],
  { settings }: Declarations,
  found: readonly Diagnostic[],
): Diagnostic[] {
  const wasRead = new Set([...settings.storage, ...settings.encryption].map(({ range }) => range.file));
  return files.flatMap(({ name, text, diagnostics }) => {
    if (text === undefined) return diagnostics;
    if (!TERRAFORM_BLOCK.test(text) || !STATE_SETTING.test(text)) return [];
    return wasRead.has(name)
      ? diagnostics
      : found.filter((fault) => isError(fault) && fault.range?.file === name);
  });
}

function checkRoot({ outputs }: Declarations, report: Report): void {
  for (const { ephemeral, range } of outputs.values()) {
    if (ephemeral)
      report.error('Invalid output configuration', "The root module's outputs cannot be ephemeral.", range);
  }
}

/** Reads a workspace folder and the modules that it calls. It never throws for bad input. */
export async function loadConfiguration(
  { folder: given, reach, env = process.env, variables = [] }: LoadOptions,
  parse: Parse = parseSource,
): Promise<LoadedConfiguration> {
  const folder = path.resolve(given);
  const dataFolder = dataFolderOf(folder, env);
  const report = new Report();
  const stateReport = new Report();
  const stateFault = (error: unknown): undefined => stateReport.caught(error);

  const listed = await parseFolder({ folder, reach }, '.', parse).catch(stateFault);
  if (listed?.length === 0)
    report.warn(NO_CONFIGURATION_FILES, `There is no .tf or .tofu file in ${folder}.`);
  await warnAboutExtensions(folder, report);
  const files = listed ?? [];
  const sources = new Map(
    files.flatMap(({ name, text }) => (text === undefined ? [] : [[name, text] as const])),
  );
  const declarations = readDeclarations('.', files, report);
  stateReport.add(hiddenStateSettings(files, declarations, report.diagnostics));
  checkRoot(declarations, report);

  const workspace =
    (await selectedWorkspace({ folder, dataFolder, env, reach }).catch(stateFault)) ?? DEFAULT_WORKSPACE;
  const place = { folder, dataFolder, workspace, env, reach };
  const mayUseVariables = declarations.calls.size > 0 || declarations.settings.storage.length > 0;
  const inputs = mayUseVariables ? await collectInputs(declarations, { ...place, variables }) : undefined;
  const scope = staticScope(declarations, place, (name) => {
    // A default must not stand in for a value that could not be read.
    if (inputs?.diagnostics.some(isError)) throw new DiagnosticError(inputs.diagnostics);
    return inputs?.values.get(name)?.value;
  });
  const statePath = await locateState(declarations.settings, scope, place, stateReport).catch(stateFault);
  const root = await loadTree(declarations, scope, { ...place, report, sources, parse });
  checkImportTargets(root, declarations.imports, report);

  const stateProblems = stateReport.diagnostics;
  report.add(stateProblems);
  return {
    configuration: {
      root,
      workspace,
      statePath: statePath ?? path.join(folder, reach ? NO_STATE : STATE_FILE),
      sources,
      reach,
    },
    diagnostics: report.diagnostics,
    stateProblems,
  };
}
