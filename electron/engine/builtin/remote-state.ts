import { attributeSchema, blockSchema } from '../../common/schema/build.ts';
import type { Schema } from '../../common/schema/schema.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { attributeStep } from '../../common/values/path.ts';
import { dynamicType, stringType } from '../../common/values/type.ts';
import { attributeOf, isMapping, objectValue, type Value } from '../../common/values/value.ts';
import { checkStateReach, DEFAULT_WORKSPACE, statePathOf } from '../../language/config/state-location.ts';
import { peekState } from '../../state/store.ts';
import type { Base } from '../../workspace/reach.ts';

export const remoteState: Schema = {
  version: 0,
  block: blockSchema({
    backend: attributeSchema(stringType, { required: true, description: 'Only "local" can be read.' }),
    config: attributeSchema(dynamicType, { optional: true, description: 'Its "path" or "workspace_dir".' }),
    defaults: attributeSchema(dynamicType, {
      optional: true,
      description: 'For outputs that the state lacks.',
    }),
    workspace: attributeSchema(stringType, { optional: true, description: 'The named workspace to read.' }),
    outputs: attributeSchema(dynamicType, { computed: true, description: "The state's root outputs." }),
  }),
};

const SETTINGS = ['path', 'workspace_dir'];

function textOf(object: Value, name: string): string | undefined {
  const value = attributeOf(object, name);
  return value.kind === 'string' ? value.value : undefined;
}

function entriesOf(config: Value, name: string): ReadonlyMap<string, Value> {
  const value = attributeOf(config, name);
  if (isMapping(value)) return value.entries;
  if (value.kind === 'null' || value.kind === 'unknown') return new Map();
  return fail('Incorrect value type', `"${name}" must be an object.`, { path: [attributeStep(name)] });
}

export function validateRemoteState(config: Value): void {
  const backend = textOf(config, 'backend');
  if (backend !== undefined && backend !== 'local') {
    const detail =
      'Only local state can be read. Pull that state into a file and read it with backend = "local", or plan with a CLI.';
    fail(`The backend ${JSON.stringify(backend)} is not supported`, detail, {
      path: [attributeStep('backend')],
    });
  }
  entriesOf(config, 'defaults');
  for (const [name, { kind }] of entriesOf(config, 'config')) {
    if (SETTINGS.includes(name) && (kind === 'string' || kind === 'null' || kind === 'unknown')) continue;
    fail(
      'Invalid backend configuration',
      `The local backend takes only the strings "path" and "workspace_dir".`,
      { path: [attributeStep('config')] },
    );
  }
}

export async function readRemoteState({ folder, reach }: Base, config: Value): Promise<Value> {
  const settings = attributeOf(config, 'config');
  const where = { path: textOf(settings, 'path'), workspace_dir: textOf(settings, 'workspace_dir') };
  const file = statePathOf(where, { folder, workspace: textOf(config, 'workspace') ?? DEFAULT_WORKSPACE });
  checkStateReach(reach, file, { what: 'That state file', access: 'read', path: [attributeStep('config')] });
  const { state } = await peekState(file);
  if (state.lineage === '' && state.outputs.size === 0)
    fail('Unable to find remote state', `There is no state in ${file}.`);
  // As with the CLIs, an output does not stay sensitive in another workspace.
  const stored = [...state.outputs].map(([name, { value }]) => [name, value] as const);
  const outputs = objectValue([...entriesOf(config, 'defaults'), ...stored]);
  return objectValue([...(isMapping(config) ? config.entries : []), ['outputs', outputs]]);
}
