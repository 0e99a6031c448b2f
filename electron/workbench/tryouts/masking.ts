import type { BlockSchema } from '../../common/schema/schema.ts';
import { valuesEqual } from '../../common/values/equality.ts';
import { containsMark, withMarks } from '../../common/values/marks.ts';
import { isMapping, isNull, SENSITIVE, type Value } from '../../common/values/value.ts';
import { childAt, mapChildren } from '../../common/values/walk.ts';
import { isSecret } from '../../language/variables/secrets.ts';
import { concealValue } from '../../plugin/masking/conceal.ts';
import type { Secrets } from '../../plugin/secrets.ts';
import type { OpenWorkspace } from '../session/open-workspace.ts';
import type { Subjects } from '../session/subjects.ts';
import { readWorkspace } from '../workspace-files.ts';

export const asSecret = (value: Value): Value => withMarks(value, SENSITIVE);

/** Of an ephemeral resource, only what the user wrote is shown. */
export function withAllGivenSecret(result: Value, config: Value): Value {
  return mapChildren(result, (child, step) => {
    const written = childAt(config, step);
    const isRepeated = written && !containsMark(written) && valuesEqual(written, child);
    return isNull(child) || isRepeated ? child : asSecret(child);
  });
}

const everyMarkSensitive = (value: Value): Value =>
  value.marks ? asSecret(value) : mapChildren(value, everyMarkSensitive);

/** Marks as sensitive all that is flagged by the schema, is ephemeral, or holds a known secret. */
export function concealed(secrets: Secrets, value: Value, block?: BlockSchema): Value {
  secrets.learn(value, { block });
  return everyMarkSensitive(concealValue(value, { block }, secrets, 'mark'));
}

const learntStates = new WeakSet<Subjects>();

/** An object that state has without a fitting schema is marked throughout, which tells nothing about its secrets. */
const isUndescribed = (value: Value): boolean =>
  !value.marks && isMapping(value) && [...value.entries.values()].every(({ marks }) => marks);

/** Those of the variables and the state, which a provider may come across although no call has carried them. */
export async function learnWorkspaceSecrets(secrets: Secrets, workspace: OpenWorkspace): Promise<void> {
  const { configuration, inputs } = await readWorkspace(workspace.options);
  for (const [name, variable] of configuration.root.variables) {
    const value = inputs.get(name)?.value ?? variable.default;
    if (value && isSecret(variable)) secrets.note(asSecret(value));
  }
  const state = workspace.subjectsOf(undefined);
  if (learntStates.has(state)) return;
  learntStates.add(state);
  for (const [key, { after }] of state)
    if (key.startsWith('output ') || !isUndescribed(after)) secrets.note(after);
}
