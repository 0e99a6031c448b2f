import { withMarks } from '../../common/values/marks.ts';
import { SENSITIVE } from '../../common/values/value.ts';
import type { LoadOptions } from '../../language/config/load.ts';
import { isSecret } from '../../language/variables/secrets.ts';
import { type Secrets, secretsIn } from '../../plugin/secrets.ts';
import { peekState } from '../../state/store.ts';
import { readWorkspace } from '../workspace-files.ts';

export interface SecretSources extends LoadOptions {
  readonly env: NodeJS.ProcessEnv;
}

/**
 * Learns a folder's secret variables and what its state calls sensitive, for a run that our engine does not
 * evaluate. What cannot be read teaches nothing.
 */
export async function noteWorkspaceSecrets(sources: SecretSources, secrets: Secrets): Promise<void> {
  for (const secret of secretsIn(sources.env)) secrets.add(secret);
  const files = await readWorkspace(sources).catch(() => undefined);
  if (!files) return;
  for (const variable of files.configuration.root.variables.values()) {
    const value = files.inputs.get(variable.name)?.value ?? variable.default;
    if (value && isSecret(variable)) secrets.note(withMarks(value, SENSITIVE));
  }
  const stored = await peekState(files.configuration.statePath).catch(() => undefined);
  for (const { attributes, sensitivePaths } of stored?.state.objects.values() ?? []) {
    if ('json' in attributes && sensitivePaths.length > 0)
      secrets.noteStored(attributes.json, sensitivePaths);
  }
  for (const { value, sensitive } of stored?.state.outputs.values() ?? []) {
    if (sensitive) secrets.note(withMarks(value, SENSITIVE));
  }
}
