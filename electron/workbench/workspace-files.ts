import { printJson } from '../common/json/json.ts';
import { typeToJson } from '../common/json/type-json.ts';
import type { Diagnostic } from '../common/values/diagnostics.ts';
import { valueKey } from '../common/values/equality.ts';
import { typeOf } from '../common/values/value.ts';
import type { Parse } from '../language/config/files.ts';
import { loadConfiguration, type LoadOptions } from '../language/config/load.ts';
import type { Configuration } from '../language/config/model.ts';
import { collectInputs, type Input } from '../language/variables/inputs.ts';

/** All that the user wrote, as it is on disk at one moment. */
export interface WorkspaceFiles {
  readonly configuration: Configuration;
  readonly inputs: ReadonlyMap<string, Input>;
  /** The names that variable files set although nothing declares them. */
  readonly undeclaredInputs: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
  /** What is wrong with the variables' values, which validation does not ask for. */
  readonly inputDiagnostics: readonly Diagnostic[];
  /** Stands for the paths outside the folder that were allowed. */
  readonly reachStamp?: string;
}

export async function readWorkspace(options: LoadOptions, parse?: Parse): Promise<WorkspaceFiles> {
  const { folder, reach, env = process.env, variables = [] } = options;
  const reachStamp = reach?.stamp();
  const { configuration, diagnostics } = await loadConfiguration(options, parse);
  const inputs = await collectInputs(configuration.root, { folder, reach, env, variables });
  return {
    configuration,
    diagnostics,
    inputs: inputs.values,
    undeclaredInputs: inputs.undeclared,
    inputDiagnostics: inputs.diagnostics,
    reachStamp,
  };
}

function differingKey<Item>(
  a: ReadonlyMap<string, Item>,
  b: ReadonlyMap<string, Item>,
  describe: (item: Item) => string,
): string | undefined {
  const described = (item: Item | undefined): string | undefined =>
    item === undefined ? undefined : describe(item);
  return [...a.keys(), ...b.keys()].find((key) => described(a.get(key)) !== described(b.get(key)));
}

/** The first thing that was edited, in words. */
export function whatWasEdited(before: WorkspaceFiles, now: WorkspaceFiles): string | undefined {
  const file = differingKey(before.configuration.sources, now.configuration.sources, (text) => text);
  if (file !== undefined) return file;
  if (before.configuration.statePath !== now.configuration.statePath) return 'The selected workspace';
  const variable = differingKey(
    before.inputs,
    now.inputs,
    ({ value }) => printJson(typeToJson(typeOf(value))) + valueKey(value),
  );
  return variable === undefined ? undefined : `The value of var.${variable}`;
}

/** For work that remembers its failures too, one of which may be a path that has been allowed since. */
export function whatChanged(before: WorkspaceFiles, now: WorkspaceFiles): string | undefined {
  const allowed = before.reachStamp === now.reachStamp ? undefined : 'The list of allowed paths';
  return whatWasEdited(before, now) ?? allowed;
}
